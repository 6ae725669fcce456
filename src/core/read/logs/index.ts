import type { Transcript } from "../transcript";

/** Reads another program's log, or returns undefined if the text is in none of the known formats. */
export function readLog(text: string): Transcript | undefined {
  return READERS.find((reader) => reader.recognises(text))?.read(text);
}

export interface LogReader {
  /** Looks at the start of the text only: every file passes through here at every keystroke. */
  recognises(text: string): boolean;
  read(text: string): Transcript;
}

const READERS: readonly LogReader[] = [];
