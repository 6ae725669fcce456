import { format } from "jsonc-parser";
import type { Transcript } from "../model/transcript";
import { lastAtOrBefore, type Edit, type Span } from "../base/span";
import { isOutsized } from "../syntax/flaw";

export interface FormatOptions {
  readonly tabSize: number;
  readonly insertSpaces: boolean;
  readonly eol: string;
  /** The file's name, such as `.jsonl`, requires one value a line, even if the file holds only one value. */
  readonly isJsonLines?: boolean;
}

/** Lays a file out, changing nothing but the white space between tokens. The edits ascend and do not overlap. */
export function formatEdits(transcript: Transcript, options: FormatOptions): Edit[] {
  const { text, values, fixture } = transcript;
  if (transcript.kind !== "messages" || !transcript.isReadable || transcript.flaws.some(isOutsized)) return [];
  if (options.isJsonLines || fixture.recording || standOneALine(values, transcript)) return [];

  const messages = transcript.messages.map(({ source }) => source.extent);
  const kept = standOneALine(messages, transcript) ? messages : [];
  return values.flatMap((value, index) => {
    const gap = { start: values[index - 1]?.end ?? 0, end: value.start };
    const isRunOn = index > 0 && /^[ \t]*$/.test(text.slice(gap.start, gap.end));
    const inside = formatValue(text, value, options).filter(({ span }) => !isInside(span, kept));
    return isRunOn ? [{ span: gap, text: options.eol }, ...inside] : inside;
  });
}

/** The library takes one value at a time, which also keeps it away from the fences and text between values. */
function formatValue(text: string, { start, end }: Span, options: FormatOptions): Edit[] {
  return format(text.slice(start, end), undefined, options).map(({ offset, length, content }) => ({
    span: { start: start + offset, end: start + offset + length },
    text: content,
  }));
}

function standOneALine(spans: readonly Span[], { lines }: Transcript): boolean {
  const standsAlone = (span: Span, index: number): boolean => {
    const [line, previous] = [lines.lineAt(span.start), spans[index - 1]];
    // The messages of one batch share their span.
    const hasNewLine = !previous || previous.start === span.start || lines.lineAt(previous.end) < line;
    return hasNewLine && lines.lineAt(span.end) === line;
  };
  return spans[0]?.start !== spans.at(-1)?.start && spans.every(standsAlone);
}

function isInside(span: Span, ascending: readonly Span[]): boolean {
  const around = ascending[lastAtOrBefore(ascending, span.start - 1, ({ start }) => start)];
  return around !== undefined && span.end < around.end;
}
