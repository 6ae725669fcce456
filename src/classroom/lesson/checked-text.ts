import { CheckedFile } from "../../core";

/** Enough for a hundred exercises. */
const MOST_CHARACTERS = 200_000;

const recent = new Map<string, CheckedFile>();
let characters = 0;

/** Judging one round asks several things of its text, and of the step's start and goal. This checks each only once. */
export function checkedText(text: string): CheckedFile {
  const known = recent.get(text);
  if (known) return known;
  characters += text.length;
  if (characters > MOST_CHARACTERS) {
    recent.clear();
    characters = text.length;
  }
  const file = new CheckedFile(text);
  recent.set(text, file);
  return file;
}
