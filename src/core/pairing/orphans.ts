import type { Exchange, Message, OrphanResponse } from "../model/conversation";
import { resemblesResponseTo } from "../protocol/methods";
import type { ExchangeDraft, OrphanDraft, SessionDraft } from "./drafts";
import { couldAnswer, guessMethod, linkResponse } from "./link";
import { isProbeBeforeHandshake, shows } from "./session-facts";

/** If more requests than this are waiting, an orphan response is not paired with any of them. */
const MOST_CANDIDATES = 32;

/** Pairs each orphan response with the one waiting request that it clearly belongs to, if there is one. */
export function linkOrphans(session: SessionDraft, isRecorded: boolean): void {
  if (session.orphans.length === 0) return;

  const unanswered = session.exchanges.filter(awaitsResponse).reverse();
  const waiting = new Set<ExchangeDraft>();
  const remaining: OrphanDraft[] = [];

  for (const orphan of session.orphans.splice(0).sort((a, b) => a.response.index - b.response.index)) {
    const { response } = orphan;
    for (let next = unanswered.at(-1); next && next.request.index < response.index; next = unanswered.at(-1)) {
      waiting.add(next);
      unanswered.pop();
    }
    const exchange = waiting.size <= MOST_CANDIDATES ? evidentRequest(orphan, [...waiting]) : undefined;
    if (exchange && isCloseEnough(exchange, response, isRecorded)) {
      waiting.delete(exchange);
      linkResponse(exchange, response);
    } else {
      response.method = guessMethod(response);
      remaining.push(orphan);
    }
  }
  for (const orphan of remaining) session.orphans.push(orphan);
}

/** A cancelled request, an open subscription and a probe that an older Server ignored need no response. */
export function awaitsResponse(exchange: Exchange): boolean {
  const { request, response, cancellation } = exchange;
  if (response || cancellation || isProbeBeforeHandshake(exchange)) return false;
  return request.method !== "subscriptions/listen" && !request.method?.startsWith("notifications/");
}

function evidentRequest(
  { response, repeats }: OrphanResponse,
  waiting: readonly ExchangeDraft[],
): ExchangeDraft | undefined {
  if (waiting.length === 0 || (repeats?.response && isCopy(response, repeats.response))) return undefined;
  const { from } = response.transport;
  const candidates = waiting.filter(({ request }) => request.sender !== from && couldAnswer(response, request));
  if (candidates.length === 1) return candidates[0];
  return candidates.find((exchange) => hasSameDigits(exchange, response));
}

/** Where the start or the middle is missing, the orphan's own request may be in the missing part. */
function isCloseEnough(exchange: Exchange, response: Message, isRecorded: boolean): boolean {
  const { id, method = "" } = exchange.request;
  if (id === undefined || response.id === undefined || hasSameDigits(exchange, response)) return true;
  if (isRecorded) return shows(response, "whole-session");
  return shows(response, "no-gap") || resemblesResponseTo(method, response.value);
}

/** `2` and `"2"` are different ids, but one was very likely copied from the other. */
function hasSameDigits({ request }: Exchange, { id }: Message): boolean {
  return id !== undefined && String(request.id) === String(id);
}

export function isCopy(a: Message, b: Message): boolean {
  return a.source.textAt() === b.source.textAt();
}
