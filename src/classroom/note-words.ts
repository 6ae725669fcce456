import { CheckedFile } from "../core";
import { applyEdits } from "../core/base/span";
import { say, shorten, type Text } from "../core/base/text";

export const NOTE_PROMPT = say(
  "It is written as a comment, and changes no value.",
  "批注会以注释的形式写进文件，不会改动任何值。",
);

/** Reading a trial note back names exactly what the real one will be tied to. */
export function titleOfNote(file: CheckedFile, text: string, offset: number): Text {
  const edit = file.noteEdit(offset, "?");
  const trial = new CheckedFile(applyEdits(text, [edit]), { holdBack: "always" })
    .notes()
    .find(({ span }) => span.end > edit.span.start);
  const field = trial?.field === undefined ? undefined : shorten(trial.field);
  if (field !== undefined) return say(`Note on ${field}`, `给字段 ${field} 添加批注`);
  return trial?.about
    ? say("Note on this message", "给这条报文添加批注")
    : say("Note on this file", "给这个文件添加批注");
}
