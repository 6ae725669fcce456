import { asString, type Json } from "../base/json";
import type { Span } from "../base/span";
import { isOpeningMethod } from "../protocol/revisions";
import type { MappedText } from "../syntax/source-map";
import type { TranscriptBuilder } from "./transcript-builder";

const HEAD = 65_536;
const BARE_MESSAGE = /(?:^\uFEFF?|\n)\{\s*"(?:jsonrpc|id|method|result|from)"/;
/** A line inside one of our own files is its data, whatever it looks like. */
const OPENS_DOCUMENT = /^\s*(?:\[\s*)?(?:\{[ \t]*\r?\n\s*["“/]|\/[/*])/;

/** Matches where a line begins. The `m` flag would not do: it also takes U+2028, which JSON leaves unescaped. */
export function lineStarting(pattern: string): RegExp {
  return new RegExp(String.raw`(?:^\uFEFF?|\n)(?:${pattern})`);
}

/**
 * Whether a program's lines make up the text, rather than stand here and there among bare messages. `traffic` is a line
 * that comes with a message; `chatter` is any other line of the same program.
 */
export function looksLikeLog(text: string, traffic: RegExp | undefined, chatter?: RegExp): boolean {
  if (OPENS_DOCUMENT.test(text.slice(0, 200))) return false;
  const head = text.slice(0, HEAD);
  const count = (pattern?: RegExp): number => (pattern && head.match(new RegExp(pattern, "g"))?.length) ?? 0;
  const [trafficLines, chatterLines] = [count(traffic), count(chatter)];
  if (trafficLines + chatterLines === 0) return false;
  const bareMessages = count(BARE_MESSAGE);
  return trafficLines > 0 ? trafficLines + chatterLines >= bareMessages : bareMessages === 0;
}

/** Each line without its line break. */
export function* linesOf(text: string): Generator<MappedText> {
  for (let start = text.startsWith("\uFEFF") ? 1 : 0; start < text.length;) {
    const lineFeed = text.indexOf("\n", start);
    const next = lineFeed < 0 ? text.length : lineFeed;
    yield { text, start, end: next > start && text[next - 1] === "\r" ? next - 1 : next };
    start = next + 1;
  }
}

/** Adds a gap where a Host logged that it started a Server, but began to log messages only later. */
export function markLateStart(
  transcript: TranscriptBuilder,
  server: string | undefined,
  method: Json | undefined,
  { start }: Span,
): void {
  if (!isOpeningMethod(asString(method))) transcript.addEvent({ kind: "gap", server, span: { start, end: start } });
}
