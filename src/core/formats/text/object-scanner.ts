import { COLOUR_CODE } from "../../base/colour-codes";
import { MAX_DEPTH, MAX_FLAWS } from "../../base/limits";
import type { Edit, Span } from "../../base/span";
import { passOverNested } from "../../syntax/outsized";
import * as scan from "../../syntax/scan";
import { SAYS_LEFT_OUT } from "./left-out";

/** A JSON object as it is printed among other text. */
export interface PrintedObject extends Span {
  /** It has a `jsonrpc` of its own. */
  readonly isMessage: boolean;
  /** False if it stops short, or runs into something that is not JSON. */
  readonly isClosed: boolean;
  /** What turns it into plain JSON, in order: notes, frames, colours and elisions go. */
  readonly edits: readonly Edit[];
  /** Where each value begins that is left out wholly or in part, and where its key begins. */
  readonly elided: readonly number[];
}

interface OpenBracket {
  readonly start: number;
  readonly keyStart: number;
  readonly isObject: boolean;
  /** How long each list was when the bracket opened. */
  readonly messageCount: number;
  readonly editCount: number;
  readonly elidedCount: number;
  isMessage: boolean;
}

const DECORATION = new RegExp(String.raw`${COLOUR_CODE}|[│┃║\u00a0\u3000]|\|(?=[ \t]*\r?\n)|\?(?=:)|\\(?=\r?\n)`, "y");
/** An arrow may also be the prefix of the next message, so a note ends before one. */
const NOTE =
  /(?:\/\/|#|[←⬅👈]|<[-=])(?:(?!\{\s?"(?:jsonrpc|method|result|id)")[^\r\n]){0,2000}|\/\*(?:(?!\/\*)[^]){0,2000}?\*\//uy;
const OBJECT_END = /[ \t]*\}/y;
const ELISION = /(?:\.{3,}|[…⋯⋮]+)[^"{}[\],\r\n]{0,80}|"(?:\.{3}|…+)"(?:\s*:\s*"[^"\r\n]{0,80}"|(?=\s*[,}\]]))/y;
const LITERAL = /(?:-?\d[\d.eE+-]*|true|false|null)(?![\w-]|:\d)/y;
/** What an author writes where the reader's own value goes. */
const PLACEHOLDER = new RegExp(
  [
    String.raw`<[^<>\r\n]{1,80}>`,
    String.raw`\{\{[\p{L}\d_ .-]{1,80}\}\}|\$?\{ ?\p{L}[\p{L}\d_ .-]{0,80}\}`,
    String.raw`(?!True|False|None)[$%\p{L}_][\p{L}\d_$.| ]{0,80}(?:\[\]|\(\))?(?=[,}\]\r\n]|\/[/*])`,
  ].join("|"),
  "uy",
);
const ENDS_ITS_LINE = new RegExp(String.raw`(?:[ \t│┃║|]|${COLOUR_CODE})*\r?\n`, "y");
const LONGEST_PREFIX = 200;

/**
 * Walks one printed object, once, and gives the messages in it at any depth. If it holds none, it gives the object
 * itself. It is lenient about punctuation: whether the result is JSON is for the parser to say.
 */
export function scanObject(text: string, start: number, limit: number): { objects: PrintedObject[]; end: number } {
  return new ObjectScanner(text, start, limit).run();
}

class ObjectScanner {
  private readonly open: OpenBracket[] = [];
  private readonly messages: PrintedObject[] = [];
  private readonly edits: Edit[] = [];
  private readonly elided: number[] = [];
  private at: number;
  /** The end of the last token. */
  private reached: number;
  /** The code of the last token's first character. */
  private previous = scan.COMMA;
  private previousStart = 0;
  private keyStart = 0;
  private isAfterElision = false;
  private isAfterNote = false;
  /** What stands before the opening brace, where a logger may have put the same before every line. */
  private linePrefix = "";

