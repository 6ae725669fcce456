import { lastAtOrBefore, type Span } from "./span";

/** Turns offsets into lines, counted from 0. The index is built on first use: a clean file never needs it. */
export class Lines {
  private index: number[] | undefined;

  constructor(private readonly text: string) {}

  lineAt(offset: number): number {
    return lastAtOrBefore(this.starts, offset, (start) => start);
  }

  /** Line and column as people count them, from 1. */
  positionAt(offset: number): { line: number; column: number } {
    const line = this.lineAt(offset);
    return { line: line + 1, column: offset - this.spanOf(line).start + 1 };
  }

  /** The line without its line break. */
  spanOf(line: number): Span {
    const start = this.starts[line] ?? this.text.length;
    const next = this.starts[line + 1];
    if (next === undefined) return { start, end: this.text.length };
    return { start, end: this.text.startsWith("\r\n", next - 2) ? next - 2 : next - 1 };
  }

  private get starts(): number[] {
    if (!this.index) {
      const { text } = this;
      const lineBreak = text.includes("\n") ? "\n" : "\r";
      this.index = [0];
      for (let at = text.indexOf(lineBreak); at >= 0; at = text.indexOf(lineBreak, at + 1)) this.index.push(at + 1);
    }
    return this.index;
  }
}
