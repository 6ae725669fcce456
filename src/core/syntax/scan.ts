import { tryParse, type Json, type JsonObject } from "../base/json";
import { MAX_DEPTH, MAX_VALUES } from "../base/limits";

// These loops run over whole files, so they compare character codes.
export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const COLON = 0x3a;
export const OPEN_BRACKET = 0x5b;
export const CLOSE_BRACKET = 0x5d;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;
export const SPACE = 0x20;
const BACKSLASH = 0x5c;
export const TAB = 0x09;
export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;

/** An object whose first key is one of these is taken for a message, or for the entry around one. */
export const FIRST_KEYS: readonly string[] = ["jsonrpc", "method", "params", "result", "from"];

export const STARTS_MESSAGE = new RegExp(`\\{\\s*"(?:${FIRST_KEYS.join("|")})"`, "y");

// The repeats are bounded, since V8 keeps each on a stack. A backslash escapes no control character.
const INSIDE_STRING = String.raw`[^"\\\r\n]*(?:\\(?:[^\0-\x1f]|(?![^\0-\x1f]))[^"\\\r\n]*){0,1000}`;
const UP_TO_QUOTE = new RegExp(INSIDE_STRING, "y");
const UNQUOTED = String.raw`[^",[\]{}]*`;
// A loop of its own gets through indentation sooner.
const UP_TO_MARK = new RegExp(`\\n? *${UNQUOTED}(?:"${INSIDE_STRING}"${UNQUOTED}){0,2}`, "y");

/**
 * The offset of the next comma or bracket outside strings, or else of a string that is left to `endOfString`. A pattern
 * gets there sooner than a loop over the characters.
 */
export function nextMark(text: string, start: number): number {
  return skip(UP_TO_MARK, text, start);
}

/** The offset after the string that opens at `start`, or -1 if its line ends first. */
export function endOfString(text: string, start: number): number {
  let at = start + 1;
  do at = skip(UP_TO_QUOTE, text, at);
  while (text.charCodeAt(at) === BACKSLASH);
  return text.charCodeAt(at) === QUOTE ? at + 1 : -1;
}

function skip(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

export function skipSpace(text: string, start: number): number {
  let at = start;
  while (isSpace(text.charCodeAt(at))) at++;
  return at;
}

function isSpace(code: number): boolean {
  return code === SPACE || code === LINE_FEED || code === CARRIAGE_RETURN || code === TAB;
}

/** The match of a sticky pattern at an offset. */
export function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}

export interface Parsed {
  readonly value: Json;
  readonly end: number;
  readonly hasRepeatedKeys: boolean;
  /** About how many values it holds, which is what it costs in memory. */
  readonly size: number;
}

/** Parses the object or array that opens at `start`, if it is valid and within the limits of one message. */
export function parseBracketed(text: string, start: number, depth = 0): Parsed | undefined {
  let open = 0;
  let size = 0;
  for (let at = nextMark(text, start); at < text.length; at = nextMark(text, at + 1)) {
    const code = text.charCodeAt(at);
    if (code === COMMA) {
      size++;
    } else if (code === QUOTE) {
      at = endOfString(text, at) - 1;
      if (at < 0) return undefined;
    } else if (code === OPEN_BRACE || code === OPEN_BRACKET) {
      // Stopping where no value may begin keeps an unclosed message from running on through the whole file.
      if (!mayValueBegin(text, at, start)) return undefined;
      if (depth + ++open > MAX_DEPTH) return undefined;
      size++;
    } else if (--open === 0) {
      if (size > MAX_VALUES) return undefined;
      const value = tryParse(text.slice(start, at + 1)) as Json[] | JsonObject | undefined;
      // `JSON.parse` keeps one of two equal keys, so a repeat makes the value smaller than its text.
      return value === undefined ? undefined : { value, end: at + 1, hasRepeatedKeys: sizeOf(value) < size, size };
    }
  }
  return undefined;
}

export function mayValueBegin(text: string, offset: number, start: number): boolean {
  let at = offset - 1;
  while (at >= start && text.charCodeAt(at) <= SPACE) at--;
  const previous = at < start ? COMMA : text.charCodeAt(at);
  return previous === COLON || previous === COMMA || previous === OPEN_BRACKET;
}

/** How many commas and opening brackets it takes to write a value. */
function sizeOf(container: Json[] | JsonObject): number {
  let size = 0;
  // Most members are plain values, and a call for each would double the time.
  if (Array.isArray(container)) {
    for (const item of container) size += typeof item === "object" && item ? 1 + sizeOf(item) : 1;
  } else {
    for (const key in container) {
      const member = container[key];
      size += typeof member === "object" && member ? 1 + sizeOf(member) : 1;
    }
  }
  return size || 1;
}

/** The value of an object's member as it is written. Of two equal keys the last counts, as in `JSON.parse`. */
export function textOfMember(json: string, key: string): string | undefined {
  if (json.charCodeAt(0) !== OPEN_BRACE) return undefined;
  let found: string | undefined;
  let [open, memberStart] = [0, 1];
  for (let at = 0; at < json.length; at = nextMark(json, at + 1)) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) {
      at = endOfString(json, at) - 1;
      if (at < 0) return undefined;
    } else if (code === OPEN_BRACE || code === OPEN_BRACKET) open++;
    else if ((code === COMMA ? open : open--) === 1) {
      const keyEnd = endOfString(json, skipSpace(json, memberStart));
      if (keyEnd >= 0 && tryParse(json.slice(memberStart, keyEnd)) === key)
        found = json.slice(skipSpace(json, keyEnd) + 1, at).trim();
      memberStart = at + 1;
    }
  }
  return found;
}
