import type { LogReader } from ".";
import { limitItems } from "../../base/limits";
import type { LogFormat } from "../../model/transcript";
import { BrokenJson, LazyJson, startOfMember, unlessBroken } from "../../syntax/lazy-json";
import { matchAt } from "../../syntax/scan";
import { TranscriptBuilder } from "../transcript-builder";

/** A format that is a series of JSON objects: in an array, one a line, or selected from the middle of either. */
export interface JsonExport extends LogFormat {
  /** A pattern near the start of every such file. It lets other files be ruled out quickly. */
  readonly hint: RegExp;
  /** The members that lead to the array, where it is not the whole file. */
  readonly listAt?: readonly string[];
  /** How many levels of an entry get the positions of their members recorded. */
  readonly levels: number;
  isEntry(entry: LazyJson): boolean;
  add(transcript: TranscriptBuilder, entries: LazyJson[]): void;
}

const HEAD = 4096;
const LEADING_SPACE = /\s*/y;
const BETWEEN_ENTRIES = /[\s,]*/y;
const BETWEEN_LOOSE_ENTRIES = /[\s,[\]}]*/y;
const OBJECT_ON_NEW_LINE = /\n[ \t]*\{/g;

export function exportReader(format: JsonExport): LogReader {
  return {
    recognises: (text) => format.hint.test(text.slice(0, HEAD)) && startOf(text, format) !== undefined,
    read(text) {
      const transcript = new TranscriptBuilder(text, format);
      const start = startOf(text, format) ?? 0;
      const { entries, isWhole, isCut } = entriesOf(transcript, start, format);
      const known = entries.filter((entry) => format.isEntry(entry));
      transcript.exported = {
        start: text[start] === "[" ? 0 : start,
        end: isCut ? text.length : (known.at(-1)?.end ?? start),
      };
      // An export need not be in wire order, so what could not be read may belong anywhere.
      if (!isWhole || known.length < entries.length) transcript.addEvent({ kind: "gap", span: { start: 0, end: 0 } });
      format.add(transcript, known);
      return transcript;
    },
  };
}

/** The array's bracket or the first entry. Only the outermost objects count, never one that a message quotes. */
function startOf(text: string, format: JsonExport): number | undefined {
  const isEntryAt = (at: number): boolean =>
    unlessBroken(() => format.isEntry(new LazyJson(text, at, format.levels))) ?? false;
  const start = after(LEADING_SPACE, text, 0);
  if (text[start] === "[") return isEntryAt(after(LEADING_SPACE, text, start + 1)) ? start : undefined;
  if (text[start] === "{") {
    const { listAt } = format;
    const list = listAt && unlessBroken(() => startOfMember(text, start, listAt));
    if (list !== undefined && text[list] === "[") return list;
    return isEntryAt(start) ? start : undefined;
  }
  if ("/`".includes(text.charAt(start))) return undefined;
  const lineStarts = text.slice(0, HEAD).matchAll(OBJECT_ON_NEW_LINE);
  return Array.from(lineStarts, ({ index, 0: lead }) => index + lead.length - 1).find(isEntryAt);
}

function entriesOf(
  transcript: TranscriptBuilder,
  start: number,
  { levels }: JsonExport,
): { entries: LazyJson[]; isWhole: boolean; isCut: boolean } {
  const { text } = transcript;
  const isList = text[start] === "[";
  const between = isList ? BETWEEN_ENTRIES : BETWEEN_LOOSE_ENTRIES;
  const entries: LazyJson[] = [];
  let isWhole = true;
  let at = after(between, text, isList ? start + 1 : start);
  while (isList ? text[at] !== "]" : at < text.length) {
    limitItems(entries.length + 1);
    try {
      const entry = new LazyJson(text, at, levels);
      entries.push(entry);
      at = entry.end;
    } catch (error) {
      if (!(error instanceof BrokenJson)) throw error;
      isWhole = false;
      if (isList) reportBroken(transcript, start, error.offset);
      // A selection, or the file of a recorder that was killed, may end in half an entry. That is not reported as a
      // mistake.
      const next = isList ? -1 : text.indexOf("\n{", Math.max(at, error.offset - 1));
      if (next < 0) return { entries, isWhole, isCut: isList || text[at] === "{" };
      at = next;
    }
    at = after(between, text, at);
  }
  return { entries, isWhole, isCut: false };
}

function reportBroken({ text, flaws }: TranscriptBuilder, list: number, offset: number): void {
  const end = text.trimEnd().length;
  if (offset < end) flaws.push({ kind: "syntax", problem: "unexpected", span: { start: offset, end: offset + 1 } });
  else {
    const opener = { start: list, end: list + 1 };
    flaws.push({ kind: "syntax", problem: "missing-closer", mark: "]", span: { start: end - 1, end }, opener });
  }
}

function after(pattern: RegExp, text: string, offset: number): number {
  return offset + (matchAt(pattern, text, offset)?.length ?? 0);
}
