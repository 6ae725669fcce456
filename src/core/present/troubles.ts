import { asObject, isObject } from "../base/json";
import { memoize } from "../base/memoize";
import { quote, say, shorten, type Text } from "../base/text";
import { itemOfExchange, type ExchangeItem } from "./exchange-view";
import { fileRangeOf, type FileRange } from "./finding-view";
import { bodyIn } from "./obtained";
import { statusOf } from "./rows";
import type { ShownExchange } from "./shown/shown-exchange";
import type { ShownFile } from "./shown/shown-file";
import type { ShownMessage } from "./shown/shown-message";
import { isErrorResponse } from "./timeline";

/** A request that failed or got no response. It is no finding, since its messages may all be right. */
export interface TroubleView {
  readonly kind: "failed" | "unanswered";
  /** Absent where an error cannot be tied to a request. */
  readonly exchange?: ExchangeItem;
  /** The response that tells of the failure, or else the request. */
  readonly place: FileRange;
  /** What happened, to follow the request's name: "failed with error -32603: Database is locked". */
  readonly text: Text;
}

/** `message` is the one that shows it. */
type SeenTrouble =
  | { readonly kind: "failed"; readonly exchange?: ShownExchange; readonly message: ShownMessage }
  | { readonly kind: "unanswered"; readonly exchange: ShownExchange; readonly message: ShownMessage };

const LONGEST_ERROR = 200;

/** In wire order. Where there are more than `limit`, the failed ones come first, since only they have an error's text. */
export function troublesOf(file: ShownFile, limit: number): TroubleView[] {
  const troubles = troublesIn(file).slice();
  if (troubles.length > limit) troubles.sort((a, b) => Number(b.kind === "failed") - Number(a.kind === "failed"));
  return troubles.slice(0, limit).map((trouble) => ({
    kind: trouble.kind,
    ...(trouble.exchange && { exchange: itemOfExchange(trouble.exchange, file) }),
    place: fileRangeOf(trouble.message.source.extent, file.layout.lines),
    text: trouble.kind === "unanswered" ? describeSilence(trouble.exchange) : describeFailure(trouble),
  }));
}

export const troublesIn = memoize(({ messages, isHeldBack }: ShownFile): readonly SeenTrouble[] => {
  const troubles: SeenTrouble[] = [];
  if (isHeldBack) return troubles;
  for (const message of messages) {
    const { exchange } = message;
    if (message === exchange?.request) {
      const kind = exchange.trouble;
      if (kind) troubles.push({ kind, exchange, message: (kind === "failed" && exchange.response) || message });
    } else if (isUntiedFailure(message)) troubles.push({ kind: "failed", message });
  }
  return troubles;
});

/** Some request failed, although the file does not show which. An HTTP refusal with no request is often a mere probe. */
function isUntiedFailure(message: ShownMessage): boolean {
  const { kind, exchange } = message;
  const isUntied = !exchange || (exchange.link === "undecided" && exchange.outcome === "unknown");
  return kind === "response" && isUntied && isErrorResponse(message) && (message.transport.status ?? 0) < 400;
}

function describeFailure({ exchange, message }: SeenTrouble): Text {
  const { hasError, code, words } = message.part((value) => ({
    hasError: isObject(value.error),
    code: asObject(value.error)?.code,
    words: message.kind === "response" ? bodyIn(value, message.method) : undefined,
  }));
  const number = code === undefined ? "" : ` ${quote(code)}`;
  const status = exchange?.outcome === "refused" ? statusOf(exchange) : undefined;
  const { en, zh } = status
    ? say(`was refused with HTTP ${status}`, `被拒绝（HTTP ${status}）`)
    : hasError
      ? say(`failed with error${number}`, `失败（错误${number}）`)
      : say("failed", "失败");
  const shown = words && shorten(words, LONGEST_ERROR);
  return shown ? say(`${en}: ${shown}`, `${zh}：${shown}`) : say(`${en}.`, `${zh}。`);
}

function describeSilence({ link, ending }: ShownExchange): Text {
  if (link === "mismatched") return say("got no response with its own id.", "没有得到请求编号相同的响应。");
  if (ending === "timeout") return say("got no response in time.", "等到超时也没有得到响应。");
  if (ending === "cancel")
    return say("got no response before the Client stopped waiting.", "还没有得到响应，Client 就停止了等待。");
  if (ending === "gap")
    return say(
      "has no response in this file, which lacks some later messages.",
      "在这个文件里没有响应，不过文件缺了后面的一些报文。",
    );
  if (ending) return say("got no response before the connection ended.", "直到连接结束也没有得到响应。");
  return say("got no response in this file.", "在这个文件里没有得到响应。");
}
