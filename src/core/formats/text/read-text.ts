import type { WireMessage } from "../../model/message";
import type { Side } from "../../protocol/revisions";
import { TranscriptBuilder } from "../transcript-builder";
import { sendersOf } from "./directions";
import { withoutEchoes } from "./echoes";
import { findMessages } from "./find-messages";
import { isOtherProtocol } from "./other-protocols";
import type { FoundMessage } from "./printed-message";

/** Reads a paste or a log of no known format. */
export function readText(text: string): TranscriptBuilder {
  const transcript = new TranscriptBuilder(text, "text");
  const found = findMessages({ text, start: 0, end: text.length });
  addAllFound(transcript, withoutOtherProtocols(found.messages));
  for (const flaw of found.unread) transcript.flaws.push(flaw);
  return transcript;
}

export function addAllFound(transcript: TranscriptBuilder, found: FoundMessage[], server?: string): void {
  const messages = withoutEchoes(found, transcript.text);
  const senders = sendersOf(messages, transcript.text);
  messages.forEach((message, index) => addFound(transcript, message, senders[index], server));
}

export function addFound(
  transcript: TranscriptBuilder,
  found: FoundMessage,
  from?: Side,
  server?: string,
): WireMessage {
  const { value, source, flaws, form, elided } = found;
  for (const flaw of flaws) transcript.flaws.push(flaw);
  return transcript.addMessage(value, source, { from, server, elided, partial: form === "cut" || undefined }, flaws);
}

export function withoutOtherProtocols(messages: readonly FoundMessage[]): FoundMessage[] {
  const otherIds = new Set<unknown>();
  return messages.filter((found) => {
    const { id, method } = found.value;
    if (method === undefined) return !otherIds.has(id) && !isSketchOfResponse(found);
    const isOther = isOtherProtocol(found.value);
    if (isOther) otherIds.add(id);
    else otherIds.delete(id);
    return !isOther;
  });
}

/** A tutorial shows the two forms of a response at once, with `...` in them. */
export function isSketchOfResponse({ value, elided }: FoundMessage): boolean {
  return elided !== undefined && "result" in value && "error" in value;
}
