import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { NOTE_PROMPT, titleOfNote } from "../classroom/note-words";
import { CheckedFile } from "../core";
import type { Edit } from "../core/base/span";
import { say } from "../core/base/text";
import { useText } from "../diagram/theme";
import { Dialog } from "./dialog";

interface NoteProps {
  readonly text: string;
  readonly cursor: number;
  /** Gets no edit if the student has backed out. */
  readonly onDone: (edits: readonly Edit[]) => void;
}

export function NoteDialog({ text, cursor, onDone }: NoteProps): VNode {
  const t = useText();
  const input = useRef<HTMLInputElement>(null);
  const [file] = useState(() => new CheckedFile(text, { holdBack: "always" }));
  const title = titleOfNote(file, text, cursor);
  const add = (event: Event): void => {
    event.preventDefault();
    const note = input.current?.value ?? "";
    onDone(note.trim() === "" ? [] : [file.noteEdit(cursor, note)]);
  };
  return (
    <Dialog label={title} onClose={() => onDone([])}>
      <form class="note" onSubmit={add}>
        <label for="note">
          <b>{t(title)}</b>
        </label>
        <input id="note" ref={input} autocomplete="off" />
        <p class="faint">{t(NOTE_PROMPT)}</p>
        <div class="bar">
          <button type="button" onClick={() => onDone([])}>
            {t(say("Cancel", "取消"))}
          </button>
          <button class="primary">{t(say("Add the note", "写入批注"))}</button>
        </div>
      </form>
    </Dialog>
  );
}
