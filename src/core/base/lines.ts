import { lastAtOrBefore, type Span } from "./span";

/** Turns offsets into lines, counted from 0. The text is read only as far as the questions go. */
export class Lines {
  private readonly starts = [0];
  private lineBreak: string | undefined;
  private isAtEnd = false;

  constructor(private readonly text: string) {}

  lineAt(offset: number): number {
    while ((this.starts.at(-1) ?? 0) <= offset && this.findNext());
    return lastAtOrBefore(this.starts, offset, (start) => start);
  }

  /** Line and column as people count them, from 1. */
  positionAt(offset: number): { line: number; column: number } {
    const line = this.lineAt(offset);
    return { line: line + 1, column: offset - this.spanOf(line).start + 1 };
  }

  /** The line without its line break. */
  spanOf(line: number): Span {
    while (this.starts.length <= line + 1 && this.findNext());
    const start = this.starts[line] ?? this.text.length;
    const next = this.starts[line + 1];
    if (next === undefined) return { start, end: this.text.length };
    return { start, end: this.text.startsWith("\r\n", next - 2) ? next - 2 : next - 1 };
  }

  private findNext(): boolean {
    if (this.isAtEnd) return false;
    const { text, starts } = this;
    this.lineBreak ??= text.includes("\n") ? "\n" : "\r";
    const at = text.indexOf(this.lineBreak, starts.at(-1));
    if (at < 0) this.isAtEnd = true;
    else starts.push(at + 1);
    return at >= 0;
  }
}
