import { EDITOR_LIMITS, START_LENGTH, Refused, withLimits, type Limits } from "../base/limits";
import type { Span } from "../base/span";
import type { Evidence } from "../model/fixture";
import type { Transcript } from "../model/transcript";
import { readByKind } from "./kind";
import { TranscriptBuilder } from "./transcript-builder";

export interface ReadOptions {
  /** The file's name or path, where it has one. */
  readonly name?: string;
  /** The file's bytes were not valid UTF-8, so each U+FFFD in the text stands for something lost. */
  readonly isMisdecoded?: boolean;
  /** A lesson gave the file out, so it is an exercise even without its `exercise` field. */
  readonly isExercise?: boolean;
  /** The default is the editor's. */
  readonly limits?: Limits;
  /** The file is longer than the limit, so the text is only its start. */
  readonly isTooLong?: boolean;
}

/**
 * Reads any text, and never throws because of its content. If the text is refused, that is one of the transcript's
 * flaws.
 */
export function read(text: string, options: ReadOptions = {}): Transcript {
  const { name, isMisdecoded, isExercise = false, limits = EDITOR_LIMITS, isTooLong = false } = options;
  try {
    if (isTooLong || text.length > limits.length) throw new Refused("too-long");
    if (text.slice(0, 1000).includes("\0")) throw new Refused("binary");
    const transcript = withLimits(limits, () => readByKind(text, name));
    transcript.holdsExercise ||= isExercise;
    transcript.isMisdecoded = isMisdecoded === true && transcript.kind !== "log" && text.includes("\uFFFD");
    if (transcript.isMisdecoded && isEncodingAFault(transcript)) blameEncoding(transcript);
    return transcript.finish();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const transcript = new TranscriptBuilder(text);
    transcript.flaws.push({
      kind: "refused",
      reason: error.reason,
      limits,
      span: { start: error.offset, end: error.offset + 1 },
    });
    const evidence = evidenceAtStart(text, name);
    return { ...transcript.finish(), ...(evidence ? { evidence } : { isEvidenceKnown: false }) };
  }
}

/** The default, `fixed`, would be a guess about a file that was not read. */
function evidenceAtStart(text: string, name: string | undefined): Evidence | undefined {
  const start = text.slice(0, START_LENGTH);
  // The first line alone is enough for our own recordings, whatever is wrong with the second.
  for (const end of [start.lastIndexOf("\n") + 1 || start.length, start.indexOf("\n") + 1]) {
    try {
      const { log, fixture } = readByKind(start.slice(0, end), name).finish();
      return log ? "recorded" : fixture.evidence;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
    }
  }
  return undefined;
}

/** The text around a page's or a paste's messages may be in any encoding. */
function isEncodingAFault({ kind, messages }: TranscriptBuilder): boolean {
  if (kind !== "text" && kind !== "markdown") return true;
  return messages.some(({ source }) => source.textAt().includes("\uFFFD"));
}

/**
 * Wrongly decoded bytes may look like stray words or backslashes. The encoding is the only mistake, so only that is
 * reported.
 */
function blameEncoding({ text, flaws }: TranscriptBuilder): void {
  const lost = /\uFFFD+/.exec(text);
  if (!lost) return;
  const isMisread = ({ start, end }: Span): boolean => /\P{ASCII}/u.test(text.slice(Math.max(0, start - 1), end + 1));
  const others = flaws.splice(0).filter(({ span }) => !isMisread(span));
  flaws.push({ kind: "encoding", span: { start: lost.index, end: lost.index + lost[0].length } });
  for (const flaw of others) flaws.push(flaw);
}
