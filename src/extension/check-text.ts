import { CheckedFile, type CheckOptions } from "../core";

/** Unlike a class, a function can wait until its first call to be loaded. See build/on-demand.mjs. */
export function checkText(text: string, options: CheckOptions): CheckedFile {
  return new CheckedFile(text, options);
}
