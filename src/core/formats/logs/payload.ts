import { asObject, isObject, type JsonObject } from "../../base/json";
import type { Span } from "../../base/span";
import type { TransportInfo } from "../../model/message";
import { breaksJson, flawInFile, NO_FLAWS, type Flaw } from "../../syntax/flaw";
import { contentOf, spanInFile } from "../../syntax/mapped-text";
import type { Item } from "../../syntax/parsed-file";
import { parseBracketed } from "../../syntax/scan";
import { JsonSource, type MappedText } from "../../syntax/source-map";
import { outsizedItem } from "../outsized-item";
import { addContent } from "../own/entry";
import { readOwnFormat } from "../own/read-messages";
import type { TranscriptBuilder } from "../transcript-builder";
import { payloadOfTruncated } from "../truncated-message";

/** What a log holds in one message's place. */
export type Payload =
  | (Item & { readonly kind: "whole" | "partial" })
  | { readonly kind: "stray"; readonly span: Span; readonly text: string }
  | { readonly kind: "lost"; readonly span: Span };

const OPENS_JSON = /^(?:\[\s*)?\{\s*(?:"|$)/;

/** The text must have no space around it. JSON that ends early counts as cut by the logger, whatever really cut it. */
export function payloadOf(mapped: MappedText): Payload {
  const json = contentOf(mapped);
  const isBracketed = /^[{[]/.test(json);
  const parsed = isBracketed ? parseBracketed(mapped.text, mapped.start) : undefined;
  if (parsed?.end === mapped.end) {
    const flaws = parsed.hasRepeatedKeys ? flawsIn(mapped) : NO_FLAWS;
    return { kind: "whole", value: parsed.value, source: new JsonSource(mapped), flaws };
  }
  const outsized = isBracketed ? outsizedItem({ ...mapped, text: mapped.text.slice(0, mapped.end) }) : undefined;
  if (outsized) return { kind: "whole", ...outsized };
  return OPENS_JSON.test(json) ? payloadOfTruncated(mapped) : { kind: "stray", span: spanInFile(mapped), text: json };
}

/** For broken JSON that is known to have been sent as it stands. */
export function withSyntaxFlaws(payload: Payload, mapped: MappedText): Payload {
  return payload.kind === "partial" ? { ...payload, flaws: flawsIn(mapped) } : payload;
}

export function addPayload(transcript: TranscriptBuilder, payload: Payload, transport: TransportInfo): void {
  if (payload.kind === "lost") {
    transcript.addEvent({ kind: "gap", server: transport.server, at: transport.at, span: payload.span });
  } else if (payload.kind === "stray") {
    transcript.flaws.push({ kind: "stray-text", span: payload.span, text: payload.text, onWire: true });
  } else {
    for (const flaw of payload.flaws) transcript.flaws.push(flaw);
    addContent(transcript, payload, payload.kind === "partial" ? { ...transport, partial: true } : transport);
  }
}

/** The one message, or the members of a batch. */
export function messagesIn(payload: Payload | undefined): JsonObject[] {
  const value = payload && "value" in payload ? payload.value : undefined;
  return (Array.isArray(value) ? value : [value]).filter(isObject);
}

export function messageIn(payload: Payload | undefined): JsonObject | undefined {
  return payload && "value" in payload ? asObject(payload.value) : undefined;
}

function flawsIn(mapped: MappedText): Flaw[] {
  return readOwnFormat(contentOf(mapped))
    .flaws.filter((flaw) => breaksJson(flaw) || flaw.kind === "repeated-key" || flaw.kind === "trailing-comma")
    .map((flaw) => flawInFile(flaw, mapped));
}
