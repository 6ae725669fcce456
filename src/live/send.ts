import { maskSecrets } from "../core";
import { asString, valueAt, type Json, type JsonObject } from "../core/base/json";
import { counted, say, sentences, shorten, type Language, type Text } from "../core/base/text";
import { Caller, type WaitResult } from "./caller";
import { notStarted, type Target } from "./connection";
import { isOpening, META } from "./opening";
import type { PlannedMessage, SendingPlan } from "./plan";
import { practiceLanguage, practiceServer } from "./practice";
import { incomplete, notCreated, RecordingFile, type Log } from "./recording";

export interface SendOptions {
  /** The practice Server, unless another is given. The caller has had the user confirm any other. */
  target?: Target;
  /** A numbered name beside this one is taken if it exists. */
  out: string;
  /** The name of the file that the plan came from, by which the panel finds the fixed responses again. */
  fixtureName?: string;
  /** How long to wait for each response. */
  timeoutSeconds?: number;
  cancel?: AbortSignal;
  /** The language of the sentence in the recording that says why sending stopped. */
  language: Language;
}

export interface Sent {
  path: string;
  /** `some-errors`: every request got a response, and at least one response is an error. */
  status: "all-results" | "some-errors" | "failure" | "timeout";
  summary: Text;
}

const DEFAULT_TIMEOUT_SECONDS = 30;

type SendResult = Omit<Sent, "path">;

/** Sends each of a plan's messages once, and records the connection. Starts nothing if it cannot record. */
export async function send(plan: SendingPlan, options: SendOptions): Promise<Sent | { refusal: Text }> {
  const { target, out, language } = options;
  let loss: Error | undefined;
  let file: RecordingFile;
  try {
    file = new RecordingFile(out, (error) => (loss = error));
  } catch (error) {
    return { refusal: notCreated(error as Error) };
  }
  const begin = (hello?: JsonObject): void => file.begin(factsOf(plan, options, hello), plan.fixture);

  const server = target ?? practiceServer({ language: practiceLanguage(plan.fixture, language) });
  const caller = startCaller(server, file.append);
  const ending: SendResult =
    caller instanceof Caller
      ? await converse(caller, plan, options, begin)
      : { status: "failure", summary: notStarted(caller) };
  begin();
  if (ending.status === "failure" || ending.status === "timeout") {
    file.append({ event: ending.status, detail: ending.summary[language] });
  }
  if (caller instanceof Caller) await caller.hangUp();
  file.close();

  if (!loss) return { path: file.path, ...ending };
  return { path: file.path, status: "failure", summary: sentences(ending.summary, incomplete(loss)) };
}

/** Node throws some failures to start, and reports the others later, as the connection's ending. */
function startCaller(target: Target, log: Log): Caller | Error {
  try {
    return new Caller(target, log);
  } catch (error) {
    return error as Error;
  }
}

async function converse(
  caller: Caller,
  { messages }: SendingPlan,
  { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, cancel }: SendOptions,
  begin: (hello?: JsonObject) => void,
): Promise<SendResult> {
  const lastOpening = messages.findLast(isOpening);
  let [responses, errors] = [0, 0];
  for (const [index, planned] of messages.entries()) {
    if (planned.idText === undefined) {
      caller.tell(planned.json);
      continue;
    }
    const waited = await caller.ask(planned, timeoutSeconds * 1000, cancel);
    if ("response" in waited) {
      const { result, error } = waited.response;
      if (isOpening(planned) && result) begin(result);
      if (planned !== lastOpening || result) {
        responses += Number(!planned.isAdded);
        errors += Number(!planned.isAdded && (error !== undefined || valueAt(result, ["isError"]) === true));
        continue;
      }
    }
    const unsent = messages.slice(index + 1).filter((later) => later.idText !== undefined).length;
    return {
      status: "gaveUp" in waited ? "timeout" : "failure",
      summary: sentences(
        whyStopped(planned, waited, timeoutSeconds),
        unsent > 0 && say(`That left ${counted(unsent, "request")} unsent.`, `其后的 ${unsent} 条请求没有发送。`),
        "ending" in waited && lastWords(caller.stderr),
      ),
    };
  }
  return {
    status: errors > 0 ? "some-errors" : "all-results",
    summary: sentences(
      say(`The Server responded to ${counted(responses, "request")}.`, `Server 响应了 ${responses} 条请求。`),
      errors > 0 && say(`Of those, ${errors} got an error.`, `其中 ${errors} 条得到的是错误。`),
    ),
  };
}

function whyStopped(planned: PlannedMessage, waited: WaitResult, seconds: number): Text {
  const [method, id] = [shorten(planned.method), shorten(planned.idText ?? "")];
  const at = planned.isAdded ? say(method, `${method} `) : say(`${method} (id ${id})`, `${method}（id ${id}）`);
  const unknown =
    !isOpening(planned) &&
    say(
      "The outcome is unknown: the Server may have acted on it, so it was not sent again.",
      "结果未知：Server 可能已经执行，所以没有重发。",
    );

  if ("response" in waited) {
    const reason = shorten(asString(waited.response.error?.message) ?? "", 200);
    const advice =
      planned.method === "server/discover" &&
      say(
        "It may not speak 2026-07-28, the revision of these requests.",
        "这些请求用的是协议版本 2026-07-28，它可能不支持。",
      );
    return sentences(say(`The Server refused ${at.en}: "${reason}".`, `Server 拒绝了 ${at.zh}："${reason}"。`), advice);
  }
  if ("gaveUp" in waited) {
    return sentences(
      waited.gaveUp === "timeout"
        ? say(`No response to ${at.en} came within ${seconds} s.`, `${at.zh}在 ${seconds} 秒内没有得到响应。`)
        : say(`You stopped waiting for the response to ${at.en}.`, `${at.zh}还没有得到响应，你已停止等待。`),
      unknown,
    );
  }
  const { ending } = waited;
  if ("notStarted" in ending) return notStarted(ending.notStarted);
  const how =
    "signal" in ending ? say(ending.signal, ending.signal) : say(`exit status ${ending.code}`, `退出码 ${ending.code}`);
  return sentences(
    say(
      `The Server ended (${how.en}) before it responded to ${at.en}.`,
      `${at.zh}还没有得到响应，Server 就结束了（${how.zh}）。`,
    ),
    unknown,
  );
}

const LAST_WORDS = 400;

function lastWords(stderr: string): Text | false {
  const words = shorten(maskSecrets(stderr).trim().slice(-LAST_WORDS), Infinity);
  return words !== "" && say(`Its stderr ended with: ${words}`, `它的 stderr 最后写道：${words}`);
}

/** `hello` is the result of `initialize` or `server/discover`. */
function factsOf(plan: SendingPlan, { target, fixtureName }: SendOptions, hello: JsonObject | undefined): JsonObject {
  const opening = plan.messages.findLast(isOpening)?.params;
  const stated = (field: string): Json | undefined =>
    opening?.[field] ?? valueAt(opening, ["_meta", `${META}${field}`]);
  return {
    fixture: fixtureName,
    command: target ? [target.command, ...target.args] : ["mcp-roundtrip", "serve"],
    protocolVersion: hello && (hello.protocolVersion ?? stated("protocolVersion")),
    client: { info: stated("clientInfo"), capabilities: opening?.capabilities ?? stated("clientCapabilities") },
    server: hello && {
      info: hello.serverInfo ?? valueAt(hello, ["_meta", `${META}serverInfo`]),
      capabilities: hello.capabilities,
    },
  };
}
