import {
  FIRST_MODERN,
  isModernRevision,
  issuedIn,
  LIST_MEMBERS,
  METHOD_NOT_FOUND,
  REVISIONS,
  type Revision,
} from "../core";
import { asArray, asString, valueAt, type JsonObject } from "../core/base/json";
import { say, sentences, type Language, type Text } from "../core/base/text";
import { Caller, DEFAULT_TIMEOUT_SECONDS, type WaitOptions } from "./caller";
import { NEWEST_WITH_HANDSHAKE, withOpening } from "./opening";
import { Recording, textOfLines } from "./recording";
import { createRecordingFile } from "./recording-file";
import { refusalToOpen, stopAt, type Stop } from "./stopping";
import type { Target } from "./target";

export interface ProbeOptions extends WaitOptions {
  readonly language: Language;
  /** Where to save the recording as well. A numbered name beside this one is taken if it exists. */
  readonly out?: string;
}

export interface Probed {
  /** The connection that worked, or else the first that was tried. Its header lists the `revisions`. */
  readonly recording: string;
  readonly path: string | undefined;
  /** `listed`: it connected, and every list was read. */
  readonly status: "listed" | Stop["kind"];
  readonly summary: Text;
}

export const WHAT_PROBE_SENDS = say(
  "It will be asked for its lists of tools, resources and prompts, and no tool will be called. To learn which revisions it speaks, up to five connections are made, one after another.",
  "只会向它索取工具、资源和提示模板的清单，不会调用任何工具。为了弄清它支持哪些协议版本，最多会先后连接五次。",
);

/** A Server that has been asked nothing has nothing to finish. */
const SHORT_GRACE_MS = 300;
/** An older Server may ignore what it does not know. It gets this long, and twice the time that it needed before. */
const EXTRA_WAIT_SECONDS = 2;

/** After a first timeout, the user should not have to sit through another. */
const SECOND_WAIT_SECONDS = 5;

/** One connection, which offers one revision. */
interface Attempt {
  /** The revisions that the Server named. Empty if it did not take the connection. */
  readonly revisions: readonly string[];
  readonly stop: Stop | undefined;
  /** The Server was there, and did not take the handshake. */
  readonly mayBeNewer: boolean;
  readonly seconds: number;
  text(facts: JsonObject): string[];
}

/** Connects, lists all that the Server offers, and calls nothing. The caller has had the user confirm the target. */
export async function probe(target: Target, options: ProbeOptions): Promise<Probed | { refusal: Text }> {
  const file = options.out === undefined ? undefined : createRecordingFile(options.out);
  if (file && "refusal" in file) return file;

  // Nearly every Host begins with a handshake, so this fails in the way that theirs would.
  let main = await attempt(target, NEWEST_WITH_HANDSHAKE, options, true);
  if (main.mayBeNewer) {
    const limit = options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
    const timeoutSeconds = main.stop?.kind === "timeout" ? Math.min(limit, SECOND_WAIT_SECONDS) : limit;
    const modern = await attempt(target, FIRST_MODERN, { ...options, timeoutSeconds }, true);
    if (modern.revisions.length > 0) main = modern;
  }
  const revisions = main.stop ? undefined : await revisionsOf(target, main, options);
  const lines = main.text({ revisions });
  file?.write(lines);
  file?.close();
  const summary = sentences(main.stop?.reason ?? LISTED, file?.loss);
  return { recording: textOfLines(lines), path: file?.path, status: main.stop?.kind ?? "listed", summary };
}

const LISTED = say("The Server was reached, and no tool was called.", "已经连上 Server，没有调用任何工具。");

/** A handshake agrees on one revision, so each of the others takes a connection of its own. These are not recorded. */
async function revisionsOf(target: Target, main: Attempt, options: ProbeOptions): Promise<string[]> {
  const spoken = new Set(main.revisions);
  const [newest = ""] = main.revisions;
  const limit = options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  const waitOptions = { ...options, timeoutSeconds: Math.min(limit, 2 * main.seconds + EXTRA_WAIT_SECONDS) };
  const others = isModernRevision(newest) ? [] : REVISIONS.filter((other) => other < newest || other === FIRST_MODERN);
  for (const revision of others.toReversed()) {
    if (spoken.has(revision) || options.cancel?.aborted) continue;
    for (const named of (await attempt(target, revision, waitOptions, false)).revisions) spoken.add(named);
  }
  return [...spoken].sort();
}

async function attempt(
  target: Target,
  revision: Revision,
  options: ProbeOptions,
  readsLists: boolean,
): Promise<Attempt> {
  let lines: string[] = [];
  const recording = new Recording(target, options.language, (written) => (lines = [...written]));
  const text = (facts: JsonObject): string[] => {
    recording.begin(facts);
    return lines;
  };
  // Hosts count their ids, and some Servers take no other kind.
  const messages = withOpening([], revision, 0);
  const started = performance.now();
  const caller = new Caller(target, recording, options, { messages });
  let result: JsonObject | undefined;
  let stop: Stop | undefined;
  let seconds = 0;
  let mayBeNewer = false;
  for (const message of messages) {
    const waited = await caller.send(message);
    result ??= waited && "response" in waited ? waited.response.result : undefined;
    seconds = (performance.now() - started) / 1000;
    stop = waited && refusalToOpen(message, waited, recording);
    if (!waited || !stop) continue;
    mayBeNewer = !result && ("response" in waited || waited.silence.kind === "refused" || stop.kind === "timeout");
    break;
  }
  if (result && !stop && readsLists) stop = await readLists(caller, recording, result, messages[0]?.params);
  await caller.hangUp(readsLists ? undefined : SHORT_GRACE_MS);
  const named = asArray(result?.supportedVersions) ?? [result?.protocolVersion];
  return { revisions: named.flatMap((each) => asString(each) ?? []), stop, mayBeNewer, seconds, text };
}

function endless(method: string): Stop {
  const reason = say(
    `The pages of ${method} never end: the Server repeats a nextCursor, or gives one after another. The last page has to have none.`,
    `${method} 的分页没有尽头：Server 反复给出同一个 nextCursor，或者一直给出新的。最后一页不应带有 nextCursor。`,
  );
  return { kind: "failure", reason };
}

/** Only what the Server declares is asked for, as a Host would. A list that fails does not keep the others from being read. */
async function readLists(
  caller: Caller,
  recording: Recording,
  opened: JsonObject,
  params?: JsonObject,
): Promise<Stop | undefined> {
  let stop: Stop | undefined;
  for (const method of LIST_MEMBERS.keys()) {
    const [capability = ""] = method.split("/");
    if (!valueAt(opened, ["capabilities", capability])) continue;
    const [request, waited] = await caller.readPages(method, params?._meta);
    if ("silence" in waited) return stopAt(request, waited, recording);
    const { result, error } = waited.response;
    // Many Servers have resources and no templates.
    const hasNone = method === "resources/templates/list" && error?.code === METHOD_NOT_FOUND;
    if (issuedIn(result, "cursor")) stop ??= endless(method);
    if (!result && !hasNone) stop ??= stopAt(request, waited, recording);
  }
  return stop;
}
