import { closeSync, ftruncateSync, mkdirSync, openSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { name, version } from "../../package.json";
import { RecordingMasker, type Entry } from "../core";
import { causeOfFileError } from "../core/base/file-errors";
import { namesToTry } from "../core/base/file-names";
import type { JsonObject } from "../core/base/json";
import { counted, say, sentences, type Text } from "../core/base/text";

const EXTENSION = /(?:\.mcp)?\.jsonl?$|$/;

/** Where a connection's entries go. The time is added, and secrets are masked. */
export type Log = (entry: Entry) => void;

/** `round.mcp.json` is recorded in `round.real.mcp.jsonl`. */
export function recordingPathFor(fixturePath: string): string {
  return fixturePath.replace(EXTENSION, ".real.mcp.jsonl");
}

export function notCreated(error: Error): Text {
  return sentences(
    say("The recording could not be created, so no Server was started.", "无法创建录制记录，所以没有启动 Server。"),
    causeOfFileError(error),
  );
}

export function incomplete(error: Error): Text {
  return sentences(say("The recording is incomplete.", "录制记录不完整。"), causeOfFileError(error));
}

/** A new `.mcp.jsonl` file that only its owner can read. Each line is handed to the system before `append` returns. */
export class RecordingFile {
  readonly path: string;
  readonly masker = new RecordingMasker();
  private readonly descriptor: number;
  private header?: string;
  private readonly waiting: string[] = [];
  private size = 0;
  private lost = 0;

  /** If `wanted` exists, a numbered name beside it is used, because a Host runs the same command at every start. */
  constructor(
    wanted: string,
    private readonly onLoss: (error: Error) => void,
  ) {
    mkdirSync(dirname(wanted), { recursive: true });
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

  /** Writes the first line, once. Entries wait for it, because a sender learns the Server's version from them. */
  begin(facts: JsonObject, fixture: JsonObject = {}): void {
    if (this.header !== undefined) return;
    this.header = `${this.masker.header({ by: `${name} ${version}`, ...facts }, fixture)}\n`;
    this.write(this.waiting.splice(0));
  }

  /** Never throws. What does not fit on the disk is left out whole, and a gap marks the place once there is room. */
  readonly append: Log = (entry) => {
    if (this.header === undefined) this.waiting.push(this.lineOf(entry));
    else this.write([this.lineOf(entry)]);
  };

  close(): void {
    unlessFailing(() => closeSync(this.descriptor));
  }

  private lineOf(entry: Entry): string {
    return this.masker.line({ ...entry, at: Date.now() });
  }

  private write(entries: string[]): void {
    const gap =
      this.lost > 0
        ? [this.lineOf({ event: "gap", detail: `${counted(this.lost, "line")} could not be written.` })]
        : [];
    const lines = [...gap, ...entries].map((line) => `${line}\n`);
    const bytes = Buffer.from((this.size === 0 ? [this.header, ...lines] : lines).join(""));
    try {
      for (let done = 0; done < bytes.length;) {
        done += writeSync(this.descriptor, bytes, done, bytes.length - done, this.size + done);
      }
      this.size += bytes.length;
      this.lost = 0;
    } catch (error) {
      if (this.lost === 0) this.onLoss(error as Error);
      this.lost += entries.length;
      // If this fails too, the next line still overwrites the partial one.
      unlessFailing(() => ftruncateSync(this.descriptor, this.size));
    }
  }
}

function unlessFailing(cleanUp: () => void): void {
  try {
    cleanUp();
  } catch {
    // Trouble with the disk must not reach the connection.
  }
}
