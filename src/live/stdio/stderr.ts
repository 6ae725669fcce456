import { stripVTControlCharacters } from "node:util";
import { LineMasker } from "../../core";
import { Exceptions } from "./exceptions";
import { LineCutter } from "./lines";

const MOST_LINES = 60;
const MOST_FRAMES = 3;
const LONGEST_LINE = 300;
/** A secret that begins within `LONGEST_LINE` has to be seen whole in order to be masked. */
const LONGEST_READ = 8192;
const STACK_FRAME = /^\s+at \S/;

/** The end of a Server's stderr, which usually says why it died. Long stack traces do not push the reason out. */
export class StderrTail {
  readonly exceptions = new Exceptions();
  private readonly cutter = new LineCutter((line) => this.keep(line?.toString("utf8", 0, LONGEST_READ) ?? ""));
  private readonly masker = new LineMasker();
  private lines: string[] = [];
  private frames = 0;

  write(chunk: Buffer): void {
    this.cutter.write(chunk);
  }

  /** Gives what has come since the last time. Lines are shortened only after `mask` has seen them. */
  take(mask: (text: string) => string): string {
    this.cutter.end();
    const shortened = (line: string): string => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line);
    return this.lines.splice(0).map(mask).map(shortened).join("\n");
  }

  private keep(written: string): void {
    const line = stripVTControlCharacters(written).trimEnd();
    this.frames = STACK_FRAME.test(line) ? this.frames + 1 : 0;
    if (line === "" || this.frames > MOST_FRAMES) return;
    const masked = this.masker.mask(line);
    this.exceptions.read(masked);
    this.lines.push(masked);
    if (this.lines.length > MOST_LINES) this.lines.shift();
  }
}
