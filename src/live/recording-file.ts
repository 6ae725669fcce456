import { closeSync, existsSync, ftruncateSync, mkdirSync, openSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { causeOfFileError } from "../core/base/file-errors";
import { namesToTry } from "../core/base/file-names";
import { counted, say, sentences, type Text } from "../core/base/text";
import { textOfLines, type LineSink } from "./recording";

const EXTENSION = /(?:\.mcp)?\.jsonl?$|$/;

/** `round.mcp.json` is recorded in `round.real.mcp.jsonl`. */
export function recordingPathFor(fixturePath: string): string {
  return fixturePath.replace(EXTENSION, ".real.mcp.jsonl");
}

export function notCreated(error: unknown): Text {
  return sentences(
    say(
      "The recording could not be created, so no Server was started or contacted.",
      "无法创建录制记录，所以没有启动或连接 Server。",
    ),
    causeOfFileError(error),
  );
}

export function incomplete(error: unknown): Text {
  return sentences(say("The recording is incomplete.", "录制记录不完整。"), causeOfFileError(error));
}

/** For a command that reports on the recording at its end, from `RecordingFile.loss`. */
export function createRecordingFile(wanted: string): RecordingFile | { refusal: Text } {
  try {
    return new RecordingFile(wanted);
  } catch (error) {
    return { refusal: notCreated(error) };
  }
}

/** A new `.mcp.jsonl` file. Each line is handed to the system before `write` returns. */
export class RecordingFile {
  readonly path: string;
  /** Says that some lines could not be written, and why. */
  loss: Text | undefined;
  private readonly descriptor: number;
  private header?: string;
  private size = 0;
  private lost = 0;

  /** If `wanted` exists, a numbered name beside it is used, because a Host runs the same command at every start. */
  constructor(
    wanted: string,
    private readonly onLoss?: (error: unknown) => void,
  ) {
    // Windows refuses to make a drive's root, although it is there.
    if (!existsSync(dirname(wanted))) mkdirSync(dirname(wanted), { recursive: true });
    const stem = wanted.replace(EXTENSION, "");
    const names = namesToTry({ stem, ending: wanted.slice(stem.length) });
    for (;;) {
      this.path = names.next().value;
      try {
        this.descriptor = openSync(this.path, "wx", 0o600);
        return;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      }
    }
  }

  /** Never throws. What does not fit on the disk is left out whole, and a gap marks the place once there is room. */
  readonly write: LineSink = (lines) => {
    const entries = this.header === undefined ? lines.slice(1) : lines;
    this.header ??= lines[0] ?? "";
    const gap = { event: "gap", detail: `${counted(this.lost, "line")} could not be written.` };
    const before = [...(this.size === 0 ? [this.header] : []), ...(this.lost > 0 ? [JSON.stringify(gap)] : [])];
    const bytes = Buffer.from(textOfLines([...before, ...entries]));
    try {
      for (let done = 0; done < bytes.length;) {
        done += writeSync(this.descriptor, bytes, done, bytes.length - done, this.size + done);
      }
      this.size += bytes.length;
      this.lost = 0;
    } catch (error) {
      this.loss = incomplete(error);
      if (this.lost === 0) this.onLoss?.(error);
      this.lost += entries.length;
      // If this fails too, the next line still overwrites the partial one.
      unlessFailing(() => ftruncateSync(this.descriptor, this.size));
    }
  };

  close(): void {
    unlessFailing(() => closeSync(this.descriptor));
  }
}

function unlessFailing(cleanUp: () => void): void {
  try {
    cleanUp();
  } catch {
    // Trouble with the disk must not reach the connection.
  }
}
