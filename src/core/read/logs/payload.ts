import { asObject, isObject, type JsonObject } from "../../json";
import { Refused } from "../../limits";
import type { Span } from "../../span";
import { addContent, type Item } from "../entry";
import type { Flaw } from "../flaw";
import type { Envelope } from "../message";
import { Parser } from "../parser";
import { parseFlawless, tryParse } from "../scan";
import { JsonSource, type Stretch } from "../source";
import { tidy } from "../tidy";
import type { Transcript } from "../transcript";
import { remnantOfCut } from "./remnant";
import { contentOf, partOf, spanInFile } from "./stretch";

/** What a log holds in one message's place. */
export type Payload =
  | (Item & { readonly kind: "whole" | "partial" })
  | { readonly kind: "stray"; readonly span: Span; readonly text: string }
  | { readonly kind: "lost"; readonly span: Span };

const NO_FLAWS: readonly Flaw[] = [];
const OPENS_JSON = /^(?:\[\s*)?\{\s*(?:"|$)/;

/** The stretch has no space around it. JSON that stops short counts as cut by the logger, whoever really cut it. */
export function payloadOf(stretch: Stretch): Payload {
  const json = contentOf(stretch);
  const flawless = /^[{[]/.test(json) ? parseFlawless(stretch.text, stretch.start) : undefined;
  if (flawless?.end === stretch.end)
    return { kind: "whole", value: flawless.value, source: new JsonSource(stretch), flaws: NO_FLAWS };

  const value = tryParse(json);
  if (typeof value === "object" && value !== null)
    return { kind: "whole", value, source: new JsonSource(stretch), flaws: repeatedKeysIn(stretch) };
  return OPENS_JSON.test(json) ? remnantOfCut(stretch) : { kind: "stray", span: spanInFile(stretch), text: json };
}

export function addPayload(transcript: Transcript, payload: Payload, envelope: Envelope): void {
  if (payload.kind === "lost") {
    transcript.addEvent({ kind: "gap", server: envelope.server, at: envelope.at, span: payload.span });
  } else if (payload.kind === "stray") {
    transcript.flaws.push({ kind: "stray-text", span: payload.span, text: payload.text, onWire: true });
  } else {
    for (const flaw of payload.flaws) transcript.flaws.push(flaw);
    addContent(transcript, payload, payload.kind === "partial" ? { ...envelope, partial: true } : envelope);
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

/** Valid JSON that is not flawless has a key written twice, or is too deep. The tolerant parser finds where. */
function repeatedKeysIn(stretch: Stretch): Flaw[] {
  const inFile = ({ start, end }: Span): Span => spanInFile(partOf(stretch, start, end));
  const parser = new Parser(tidy(contentOf(stretch)));
  try {
    parser.next();
  } catch (error) {
    throw error instanceof Refused ? new Refused(error.reason, spanInFile(stretch).start) : error;
  }
  return parser.flaws.flatMap((flaw) =>
    flaw.kind === "repeated-key" ? { ...flaw, span: inFile(flaw.span), first: inFile(flaw.first) } : [],
  );
}
