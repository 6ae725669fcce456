import { asObject, type JsonObject } from "../../base/json";
import type { Edit, Span } from "../../base/span";
import { flawInFile, NO_FLAWS, type Flaw } from "../../syntax/flaw";
import { contentOf, offsetInFile, rewritten, spanInFile, surrounded } from "../../syntax/mapped-text";
import { ParsedFile } from "../../syntax/parsed-file";
import { matchAt, parseBracketed } from "../../syntax/scan";
import { JsonSource, type MappedText } from "../../syntax/source-map";
import { outsizedItem } from "../outsized-item";
import { payloadOfTruncated } from "../truncated-message";
import { EXCERPT_HINT, wrappingFor } from "./excerpts";
import type { PrintedObject } from "./object-scanner";

/** A message that stands somewhere in other text. */
export interface FoundMessage {
  readonly value: JsonObject;
  readonly source: JsonSource;
  readonly flaws: readonly Flaw[];
  /**
   * `annotated`: with more in it than JSON and comments, such as colours. `joined`: a terminal had wrapped it.
   * `cut`: only its id and method could be made out.
   */
  readonly form: "whole" | "annotated" | "joined" | "excerpt" | "cut";
  /** As `TransportInfo.elided`. */
  readonly elided?: readonly number[];
}

/** A message, and where it ends in the text that was searched. */
export interface MessageWithEnd {
  readonly message: FoundMessage;
  readonly end: number;
}

/**
 * Who wrote a text. A `person` makes typos, which are reported. A `program` makes none, but may cut a message short. A
 * paste may come from `either`.
 */
export type Author = "person" | "program" | "either";

