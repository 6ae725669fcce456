import QuickLRU from "quick-lru";
import { CheckedFile } from "../../core";

/** Exercises are shorter. A long paste is not worth the memory. */
const LONGEST_KEPT = 12_000;

const recent = new QuickLRU<string, CheckedFile>({ maxSize: 8 });

/** Judging one round asks several things of its text, and of the step's start and goal. This checks each only once. */
export function checkedText(text: string): CheckedFile {
  const file = recent.get(text) ?? new CheckedFile(text);
  if (text.length <= LONGEST_KEPT) recent.set(text, file);
  return file;
}
