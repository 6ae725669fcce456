import type { Note, Work } from "./format";

/**
 * Replaces the notes with those now in the file. One that has gone, or has been cut short as an undo cuts it, is kept
 * among the removed. One that was typed on or reworded in place is not, or every keystroke would be.
 */
export function withNotes(work: Work, notes: Note[]): Work {
  const before = new Set(work.notes.map(({ text }) => text));
  const isReworded = (old: Note): boolean =>
    notes.some(({ about, text }) => about === old.about && !before.has(text) && !old.text.startsWith(text));
  const gone = [...work.removedNotes, ...work.notes.filter((old) => !isReworded(old))];
  const removedNotes = gone.filter(
    (old, index) =>
      !notes.some(({ text }) => text.startsWith(old.text)) &&
      !gone.some(({ text }, other) => (text === old.text ? other < index : text.startsWith(old.text))),
  );
  return { ...work, notes, removedNotes };
}
