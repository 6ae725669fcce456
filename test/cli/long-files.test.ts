import { spawnSync } from "node:child_process";
import path from "node:path";
import { expect, it } from "vitest";
import { lookup, textResponse } from "../../src/core/lint/examples";
import { lines } from "../core/support";
import { folderWith } from "./support";

// A small heap makes small files long. Its part for new objects is set too, since that differs between versions of Node.
function runWith(megabytes: number, args: string, text: string) {
  const heap = [`--max-old-space-size=${megabytes}`, "--max-semi-space-size=16"];
  const program = [...heap, path.resolve("dist/cli.js"), ...args.split(" ")];
  const options = { env: { ...process.env, LC_ALL: "C" }, input: args.includes(" - ") ? text : "", maxBuffer: 2 ** 28 };
  const cwd = folderWith({ "a.mcp.jsonl": text });
  const { status, stdout, stderr } = spawnSync(process.execPath, program, { ...options, cwd, encoding: "utf8" });
  return { status, stdout, stderr };
}

const HEADER = { evidence: "recorded", recording: { format: 2 } };
const calls = Array.from({ length: 2500 }, (_, id) => [
  lookup(id),
  textResponse(id, `D${2 + (id % 2)}：${"借".repeat(20)}`),
]);
const RECORDING = lines(HEADER, ...calls.flat());

it.each(["check a.mcp.jsonl", "check - --format json", "convert a.mcp.jsonl"])(
  "%s gives the same in a worker thread as on the main one",
  (args) => {
    const [watched, plain] = [runWith(64, args, RECORDING), runWith(2048, args, RECORDING)];
    expect(watched.stdout.length).toBeGreaterThan(100_000);
    expect(watched).toEqual(plain);
  },
);

it("writes every page of a long report", () => {
  const [report] = JSON.parse(runWith(2048, "check a.mcp.jsonl --format json", RECORDING).stdout).files;
  expect([report.findings.length, report.exchanges.length, report.senders.length]).toEqual([1250, 2500, 5000]);
});

it.each(["check a.mcp.jsonl", "check - --lang en", "diagram a.mcp.jsonl", "convert a.mcp.jsonl"])(
  "%s refuses a file that is too long for the heap, and says how to give Node more",
  (args) => {
    const { status, stdout, stderr } = runWith(32, args, `${RECORDING}${" ".repeat(20e6)}`);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/larger than \d+ MB.*--max-old-space-size/)]);
    if (args.startsWith("check")) expect(stdout).toContain("Evidence: Recorded");
  },
);

it("says so where a file within the limits still needs too much memory", () => {
  const wrong = { jsonrpc: "2.0", id: 1, result: { content: Array(300_000).fill({}) } };
  const { status, stderr } = runWith(32, "check a.mcp.jsonl", lines(lookup(1), wrong));
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/^mcp-roundtrip: a.mcp.jsonl: It needs more memory.*\n$/),
  ]);
});
