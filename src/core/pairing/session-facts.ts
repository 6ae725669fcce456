// What a session can be trusted to show, for all the rule families.
import { asObject, asString, type JsonObject } from "../base/json";
import type { Conversation, Exchange, Message, Session } from "../model/conversation";
import { idAt } from "../model/message";
import type { Need, Severity } from "../model/rule";
import type { Transcript } from "../model/transcript";
import { SERVER_INFO_KEY } from "../protocol/meta-keys";
import { FIRST_MODERN, isModernRevision, type Revision } from "../protocol/revisions";
import type { Flaw } from "../syntax/flaw";

export function isModern({ revision }: Message): boolean {
  return isModernRevision(revision);
}

/** False where the revision is unknown, since only what is wrong in every revision is reported then. */
export function isLegacy({ revision }: Message): boolean {
  return revision !== undefined && revision < FIRST_MODERN;
}

export function isSince({ revision }: Message, first: Revision): boolean {
  return revision !== undefined && revision >= first;
}

/** A gap affects only the messages after it. What was proved before it still holds. */
const NEEDS: Readonly<Record<Need, (message: Message) => boolean>> = {
  "whole-session": (message) => message.session.hasStart && shows(message, "no-gap"),
  "no-gap": ({ session, index }) => index < (session.gaps[0] ?? Infinity),
  "no-later-gap": ({ session, index }) => (session.gaps.at(-1) ?? -1) <= index,
  "no-truncation": ({ session, index }) => index < session.firstTruncated,
  connection: ({ session }) => !session.isExample,
  "known-sender": ({ isSenderCertain }) => isSenderCertain,
};

export function shows(message: Message, need: Need): boolean {
  return NEEDS[need](message);
}

/** Whether `message` exists and precedes `other`. */
export function isBefore(message: Message | undefined, other: Message): boolean {
  return message !== undefined && message.index < other.index;
}

export function isOverHttp({ transport }: Message): boolean {
  return transport.headers !== undefined || transport.status !== undefined;
}

/**
 * One pipe keeps messages in order. Separate HTTP streams and other programs' logs may not, so their order is less
 * certain.
 */
export function severityOfOrder(message: Message, { kind }: Transcript): Severity | undefined {
  return kind !== "messages" || isOverHttp(message) ? "warning" : undefined;
}

/** A Client asks `server/discover` first, and goes on with a handshake when an older Server refuses or ignores it. */
export function isProbeBeforeHandshake({ request, session }: Exchange): boolean {
  return request.method === "server/discover" && session.byMethod.has("initialize");
}

/** The HTTP status that the request got. A capture may have it on either message. */
export function httpStatusOf({ request, response }: Exchange): number | undefined {
  return request.transport.status ?? response?.transport.status;
}

const NO_MESSAGES: readonly Message[] = [];

/** The requests or notifications of one method, in wire order. */
export function sent(session: Session, method: string): readonly Message[] {
  return session.byMethod.get(method) ?? NO_MESSAGES;
}

/** The params, unless the message is cut short or unreadable. */
export function paramsOf(message: Message): JsonObject | undefined {
  return message.condition === "whole" ? message.params : undefined;
}

export function metaOf(message: Message): JsonObject | undefined {
  return asObject(paramsOf(message)?._meta);
}

/** What a Server says of itself in a result: in the handshake's, or since 2026-07-28 in any. */
export function serverInfoIn(result: JsonObject | undefined): JsonObject | undefined {
  return asObject(result?.serverInfo ?? asObject(result?._meta)?.[SERVER_INFO_KEY]);
}

export function serverNameIn({ result }: Message): string | undefined {
  return asString(serverInfoIn(result)?.name);
}

/** The response, if it certainly answers this request, can be read in full and may be quoted. */
export function responseTo({ exchange }: Message): Message | undefined {
  if (exchange?.link !== "matched" || exchange.isDenied) return undefined;
  return exchange.response?.condition === "whole" ? exchange.response : undefined;
}

/** The readable results of one method, with those whose request is not in the file. */
export function resultsOf(session: Session, method: string): Message[] {
  const responses = sent(session, method).map(responseTo);
  for (const { response } of session.orphans) if (response.method === method) responses.push(response);
  return responses.filter((response): response is Message => response?.result !== undefined);
}

/** Whether some result shows that the Server speaks 2026-07-28, whatever the Client's requests say. */
export function hasModernResult({ exchanges }: Session): boolean {
  return exchanges.some(({ request, response }) => isModern(request) && response?.result?.resultType !== undefined);
}

/** The message that each flaw stands in. A flaw between the messages has none. */
export function ownersOfFlaws({ messages, transcript }: Conversation): ReadonlyMap<Flaw, Message> {
  const flawed = transcript.flaws.length > 0 ? messages.filter(({ flaws }) => flaws.length > 0) : [];
  return new Map(flawed.flatMap((message) => message.flaws.map((flaw) => [flaw, message])));
}

/** The exchange that a cancellation or a progress notification is about. */
export function exchangeOfNotification(notification: Message): Exchange | undefined {
  const { method, session, index, sender } = notification;
  if (method === "notifications/cancelled")
    return session.exchanges.find(({ cancellation }) => cancellation === notification);
  const token = method === "notifications/progress" ? idAt(notification, ["params", "progressToken"]) : undefined;
  if (token === undefined) return undefined;
  return session.exchanges.findLast(
    ({ request }) =>
      request.index < index &&
      request.sender !== sender &&
      idAt(request, ["params", "_meta", "progressToken"]) === token,
  );
}
