// One check leaves nothing behind for the next.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import { validateMessage } from "../../src/core/protocol/validate";
import { problemsOfSchema } from "../../src/core/schema/problems";
import { check, kinds } from "./support";

const named = (count, valueOf) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`p${n}`, valueOf(n)]));

it("a verdict is the same whichever parts of the schema were used before", () => {
  const part = () => ({ properties: named(2000, () => ({ type: "string" })) });
  const schema = { $defs: named(4, part), properties: named(4, (n) => ({ $ref: `#/$defs/p${n}` })) };
  for (const each of [schema, structuredClone(schema)]) {
    for (const name of ["p0", "p1", "p2", "p3"]) {
      expect(check(each, { [name]: { p1999: 1 } })).toEqual({
        violations: [{ kind: "type", path: [name, "p1999"], expected: ["string"] }],
      });
    }
  }
});

it("a check that ran out of steps takes none from the next, and runs out again", () => {
  const schema = { items: { allOf: Array.from({ length: 2000 }, (_, n) => ({ maximum: n + 1 })) } };
  const long = [...Array(100).fill(1), 2];
  const first = check(schema, long);
  expect(first).toEqual({ violations: [], unchecked: expect.anything() });
  expect(kinds(schema, [2])).toEqual(["bound 0"]);
  expect(check(schema, long)).toEqual(first);
});

it("no file's text stays in memory", async () => {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const heapSize = async () => {
    await new Promise((resolve) => setTimeout(resolve));
    collectGarbage();
    return process.memoryUsage().heapUsed;
  };
  const FILE_SIZE = 4_000_000;
  const checkFile = (number) => {
    const text = `^(a|ab)*piece-of-file-${number}`.padEnd(40, "x") + `piece-of-file-${number}`.padEnd(FILE_SIZE, "x");
    // V8 makes these as views into the text.
    const [pattern, word, key, longKey] = [text.slice(0, 40), text.slice(40, 80), text.slice(41, 80), text.slice(40)];
    const schema = { properties: { a: { pattern }, b: { enum: [word] } }, additionalProperties: false };
    expect(kinds(schema, { a: key, b: word, [key]: 1 })).toEqual(["unexpected", "pattern a"]);
    problemsOfSchema(schema, "2026-07-28");
    const value = { jsonrpc: "2.0", id: 1, method: "ping", [key]: 1, [longKey]: 1 };
    validateMessage({ value, kind: "request", method: "ping", revision: "2025-11-25" });
  };
  checkFile(0);
  const before = await heapSize();
  for (let number = 1; number <= 20; number++) checkFile(number);
  expect((await heapSize()) - before).toBeLessThan(3 * FILE_SIZE);
});
