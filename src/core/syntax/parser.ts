import { tryParse, type Json } from "../base/json";
import { currentLimits, limitItems, Refused } from "../base/limits";
import type { Span } from "../base/span";
import { parseOutsized, type Emptied } from "./outsized";
import { endOfString, matchAt, parseBracketed, skipSpace, STARTS_MESSAGE } from "./scan";

export interface Node extends Span {
  readonly value: Json;
  readonly hasRepeatedKeys: boolean;
  /** Present for a list or a fixture, whose messages each need a place of their own. */
  readonly parts?: readonly Part[];
}

export interface Part extends Node {
  readonly key?: string;
  readonly keySpan?: Span;
}

export interface Values {
  readonly nodes: readonly Node[];
  /** What was left out of outsized messages, in the order of the text. */
  readonly emptied: readonly Emptied[];
}

const SCALAR = /[\w.+-]+/y;

/**
 * Parses a file of strict JSON objects and arrays, or gives undefined if it is anything else. Each message goes to
 * `JSON.parse` whole; only what stands around the messages is taken apart here.
 */
export function parseValues(text: string): Values | undefined {
  return new Parser(text).values();
}

class Parser {
  private at = 0;
  private count = 0;
  private size = 0;
  private readonly emptied: Emptied[] = [];

  constructor(private readonly text: string) {}

  values(): Values | undefined {
    const nodes: Node[] = [];
    for (let next = this.peek(); next !== ""; next = this.peek()) {
      if (this.take(",")) continue;
      const isMessage = matchAt(STARTS_MESSAGE, this.text, this.at) !== undefined;
      const node = isMessage ? this.whole(0) : next === "{" ? this.object() : this.list(0);
      if (!node) return undefined;
      if (!isMessage) this.countOne();
      nodes.push(node);
    }
    return { nodes, emptied: this.emptied };
  }

  private list(depth: number): Node | undefined {
    const start = this.at;
    const parts = this.take("[") ? this.partsUpTo("]", () => this.whole(depth + 1)) : undefined;
    return (
      parts &&
      this.container(
        start,
        parts.map(({ value }) => value),
        parts,
        false,
      )
    );
  }

  private object(): Node | undefined {
    const start = this.at++;
    const parts = this.partsUpTo("}", () => this.member());
    if (!parts) return undefined;
    const value = Object.fromEntries(parts.map(({ key = "", value }) => [key, value]));
    return this.container(start, value, parts, Object.keys(value).length < parts.length);
  }

  private container(start: number, value: Json, parts: Part[], hasOwnRepeats: boolean): Node {
    const hasRepeatedKeys = hasOwnRepeats || parts.some((part) => part.hasRepeatedKeys);
    return { start, end: this.at, value, hasRepeatedKeys, parts };
  }

  private partsUpTo(closer: string, readPart: () => Part | undefined): Part[] | undefined {
    const parts: Part[] = [];
    if (this.take(closer)) return parts;
    do {
      const part = readPart();
      if (!part) return undefined;
      limitItems(parts.push(part));
    } while (this.take(","));
    return this.take(closer) ? parts : undefined;
  }

  private member(): Part | undefined {
    const keySpan = this.peek() === '"' ? this.scalar() : undefined;
    const key = keySpan?.value;
    if (typeof key !== "string" || !this.take(":")) return undefined;
    const node = this.peek() === "[" && key === "messages" ? this.list(1) : this.whole(1, false);
    return node && { ...node, key, keySpan };
  }

  private whole(depth: number, isCounted = true): Node | undefined {
    const first = this.peek();
    if (isCounted) this.countOne();
    if (first !== "{" && first !== "[") return this.scalar();
    const start = this.at;
    const parsed = parseBracketed(this.text, start, depth);
    if (!parsed) return this.outsized(depth);
    this.size += parsed.size;
    if (this.size > currentLimits().values) throw new Refused("too-many-values");
    this.at = parsed.end;
    return { start, end: parsed.end, value: parsed.value, hasRepeatedKeys: parsed.hasRepeatedKeys };
  }

  private outsized(depth: number): Node | undefined {
    const start = this.at;
    const parsed = parseOutsized(this.text, start, depth);
    if (!parsed) return undefined;
    for (const part of parsed.emptied) this.emptied.push(part);
    this.at = parsed.end;
    return { start, end: parsed.end, value: parsed.value, hasRepeatedKeys: false };
  }

  private scalar(): Node | undefined {
    const { text, at: start } = this;
    const end = text[start] === '"' ? endOfString(text, start) : start + (matchAt(SCALAR, text, start)?.length ?? 0);
    const value = end > start ? tryParse(text.slice(start, end)) : undefined;
    this.at = end;
    return value === undefined ? undefined : { start, end, value, hasRepeatedKeys: false };
  }

  private countOne(): void {
    limitItems(++this.count);
  }

  private take(mark: string): boolean {
    const isThere = this.peek() === mark;
    if (isThere) this.at++;
    return isThere;
  }

  /** Moves to the next token and returns its first character, or "" at the end. */
  private peek(): string {
    this.at = skipSpace(this.text, this.at);
    return this.text.charAt(this.at);
  }
}
