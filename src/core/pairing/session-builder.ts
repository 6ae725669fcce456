import { asObject } from "../base/json";
import { append } from "../base/lists";
import type { Exchange } from "../model/conversation";
import { idAt, type Id, type WireMessage } from "../model/message";
import type { Transcript, WireEvent } from "../model/transcript";
import { VERSION_KEY } from "../protocol/meta-keys";
import { isModernRevision, otherSide, type Side } from "../protocol/revisions";
import {
  exchangeDraft,
  messageDraft,
  sessionDraft,
  type ExchangeDraft,
  type MessageDraft,
  type SessionDraft,
} from "./drafts";
import { answersOppositeDirection, couldAnswer, linkResponse, wasTurnedAway } from "./link";
import { Senders } from "./senders";
import { isOverHttp, shows } from "./session-facts";

/** A Client may send these before `initialize` without having begun a session. */
const PROBES: ReadonlySet<string | undefined> = new Set(["ping", "server/discover"]);

/** An id that a first request would have: a counter's first value, alone or after a word, or a word with no counter. */
const FIRST_ID = /^\D*[01]?$/;

/** Pairs the messages of one session by sender and id. */
export class SessionBuilder {
  readonly session: SessionDraft;
  /** The latest request under each id, and behind it any earlier ones that were still open. */
  private readonly asked: Record<Side, Map<Id, ExchangeDraft[]>> = { client: new Map(), server: new Map() };
  private readonly senders = new Senders((side, id) => this.asked[side].get(id)?.at(-1));
  private readonly posted = new Map<number | undefined, ExchangeDraft>();
  private isUnderWay = false;

  constructor(
    server: string | undefined,
    private readonly allExchanges: ExchangeDraft[],
    private readonly allMessages: MessageDraft[],
    private readonly givenPairs: Transcript["pairs"],
  ) {
    this.session = sessionDraft(server);
  }

  /** An `initialize` on a connection that was already in use means that the Client connected again. */
  isEndedBy(message: WireMessage): boolean {
    if (message.method !== "initialize" || message.kind !== "request") return false;
    if (message.id !== undefined && this.asked.client.has(message.id)) return true;
    // One process may serve both eras at once, so a first handshake does not end the modern requests that are open.
    const { byMethod, exchanges } = this.session;
    return this.isUnderWay && (byMethod.has("initialize") || !exchanges.some(isOpenAndModern));
  }

  /** Whether a request of this session is still waiting under the response's id. */
  awaits(response: WireMessage): boolean {
    if (response.kind !== "response") return false;
    const candidates = [
      this.posted.get(response.transport.post),
      this.latestFor(response, "client"),
      this.latestFor(response, "server"),
    ];
    return candidates.some((exchange) => exchange && !exchange.response);
  }

  addEvent(event: WireEvent): void {
    const { session } = this;
    session.events.push(event);
    if (event.kind === "start") session.hasStart = true;
    if (event.kind === "gap") session.gaps.push(event.before);
  }

  addMessage(wire: WireMessage): void {
    const { session } = this;
    const message = messageDraft(wire, session);
    this.allMessages.push(message);
    if (session.messages.length === 0 && opensSession(message)) session.hasStart = true;
    if (message.condition === "unreadable") session.gaps.push(message.index);
    if (message.condition === "partial") session.firstTruncated = Math.min(session.firstTruncated, message.index);
    session.isOverHttp ||= isOverHttp(message);
    session.messages.push(message);
    if (message.kind === "response") {
      this.addResponse(message);
      return;
    }

    this.senders.infer(message);
    if (message.method !== undefined) append(session.byMethod, message.method, message);
    if (message.kind === "request") this.addRequest(message);
    else if (message.method === "notifications/cancelled") this.addCancellation(message);
  }

  private addRequest(request: MessageDraft): void {
    const earlier = this.requestsUnderIdOf(request);
    const latest = earlier?.at(-1);
    const exchange = exchangeDraft(this.allExchanges.length, request, latest);
    request.exchange = exchange;
    this.allExchanges.push(exchange);
    this.session.exchanges.push(exchange);
    if (request.transport.post !== undefined) this.posted.set(request.transport.post, exchange);
    if (request.method === "initialize") this.isUnderWay = true;
    if (request.id === undefined) return;

    if (earlier && latest && !latest.response && !latest.cancellation && !wasTurnedAway(latest)) {
      // With two requests open under one id, nobody can say which of them a response answers.
      latest.link = exchange.link = "undecided";
      earlier.push(exchange);
    } else {
      this.asked[request.sender].set(request.id, [exchange]);
    }
  }

