// The order of a file's messages and events, and what marks each of them: notes, findings and trouble.
import { append } from "../base/lists";
import { memoize } from "../base/memoize";
import { shorten } from "../base/text";
import { SEVERITIES, type Severity } from "../model/rule";
import { reportsFailure } from "../pairing/outcome";
import type { ShownExchange } from "./shown/shown-exchange";
import type { ShownEvent, ShownFile } from "./shown/shown-file";
import type { ShownMessage } from "./shown/shown-message";

export type Trouble = NonNullable<ShownExchange["trouble"]>;

/** Messages and events, in wire order. */
export const timelineOf = memoize(({ messages, events }: ShownFile): readonly (ShownMessage | ShownEvent)[] => {
  const position = (item: ShownMessage | ShownEvent): number => ("before" in item ? item.before - 0.5 : item.index);
  return events.length === 0 ? messages : [...messages, ...events].sort((a, b) => position(a) - position(b));
});

/** The notes on each message. Those under `undefined` belong to no one message. */
export const notesByMessage = memoize(({ notes }: ShownFile): ReadonlyMap<ShownMessage | undefined, string[]> => {
  const byMessage = new Map<ShownMessage | undefined, string[]>();
  for (const { text, field, message } of notes)
    append(byMessage, message, shorten(field ? `${field}: ${text}` : text, 600));
  return byMessage;
});

/** The worst finding about each message. */
export const severitiesOf = memoize(({ findings }: ShownFile): ReadonlyMap<ShownMessage | undefined, Severity> => {
  // In a Map the last entry under a key counts.
  const lightestFirst = SEVERITIES.toReversed().flatMap((severity) =>
    findings.filter((each) => each.severity === severity),
  );
  return new Map(lightestFirst.map(({ about, severity }) => [about, severity]));
});

export function hasProblem(item: ShownMessage | ShownEvent, file: ShownFile): boolean {
  if ("before" in item) return item.kind === "exit" ? leftWaiting(file).has(item.connection) : item.kind !== "start";
  const { request = item, response = item, trouble } = item.exchange ?? {};
  const severities = severitiesOf(file);
  return (trouble ?? troubleOf(item, file)) !== undefined || severities.has(request) || severities.has(response);
}

/** The connections on which a request got no response. */
const leftWaiting = memoize(
  ({ exchanges }: ShownFile): ReadonlySet<number> =>
    new Set(exchanges.filter(({ trouble }) => trouble === "unanswered").map(({ request }) => request.connection)),
);

export function troubleOf(message: ShownMessage, { isHeldBack }: ShownFile): Trouble | undefined {
  const { exchange } = message;
  if (!exchange) return !isHeldBack && isErrorResponse(message) ? "failed" : undefined;
  // A response under another id has a mark of its own.
  const isMarked = exchange.link === "mismatched" && exchange.trouble === "unanswered";
  return isLastOfExchange(message) && !isMarked ? exchange.trouble : undefined;
}

export function isLastOfExchange(message: ShownMessage): boolean {
  return message.kind === "response" || !message.exchange?.response;
}

export function isErrorResponse(message: ShownMessage): boolean {
  return message.kind === "response" && (message.error !== undefined || reportsFailure(message));
}
