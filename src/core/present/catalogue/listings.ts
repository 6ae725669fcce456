import { asArray, type Json } from "../../base/json";
import { say, shorten, type Text } from "../../base/text";
import { LIST_MEMBERS } from "../../protocol/issued-values";
import type { ShownMessage } from "../shown/shown-message";
import { METHOD_NOT_FOUND } from "../../protocol/error-codes";

/** The pages of one list, and why they may not be all of it. */
export interface ListPages {
  readonly pages: readonly ShownMessage[];
  readonly gap?: Text;
}

const PAGES_MISSING = say("The file does not hold every page of this list.", "文件里没有这份清单的全部分页。");
const CUT_SHORT = say("The list is cut short or unreadable in this file.", "文件里的这份清单不完整或读不通。");
const NO_RESPONSE = say("The request for this list got no usable response.", "获取这份清单的请求没有得到可用的响应。");
const CHANGED = say("The Server said later that this list had changed.", "Server 后来通知说这份清单变了。");

/** The latest list that a method gave among one connection's messages. Undefined if it was never asked for. */
export function latestListing(messages: readonly ShownMessage[], method: string): ListPages | undefined {
  const kind = LIST_MEMBERS.get(method) ?? "";
  const changed = `notifications/${method.replace("/templates", "")}_changed`;
  let pages: ShownMessage[] = [];
  let [gap, failure]: (Text | undefined)[] = [];
  let nextCursor: Json | undefined;

  for (const message of messages) {
    if (message.method === changed && pages.length > 0) gap ??= CHANGED;
    if (message.method !== method) continue;
    if (message.kind !== "response" || !isUsable(message) || !asArray(message.result?.[kind])) {
      // Many Servers have resources and no templates, and say so in this way.
      const hasNone = kind === "resourceTemplates" && message.error?.code === METHOD_NOT_FOUND;
      failure = hasNone ? undefined : whyUnusable(message);
      continue;
    }
    const request = message.exchange?.request;
    const cursor = request ? (request.params?.cursor ?? undefined) : nextCursor;
    if (cursor === undefined) [pages, gap] = [[], undefined];
    else if (cursor !== nextCursor) {
      // A page that is fetched again would otherwise be listed twice.
      if (pages.length > 0 && nextCursor === undefined) continue;
      gap = PAGES_MISSING;
    }
    pages.push(message);
    nextCursor = message.result?.nextCursor || undefined;
    failure = undefined;
  }
  if (pages.length === 0) return failure && { pages, gap: failure };
  return { pages, gap: nextCursor === undefined ? gap : (failure ?? PAGES_MISSING) };
}

/** A body under the wrong id is not presented as the result. */
export function isUsable({ condition, exchange }: ShownMessage): boolean {
  return condition === "whole" && exchange?.link !== "mismatched";
}

function whyUnusable(message: ShownMessage): Text {
  if (message.kind === "response" && message.condition !== "whole") return CUT_SHORT;
  const reason = isUsable(message) ? message.error?.message : undefined;
  if (typeof reason !== "string") return NO_RESPONSE;
  const said = shorten(reason, 200);
  return say(`The request for this list got an error: ${said}`, `获取这份清单的请求得到了错误：${said}`);
}
