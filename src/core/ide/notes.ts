import { insertion, type Edit } from "../base/span";
import { NoteSubjects } from "../formats/own/note-subjects";
import { marginBefore } from "../formats/own/notes";
import type { Transcript } from "../model/transcript";

/** Writes a comment before the field or message at an offset. Whatever the text holds, no value changes. */
export function noteEdit(transcript: Transcript, offset: number, text: string): Edit {
  const start = new NoteSubjects(transcript).atCursor(offset)?.start ?? (transcript.text.startsWith("\uFEFF") ? 1 : 0);
  const lines = text
    .trim()
    .split(/\r\n|[\r\n\u2028\u2029]/)
    .map((line) => line.replace(/\p{Cc}/gu, " ").trim());

  const margin = marginBefore(transcript.text, start);
  if (margin === undefined) return insertion(start, `/* ${lines.join(" ").replaceAll("*/", "* /")} */ `);
  const lineBreak = /\r\n?|\n/.exec(transcript.text)?.[0] ?? "\n";
  return insertion(start, lines.map((line) => `// ${line}`.trimEnd() + lineBreak + margin).join(""));
}