  /**
   * The sender's earlier requests with this id. If the sender of one was only guessed, it is moved to the other side.
   */
  private requestsUnderIdOf({ id, sender, isSenderCertain }: MessageDraft): ExchangeDraft[] | undefined {
    if (id === undefined) return undefined;
    const earlier = this.asked[sender].get(id);
    const guessed = earlier?.length === 1 ? earlier[0] : undefined;
    if (!guessed || guessed.request.isSenderCertain || !isSenderCertain) return earlier;
    const peer = otherSide(sender);
    if (this.asked[peer].has(id) || guessed.response?.isSenderCertain) return earlier;
    guessed.request.sender = peer;
    if (guessed.response) guessed.response.sender = sender;
    this.asked[peer].set(id, [guessed]);
    return undefined;
  }

  private addCancellation(notification: MessageDraft): void {
    const id = idAt(notification, ["params", "requestId"]);
    if (id === undefined) return;
    // A Server ends a subscription by cancelling the Client's request.
    const clients = this.asked.client.get(id)?.at(-1);
    const isSubscription = clients?.request.method === "subscriptions/listen";
    const exchange = isSubscription ? clients : this.asked[notification.sender].get(id)?.at(-1);
    if (exchange) exchange.cancellation ??= notification;
  }

  private addResponse(response: MessageDraft): void {
    const { session } = this;
    const posted = this.posted.get(response.transport.post);
    const given = this.givenPairs.get(response.index);
    const exchange =
      (given === undefined ? undefined : this.allMessages[given]?.exchange) ??
      (posted && !posted.response ? posted : this.openExchangeFor(response));
    if (exchange) {
      // Even where two open requests share an id, HTTP tells which of them this answers.
      if (exchange === posted) exchange.link = "unanswered";
      linkResponse(exchange, response);
      this.senders.learn(exchange);
      if (response.result && !PROBES.has(exchange.request.method)) this.isUnderWay = true;
      return;
    }
    const repeats = this.latestFor(response, "client") ?? this.latestFor(response, "server");
    this.senders.inferOrphan(response, repeats);
    session.orphans.push({ response, repeats });
    if (response.result) this.isUnderWay = true;
  }

  private openExchangeFor(response: MessageDraft): ExchangeDraft | undefined {
    const ours = this.latestFor(response, "client");
    const theirs = this.latestFor(response, "server");
    this.reopenIfMistaken(ours, response);
    if (!ours || ours.response) return theirs?.response ? undefined : this.unlessMeantForAnother(theirs, response);
    if (!theirs || theirs.response) return this.unlessMeantForAnother(ours, response);
    // Both sides have an open request with this id. The result's shape decides between them, or else the later request
    // ends first.
    const [earlier, later] = ours.index < theirs.index ? [ours, theirs] : [theirs, ours];
    const isLaterLikely = couldAnswer(response, later.request) && !later.cancellation;
    return couldAnswer(response, earlier.request) && !isLaterLikely ? earlier : later;
  }

  /**
   * If a fitting response follows one that did not fit, the first was the Client's response to a request that the file
   * lacks. It becomes an orphan.
   */
  private reopenIfMistaken(exchange: ExchangeDraft | undefined, response: MessageDraft): void {
    const first = exchange?.response;
    if (!first || exchange.link !== "matched" || first.transport.from || shows(first, "whole-session")) return;
    if (this.givenPairs.has(first.index) || couldAnswer(first, exchange.request)) return;
    if (!response.result || !couldAnswer(response, exchange.request)) return;
    exchange.response = first.exchange = first.method = undefined;
    first.sender = "client";
    first.isSenderCertain = false;
    this.session.orphans.push({ response: first, repeats: undefined });
  }

  /** Where messages are missing, the other side's request under the same id may be among them. */
  private unlessMeantForAnother(
    exchange: ExchangeDraft | undefined,
    response: MessageDraft,
  ): ExchangeDraft | undefined {
    if (!exchange || shows(response, "whole-session") || response.transport.from) return exchange;
    return answersOppositeDirection(response, exchange.request) ? undefined : exchange;
  }

  /** The request from `asker` with the response's id: an open one if there is any, or else the last to be answered. */
  private latestFor({ id, transport }: WireMessage, asker: Side): ExchangeDraft | undefined {
    const sameId =
      id === undefined || (transport.from && transport.from !== otherSide(asker))
        ? undefined
        : this.asked[asker].get(id);
    while (sameId && sameId.length > 1 && sameId.at(-1)?.response) sameId.pop();
    return sameId?.at(-1);
  }
}

function isOpenAndModern({ request, response, cancellation }: Exchange): boolean {
  return !response && !cancellation && isModernRevision(asObject(request.params?._meta)?.[VERSION_KEY]);
}

/** `server/discover` may be sent at any time, so it counts as a start only with an id that a first request would have. */
function opensSession({ method, id }: MessageDraft): boolean {
  return method === "initialize" || (method === "server/discover" && FIRST_ID.test(String(id)));
}
