import { append } from "../base/lists";
import { fixtureFor, type Conversation } from "../model/conversation";
import type { WireMessage } from "../model/message";
import { fixtureBlockAt, type Transcript, type WireEvent } from "../model/transcript";
import type { ExchangeDraft, MessageDraft, SessionDraft } from "./drafts";
import { weakenElidedOffers } from "./elisions";
import { offerAcrossBlocks } from "./offers-across-blocks";
import { assignOffers, checkArguments } from "./offers";
import { linkOrphans } from "./orphans";
import { outcomeOf } from "./outcome";
import { assignPermissions } from "./permission";
import { assignRevisions } from "./revisions";
import { SessionBuilder } from "./session-builder";

/** Splits a transcript into sessions. Works out each message's sender and revision, and each response's request. */
export function pair(transcript: Transcript): Conversation {
  const { events, kind } = transcript;
  // A Markdown page or an unknown log may lack messages, or have them out of order.
  const mayLackAny = kind === "markdown" || kind === "text";
  const messages: MessageDraft[] = [];
  const exchanges: ExchangeDraft[] = [];
  const builders = new Map<SessionDraft, SessionBuilder>();
  const current = new Map<string | undefined, SessionBuilder>();
  const previous = new Map<string | undefined, SessionBuilder | undefined>();
  let block = -1;

  /** No session runs on from one fixture of a page into the next. */
  const moveTo = (offset: number): void => {
    const next = fixtureBlockAt(transcript, offset);
    if (next !== block) for (const sessions of [current, previous]) sessions.clear();
    block = next;
  };
  const begin = (server: string | undefined): SessionBuilder => {
    const builder = new SessionBuilder(server, exchanges, messages, transcript.pairs);
    builder.session.block = block;
    if (mayLackAny && block < 0) builder.session.gaps.push(0);
    builders.set(builder.session, builder);
    previous.set(server, current.get(server));
    current.set(server, builder);
    return builder;
  };
  const addEvent = (event: WireEvent): void => {
    moveTo(event.span.start);
    const builder = event.kind === "start" ? begin(event.server) : (current.get(event.server) ?? begin(event.server));
    builder.addEvent(event);
  };
  const addMessage = (message: WireMessage): void => {
    const { server } = message.transport;
    const builder = current.get(server);
    const before = previous.get(server);
    // A process that is shutting down may still respond after the next one has started.
    if (before?.awaits(message) && builder?.session.gaps.length === 0 && !builder.awaits(message))
      before.addMessage(message);
    else (builder && !builder.isEndedBy(message) ? builder : begin(server)).addMessage(message);
  };

  /** Each example on a page is a session of its own, so that none is judged by another's ids, order or revision. */
  const addExample = (message: WireMessage): void => {
    const request = transcript.pairs.get(message.index);
    const session = request === undefined ? undefined : messages[request]?.session;
    const builder = (session && builders.get(session)) ?? begin(undefined);
    builder.session.isExample = builder.session.block < 0;
    builder.addMessage(message);
  };

  let nextEvent = 0;
  for (const message of transcript.messages) {
    for (let event = events[nextEvent]; event && event.before <= message.index; event = events[++nextEvent])
      addEvent(event);
    if (kind === "markdown") moveTo(message.source.extent.start);
    if (kind === "markdown" && block < 0) addExample(message);
    else addMessage(message);
  }
  events.slice(nextEvent).forEach(addEvent);

  const sessions = [...builders.keys()].filter(
    (session) => session.messages.length > 0 || session.events.some((event) => event.kind === "failure"),
  );
  const byBlock = new Map<number, SessionDraft[]>();
  for (const session of builders.keys()) append(byBlock, session.block, session);
  for (const [index, governed] of byBlock) applyFixture(governed, transcript, mayLackAny && index < 0);
  if (kind === "markdown") offerAcrossBlocks(messages);
  if (mayLackAny) weakenElidedOffers(messages, transcript);
  for (const exchange of exchanges) {
    exchange.argumentsFit = checkArguments(exchange);
    exchange.outcome = outcomeOf(exchange);
  }
  return { transcript, messages, sessions, exchanges };
}

/** Finishes the sessions that one fixture governs: all those of a file, or those of one code block. */
function applyFixture(sessions: readonly SessionDraft[], transcript: Transcript, mayLackAny: boolean): void {
  if (!sessions[0]) return;
  const fixture = fixtureFor(sessions[0], transcript);
  const isRecorded = (fixture.evidence ?? transcript.evidence) === "recorded";
  // A gap that names no connection could be in any of them.
  const looseGaps = sessions
    .flatMap(({ events }) => events.filter(({ kind, server }) => kind === "gap" && server === undefined))
    .map(({ before }) => before);
  // Rules ask only about the first gap and the last.
  const outerLooseGaps = looseGaps.filter((_, index) => index === 0 || index === looseGaps.length - 1);
  const count = sessions.reduce((sum, { messages }) => sum + messages.length, 0);
  const first = sessions.reduce((least, { messages }) => Math.min(least, messages[0]?.index ?? least), Infinity);
  // If there are only two messages, they were clearly meant as a pair.
  const mayLackRequests = (mayLackAny || looseGaps[0] === first) && count > 2;
  for (const session of sessions) {
    session.gaps = [...session.gaps, ...outerLooseGaps].sort((a, b) => a - b);
    linkOrphans(session, isRecorded || mayLackRequests);
    assignRevisions(session, fixture.protocolVersion);
  }
  assignOffers(sessions, fixture, isRecorded);
  assignPermissions(sessions, fixture);
}
