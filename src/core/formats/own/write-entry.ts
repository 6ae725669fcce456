import type { WireEvent } from "../../model/transcript";
import type { Side } from "../../protocol/revisions";

/** One line of a recording, after its header. */
export type Entry = {
  readonly from?: Side;
  readonly server?: string;
  /** Milliseconds since 1970. */
  readonly at?: number;
  readonly headers?: Readonly<Record<string, string>>;
  readonly status?: number;
  readonly statusDetail?: string;
  readonly post?: number;
  readonly partial?: boolean;
  /** An entry cannot say where something was left out, so such a message is saved as partial. */
  readonly elided?: readonly number[];
} &
  /** A message or a batch as it was written. Serialising it again would round large ids and drop repeated keys. */
  (
    | { readonly json: string }
    | { readonly text: string; readonly unterminated?: boolean }
    /** How a POST was answered, where no message of the Server tells. */
    | { readonly post: number; readonly status: number }
    | { readonly event: WireEvent["kind"]; readonly detail?: string }
  );

/** The entry as one line of JSON, with no line break at its end. */
export function entryLine(entry: Entry): string {
  const { from, server, headers, status, statusDetail: detail, post } = entry;
  const at = isoTime(entry.at);
  if ("event" in entry) return JSON.stringify({ event: entry.event, server, at, detail: entry.detail });
  const partial = entry.partial || entry.elided ? true : undefined;
  const facts = { from, server, at, headers, status, detail, post, partial };
  if ("text" in entry) return JSON.stringify({ ...facts, text: entry.text, unterminated: entry.unterminated });
  if (!("json" in entry)) return JSON.stringify(facts);
  const members = JSON.stringify(facts).slice(1, -1);
  return `{${members}${members && ","}"message":${onOneLine(entry.json)}}`;
}

/** A recording's first line, from each member's JSON. */
export function headerLine(members: ReadonlyMap<string, string>): string {
  return `{${Array.from(members, ([key, json]) => `${JSON.stringify(key)}:${onOneLine(json)}`).join(",")}}`;
}

function isoTime(at: number | undefined): string | undefined {
  const time = new Date(at ?? NaN);
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

/** A JSON string holds no line break, so every break is between two tokens. */
export function onOneLine(json: string): string {
  return /[\r\n]/.test(json)
    ? json
        .split(/[\r\n]/)
        .map((line) => line.trim())
        .join("")
    : json;
}
