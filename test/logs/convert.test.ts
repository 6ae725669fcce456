import { copyFileSync, linkSync, readFileSync, symlinkSync } from "node:fs";
import { basename, dirname } from "node:path";
import { expect, test } from "vitest";
import { CLI, NODE, run, scratch } from "../live/support";

const SAMPLE = "test/logs/samples/claude-desktop.log";

test.each([
  ["its own name", (input) => input],
  ["another spelling", (input) => `${dirname(input)}/./${basename(input)}`],
  ["a symbolic link", (input) => (symlinkSync(input, `${input}.link`), `${input}.link`)],
  ["a hard link", (input) => (linkSync(input, `${input}.link`), `${input}.link`)],
])("convert does not write over its input under %s", async (_, nameFor) => {
  const input = scratch("pantry.log");
  copyFileSync(SAMPLE, input);
  const { code, stderr } = await run([NODE, CLI, "convert", input, "--out", nameFor(input), "--lang", "en"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("names the input")]);
  expect(readFileSync(input)).toEqual(readFileSync(SAMPLE));
});
