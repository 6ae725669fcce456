import { MASK } from "../base/mask";
import type { Message, Session } from "../model/conversation";
import type { Header } from "../model/message";
import { isModernRevision } from "../protocol/revisions";

export const JSON_TYPE = "application/json";
export const STREAM_TYPE = "text/event-stream";

/** A header whose value can be judged: it is there, and nobody has masked it. */
export function legibleHeader({ transport }: Message, name: string): Header | undefined {
  const header = transport.headers?.get(name.toLowerCase());
  return header && !header.value.includes(MASK) && header.value !== "***" ? header : undefined;
}

/** `Application/JSON; charset=utf-8` gives `application/json`. */
export function mediaType(value: string): string {
  return value.replace(/;.*/s, "").trim().toLowerCase();
}

/**
 * The older HTTP+SSE transport carries the same messages under other rules, so this needs a clear sign of Streamable
 * HTTP.
 */
export function showsStreamableHttp({ messages, isOverHttp }: Session): boolean {
  if (!isOverHttp) return false;
  return messages.some(({ transport: { headers, status }, sender, result, revision }) => {
    if (!headers && status === undefined) return false;
    const isAnsweredInPlace = sender === "server" && result !== undefined && status === 200;
    return isModernRevision(revision) || isAnsweredInPlace || status === 406 || headers?.has("mcp-session-id");
  });
}
