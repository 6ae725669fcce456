import { Lines } from "../lines";

/**
 * What indentation says about brackets. Grammar alone blames the end of the file for a missing brace; the layout
 * shows which one it is. It is asked only while the file's brackets do not add up.
 */
export class Layout {
  readonly lines: Lines;

  constructor(
    text: string,
    /** Opening brackets less closing ones, among those not yet accounted for. */
    public imbalance: number,
  ) {
    this.lines = new Lines(text);
  }

  /** The closer stands further out than the opener, so it belongs to a parent. */
  isBorrowed(opener: number, closer: number): boolean {
    return this.imbalance > 0 && this.compareIndent(closer, opener) < 0;
  }

  /** The closer stands further in than the opener, so it is one too many. */
  isSurplus(opener: number, closer: number): boolean {
    return this.imbalance < 0 && this.compareIndent(closer, opener) > 0;
  }

  /** The token is on a later line that is not indented under the opener's. */
  isOutside(opener: number, token: number): boolean {
    return !this.onSameLine(opener, token) && this.compareIndent(token, opener) <= 0;
  }

  onSameLine(a: number, b: number): boolean {
    return this.lines.lineAt(a) === this.lines.lineAt(b);
  }

  /** The end of the line at `offset`, with the lines indented under it and the bracket that closes them. */
  endOfBlock(text: string, offset: number): number {
    const { lines } = this;
    const first = lines.lineAt(offset);
    const indent = lines.indentOf(first);
    let next = first + 1;
    while (next < lines.count && lines.indentOf(next) > indent) next++;
    const closer = lines.spanOf(next).start + indent;
    const isClosed = next > first + 1 && lines.indentOf(next) === indent && "}]".includes(text.charAt(closer));
    return isClosed ? closer + 1 : lines.spanOf(next - 1).end;
  }

  private compareIndent(a: number, b: number): number {
    const { lines } = this;
    return lines.indentOf(lines.lineAt(a)) - lines.indentOf(lines.lineAt(b));
  }
}
