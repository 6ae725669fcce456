import type { JsonObject } from "../base/json";
import type { Revision, Side } from "../protocol/revisions";
import type { SchemaVerdict } from "../schema/untrusted";
import type { JsonSource } from "../syntax/source-map";
import type { Fixture } from "./fixture";
import type { WireMessage } from "./message";
import type { Transcript, WireEvent } from "./transcript";

/** A transcript in which each response is paired with its request. */
export interface Conversation {
  readonly transcript: Transcript;
  /** The transcript's messages, under the same indexes. */
  readonly messages: readonly Message[];
  readonly sessions: readonly Session[];
  /** One per request, in wire order. */
  readonly exchanges: readonly Exchange[];
}

/** A message with its place in the conversation. */
export interface Message extends WireMessage {
  /** For a response, the method of its request, or the one method that its result fits. */
  readonly method: string | undefined;
  readonly sender: Side;
  /** False if the sender is only a guess. */
  readonly isSenderCertain: boolean;
  readonly revision: Revision | undefined;
  readonly session: Session;
  readonly exchange: Exchange | undefined;
}

/** One run of one connection. Ids, capabilities and lists mean nothing outside it. */
export interface Session {
  readonly server: string | undefined;
  readonly messages: readonly Message[];
  readonly exchanges: readonly Exchange[];
  /** Requests and notifications, in wire order. */
  readonly byMethod: ReadonlyMap<string, readonly Message[]>;
  /** Responses that belong to no request in the file. */
  readonly orphans: readonly OrphanResponse[];
  readonly events: readonly WireEvent[];

  /** The `initialize` that got a result. */
  readonly handshake: Exchange | undefined;
  /** The file shows the session from its first message. */
  readonly hasStart: boolean;
  /** The index among the transcript's `fixtureBlocks` of the one that holds the session, or -1. */
  readonly block: number;
  /** One example on a Markdown page, rather than a connection. */
  readonly isExample: boolean;
  /** Some message has HTTP headers or a status. */
  readonly isOverHttp: boolean;
  /** Where a message was dropped or is unreadable, as the index of the first message after each such place. */
  readonly gaps: readonly number[];
  /** The index of the first message that a logger cut short, or Infinity. */
  readonly firstTruncated: number;
}

export interface OrphanResponse {
  readonly response: Message;
  /** The exchange that was already answered under the same id. */
  readonly repeats: Exchange | undefined;
}

/**
 * How the response was paired with its request. `mismatched`: it clearly belongs to the request, but has another id.
 * `undecided`: an id is missing, unreadable or ambiguous.
 */
export type Link = "unanswered" | "matched" | "mismatched" | "undecided";

/**
 * What the file's `permission` says about a request. `task-denied`: the request is about a task that a denied call
 * started.
 */
export type Permission = "not-guarded" | "not-stated" | "no-requirement" | "covered" | "denied" | "task-denied";

/**
 * What became of a request, apart from whether its messages are right. `error`: an error response, or a result with
 * `isError`. `refused`: by HTTP. `denied`: by the permission.
 */
export type Outcome = "result" | "error" | "refused" | "denied" | "cancelled" | "unknown";

export interface Exchange {
  readonly index: number;
  readonly session: Session;
  readonly request: Message;
  readonly response: Message | undefined;
  readonly link: Link;
  readonly cancellation: Message | undefined;
  /** The sender's previous request under the same id. */
  readonly previousWithSameId: Exchange | undefined;
  /** For `tools/call` and `prompts/get`: what was on offer when the request was sent. */
  readonly offer: Offer | undefined;
  /** How a call's arguments fit the tool on offer. Undefined where there is no schema, or they are not an object. */
  readonly argumentsFit: SchemaVerdict | undefined;
  readonly permission: Permission;
  /** The permission does not cover the request, so nothing may repeat the response's body. */
  readonly isDenied: boolean;
  readonly outcome: Outcome;
}

export interface Offer {
  readonly listing: Listing;
  /** The tool or prompt that the request names. */
  readonly listed: Definition | undefined;
  /** The listing had all its pages, so a name that is not in it was not offered. */
  readonly isComplete: boolean;
}

export interface Listing {
  readonly entries: ReadonlyMap<string, Definition>;
  /** The array of definitions, or its first page. */
  readonly source: JsonSource;
  /** The list is the fixture's own `tools`, and not from a Server's response. */
  readonly isGiven: boolean;
}

export interface Definition {
  readonly definition: JsonObject;
  readonly source: JsonSource;
}

/** The fixture whose permission, tools and other fields apply to a session. */
export function fixtureFor({ block }: Session, { fixture, fixtureBlocks }: Transcript): Fixture {
  return (block >= 0 && fixtureBlocks[block]?.fixture) || fixture;
}
