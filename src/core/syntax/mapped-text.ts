import { applyEdits, lastAtOrBefore, type Edit, type Span } from "../base/span";
import type { MappedText } from "./source-map";

export function contentOf({ text, start, end }: MappedText): string {
  return text.slice(start, end);
}

/** The part of a mapped text between two offsets of its content. */
export function partOf({ text, start, toFile }: MappedText, from: number, to: number): MappedText {
  return { text, start: start + from, end: start + to, toFile };
}

export function trimmed(mapped: MappedText): MappedText {
  const content = contentOf(mapped);
  const end = content.trimEnd().length;
  return partOf(mapped, Math.min(end, content.length - content.trimStart().length), end);
}

/** Where an offset of a mapped text's `text` stands in the file. */
export function offsetInFile({ toFile }: Pick<MappedText, "toFile">, offset: number): number {
  return toFile ? toFile(offset) : offset;
}

export function spanInFile({ start, end, toFile }: MappedText): Span {
  return toFile ? { start: toFile(start), end: toFile(end) } : { start, end };
}

/**
 * A mapped text with its quoting undone, still mapped to the file. The edits are in order, in offsets of its content.
 * If `text` is given, they are worked out only when a position is asked for.
 */
export function rewritten(
  outer: MappedText,
  edits: () => Edit[],
  text = applyEdits(contentOf(outer), edits()),
): MappedText {
  let shifts: { from: number; by: number }[] | undefined;
  const toOuter = (offset: number): number => {
    if (offset === 0) return outer.start;
    if (offset >= text.length) return outer.end;
    let by = 0;
    shifts ??= edits().map((edit) => {
      by += edit.span.end - edit.span.start - edit.text.length;
      return { from: edit.span.end - by, by };
    });
    const shift = shifts[lastAtOrBefore(shifts, offset, ({ from }) => from)];
    return Math.min(outer.start + offset + (shift?.by ?? 0), outer.end);
  };
  const { toFile } = outer;
  return { text, start: 0, end: text.length, toFile: toFile ? (offset) => toFile(toOuter(offset)) : toOuter };
}

/** One edit for each match of a global pattern in a mapped text. */
export function replacements(mapped: MappedText, pattern: RegExp, meaningOf: (written: string) => string): Edit[] {
  return Array.from(contentOf(mapped).matchAll(pattern), ({ index, 0: written }) => ({
    span: { start: index, end: index + written.length },
    text: meaningOf(written),
  }));
}

/** Text that is not literally in the file. Every position in it maps to the start of what it was made from. */
export function derived(origin: Span, text: string): MappedText {
  return { text, start: 0, end: text.length, toFile: (offset) => (offset < text.length ? origin.start : origin.end) };
}

/** A mapped text with extra text added before and after it. The extra text maps to the nearer end of the original. */
export function surrounded(inner: MappedText, before: string, after: string): MappedText {
  const text = before + contentOf(inner) + after;
  const toFile = (offset: number): number =>
    offsetInFile(inner, Math.min(inner.start + Math.max(0, offset - before.length), inner.end));
  return { text, start: 0, end: text.length, toFile };
}

const CONTROLS: Readonly<Record<string, string>> = { "\\n": "\n", "\\r": "\r", "\\t": "\t" };

/** What a backslash and one character stand for, in a shell as in Python. */
export function escapedCharacter(escape: string): string {
  return CONTROLS[escape] ?? escape.charAt(1);
}
