import { LimitedBytes } from "../wire";

const NEWLINE = 0x0a;

/** `line` is undefined where it was too long to keep. `isWhole`: a line break ended it. */
export type LineListener = (line: Buffer | undefined, isWhole: boolean) => void;

/** Lines are cut as bytes, so a character may span two chunks. */
export class LineCutter {
  private readonly line = new LimitedBytes();

  constructor(private readonly onLine: LineListener) {}

  write(chunk: Buffer): void {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      this.line.add(chunk.subarray(start, end));
      this.onLine(this.line.take(), true);
    }
    if (start < chunk.length) this.line.add(chunk.subarray(start));
  }

  end(): void {
    this.onLine(this.line.take(), false);
  }
}
