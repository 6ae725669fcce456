import type { Note, Work } from "./format";

/**
 * Replaces the notes with those now in the file. A note that was deleted, or shortened as by an undo, is kept in the
 * removed notes. A note that was extended or reworded is not, or there would be one for every keystroke.
 */
export function withNotes(work: Work, notes: Note[]): Work {
  const before = new Set(work.notes.map(({ text }) => text));
  const isReworded = (old: Note): boolean =>
    notes.some(({ about, text }) => about === old.about && !before.has(text) && !old.text.startsWith(text));
  return keepingNotes({ ...work, notes: work.notes.filter((old) => !isReworded(old)) }, notes);
}

/** The same, but every note that is not the start of a new one is kept. */
export function keepingNotes(work: Work, notes: Note[]): Work {
  const gone = [...work.removedNotes, ...work.notes];
  const removedNotes = gone.filter(
    (old, index) =>
      !notes.some(({ text }) => text.startsWith(old.text)) &&
      !gone.some(({ text }, other) => (text === old.text ? other < index : text.startsWith(old.text))),
  );
  return { ...work, notes, removedNotes };
}
