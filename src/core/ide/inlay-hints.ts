import { asObject } from "../base/json";
import { isMasked } from "../base/mask";
import type { Span } from "../base/span";
import { quote, say, shorten, type Text } from "../base/text";
import { widthOf } from "../base/width";
import type { Id } from "../model/message";
import { subjectOf } from "../present/rows";
import type { ShownExchange } from "../present/shown/shown-exchange";
import type { ShownFile } from "../present/shown/shown-file";
import type { ShownMessage } from "../present/shown/shown-message";
import { messagesIn } from "./messages-in-view";
import { PHRASES } from "./method-phrases";

export interface InlayHint {
  readonly offset: number;
  readonly text: Text;
  readonly isInFront: boolean;
}

/** VS Code cuts a hint off here, which is also about what fits beside the diagram on a school laptop. */
export const WIDEST_HINT = 43;

const OPENS_A_BLOCK = /^\{[ \t]*(?:[\r\n]|\/[/*])/;

/**
 * The inlay hint for each message in view. It goes after the opening brace of a multi-line message, and otherwise
 * before the message.
 */
export function hintsIn(file: ShownFile, span: Span): InlayHint[] {
  const { kind, text: source } = file.layout;
  return messagesIn(file, [span]).flatMap((message) => {
    const { start } =
      kind !== "messages" || message.transport.batch ? message.source.valueSpan() : message.source.extent;
    const offset = OPENS_A_BLOCK.test(source.slice(start, start + 20)) ? start + 1 : start;
    const text = sentenceFor(message, file);
    return text && span.start <= offset && offset <= span.end ? { offset, text, isInFront: offset === start } : [];
  });
}

/** A message as one short sentence. It never quotes a result. An unreadable message has none. */
export function sentenceFor(message: ShownMessage, file: ShownFile): Text | undefined {
  if (message.condition === "unreadable") return undefined;
  if (message.kind !== "response") return readCall(message);
  if (file.isHeldBack) return say("A response", "一条响应");
  const { exchange } = message;
  return exchange
    ? readResponse(message, exchange)
    : say("No request in this file is waiting for it", "文件里没有等待它的请求");
}

export function idText(id: Id | undefined): string {
  return id === undefined ? "?" : shorten(quote(id), 14);
}

function readCall(message: ShownMessage): Text | undefined {
  const { method, kind, params } = message;
  if (!method) return undefined;
  const cancelled = method === "notifications/cancelled" ? message.idAt(["params", "requestId"]) : undefined;
  const target = cancelled === undefined ? subjectOf(message) : idText(cancelled);
  const phrase = PHRASES.get(method);
  if (!phrase || (target === undefined && phrase.en.includes("%"))) {
    const name = shorten(method);
    return kind === "request" ? say(`Asks for ${name}`, `请求 ${name}`) : say(`Announces ${name}`, `告知 ${name}`);
  }
  const plain = say(phrase.en.split("%").join(target), phrase.zh.split("%").join(target));
  const [only, ...others] = Object.entries(asObject(params?.arguments) ?? {});
  if (!only || others.length > 0) return plain;

  const [name, value] = only;
  if (isMasked(value)) return plain;
  const [key, shown] = [shorten(name), quote(value)];
  return fitting(say(`${plain.en} with ${key} ${shown}`, `${plain.zh}，${key} 为 ${shown}`), plain);
}

function readResponse({ error, id }: ShownMessage, { request, link, isDenied }: ShownExchange): Text {
  const asked = idText(request.id);
  if (isDenied) return say("Not a result: the call stopped at the Host", "不算结果：调用停在了 Host");
  if (link === "mismatched") {
    const plain = say(`Does not belong to request ${asked}`, `不属于请求 ${asked}`);
    return fitting(say(`${plain.en}: its id is ${idText(id)}`, `${plain.zh}：它的编号是 ${idText(id)}`), plain);
  }
  if (link !== "matched") return say("Cannot be tied to one request", "无法确定它属于哪个请求");
  if (error) return say(`Error response to request ${asked}`, `请求 ${asked} 的错误响应`);
  const topic = subjectOf(request) ?? shorten(request.method ?? "?");
  const plain = say(`Belongs to request ${asked}`, `属于请求 ${asked}`);
  return fitting(say(`${plain.en} (${topic})`, `${plain.zh}（${topic}）`), plain);
}

/** A shorter sentence is more useful than a long one that is cut off. */
function fitting(full: Text, brief: Text): Text {
  const choose = (wanted: string, fallback: string): string => (widthOf(wanted) <= WIDEST_HINT ? wanted : fallback);
  return say(choose(full.en, brief.en), choose(full.zh, brief.zh));
}
