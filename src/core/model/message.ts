import { valueAt, type JsonObject, type Path } from "../base/json";
import type { Side } from "../protocol/revisions";
import type { Flaw } from "../syntax/flaw";
import type { JsonSource } from "../syntax/source-map";

/** As keys of a Map, these compare the way ids must: `3` is not `"3"`, and integers past 2^53 stay different. */
export type Id = string | number | bigint;

export type MessageKind = "request" | "notification" | "response";

/** What an entry or a log says about a message, apart from the message itself. */
export interface TransportInfo {
  readonly from?: Side;
  /** The connection's name. */
  readonly server?: string;
  /** Milliseconds since 1970. */
  readonly at?: number;
  /** HTTP headers, by lower-case name. */
  readonly headers?: HeaderList;
  readonly status?: number;
  /** What came with the status of a Client's message: WWW-Authenticate, Location, or the start of the body. */
  readonly statusDetail?: string;
  /** The number of the HTTP POST that carried a request. The response that came back in it has the same, whatever its id. */
  readonly post?: number;
  /** A logger cut or summarised the message, so only its id and method can be trusted. */
  readonly partial?: boolean;
  /** The author left parts out. These are the offsets at which each such value begins, and at which its key does. */
  readonly elided?: readonly number[];
  /** The array in which the message travelled. */
  readonly batch?: JsonSource;
}

export type HeaderList = Pick<ReadonlyMap<string, Header>, "get" | "has" | "keys" | typeof Symbol.iterator>;

export interface Header {
  readonly value: string;
  readonly source: JsonSource;
}

/** A message as it stands in the file, before anything is known about its place in the conversation. */
export interface WireMessage {
  /** The place in wire order. */
  readonly index: number;
  readonly kind: MessageKind;
  /** Undefined where the id is absent, of a forbidden type, or written twice. */
  readonly id: Id | undefined;
  readonly method: string | undefined;
  readonly value: JsonObject;
  readonly params: JsonObject | undefined;
  readonly result: JsonObject | undefined;
  readonly error: JsonObject | undefined;
  /** Only a whole message has its content checked. For any other, `value` is the part that could be read. */
  readonly condition: "whole" | "partial" | "unreadable";
  /** The mistakes in how it is written. */
  readonly flaws: readonly Flaw[];
  readonly source: JsonSource;
  readonly transport: TransportInfo;
}

/** The id or token at a path. `JSON.parse` rounds large integers, so those are read again from the text. */
export function idAt({ value, source }: Pick<WireMessage, "value" | "source">, path: Path): Id | undefined {
  const id = valueAt(value, path);
  if (typeof id === "string" || Number.isSafeInteger(id)) return id as Id;
  if (typeof id !== "number" || Math.abs(id) < Number.MAX_SAFE_INTEGER) return undefined;
  const digits = source.textAt(path);
  return /^-?\d{1,1000}$/.test(digits) ? BigInt(digits) : undefined;
}