/** No terminal is narrower. */
const SHORTEST_WRAP = 40;
const LINE = /[^\r\n]*/y;
const LINE_BREAK = /\r?\n/y;
const OPENS_MESSAGE = /\{"(?:jsonrpc|method|result|id)"/y;
/** Lines are joined only up to the next that could open a message, so none is joined twice. */
const BEGINS_ANEW = new RegExp(String.raw`^\s|^\[?\d{4}-\d\d-\d\d|${OPENS_MESSAGE.source}`);
const NAMES_JSONRPC = /\{[^{]{0,200}?["“”]jsonrpc["“”]/y;
const LONGEST_TYPED = 100_000;
const MOST_TYPOS = 40;

/**
 * Reads an object that the scanner found in `within`. Several ways are tried, and the first that gives a message is
 * used.
 */
export function readPrinted(object: PrintedObject, within: MappedText, author: Author): MessageWithEnd | undefined {
  const plain = object.isClosed
    ? readClosed(object, within)
    : author === "person"
      ? undefined
      : readWrapped(object, within);
  if (plain ?? author === "program") return plain;
  if (!object.isMessage && matchAt(NAMES_JSONRPC, within.text, object.start) === undefined) return undefined;
  const end = endOfTyped(object, within, author);
  return end === undefined ? undefined : readTyped(object, end, within);
}

/** What is left of a message that stops short. */
export function readCut({ start, end }: Span, within: MappedText): FoundMessage | undefined {
  const payload = payloadOfTruncated({ ...within, start, end });
  const value = payload.kind === "partial" ? asObject(payload.value) : undefined;
  return value && "source" in payload ? { value, source: payload.source, flaws: NO_FLAWS, form: "cut" } : undefined;
}

function readClosed(object: PrintedObject, within: MappedText): MessageWithEnd | undefined {
  const { start, end } = object;
  if (!object.isMessage && !EXCERPT_HINT.test(within.text.slice(start, end))) return undefined;
  const json = edited(within, object, object.edits);
  const parsed = parseBracketed(json.text, json.start);
  const value = asObject(parsed?.value);
  if (!value) return object.isMessage ? readOutsized(json, end) : undefined;
  const elided = elidedIn(object, within);
  if (object.isMessage) {
    const flaws = parsed?.hasRepeatedKeys && !elided ? flawsIn(new ParsedFile(contentOf(json)), json) : NO_FLAWS;
    const isAnnotated = object.edits.some(({ span }) => /[^\s/]/.test(within.text.charAt(span.start)));
    const form = isAnnotated ? "annotated" : "whole";
    return { message: { value, source: new JsonSource(json), flaws, form, elided }, end };
  }

  const wrapping = wrappingFor(value);
  const whole = wrapping && surrounded(json, wrapping.before, wrapping.after);
  const message = whole && asObject(parseBracketed(whole.text, 0)?.value);
  if (!message) return undefined;
  const source = new JsonSource(whole);
  const places = [source.extent.start, ...(elided ?? [])];
  return { message: { value: message, source, flaws: NO_FLAWS, form: "excerpt", elided: places }, end };
}

function readOutsized(json: MappedText, end: number): MessageWithEnd | undefined {
  const item = outsizedItem(json);
  const value = asObject(item?.value);
  return item && value && { message: { ...item, value, form: "whole" }, end };
}

/** Joins the lines that a terminal wrapped. That the result is JSON proves that they belong together. */
function readWrapped({ start, end }: PrintedObject, within: MappedText): MessageWithEnd | undefined {
  const { text } = within;
  if (matchAt(OPENS_MESSAGE, text, start) === undefined) return undefined;
  // The scanner stops within a token of the line's end. Looking no further keeps one huge line from being read often.
  const rest = /^(?:"[^"\r\n]*|[\w.]{0,30})(?=\r?\n)/.exec(text.slice(end, end + 1000).replaceAll('\\"', "__"));
  if (!rest) return undefined;
  const breaks: Edit[] = [];
  let lineEnd = end + rest[0].length;
  for (const { index, 0: mark } of text.slice(start, end).matchAll(/\r?\n/g))
    breaks.push({ span: { start: start + index, end: start + index + mark.length }, text: "" });
  for (let length = SHORTEST_WRAP; length >= SHORTEST_WRAP;) {
    const lineStart = lineEnd + (matchAt(LINE_BREAK, text, lineEnd)?.length ?? 0);
    const line = matchAt(LINE, text, lineStart) ?? "";
    if (line === "" || lineStart + line.length > within.end || BEGINS_ANEW.test(line.replace(/^ (?=\S)/, ""))) break;
    breaks.push({ span: { start: lineEnd, end: lineStart }, text: "" });
    [lineEnd, length] = [lineStart + line.length, line.length];
  }
  if (breaks.length === 0) return undefined;
  const joined = edited({ ...within, toFile: undefined }, { start, end: lineEnd }, breaks);
  const parsed = parseBracketed(joined.text, 0);
  const value = asObject(parsed?.value);
  if (!parsed || !value || !("jsonrpc" in value)) return undefined;
  const span = spanInFile({ ...joined, end: parsed.end });
  const inside = breaks.filter((edit) => edit.span.end < span.end);
  const source = new JsonSource(edited(within, span, inside));
  return { message: { value, source, flaws: NO_FLAWS, form: "joined" }, end: span.end };
}

/** Reads a message that was typed with mistakes. */
function readTyped(object: PrintedObject, end: number, within: MappedText): MessageWithEnd | undefined {
  const json = edited(within, { start: object.start, end }, object.edits);
  const content = contentOf(json);
  if (/\.\.\.|…/.test(within.text.slice(object.end, end))) return undefined;
  const parsed = new ParsedFile(content);
  const [node, ...others] = parsed.nodes;
  const value = asObject(node?.value);
  if (!node || !value || !("jsonrpc" in value) || others.length > 0) return undefined;
  if (parsed.flaws.length > MOST_TYPOS || parsed.flaws.some((flaw) => isOtherNotation(flaw, content))) return undefined;

  const repaired = parsed.sourceOf(node).mapped;
  const toFile = (offset: number): number => offsetInFile(json, json.start + offsetInFile(repaired, offset));
  const source = new JsonSource({ ...repaired, toFile });
  const flaws = flawsIn(parsed, json);
  return { message: { value, source, flaws, form: "whole", elided: elidedIn(object, within) }, end };
}

/** Where an object ends that stands on lines of its own, as a typed one does. */
function endOfTyped({ start, end, isClosed }: PrintedObject, within: MappedText, author: Author): number | undefined {
  const { text } = within;
  const margin = /(?:^|\n)([ \t]{0,40})$/.exec(text.slice(Math.max(within.start, start - 50), start))?.[1];
  if (margin === undefined) return undefined;
  if (isClosed) return end - start < LONGEST_TYPED ? end : undefined;
  const rest = text.slice(start, Math.min(within.end, start + LONGEST_TYPED));
  const first = (matchAt(LINE, rest, 0) ?? "").trimEnd();
  // A line that merely lacks its last braces may have been cut there.
  const mayBeCut = author !== "person" && end >= start + first.length;
  if (first.length > 1 && first.endsWith("}")) return mayBeCut ? undefined : start + first.length;
  if (author === "person" && text.charAt(end - 1) === "}" && rest.slice(end - start).trim() === "") return end;
  const outer = new RegExp(String.raw`\n[ \t]{0,${margin.length}}\S|\n[ \t]*\{\s*["“]jsonrpc`).exec(rest);
  const last = outer ? start + outer.index + outer[0].length : -1;
  return outer?.[0].endsWith("}") && last >= end ? last : undefined;
}

function isOtherNotation(flaw: Flaw, json: string): boolean {
  const written = json.slice(flaw.span.start, flaw.span.end);
  if (flaw.kind !== "syntax") return flaw.kind === "stray-text" || (flaw.kind === "punctuation" && written === "'");
  if (flaw.problem === "bare-word") return !/^(?:True|False|None)$/.test(written);
  return flaw.problem === "unquoted-key" || flaw.problem === "unexpected";
}

function flawsIn(parsed: ParsedFile, json: MappedText): Flaw[] {
  const flaws = parsed.nodes.flatMap((node) => parsed.ownFlawsOf(node));
  return flaws.map((flaw) => flawInFile(flaw, json));
}

function elidedIn({ elided }: PrintedObject, within: MappedText): readonly number[] | undefined {
  return elided.length === 0 ? undefined : elided.map((offset) => offsetInFile(within, offset));
}

/** A span of the text with edits made, which are given in offsets of that text. */
function edited({ text, toFile }: MappedText, { start, end }: Span, edits: readonly Edit[]): MappedText {
  const part = { text, start, end, toFile };
  if (edits.length === 0) return part;
  const shifted = edits.map((edit) => ({
    ...edit,
    span: { start: edit.span.start - start, end: edit.span.end - start },
  }));
  return rewritten(part, () => shifted);
}
