import { expect, it } from "vitest";
import { CheckedFile } from "../../src/core";
import { lookup, textResponse } from "../../src/core/lint/examples";
import { lostLinesIn, typosIn } from "../typing/forms";

const FIXTURE = JSON.stringify({ title: "t", request: lookup(3), response: textResponse(3), expect: [] }, null, 2);
const name = "a.mcp.json";

it("a fixture stays a test, and fails, wherever its JSON is broken", () => {
  const end = FIXTURE.indexOf('\n  "expect"');
  // Everything from some point up to the line above `expect` is lost, or a stray mark ends that line.
  const cut = Array.from({ length: end }, (_, start) => ({ text: FIXTURE.slice(0, start) + FIXTURE.slice(end) }));
  const stray = ["/*", '"', "[", "{", "}}", '"a": {'].map((mark) => ({
    text: FIXTURE.slice(0, end) + mark + FIXTURE.slice(end),
  }));
  const lost = [...cut, ...stray, ...typosIn(FIXTURE), ...lostLinesIn(FIXTURE)].filter(({ text }) => {
    const file = new CheckedFile(text, { name });
    if (file.facts().isReadable || !text.includes("expect")) return false;
    return !file.expectation() || !file.compareWithExpected()?.differences.length;
  });
  expect(lost.slice(0, 3)).toEqual([]);
});

it("points at the damage that hides expect", () => {
  const file = new CheckedFile(FIXTURE.replace('  },\n  "expect"', '  /* },\n  "expect"'), { name });
  expect(file.compareWithExpected().differences).toMatchObject([
    { message: { en: expect.stringContaining('broken, so "expect" cannot be read') } },
  ]);
});

it("does not make a test of a broken file that has no expect", () => {
  expect(new CheckedFile(FIXTURE.replace("expect", "tools").slice(0, -1), { name }).expectation()).toBeUndefined();
});
