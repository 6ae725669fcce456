// Pairing learns about a message bit by bit, so it works on drafts. Later stages see them under their read-only types.
import type { Exchange, Message, OrphanResponse, Session } from "../model/conversation";
import type { WireMessage } from "../model/message";
import type { WireEvent } from "../model/transcript";

type Writable<Data> = { -readonly [Key in keyof Data]: Data[Key] };

export interface MessageDraft extends Writable<Message> {
  session: SessionDraft;
  exchange: ExchangeDraft | undefined;
}

export interface ExchangeDraft extends Writable<Exchange> {
  session: SessionDraft;
  request: MessageDraft;
  response: MessageDraft | undefined;
}

export interface OrphanDraft extends OrphanResponse {
  readonly response: MessageDraft;
}

export interface SessionDraft extends Writable<Session> {
  messages: MessageDraft[];
  exchanges: ExchangeDraft[];
  byMethod: Map<string, MessageDraft[]>;
  orphans: OrphanDraft[];
  events: WireEvent[];
  gaps: number[];
}

export function sessionDraft(server: string | undefined): SessionDraft {
  return {
    server,
    messages: [],
    exchanges: [],
    byMethod: new Map(),
    orphans: [],
    events: [],

    handshake: undefined,
    hasStart: false,
    block: -1,
    isExample: false,
    isOverHttp: false,
    gaps: [],
    firstTruncated: Infinity,
  };
}

/** The members are listed one by one. Spreading is several times slower, and this runs for every message. */
export function messageDraft(wire: WireMessage, session: SessionDraft): MessageDraft {
  return {
    index: wire.index,
    kind: wire.kind,
    id: wire.id,
    method: wire.method,
    value: wire.value,
    params: wire.params,
    result: wire.result,
    error: wire.error,
    condition: wire.condition,
    flaws: wire.flaws,
    source: wire.source,
    transport: wire.transport,
    sender: "client",
    isSenderCertain: false,
    revision: undefined,
    session,
    exchange: undefined,
  };
}

export function exchangeDraft(
  index: number,
  request: MessageDraft,
  previousWithSameId: Exchange | undefined,
): ExchangeDraft {
  return {
    index,
    session: request.session,
    request,
    response: undefined,
    link: "unanswered",
    cancellation: undefined,
    previousWithSameId,
    offer: undefined,
    argumentsFit: undefined,
    permission: "not-guarded",
    isDenied: false,
    outcome: "unknown",
  };
}
