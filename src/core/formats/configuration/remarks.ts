import { applyEdits, gapsBetween, type Span } from "../../base/span";
import { hasTellingKey, isJsonLine } from "./shape";

/** More text than this around a configuration is a log or a page. */
const LONGEST_REMARKS = 2000;
const OPENING = /[{｛]\s*["“/]|["“]\w+["”]\s*:\s*\{/;
const STRING_OR_BRACE = /"(?:[^"\\\n]|\\.){0,4000}"|[{}]/g;
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
/** `${NAME}` in a sentence is no part of the JSON. */
const BRACED_WORD = /\{[\w:.-]{1,80}\}/g;
const PIECE_OF_JSON = /[{}]|"\s*:\s*["[]|^\W*(?:mcp)?servers\W*$/im;
/** Words after one object and before another are no damage to a configuration. */
const WORDS_BETWEEN_OBJECTS = /\}\}[^"{}/\p{L}]{0,20}\p{L}[^"{}]{0,200}\{/u;
/** A time, a log level, an exception or a system's error code. */
const OF_A_PROGRAM = /\d:\d\d:\d\d|\[(?:error|warn\w*|info|debug)\]|(?:error|exception)(?::| -?\d)|traceback|jsonrpc/i;

/** What someone wrote before, between and after the pieces of JSON that they pasted. Undefined if the text is not of that form. */
export function remarksIn(text: string): Span[] | undefined {
  const start = text.slice(0, LONGEST_REMARKS).search(OPENING);
  if (start < 0) return undefined;
  const tail = text.slice(-LONGEST_REMARKS).replace(BRACED_WORD, (word) => " ".repeat(word.length));
  const end = text.length - tail.length + tail.lastIndexOf("}") + 1;
  if (!tail.includes("}") || end <= start) return undefined;

  const spans = [{ start: 0, end: start }, ...remarksBetween(text, { start, end }), { start: end, end: text.length }];
  const remarks = spans.map((span) => text.slice(span.start, span.end)).join("\n");
  const words = remarks.replace(COMMENT, "").replace(BRACED_WORD, "");
  if (!/\p{L}/u.test(words) || PIECE_OF_JSON.test(words) || OF_A_PROGRAM.test(remarks)) return undefined;
  const pieces = gapsBetween(spans, text.length).map((span) => text.slice(span.start, span.end));
  const isJson = (piece: string): boolean => piece.split("\n").every(isJsonLine) && !WORDS_BETWEEN_OBJECTS.test(piece);
  return pieces.every(isJson) && (pieces.length === 1 || pieces.every(hasTellingKey)) ? spans : undefined;
}

/** The words that follow a whole object and lead to the next, as when someone compares two attempts. */
function remarksBetween(text: string, { start, end }: Span): Span[] {
  const remarks: Span[] = [];
  const token = new RegExp(STRING_OR_BRACE);
  token.lastIndex = start;
  for (let depth = 0, match; (match = token.exec(text)) && token.lastIndex < end;) {
    if (match[0] === "{") depth++;
    if (match[0] !== "}" || --depth > 0) continue;
    const after = text.slice(token.lastIndex, token.lastIndex + LONGEST_REMARKS);
    const between = after.slice(0, Math.max(0, after.search(OPENING)));
    if (!/\p{L}/u.test(between.replace(COMMENT, "")) || between.includes('":')) break;
    remarks.push({ start: token.lastIndex, end: (token.lastIndex += between.length) });
  }
  return remarks;
}

/** The text with spaces in place of its remarks, so that every offset stays. */
export function withoutRemarks(text: string, remarks: readonly Span[]): string {
  return applyEdits(
    text,
    remarks.map((span) => ({ span, text: " ".repeat(span.end - span.start) })),
  );
}
