import { asString, isObject } from "../base/json";
import { quote, say, shorten, type Text } from "../base/text";
import type { MessageKind } from "../model/message";
import type { Severity } from "../model/rule";
import type { WireEvent } from "../model/transcript";
import type { Side } from "../protocol/revisions";
import { previewOf } from "./preview";
import type { ShownExchange } from "./shown/shown-exchange";
import type { ShownEvent, ShownFile } from "./shown/shown-file";
import type { ShownMessage } from "./shown/shown-message";
import {
  hasProblem,
  isErrorResponse,
  isLastOfExchange,
  notesByMessage,
  severitiesOf,
  troubleOf,
  type Trouble,
} from "./timeline";

/**
 * How far a message got. `stopped`: a request that the Host did not let out. `undelivered`: the response to such a
 * request. `unlinked`: a response under another id. `unjudged`: a response that cannot, or may not yet, be tied to a request.
 */
export type Course = "delivered" | "stopped" | "undelivered" | "unlinked" | "unjudged";

/** One message as it is drawn. Plain data, so that it can be posted to a page. */
export interface Arrow {
  readonly kind: MessageKind;
  /** The message's place in the transcript. */
  readonly index: number;
  readonly connection: number;
  readonly sender: Side;
  readonly course: Course;
  readonly method?: string;
  readonly subject?: string;
  readonly id?: string;
  readonly document?: string;
  readonly isOtherDocument: boolean;
  readonly isError: boolean;
  /** What a response or a notification holds, in a few words. */
  readonly preview?: Text;
  /** On the last message of a call that failed or got no response. */
  readonly trouble?: Trouble;
  /** How the call ended, where no response's own words tell. */
  readonly ending?: Text;
  /** It, or the other half of its exchange, has a finding or trouble. */
  readonly hasProblem: boolean;
  /** Milliseconds since the request. */
  readonly latency?: number;
  /** The worst finding about the message. */
  readonly severity?: Severity;
  readonly notes: readonly string[];
}

/** Something that happened to a connection between two messages. */
export interface EventRow {
  readonly kind: "event";
  /** -1 for a row that concerns them all. */
  readonly connection: number;
  readonly text: Text;
  readonly hasProblem: boolean;
}

export type Row = Arrow | EventRow;

const EVENT_WORDS: Readonly<Record<WireEvent["kind"], Text>> = {
  start: say("connection begins", "连接开始"),
  exit: say("Server ended", "Server 已退出"),
  timeout: say("timed out: outcome unknown", "等待超时：结果未知"),
  cancel: say("stopped waiting: outcome unknown", "已停止等待：结果未知"),
  failure: say("failed", "失败"),
  stderr: say("the Server's stderr", "Server 的 stderr"),
  exception: say("exception in the Server", "Server 抛出异常"),
  gap: say("messages are missing here", "此处缺少报文"),
};

export function rowOf(item: ShownMessage | ShownEvent, file: ShownFile): Row {
  if (!("before" in item)) return arrowOf(item, file);
  const { en, zh } = EVENT_WORDS[item.kind];
  const detail = item.detail && shorten(item.detail, 120);
  const text = detail ? say(`${en}: ${detail}`, `${zh}：${detail}`) : say(en, zh);
  return { kind: "event", connection: item.connection, text, hasProblem: hasProblem(item, file) };
}

export function arrowOf(message: ShownMessage, file: ShownFile): Arrow {
  const { kind, index, sender, method, id, exchange, connection } = message;
  const course = courseOf(message);
  const isResponse = kind === "response";
  // A body that may be another request's is not presented as what came back.
  const isPresentable = !isResponse || !exchange || exchange.link === "matched" || exchange.trouble === "failed";
  const preview = isPresentable && !file.isHeldBack ? previewOf(message) : undefined;
  const document = course === "unlinked" ? undefined : message.documentIds[0]?.text;
  return {
    kind,
    index,
    sender,
    course,
    connection,
    // Naming the request's method on a response would say that the two belong together.
    method: method && !(isResponse && file.isHeldBack) ? shorten(method) : undefined,
    subject: isResponse ? preview && exchange && subjectOf(exchange.request) : subjectOf(message),
    id: id === undefined || course === "undelivered" ? undefined : shortId(quote(id)),
    document: document && shorten(document, 24),
    isOtherDocument: isResponse && exchange?.stateOf("label") === "fail",
    isError: isErrorResponse(message),
    preview,
    trouble: troubleOf(message, file),
    ending: file.isHeldBack ? undefined : endingOf(message),
    hasProblem: hasProblem(message, file),
    latency: isResponse && course === "delivered" ? timeSinceRequest(message) : undefined,
    severity: severitiesOf(file).get(message),
    notes: notesByMessage(file).get(message) ?? [],
  };
}

function endingOf(message: ShownMessage): Text | undefined {
  const { exchange } = message;
  if (!exchange || !isLastOfExchange(message)) return undefined;
  if (exchange.outcome === "refused") {
    const status = statusOf(exchange);
    return say(`refused: HTTP ${status}`, `被拒绝：HTTP ${status}`);
  }
  if (exchange.outcome === "cancelled") return say("cancelled", "已取消");
  if (exchange.trouble !== "unanswered" || exchange.response) return undefined;
  return exchange.ending === "gap" ? say("no response recorded", "没有录到响应") : say("no response", "没有响应");
}

/** The HTTP status that a request got. */
export function statusOf({ httpStatus }: ShownExchange): number | "?" {
  return httpStatus ?? "?";
}

/** Both ends are kept, since long ids may differ at either. */
function shortId(id: string): string {
  const characters = Array.from(id);
  return characters.length > 24 ? [...characters.slice(0, 14), "…", ...characters.slice(-9)].join("") : id;
}

/** The tool, prompt or resource that a request is about. */
export function subjectOf(message: ShownMessage): string | undefined {
  const subject = message.part(({ params }) => (isObject(params) ? asString(params.name ?? params.uri) : undefined));
  return subject === undefined ? undefined : shorten(subject);
}

function timeSinceRequest({ transport: { at }, exchange }: ShownMessage): number | undefined {
  const sent = exchange?.request.transport.at;
  return sent !== undefined && at !== undefined && at >= sent ? at - sent : undefined;
}

function courseOf({ kind, exchange }: ShownMessage): Course {
  const isDenied = exchange?.isDenied;
  if (kind !== "response") return isDenied ? "stopped" : "delivered";
  if (isDenied) return "undelivered";
  if (exchange?.link === "mismatched") return "unlinked";
  return exchange?.link === "matched" ? "delivered" : "unjudged";
}
