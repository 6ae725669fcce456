import { expect, it } from "vitest";
import { shapeOf } from "../../src/core/pairing/causes/line-shape";
import { check } from "../support/check";

const shape = (line: string) => shapeOf(line, { start: 0, end: line.length });

it.each([
  ["2026-01-01 10:00:01,401 failed", "2026-01-02 11:30:00,999 failed", true],
  ["ECONNREFUSED 127.0.0.1:3000 in job 41234", "ECONNREFUSED 10.0.0.7:8080 in job 7777", true],
  ["trace=0a1b2c3d-1111-4abc-8def-0123456789ab failed", "trace=ff00ee11-2a2a-4000-9000-ba9876543210 failed", true],
  ['"status":200', '"status":401', false],
  ["exited with code 0", "exited with code 1", false],
  ["exited with code 9008", "exited with code 9009", false],
  ["MCP error -32001", "MCP error -32603", false],
])("%s and %s have one shape: %s", (one, other, isSame) => {
  expect(shape(one) === shape(other)).toBe(isSame);
});

const LINES = [
  (n) => `Error: connect ECONNREFUSED 127.0.0.1:${3000 + n}`,
  (n) => `TypeError: cannot read job ${10_000 + n}`,
  (n) => `MCP server "${n % 2 ? "pond" : "reeds"}": Error: spawn uvx ENOENT`,
  (n) => `Error POSTing to endpoint (HTTP ${n % 7 ? 401 : 500}): no`,
  () => "MCP error -32000: Connection closed",
  () => "Successfully connected to stdio server",
  () => "Initializing server...",
];

it("finds in a long log, whose repeats are passed over, what it finds in a short one", () => {
  const padding = `${" ".repeat(999)}\n`.repeat(1001);
  const said = (text) => check(text).findings.map(({ span, message }) => [span.start, message.en]);
  let seed = 7;
  const below = (count: number) => (seed = (seed * 48_271) % 2_147_483_647) % count;
  for (let run = 0; run < 40; run++) {
    const some = LINES.filter((_, index) => index === run % 5 || below(2) === 0);
    const log = Array.from({ length: 40 }, (_, n) => `mcp 10:00:${10 + n} ${some[below(some.length)](n)}\n\n`).join("");
    expect(said(log + padding)).toEqual(said(log));
  }
});
