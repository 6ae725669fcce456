import { asString, tryParse, type Json } from "../base/json";
import { contentOf, partOf, replacements, rewritten } from "./mapped-text";
import * as scan from "./scan";
import { JsonSource, type MappedText } from "./source-map";

const SCALAR = /[\w.+-]+/y;
const ESCAPE = /\\(?:u.{4}|.)/g;

/** The JSON ends or goes wrong at this offset. */
export class BrokenJson extends Error {
  constructor(readonly offset: number) {
    super("Broken JSON");
  }
}

/**
 * Where a JSON value and its outer members stand. An export is walked this way, and only the values that are wanted
 * get parsed, so each message has a place of its own without a tree of the whole file.
 */
export class LazyJson implements MappedText {
  readonly end: number;
  private readonly members: Map<string, LazyJson> | undefined;

  /** Goes into `levels` levels of objects, and never into arrays. */
  constructor(
    readonly text: string,
    readonly start: number,
    levels: number,
  ) {
    if (levels === 0 || text.charCodeAt(start) !== scan.OPEN_BRACE) {
      this.end = endOfValue(text, start);
      return;
    }
    this.members = new Map();
    let at = scan.skipSpace(text, start + 1);
    while (text.charCodeAt(at) !== scan.CLOSE_BRACE) {
      const { key, valueAt } = keyAt(text, at);
      const value = new LazyJson(text, valueAt, levels - 1);
      this.members.set(key, value);
      at = afterComma(text, value.end);
    }
    this.end = at + 1;
  }

  get value(): Json | undefined {
    return tryParse(contentOf(this));
  }

  get source(): JsonSource {
    return new JsonSource(this);
  }

  /** A member that is there and not null. */
  member(key: string): LazyJson | undefined {
    const member = this.members?.get(key);
    return member && !this.text.startsWith("null", member.start) ? member : undefined;
  }

  string(key: string): string | undefined {
    return asString(this.member(key)?.value);
  }

  number(key: string): number | undefined {
    const value = this.member(key)?.value;
    return typeof value === "number" ? value : undefined;
  }

  /** The text inside a string member, such as an HTTP body. */
  embedded(key: string): MappedText | undefined {
    const [literal, text] = [this.member(key), this.string(key)];
    if (!literal || text === undefined) return undefined;
    const inside = partOf(literal, 1, literal.end - literal.start - 1);
    // Every escape stands for one character, and the map needs only its length.
    return rewritten(inside, () => replacements(inside, ESCAPE, () => " "), text);
  }

  items(levels: number): LazyJson[] {
    const { text, start, end } = this;
    const items: LazyJson[] = [];
    if (text.charCodeAt(start) !== scan.OPEN_BRACKET) return items;
    for (let at = scan.skipSpace(text, start + 1); at < end - 1;) {
      const item = new LazyJson(text, at, levels);
      items.push(item);
      at = afterComma(text, item.end);
    }
    return items;
  }
}

/** Where the value at a path begins. Nothing past that point is read, so the rest may be missing. */
export function startOfMember(text: string, start: number, [wanted, ...rest]: readonly string[]): number | undefined {
  if (wanted === undefined) return start;
  if (text.charCodeAt(start) !== scan.OPEN_BRACE) return undefined;
  for (let at = scan.skipSpace(text, start + 1); text.charCodeAt(at) !== scan.CLOSE_BRACE;) {
    const { key, valueAt } = keyAt(text, at);
    if (key === wanted) return startOfMember(text, valueAt, rest);
    at = afterComma(text, endOfValue(text, valueAt));
  }
  return undefined;
}

/** Gives undefined where the JSON is broken. */
export function unlessBroken<T>(walk: () => T): T | undefined {
  try {
    return walk();
  } catch (error) {
    if (error instanceof BrokenJson) return undefined;
    throw error;
  }
}

function keyAt(text: string, start: number): { key: string; valueAt: number } {
  if (text.charCodeAt(start) !== scan.QUOTE) throw new BrokenJson(start);
  const end = endOfString(text, start);
  const colon = scan.skipSpace(text, end);
  if (text.charCodeAt(colon) !== scan.COLON) throw new BrokenJson(colon);
  return { key: text.slice(start + 1, end - 1), valueAt: scan.skipSpace(text, colon + 1) };
}

function afterComma(text: string, start: number): number {
  const at = scan.skipSpace(text, start);
  return text.charCodeAt(at) === scan.COMMA ? scan.skipSpace(text, at + 1) : at;
}

function endOfValue(text: string, start: number): number {
  const first = text.charCodeAt(start);
  if (first === scan.QUOTE) return endOfString(text, start);
  if (first !== scan.OPEN_BRACE && first !== scan.OPEN_BRACKET) {
    SCALAR.lastIndex = start;
    if (!SCALAR.test(text)) throw new BrokenJson(start);
    return SCALAR.lastIndex;
  }
  for (let at = start, open = 0; at < text.length; at = scan.nextMark(text, at + 1)) {
    const code = text.charCodeAt(at);
    if (code === scan.QUOTE) at = endOfString(text, at) - 1;
    else if (code === scan.OPEN_BRACE || code === scan.OPEN_BRACKET) open++;
    else if ((code === scan.CLOSE_BRACE || code === scan.CLOSE_BRACKET) && --open === 0) return at + 1;
  }
  throw new BrokenJson(text.length);
}

function endOfString(text: string, start: number): number {
  const end = scan.endOfString(text, start);
  if (end >= 0) return end;
  const lineEnd = text.indexOf("\n", start);
  throw new BrokenJson(lineEnd < 0 ? text.length : lineEnd);
}
