import { name, version } from "../../package.json";
import type { Entry, RecordingMasker } from "../core";
import type { JsonObject } from "../core/base/json";
import type { Language, Text } from "../core/base/text";
import { maskerFor, type Target } from "./target";

/** A gap, with its reason in the user's language. */
interface Gap {
  readonly event: "gap";
  readonly server?: string;
  readonly words: Text;
}

/** Where a connection's entries go. The time is added, and secrets are masked. It never throws. */
export type Log = (entry: Entry | Gap) => void;

/** Takes whole lines, the header first. */
export type LineSink = (lines: readonly string[]) => void;

/** Turns what happens on a connection into the lines of a recording. */
export class Recording {
  /** How many messages the Client has sent. */
  clientMessages = 0;
  private readonly masker: RecordingMasker;
  /** Entries wait for the header, because a sender learns the Server's version from them. */
  private waiting: string[] | undefined = [];

  private posts = 0;

  constructor(
    private readonly target: Target,
    private readonly language: Language,
    private readonly write: LineSink,
  ) {
    this.masker = maskerFor(target);
  }

  /** Writes the header, once. */
  begin(facts: JsonObject = {}, fixture: JsonObject = {}): void {
    const { target, waiting } = this;
    if (!waiting) return;
    this.waiting = undefined;
    const place =
      "url" in target ? { url: target.url } : { command: [...(target.recordedAs ?? [target.command, ...target.args])] };
    this.write([this.masker.header({ by: `${name} ${version}`, ...place, ...facts }, fixture), ...waiting]);
  }

  readonly log: Log = (entry) => {
    if ("json" in entry && entry.from === "client") this.clientMessages++;
    const worded = "words" in entry ? { ...entry, detail: entry.words[this.language] } : entry;
    const line = this.masker.line({ ...worded, at: Date.now() });
    if (this.waiting) this.waiting.push(line);
    else this.write([line]);
  };

  /** The number that ties the entries of one HTTP POST together. */
  nextPost(): number {
    return ++this.posts;
  }

  /** For whatever else is shown about this connection. */
  readonly mask = (text: string): string => this.masker.mask(text);
}

export function textOfLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