  constructor(
    private readonly text: string,
    private readonly start: number,
    private readonly limit: number,
  ) {
    this.at = this.reached = start;
    if (scan.matchAt(ENDS_ITS_LINE, text, start + 1) === undefined) return;
    const before = text.slice(Math.max(0, start - LONGEST_PREFIX), start);
    const prefix = before.slice(before.lastIndexOf("\n") + 1).trimEnd();
    // In `}{`, the brace only closes the message before.
    this.linePrefix = /^[\s}\],]*$/.test(prefix) ? "" : prefix;
  }

  run(): { objects: PrintedObject[]; end: number } {
    const { text, open, messages } = this;
    while (this.at < this.limit && this.edits.length < MAX_FLAWS) {
      const code = text.charCodeAt(this.at);
      if (code === scan.SPACE || code === scan.TAB || code === scan.CARRIAGE_RETURN) this.at++;
      else if (code === scan.LINE_FEED) this.passLineBreak();
      else if (code === scan.CLOSE_BRACE || code === scan.CLOSE_BRACKET) {
        const closed = this.close(code);
        if (closed && open.length === 0)
          return { objects: messages.length > 0 ? messages : [this.objectOf(closed, true)], end: this.at };
      } else if (!this.takeToken(code) && !this.takeOther()) break;
    }
    return { objects: this.giveUp(), end: Math.max(this.at, this.start + 1) };
  }

  private takeToken(code: number): boolean {
    const { text, at, previous } = this;
    if (code === scan.QUOTE) {
      const next = text.charAt(at + 1);
      if ((next === "." || next === "…") && previous !== scan.COLON && this.takeElision()) return true;
      const end = scan.endOfString(text, at);
      return end >= 0 && end <= this.limit && this.advance(code, end);
    }
    if (code === scan.COLON) {
      this.keyStart = this.previousStart;
      const innermost = this.open.at(-1);
      if (innermost && text.startsWith('"jsonrpc"', this.keyStart)) innermost.isMessage = true;
      return this.advance(code, at + 1);
    }
    if (code === scan.COMMA) {
      const isSpare = this.isAfterElision && this.isBeforeMember();
      return isSpare ? this.blank(1) : this.advance(code, at + 1);
    }
    if (code === scan.OPEN_BRACE || code === scan.OPEN_BRACKET) return this.openBracket(code);
    LITERAL.lastIndex = at;
    return this.mayBeginValue() && LITERAL.test(text) && this.advance(code, LITERAL.lastIndex);
  }

  private openBracket(code: number): boolean {
    const { text, at, open } = this;
    const isObject = code === scan.OPEN_BRACE;
    if (!this.mayBeginValue()) return false;
    if (open.length >= MAX_DEPTH) {
      // Where it is broken, the search goes on from there, so that no part is walked twice.
      const { end, isClosed } = passOverNested(text, at);
      this.advance(scan.CLOSE_BRACE, Math.min(end, this.limit));
      return isClosed;
    }
    if (isObject && text.charCodeAt(at + 1) !== scan.QUOTE && this.takePlaceholder()) return true;
    open.push({
      start: at,
      keyStart: this.previous === scan.COLON ? this.keyStart : at,
      isObject,
      messageCount: this.messages.length,
      editCount: this.edits.length,
      elidedCount: this.elided.length,
      isMessage: false,
    });
    return this.advance(code, at + 1);
  }

  private close(code: number): OpenBracket | undefined {
    // A note that stands where a member would, as in `{ /* the schema */ }`, says what was left out.
    if (this.isAfterNote && this.isBeforeMember()) this.markElision();
    if (this.isAfterElision && this.previous === scan.COMMA) {
      const span = { start: this.previousStart, end: this.previousStart + 1 };
      const later = this.edits.findLastIndex((edit) => edit.span.start < span.start) + 1;
      this.edits.splice(later, 0, { span, text: " " });
    }
    this.advance(code, this.at + 1);
    const closed = this.open.pop();
    if (closed?.isMessage) {
      // A message that is quoted inside another is that one's data.
      this.messages.length = closed.messageCount;
      this.messages.push(this.objectOf(closed, true));
    }
    return closed;
  }

  private takeOther(): boolean {
    const { text, at } = this;
    const decoration = scan.matchAt(DECORATION, text, at);
    if (decoration) return this.blank(decoration.length);
    const note = scan.matchAt(NOTE, text, at);
    if (!note) return this.takeElision() || this.takePlaceholder();
    if (this.previous === scan.COLON && /^\/\*/.test(note) && SAYS_LEFT_OUT.test(note)) return this.leaveOutValue(note);
    if (SAYS_LEFT_OUT.test(note)) this.markElision();
    this.isAfterNote = true;
    return this.blank(note.length);
  }

  private takeElision(): boolean {
    const elision = scan.matchAt(ELISION, this.text, this.at);
    if (!elision) return false;
    if (this.previous === scan.COLON) {
      // As the last value inside a message's member, the dots may stand for the members after it too.
      const isLast = scan.matchAt(OBJECT_END, this.text, this.at + elision.length) !== undefined;
      if (isLast && !this.open.at(-1)?.isMessage) this.markElision();
      return this.leaveOutValue(elision);
    }
    this.markElision();
    return this.blank(elision.length);
  }

  private takePlaceholder(): boolean {
    const placeholder = this.previous === scan.COLON ? scan.matchAt(PLACEHOLDER, this.text, this.at) : undefined;
    return placeholder !== undefined && this.leaveOutValue(placeholder);
  }

  private leaveOutValue(written: string): boolean {
    const span = { start: this.at, end: this.at + written.length };
    this.elided.push(this.keyStart, span.start);
    this.edits.push({ span, text: "null" });
    return this.advance(scan.QUOTE, span.end);
  }

  private markElision(): void {
    const innermost = this.open.at(-1);
    if (innermost) this.elided.push(innermost.keyStart, innermost.start);
    this.isAfterElision = true;
  }

  /** Passes over as much of the next line as repeats the first line's prefix. Times differ, so any digit will do. */
  private passLineBreak(): void {
    const { text, linePrefix } = this;
    const lineStart = ++this.at;
    let length = 0;
    for (; length < linePrefix.length; length++) {
      const [wanted, found] = [linePrefix.charAt(length), text.charAt(lineStart + length)];
      if (found === '"' || (wanted !== found && !/^\d\d$/.test(wanted + found))) break;
    }
    if (/[^\s[]/.test(linePrefix.slice(0, length))) this.blank(length);
  }

  /** The whole messages so far, and the one that was under way. */
  private giveUp(): PrintedObject[] {
    const { open, messages } = this;
    const broken = open.find(({ isMessage }) => isMessage) ?? (messages.length === 0 ? open[0] : undefined);
    if (!broken) return messages;
    const object = this.objectOf(broken, false);
    const next = messages[broken.messageCount];
    // A line that was cut where a value may begin takes in the message on the next line.
    messages.splice(broken.messageCount, 0, next ? { ...object, end: next.start, edits: [], elided: [] } : object);
    return messages;
  }

  private objectOf({ start, isMessage, editCount, elidedCount }: OpenBracket, isClosed: boolean): PrintedObject {
    const end = this.reached;
    const edits = this.edits.slice(editCount).filter(({ span }) => span.end <= end);
    return { start, end, isMessage, isClosed, edits, elided: this.elided.slice(elidedCount) };
  }

  private mayBeginValue(): boolean {
    return this.previous === scan.COLON || !this.open.at(-1)?.isObject;
  }

  private isBeforeMember(): boolean {
    const { previous } = this;
    return previous === scan.COMMA || previous === scan.OPEN_BRACE || previous === scan.OPEN_BRACKET;
  }

  private advance(code: number, end: number): true {
    this.previous = code;
    this.previousStart = this.at;
    this.at = this.reached = end;
    this.isAfterElision = this.isAfterNote = false;
    return true;
  }

  private blank(length: number): true {
    this.edits.push({ span: { start: this.at, end: this.at + length }, text: " ".repeat(length) });
    this.at += length;
    return true;
  }
}
