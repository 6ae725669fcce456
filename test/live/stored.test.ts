// Users keep their recordings. The samples were written by `send`: never regenerate one, only add newer ones.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { check } from "../support/check";

test("a recording in format 1 opens whole", () => {
  const { transcript, exchanges, findings, file } = check(readFileSync("test/live/samples/format-1.mcp.jsonl", "utf8"));
  const call = exchanges.at(-1);
  expect([findings, transcript.evidence, transcript.messages.length]).toEqual([[], "recorded", 4]);
  expect(transcript.events.map(({ kind }) => kind)).toEqual(["start", "exit"]);
  expect(Object.values(call.checks).map(({ state }) => state)).toEqual(["pass", "pass", "pass", "pass"]);
  expect(file.exchange(call.index).obtained.body).toBe("D3：申请续借需要管理员批准。");
});

test("a recording in format 2 opens whole, over HTTP", () => {
  const { transcript, exchanges, file } = check(readFileSync("test/live/samples/format-2-http.mcp.jsonl", "utf8"));
  expect(transcript.messages.map(({ transport }) => transport.status)).toEqual([
    undefined,
    200,
    undefined,
    200,
    403,
    undefined,
  ]);
  expect(exchanges.map(({ outcome }) => outcome)).toEqual(["result", "result", "refused", "unknown"]);
  expect(transcript.events.map(({ kind }) => kind)).toEqual(["start", "cancel"]);
  expect(file.findings()[0].message.en).toContain('needs the scope "rules:read"');
});

test("a recording in format 2 opens whole, over stdio", () => {
  const { transcript, file } = check(readFileSync("test/live/samples/format-2-stdio.mcp.jsonl", "utf8"));
  expect(transcript.events.map(({ kind }) => kind)).toEqual(["start", "stderr", "timeout", "exit"]);
  expect(file.findings().map(({ message }) => message.en)).toEqual([expect.stringContaining("no line break")]);
});

test("a recording in format 2 opens whole, with an exception from stderr", () => {
  const { transcript, file } = check(readFileSync("test/live/samples/format-2-exception.mcp.jsonl", "utf8"));
  expect(transcript.events.map(({ kind }) => kind)).toEqual(["start", "exception", "exit"]);
  expect(file.findings().map(({ message }) => message.en)).toEqual([expect.stringContaining("(reading 'shelf')")]);
});
