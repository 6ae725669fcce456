import { isOpeningMethod, REVISIONS, type OutgoingMessage } from "../core";
import { asString } from "../core/base/json";
import { quote, say, sentences, shorten, type Text } from "../core/base/text";
import type { Waited } from "./caller";
import type { Recording } from "./recording";

/** Why a connection was given up before its last request. */
export interface Stop {
  readonly kind: "failure" | "timeout" | "cancel";
  readonly reason: Text;
}

const MAY_HAVE_ACTED = say(
  "The outcome is unknown: the Server may have acted on it, so it was not sent again.",
  "结果未知：Server 可能已经执行，所以没有重发。",
);
const MAY_BE_OLDER = say(
  "It may not speak 2026-07-28, the revision of these requests.",
  "这些请求用的是协议版本 2026-07-28，它可能不支持。",
);

/** An early draft, which the official SDKs still take. */
const KNOWN_REVISIONS: readonly unknown[] = [...REVISIONS, "2024-10-07"];

/** Why a Client cannot go on after this message of a connection's opening, if it cannot. */
export function refusalToOpen(message: OutgoingMessage, waited: Waited, recording: Recording): Stop | undefined {
  const result = "response" in waited ? waited.response.result : undefined;
  const revision = result?.protocolVersion;
  const isUnknown =
    message.method === "initialize" &&
    typeof revision === "string" &&
    revision !== message.params?.protocolVersion &&
    !KNOWN_REVISIONS.includes(revision);
  if (result && !isUnknown) return undefined;
  // Nothing else in the recording would show that this was the end.
  const isSaid = "silence" in waited && waited.silence.kind !== "refused";
  if (isUnknown || (message.method === "server/discover" && !isSaid))
    recording.log({ event: "failure", detail: `Client stopped after ${message.method}` });
  if (!isUnknown) return stopAt(message, waited, recording);
  const named = quote(recording.mask(revision));
  return {
    kind: "failure",
    reason: say(`The Server chose the unknown revision ${named}.`, `Server 选用了未知的协议版本 ${named}。`),
  };
}

/** `waited` is a silence, or the error response to an opening request. */
export function stopAt(message: OutgoingMessage, waited: Waited, { mask }: Recording): Stop {
  const [method, id] = [shorten(message.method), shorten(message.idText ?? "")];
  const isOwn = message.exchange !== undefined;
  const { en, zh } = isOwn ? say(`${method} (id ${id})`, `${method}（id ${id}）`) : say(method, `${method} `);
  const mayBeOlder = message.method === "server/discover" && MAY_BE_OLDER;
  if ("response" in waited) {
    const said = shorten(mask(asString(waited.response.error?.message) ?? ""), 200);
    const refused = say(`The Server refused ${en}: "${said}".`, `Server 拒绝了 ${zh}："${said}"。`);
    return { kind: "failure", reason: sentences(refused, mayBeOlder) };
  }

  const { silence } = waited;
  const unknown = isOwn && !isOpeningMethod(message.method) && MAY_HAVE_ACTED;
  if (silence.kind === "timeout") {
    const { seconds } = silence;
    const late = say(`No response to ${en} came within ${seconds} s.`, `${zh}在 ${seconds} 秒内没有得到响应。`);
    return { kind: "timeout", reason: sentences(late, unknown) };
  }
  if (silence.kind === "cancel") {
    const stopped = say(`You stopped waiting for the response to ${en}.`, `${zh}还没有得到响应，你已停止等待。`);
    return { kind: "cancel", reason: sentences(stopped, unknown) };
  }
  if (silence.kind === "unreached") return { kind: "failure", reason: silence.reason };
  const where = say(`Sending stopped at ${en}.`, `发送到 ${zh}时中止了。`);
  return { kind: "failure", reason: sentences(where, silence.reason, silence.kind === "ended" && unknown) };
}
