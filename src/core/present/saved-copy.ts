import { append, without } from "../base/lists";
import { MASK } from "../base/mask";
import { lastAtOrBefore, type Span } from "../base/span";
import { counted, listOf, say, sentences, UserError, type Text } from "../base/text";
import { entryLine, headerLine } from "../formats/own/write-entry";
import { read } from "../formats/read";
import { MESSAGE_SETTINGS, RECORDING_FORMAT } from "../model/fixture";
import { analyse } from "./analysis";
import { maskSecrets } from "./secrets";
import type { FailureInText, ShownFile } from "./shown/shown-file";
import type { ShownMessage } from "./shown/shown-message";

const NOTHING_TO_SAVE = say("There are no MCP messages to save.", "没有可保存的 MCP 报文。");
const PARTLY_UNREADABLE = say(
  "Part of the text cannot be read, and would be lost. Fix that first.",
  "有一部分文字读不通，保存时会丢失。请先把它改好。",
);

const UNREAD_LEFT_OUT = say(
  "Some messages could not be read, and their content is not in the saved copy.",
  "有些报文读不出来，保存的副本里没有它们的内容。",
);

const FIXTURES_LEFT_OUT = say(
  "The saved copy has only this page's messages, without each fixture's permission, tools and other fields.",
  "保存的副本里只有这个页面的报文，没有各个样例的 permission、tools 等字段。",
);

const MAY_LOSE_FINDINGS = say(
  "Secrets are masked in the saved copy, so it may not show every finding that the original has.",
  "保存的副本里，机密内容已被遮盖，所以原文件里的有些问题在副本里可能看不到了。",
);

const UNREAD_RULES = ["message-unread", "message-too-large"];

/** Checking the copy, to name the findings that it lost, takes as much memory again as the original does. */
const LONGEST_CHECKED_AGAIN = 10_000_000;

/** A file's messages in the form of a recording. */
export interface SavedCopy {
  readonly text: string;
  /** Names the findings that the copy no longer shows. */
  readonly warning?: Text;
}

/** Throws a `UserError` if there is nothing that can be saved. */
export function writeSavedCopy(file: ShownFile, write: (line: string) => void): Text | undefined {
  const { layout, messages, failuresInText } = file;
  file.refuseIfHeldBack();
  if (layout.kind !== "log" && !layout.isReadable) throw new UserError(file.refusal ?? PARTLY_UNREADABLE);
  if (messages.length === 0 && failuresInText.length === 0) throw new UserError(NOTHING_TO_SAVE);

  // Only a fixture's own keys can hold two messages together when their ids do not.
  const tied = file.exchanges.find(
    ({ response, link }) => response && link !== "matched" && file.isTiedByFile(response),
  );
  const pair = tied?.response ? [tied.request, tied.response] : [];
  const mayCheckAgain = layout.text.length <= LONGEST_CHECKED_AGAIN;
  let [copy, hasMask] = ["", false];
  for (const line of linesOf(file, pair, failuresInText)) {
    write(`${line}\n`);
    hasMask ||= line.includes(MASK);
    if (mayCheckAgain) copy += `${line}\n`;
  }
  const warning = sentences(
    file.findings.some(({ rule }) => UNREAD_RULES.includes(rule.name)) && UNREAD_LEFT_OUT,
    !file.sharedFixture && FIXTURES_LEFT_OUT,
    hasMask && file.findings.length > 0 && (mayCheckAgain ? lostFindings(file, copy) : MAY_LOSE_FINDINGS),
  );
  return warning.en ? warning : undefined;
}

function headerOf(file: ShownFile, pair: readonly ShownMessage[]): string {
  const { evidence, log } = file.layout;
  const members = new Map([["evidence", JSON.stringify(evidence)]]);
  // With no message in it, only this key shows that the copy is a recording.
  if (log || file.messages.length === 0)
    members.set("recording", JSON.stringify({ format: RECORDING_FORMAT, convertedFrom: log?.name.en }));
  const fixture = file.sharedFixture ?? file.fixture;
  for (const key of fixture.settings.keys()) {
    const json = MESSAGE_SETTINGS.has(key) ? undefined : file.settingJson(fixture, key, "plain");
    if (json !== undefined) members.set(key, json);
  }
  for (const message of pair) for (const line of messageLines([message])) members.set(message.kind, line);
  // A key that the fixture does not know may itself be a secret's name.
  return maskSecrets(headerLine(members));
}

function* linesOf(
  file: ShownFile,
  pair: readonly ShownMessage[],
  failures: readonly FailureInText[],
): Generator<string> {
  const { messages } = file;
  const before = otherLinesOf(file, failures);
  yield headerOf(file, pair);
  let batch: ShownMessage[] = [];
  for (let index = 0; index <= messages.length; index++) {
    yield* before.get(index) ?? [];
    const message = messages[index];
    if (message && !pair.includes(message)) batch.push(message);
    const array = message?.transport.batch;
    if (array && array === messages[index + 1]?.transport.batch) continue;
    yield* messageLines(batch);
    batch = [];
  }
}

/** The lines that are no messages, by the index of the message that they stand before. */
function otherLinesOf(file: ShownFile, failures: readonly FailureInText[]): Map<number, string[]> {
  const { messages } = file;
  const before = new Map<number, string[]>();
  // The copy has to say what the kind of the original did: that any message may be missing.
  if (file.layout.kind === "text" || file.layout.kind === "markdown") append(before, 0, entryLine({ event: "gap" }));
  for (const { kind, ...event } of file.events) append(before, event.before, entryLine({ ...event, event: kind }));
  const startOf = ({ source }: ShownMessage): number => source.extent.start;
  const inFileOrder = messages.toSorted((a, b) => startOf(a) - startOf(b));
  const indexAt = ({ start }: Span): number =>
    inFileOrder[lastAtOrBefore(inFileOrder, start, startOf) + 1]?.index ?? messages.length;
  for (const other of file.nonMessages)
    append(before, indexAt(other.span), "text" in other && !other.from ? other.text : entryLine(other));
  for (const { span, ...failure } of failures)
    append(before, indexAt(span), entryLine({ ...failure, event: "failure" }));
  return before;
}

/** One entry for a message or a batch, or none where all of it is withheld. */
function messageLines(members: readonly ShownMessage[]): string[] {
  const json = members.flatMap((message) => message.json("plain") ?? []).join(",");
  const transport = members[0]?.transport;
  return transport && json ? [entryLine({ ...transport, json: transport.batch ? `[${json}]` : json })] : [];
}

/** A masked value is never checked, so a finding that rests on one is not in the copy. */
function lostFindings({ findings }: ShownFile, copy: string): Text | undefined {
  const kept = analyse(read(copy)).findings.map(({ rule }) => rule.name);
  const lost = without(
    findings.map(({ rule }) => rule.name),
    kept,
    String,
  );
  if (lost.length === 0) return undefined;
  const { en, zh } = listOf([...new Set(lost)], "and");
  return say(
    `Secrets are masked in the saved copy. It no longer shows ${counted(lost.length, "finding")} that the original has: ${en}.`,
    `保存的副本里，机密内容已被遮盖。原文件里的 ${lost.length} 个问题在副本里看不到了：${zh}。`,
  );
}
