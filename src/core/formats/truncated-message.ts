import { asObject } from "../base/json";
import { parseBracketed } from "../syntax/scan";
import { JsonSource, type MappedText } from "../syntax/source-map";
import type { Payload } from "./logs/payload";
import { contentOf, derived, spanInFile } from "../syntax/mapped-text";

/** What is known of a message that a logger did not keep whole. The values are JSON text. */
export interface TruncatedMessage {
  readonly id?: string;
  readonly method?: string;
  readonly outcome?: string;
}

/** How far from each end of a cut message to search for its id and method. */
const REACH = 400;
const MEMBER = String.raw`\s*"(\w+)"\s*:\s*("(?:[^"\\]|\\.)*"|[\w.+-]+)\s*`;
const LEADING_MEMBERS = new RegExp(String.raw`^\{(?:${MEMBER},)*(?:\s*"(?<open>\w+)")?`);
const TRAILING_MEMBERS = new RegExp(String.raw`(?:,${MEMBER})+\}$`);
const ANY_MEMBER = new RegExp(MEMBER, "g");

/** `hasTail`: the cut is in the middle, so the last brace is known to be the message's own. */
export function payloadOfTruncated(mapped: MappedText, hasTail = false): Payload {
  const json = contentOf(mapped);
  const head = LEADING_MEMBERS.exec(json.slice(0, REACH));
  const tail = hasTail ? TRAILING_MEMBERS.exec(json.slice(-REACH)) : null;
  const found = `${head?.[0] ?? ""},${tail?.[0] ?? ""}`.matchAll(ANY_MEMBER);
  const members = new Map(Array.from(found, ([, key, value]) => [key, value]));
  const outcome = ["result", "error"].find((key) => key === head?.groups?.open);
  return payloadOfParts(mapped, { id: members.get("id"), method: members.get("method"), outcome });
}

/** A partial message, or a gap if too little is left to tell what kind of message it was. */
export function payloadOfParts(mapped: MappedText, { id, method, outcome }: TruncatedMessage): Payload {
  const span = spanInFile(mapped);
  const isCall = method !== undefined && (id !== undefined || method.startsWith('"notifications/'));
  if (!isCall && (id === undefined || outcome === undefined)) return { kind: "lost", span };
  const members = ['"jsonrpc":"2.0"', id && `"id":${id}`, isCall ? `"method":${method}` : `"${outcome}":{}`];
  return partialPayload(mapped, `{${members.filter(Boolean).join(",")}}`);
}

/** A message that was rebuilt from what is left of it in the file, so only some of it can be trusted. */
export function partialPayload(mapped: MappedText, json: string): Payload {
  const span = spanInFile(mapped);
  const parsed = parseBracketed(json, 0);
  const value = parsed?.hasRepeatedKeys ? undefined : asObject(parsed?.value);
  if (!value) return { kind: "lost", span };
  return { kind: "partial", value, source: new JsonSource(derived(span, json)), flaws: [] };
}
