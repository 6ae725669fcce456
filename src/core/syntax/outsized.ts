// A message that is too deep or holds too many values is read without those parts. That is enough to pair it.
import { tryParse, type Json } from "../base/json";
import { MAX_DEPTH, MAX_VALUES } from "../base/limits";
import type { Span } from "../base/span";
import type { FlawOf } from "./flaw";
import { rewritten } from "./mapped-text";
import * as scan from "./scan";
import type { MappedText } from "./source-map";

/** In an outsized message, an object or array with more values than this is emptied. */
const MOST_KEPT = 10_000;

export interface Outsized {
  /** What is left of it. */
  readonly value: Json;
  readonly end: number;
  /** One for each object or array that was emptied, in the order of the text. */
  readonly emptied: readonly Emptied[];
}

/** The inside of a pair of brackets. The flaw is on the opening one. */
export interface Emptied extends Span {
  readonly flaw: FlawOf<"outsized">;
}

/** Undefined unless the value that opens at `start` is closed, and past a limit of one message. */
export function parseOutsized(text: string, start: number, depth = 0): Outsized | undefined {
  const open: { readonly start: number; kept: number; isTooDeep: boolean }[] = [];
  const insides: Span[] = [];
  let [size, isTooDeep] = [0, false];
  for (let at = start; at < text.length; at = scan.nextMark(text, at + 1)) {
    const [code, innermost] = [text.charCodeAt(at), open.at(-1)];
    if (code === scan.QUOTE) {
      at = scan.endOfString(text, at) - 1;
      if (at < 0) return undefined;
    } else if (isOpener(code)) {
      if (!scan.mayValueBegin(text, at, start)) return undefined;
      size++;
      if (innermost && depth + open.length >= MAX_DEPTH) {
        const nested = passOverNested(text, at);
        if (!nested.isClosed) return undefined;
        at = nested.end - 1;
        isTooDeep = innermost.isTooDeep = true;
      } else open.push({ start: at, kept: 1, isTooDeep: false });
    } else if (!innermost) {
      return undefined;
    } else if (code === scan.COMMA) {
      size++;
      innermost.kept++;
    } else {
      if (innermost.isTooDeep || innermost.kept > MOST_KEPT) {
        while ((insides.at(-1)?.start ?? -1) > innermost.start) insides.pop();
        insides.push({ start: innermost.start + 1, end: at });
        innermost.kept = 1;
      }
      open.pop();
      const outer = open.at(-1);
      if (outer) outer.kept += innermost.kept;
      else if (!isTooDeep && size <= MAX_VALUES) return undefined;
      else return withoutInsides({ text, start, end: at + 1 }, insides, isTooDeep);
    }
  }
  return undefined;
}

/** Finds the end of an object or array by its brackets alone, however deep. If it is broken, `end` is where that shows. */
export function passOverNested(text: string, start: number): { end: number; isClosed: boolean } {
  let open = 0;
  for (let at = start; at < text.length; at = scan.nextMark(text, at + 1)) {
    const code = text.charCodeAt(at);
    if (code === scan.QUOTE) {
      const end = scan.endOfString(text, at);
      if (end < 0) return { end: at, isClosed: false };
      at = end - 1;
    } else if (isOpener(code)) {
      if (!scan.mayValueBegin(text, at, start)) return { end: at, isClosed: false };
      open++;
    } else if (code !== scan.COMMA && --open <= 0) return { end: at + 1, isClosed: open === 0 };
  }
  return { end: text.length, isClosed: false };
}

/** The text of what is left, still mapped to the file. */
export function withEmptied(mapped: MappedText, insides: readonly Span[]): MappedText {
  const edits = insides.map(({ start, end }) => ({
    // A space stays, so that each of the two brackets keeps its own place in the file.
    span: { start: start - mapped.start, end: end - mapped.start },
    text: " ",
  }));
  return rewritten(mapped, () => edits);
}

function withoutInsides(whole: MappedText, insides: readonly Span[], isTooDeep: boolean): Outsized | undefined {
  const value = tryParse(withEmptied(whole, insides).text);
  const excess = isTooDeep ? "too-deep" : "too-wide";
  const emptied = insides.map((inside): Emptied => ({
    ...inside,
    flaw: { kind: "outsized", excess, span: { start: inside.start - 1, end: inside.start } },
  }));
  return value === undefined ? undefined : { value, end: whole.end, emptied };
}

function isOpener(code: number): boolean {
  return code === scan.OPEN_BRACE || code === scan.OPEN_BRACKET;
}
