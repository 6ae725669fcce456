import { memoize } from "../base/memoize";
import { touches } from "../base/span";
import type { Note } from "../formats/own/notes";
import type { MessageKind } from "../model/message";
import type { ShownFile } from "./shown/shown-file";
import type { ShownMessage } from "./shown/shown-message";
import { troubleOf } from "./timeline";

export interface MessageView {
  readonly index: number;
  readonly exchange?: number;
  /** The indexes of its exchange's request and response, or else its own. */
  readonly halves: readonly number[];
  /** Where its own text begins. */
  readonly offset: number;
}

export interface NoteView extends Omit<Note, "message"> {
  /** The kind of message that the note is on. */
  readonly about?: MessageKind;
}

export function viewOfMessage({ index, exchange, source }: ShownMessage): MessageView {
  const halves = exchange ? [exchange.request, exchange.response ?? []].flat().map((half) => half.index) : [index];
  return { index, exchange: exchange?.index, halves, offset: source.valueSpan().start };
}

/** Where a reader would begin: at the first error, or failed call, or other finding, or request. */
export const firstOfInterest = memoize((file: ShownFile): ShownMessage | undefined => {
  const { findings, messages, exchanges } = file;
  return (
    findings.find(({ about, severity }) => about && severity === "error")?.about ??
    messages.find((message) => troubleOf(message, file) === "failed") ??
    exchanges.find(({ trouble }) => trouble)?.request ??
    findings.find(({ about }) => about)?.about ??
    exchanges[0]?.request ??
    messages[0]
  );
});

/** The message at an offset. Logs are not always in wire order, so this is a plain search. */
export function messageAt({ messages }: ShownFile, offset: number): ShownMessage | undefined {
  const around = messages.filter(({ source }) => touches(source.extent, offset));
  // The members of a batch share one extent, as do a request and a response in one log record.
  return around.length > 1
    ? (around.find(({ source }) => touches(source.valueSpan(), offset)) ?? around[0])
    : around[0];
}
