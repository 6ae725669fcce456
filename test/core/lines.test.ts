import { expect, it } from "vitest";
import { Lines } from "../../src/core/base/lines";

it.each(["\n", "\r\n", "\r"])("gives the same places in whatever order they are asked for, with %j", (lineBreak) => {
  const written = ["first", "", "third", "last"];
  const text = written.join(lineBreak);
  for (const order of [
    [0, 2, 3],
    [3, 0, 2],
    [2, 3, 0],
  ]) {
    const [byOffset, byLine] = [new Lines(text), new Lines(text)];
    for (const line of order) {
      const start = text.indexOf(written[line]);
      expect(byOffset.positionAt(start)).toEqual({ line: line + 1, column: 1 });
      expect(byLine.spanOf(line)).toEqual({ start, end: start + written[line].length });
    }
    expect(byLine.spanOf(9)).toEqual({ start: text.length, end: text.length });
  }
});
