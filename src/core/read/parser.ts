import type { Json } from "../json";
import { MAX_DEPTH, MAX_MESSAGES, Refused } from "../limits";
import type { Span } from "../span";
import type { Flaw, FlawOf, SyntaxProblem } from "./flaw";
import { Layout } from "./layout";
import { endOfString, matchAt, parseFlawless, skipSpace, tryParse } from "./scan";
import type { Tidied } from "./tidy";

export interface Node extends Span {
  /** As much of the value as could be made out. */
  readonly value: Json | undefined;
  readonly flaws: readonly Flaw[];
  /** Present for a list or a fixture, whose parts are read one by one. */
  readonly parts?: readonly Part[];
}

export interface Part extends Node {
  readonly key?: string;
  readonly keySpan?: Span;
}

/** Lists and fixtures hold messages. Each of their parts may have a mistake of its own without hiding the rest. */
type Role = "list" | "fixture" | "plain";

const NO_FLAWS: readonly Flaw[] = [];
const STARTS_MESSAGE = /\{\s*"(?:jsonrpc|id|method|params|result|error|from|message|server|at|event)"/y;
const STARTS_LIST = /\[\s*(?:[{["]|\]\s*(?:[\r\n]|$))/y;
const STARTS_MEMBER = /"[^"\r\n]{0,200}"\s*:/y;
const STARTS_VALUE = /["{[\w-]/y;
const UNQUOTED_KEY = /[\p{L}_$][\p{L}\p{N}_$]*(?=\s*:)/uy;
const WORD = /[^,{}[\]"\r\n]*[^,{}[\]"\s]/y;
const UP_TO_MESSAGE = /[^\r\n]*?(?=\{\s*"jsonrpc"|[\r\n]|$)/y;
const BAD_ESCAPE = /(?<=(?:^|[^\\])(?:\\\\)*)\\(?:[^"\\/bfnrtu]|u(?![\da-fA-F]{4}))|\p{Cc}/u;

/**
 * Reads the values of a file as people type it. A flawless value goes to `JSON.parse` whole; any other is taken apart
 * until the mistake is found. Each message reports its first mistake only, since the rest tend to follow from it.
 */
export class Parser {
  readonly flaws: Flaw[] = [];
  private readonly text: string;
  private readonly layout: Layout;
  private at = 0;
  private nextSlip = 0;
  private itemCount = 0;
  private hasFailed = false;
  /** Brackets opened in this stretch were skipped after a mistake, and need no closing. */
  private skipped: Span = { start: 0, end: 0 };

  constructor(private readonly tidied: Tidied) {
    this.text = tidied.text;
    this.layout = new Layout(tidied.text, tidied.imbalance);
  }

  /** The next top-level value, with `value` undefined for a stretch of other text. */
  next(): Node | undefined {
    // Commas between pasted messages are harmless, and closers may be left over from a mistake already reported.
    while (this.peek() === "," || (this.hasFailed && /[}\]]/.test(this.peek()))) this.at++;
    if (this.peek() === "") return void this.takeSlips();
    if (this.looksAt(STARTS_MESSAGE)) return this.item("plain", 0);
    if (this.looksAt(STARTS_LIST)) return this.item("list", 0);
    if (this.peek() === "{") return this.item("fixture", 0);
    this.beginItem();
    if (this.looksAt(STARTS_MEMBER)) return this.unopened("fixture", 0);
    const start = this.at;
    if (/[}\]]/.test(this.peek())) {
      this.fail("extra-closer", this.token());
      return this.next();
    }
    this.hasFailed = true;
    this.at += Math.max(1, matchAt(UP_TO_MESSAGE, this.text, start)?.trimEnd().length ?? 0);
    this.takeSlips();
    return { start, end: this.at, value: undefined, flaws: NO_FLAWS };
  }

  private beginItem(): void {
    if (++this.itemCount > MAX_MESSAGES) throw new Refused("too-many", this.at);
    this.takeSlips();
    this.hasFailed = false;
  }

  private item(role: Role, depth: number, key?: string): Node {
    this.beginItem();
    return this.value(role, depth, key);
  }

  private value(role: Role, depth: number, key?: string): Node {
    const first = this.peek();
    const { at: start, layout } = this;
    const flawCount = this.flaws.length;
    if (first === "{" || first === "[") {
      const whole = role === "plain" ? parseFlawless(this.text, start, depth) : undefined;
      if (!whole || layout.isBorrowed(start, whole.end - 1) || layout.isSurplus(start, whole.end - 1)) {
        this.at++;
        return this.container(first === "{" ? "}" : "]", start, role, depth, flawCount);
      }
      this.at = whole.end;
      return this.node(start, whole.value, flawCount);
    }
    if (layout.imbalance < 0 && this.looksAt(STARTS_MEMBER)) return this.unopened(role, depth);
    return this.node(start, first === '"' ? this.string() : this.word(key), flawCount);
  }

  /** Members with no `{` before them. */
  private unopened(role: Role, depth: number): Node {
    const flawCount = this.flaws.length;
    const previous = this.endOfPreviousToken();
    this.fail("missing-opener", this.token());
    this.layout.imbalance++;
    return this.container("}", this.at, role, depth, flawCount, depth > 0 ? previous - 1 : -1);
  }

  private container(closer: string, start: number, role: Role, depth: number, flawCount: number, opener = start): Node {
    if (depth >= MAX_DEPTH) throw new Refused("too-deep", start);
    const parts: Part[] = [];
    const keys = new Map<string, Span>();
    // Text that is not indented at all says nothing about its brackets.
    const isFlat = this.peek() !== "{" && this.layout.imbalance > 0 && this.layout.isOutside(opener, this.at);
    const trustsLayout = opener >= 0 && !isFlat;
    let comma: Span | undefined;

    while (!this.isSkipped(start)) {
      const next = this.peek();
      if (next === "" || this.hasLeft(opener, closer, role, trustsLayout)) {
        const end = this.endOfPreviousToken();
        this.fail("missing-closer", { start: end - 1, end }, { opener: { start, end: start + 1 } });
        this.layout.imbalance--;
        this.at = end;
        break;
      } else if (next === closer && !(trustsLayout && this.layout.isSurplus(opener, this.at))) {
        if (comma && !this.hasFailed) this.flaws.push({ kind: "trailing-comma", span: comma });
        this.at++;
        break;
      } else if (next === "}" || next === "]") {
        this.fail("extra-closer", this.token());
        this.layout.imbalance++;
        this.at++;
        // With the count of brackets right, this one is the wrong kind rather than one too many.
        if (this.layout.imbalance === 1) {
          this.layout.imbalance = 0;
          break;
        }
      } else if (next === ",") {
        if (comma ?? parts.length === 0) this.fail("unexpected", this.token());
        comma = { start: this.at, end: ++this.at };
      } else {
        if (parts.length > 0 && !comma && !this.forgiveMissingComma(closer)) continue;
        const part = closer === "}" ? this.member(role, depth + 1, keys) : this.part(role, "plain", depth + 1);
        if (part) parts.push(part);
        comma = undefined;
      }
    }

    const value =
      closer === "]"
        ? parts.map((part) => part.value ?? null)
        : Object.fromEntries(parts.map((part) => [part.key ?? "", part.value]));
    return { ...this.node(start, value, flawCount), parts: role === "plain" ? undefined : parts };
  }

  /** Whether the next token can only belong to something outside the open bracket. */
  private hasLeft(opener: number, closer: string, role: Role, trustsLayout: boolean): boolean {
    const { layout, at } = this;
    const next = this.peek();
    if (next === "{" && closer === "}") return layout.isOutside(Math.max(opener, 0), at);
    if (layout.imbalance <= 0 || next === ",") return false;
    if (next === closer) return trustsLayout && layout.isBorrowed(opener, at);
    if (next === "}" || next === "]") return true;
    return trustsLayout && !(role === "list" && next === "{") && layout.isOutside(opener, at);
  }

  private forgiveMissingComma(closer: string): boolean {
    const end = this.endOfPreviousToken();
    const isApart = end < this.at || /[}\]]/.test(this.text.charAt(end - 1));
    const goesOn = closer === "}" ? this.looksAt(STARTS_MEMBER) : isApart && this.looksAt(STARTS_VALUE);
    if (goesOn) this.fail("missing-comma", { start: end - 1, end });
    else this.giveUp(this.token());
    return goesOn;
  }

  private member(role: Role, depth: number, keys: Map<string, Span>): Part | undefined {
    const start = this.at;
    const key = this.key();
    if (key === undefined) return undefined;
    const span = { start, end: this.at };
    if (this.peek() === ":") this.at++;
    else if (!key.includes(":") && this.looksAt(STARTS_VALUE) && !this.hasOddQuotes(start))
      this.fail("missing-colon", span);
    else return void this.giveUp(span);

    const first = keys.get(key);
    if (first && !this.hasFailed) this.flaws.push({ kind: "repeated-key", span, key, first });
    keys.set(key, span);

    const next = this.peek();
    const { layout } = this;
    const isNextMember = layout.imbalance >= 0 && this.looksAt(STARTS_MEMBER);
    const isNextMessage = layout.imbalance > 0 && this.looksAt(STARTS_MESSAGE) && layout.isOutside(start, this.at);
    if (",}]".includes(next) || isNextMember || isNextMessage) {
      this.fail("missing-value", span, { key });
      return { ...span, key, keySpan: span, value: undefined, flaws: this.flaws.slice(-1) };
    }
    return {
      ...this.part(role, role === "fixture" && key === "messages" ? "list" : "plain", depth, key),
      key,
      keySpan: span,
    };
  }

  private part(parentRole: Role, role: Role, depth: number, key?: string): Node {
    return parentRole === "plain" ? this.value(role, depth, key) : this.item(role, depth, key);
  }

  private key(): string | undefined {
    if (this.peek() === '"') return this.string();
    const key = matchAt(UNQUOTED_KEY, this.text, this.at);
    if (key === undefined) return void this.giveUp(this.token());
    this.fail("unquoted-key", { start: this.at, end: this.at + key.length });
    this.at += key.length;
    return key;
  }

  private string(): string | undefined {
    const { at: start, text } = this;
    const end = endOfString(text, start);
    if (end < 0) return void this.giveUp(this.token());
    const literal = text.slice(start, end);
    const value = tryParse(literal) as string | undefined;
    if (value === undefined) {
      const bad = BAD_ESCAPE.exec(literal);
      const offset = start + (bad?.index ?? 0);
      this.fail("bad-escape", { start: offset, end: offset + (bad?.[0].length ?? 1) });
    }
    this.at = end;
    return value ?? literal.slice(1, -1);
  }

  private word(key: string | undefined): Json | undefined {
    const span = this.token();
    const value = tryParse(this.text.slice(span.start, span.end));
    if (value === undefined && this.text[span.end] === '"') return void this.giveUp(span);
    if (value === undefined) this.fail("bare-word", span, { key });
    this.at = span.end;
    return value;
  }

  /** After a mistake that throws the quotes or brackets out of step, only the layout can say where to go on. */
  private giveUp(span: Span): undefined {
    const { text, layout } = this;
    this.fail(this.hasOddQuotes(span.start) ? "missing-quote" : "unexpected", span);
    const line = layout.lines.spanOf(layout.lines.lineAt(span.start));
    const nextMessage = span.start + 1 + (matchAt(UP_TO_MESSAGE, text, span.start + 1)?.length ?? 0);
    this.at = nextMessage < line.end ? nextMessage : Math.max(layout.endOfBlock(text, span.start), span.end);
    this.skipped = { start: line.start, end: this.at };
  }

  private isSkipped(opener: number): boolean {
    return this.skipped.start <= opener && opener < this.skipped.end && this.at === this.skipped.end;
  }

  /** Looks no further than a long message would reach, since a whole file may be one line. */
  private hasOddQuotes(offset: number): boolean {
    const line = this.layout.lines.spanOf(this.layout.lines.lineAt(offset));
    if (line.end - line.start > 20_000) return false;
    return this.text.slice(line.start, line.end).replace(/\\.|[^"]/g, "").length % 2 === 1;
  }

  private fail(problem: SyntaxProblem, span: Span, details?: Pick<FlawOf<"syntax">, "key" | "opener">): void {
    this.takeSlips(span.start);
    if (!this.hasFailed) this.flaws.push({ kind: "syntax", problem, span, ...details });
    this.hasFailed = true;
  }

  /** After a mistake, what looked like stray punctuation may be the inside of a string, and must not be repaired. */
  private takeSlips(before = this.at): undefined {
    const { slips } = this.tidied;
    for (let slip = slips[this.nextSlip]; slip && slip.span.start < before; slip = slips[++this.nextSlip]) {
      if (!this.hasFailed) this.flaws.push(slip);
    }
  }

  private node(start: number, value: Json | undefined, flawCount: number): Node {
    this.takeSlips();
    return {
      start,
      end: this.at,
      value,
      flaws: this.flaws.length > flawCount ? this.flaws.slice(flawCount) : NO_FLAWS,
    };
  }

  /** Moves to the next token and returns its first character, or "" at the end. */
  private peek(): string {
    this.at = skipSpace(this.text, this.at);
    return this.text.charAt(this.at);
  }

  private looksAt(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  private token(): Span {
    const { at: start, text } = this;
    if (text[start] !== '"') return { start, end: start + (matchAt(WORD, text, start)?.length ?? 1) };
    const end = endOfString(text, start);
    return { start, end: end > 0 ? end : this.layout.lines.spanOf(this.layout.lines.lineAt(start)).end };
  }

  private endOfPreviousToken(): number {
    let end = this.at;
    while (end > 1 && this.text.charCodeAt(end - 1) <= 0x20) end--;
    return end;
  }
}
