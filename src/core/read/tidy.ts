import { applyEdits, type Edit, type Span } from "../span";
import type { FlawOf } from "./flaw";
import { CLOSE_BRACE, CLOSE_BRACKET, endOfString, matchAt, OPEN_BRACE, OPEN_BRACKET, QUOTE, SPACE } from "./scan";

export interface Tidied {
  /** As long as the original, so that every offset holds in both. */
  readonly text: string;
  readonly comments: readonly Span[];
  readonly slips: readonly FlawOf<"punctuation">[];
  /** Opening brackets less closing ones. */
  readonly imbalance: number;
}

const LOOKALIKES: Readonly<Record<string, string>> = {
  "，": ",",
  "、": ",",
  "：": ":",
  "｛": "{",
  "｝": "}",
  "【": "[",
  "】": "]",
  "［": "[",
  "］": "]",
};
const ODD_SPACE = /[\p{Zs}\p{Zl}\p{Zp}\p{Cf}\p{Cc}]/u;
const ODD_QUOTES = "“”＂‘’'";
const COMMENT_OR_FENCE = /\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$)|(?<![^\r\n ])```+[\w-]*/y;
const ENDS_A_STRING = /[ \t　]*(?:[,:}\]，：｝】］、/\r\n]|$)/y;
const REST_OF_LINE = /[^\r\n]*/y;

/**
 * Blanks out comments and Markdown fences, and puts JSON's punctuation in place of what an input method or a word
 * processor typed for it. The inside of strings is left alone.
 */
export function tidy(text: string): Tidied {
  const comments: Span[] = [];
  const slips: FlawOf<"punctuation">[] = [];
  const edits: Edit[] = [];
  let imbalance = 0;

  const blank = (span: Span): void => {
    edits.push({ span, text: text.slice(span.start, span.end).replace(/[^\r\n]/g, " ") });
  };
  const mend = (offset: number, meant: string): void => {
    const span = { start: offset, end: offset + 1 };
    edits.push({ span, text: meant });
    slips.push({ kind: "punctuation", span, meant });
    imbalance += "{[".includes(meant) ? 1 : "}]".includes(meant) ? -1 : 0;
  };

  if (text.startsWith("\uFEFF")) blank({ start: 0, end: 1 });
  for (let at = edits.length; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === SPACE) continue;
    if (code === OPEN_BRACE || code === OPEN_BRACKET) imbalance++;
    else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) imbalance--;
    else if (code === QUOTE) {
      const end = endOfString(text, at);
      const oddEnd = end > 0 && endsString(text, end) ? -1 : findOddClosingQuote(text, at, end);
      if (oddEnd > 0) mend(oddEnd, '"');
      at = oddEnd > 0 ? oddEnd : (end > 0 ? end : endOfLine(text, at)) - 1;
    } else if (!isOrdinary(code)) {
      const character = text.charAt(at);
      const aside = matchAt(COMMENT_OR_FENCE, text, at);
      if (aside && !isPartOfWord(text, at)) {
        const span = { start: at, end: at + aside.length };
        blank(span);
        if (character === "/") comments.push(span);
        at = span.end - 1;
      } else if (ODD_QUOTES.includes(character)) {
        const close = findClosingQuote(text, at);
        if (close > 0) mend(at, '"');
        if (close > 0 && text[close] !== '"') mend(close, '"');
        at = close > 0 ? close : endOfLine(text, at) - 1;
      } else {
        const meant = LOOKALIKES[character] ?? (ODD_SPACE.test(character) ? " " : undefined);
        if (meant) mend(at, meant);
      }
    }
  }
  return { text: edits.length > 0 ? applyEdits(text, edits) : text, comments, slips, imbalance };
}

/** Line breaks, tabs, and printable ASCII other than ' / and the backtick. */
function isOrdinary(code: number): boolean {
  if (code < SPACE) return code === 0x0a || code === 0x0d || code === 0x09;
  return code < 0x7f && code !== 0x27 && code !== 0x2f && code !== 0x60;
}

/** The `/*` of a path such as `src/*.ts` in a server's stray output opens no comment. */
function isPartOfWord(text: string, offset: number): boolean {
  return (
    text[offset + 1] === "*" && /(?<!true|false|null)(?<=[a-z*.])$/i.test(text.slice(Math.max(0, offset - 5), offset))
  );
}

function endsString(text: string, offset: number): boolean {
  const next = text[offset];
  return (
    next === ":" || next === "," || next === "\n" || next === "}" || matchAt(ENDS_A_STRING, text, offset) !== undefined
  );
}

function endOfLine(text: string, offset: number): number {
  return offset + (matchAt(REST_OF_LINE, text, offset)?.length ?? 0);
}

/** In `"doc_id”: "D2"`, the first string was meant to end at the curly quote. */
function findOddClosingQuote(text: string, open: number, end: number): number {
  const close = findClosingQuote(text, open);
  return close > 0 && (end < 0 || close < end - 1) && "”“＂".includes(text.charAt(close)) ? close : -1;
}

/** The first quote on the line that stands where a string can end. Quotations inside the string are passed over. */
function findClosingQuote(text: string, open: number): number {
  const closers = "‘’'".includes(text.charAt(open)) ? "‘’'" : '“”＂"';
  let quotations = 0;
  for (let at = open + 1; at < text.length && !"\r\n".includes(text.charAt(at)); at++) {
    const character = text.charAt(at);
    if (character === "\\") at++;
    else if (character === "”" && quotations > 0) quotations--;
    else if (closers.includes(character) && endsString(text, at + 1)) return at;
    else if (character === "“") quotations++;
    else if (character === '"') break;
  }
  return -1;
}
