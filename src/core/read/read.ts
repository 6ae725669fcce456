import { MAX_LENGTH, Refused } from "../limits";
import { readDocument } from "./document";
import { readLog } from "./logs";
import { Transcript } from "./transcript";

export interface ReadOptions {
  /** The file's bytes were not valid UTF-8, so each U+FFFD in the text stands for something lost. */
  readonly isMisdecoded?: boolean;
}

/** Reads any text. It never throws over what the text holds: a refusal is one of the transcript's flaws. */
export function read(text: string, { isMisdecoded }: ReadOptions = {}): Transcript {
  try {
    if (text.length > MAX_LENGTH) throw new Refused("too-long");
    if (text.slice(0, 1000).includes("\0")) throw new Refused("binary");
    const transcript = readLog(text) ?? readDocument(text);
    const lost = isMisdecoded && !transcript.log && !transcript.isConfiguration ? /\uFFFD+/.exec(text) : null;
    if (lost)
      transcript.flaws.unshift({ kind: "encoding", span: { start: lost.index, end: lost.index + lost[0].length } });
    return transcript;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const transcript = new Transcript(text);
    transcript.flaws.push({
      kind: "refused",
      reason: error.reason,
      span: { start: error.offset, end: error.offset + 1 },
    });
    return transcript;
  }
}
