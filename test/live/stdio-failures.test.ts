import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check } from "../support/check";
import { lookup, oldLookup } from "./fixtures";
import {
  errorsIn,
  problemsIn,
  readRecording,
  recorded,
  run,
  scratch,
  script,
  sdkServer,
  sendTo,
  start,
  targetOf,
} from "./support";

const onPosix = test.skipIf(process.platform === "win32");
const INITIALIZE =
  '{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"a","version":"1"}}}\n';
const HELLO = { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "a", version: "1" } };

/** Shakes hands, and then runs `onCall` with the request's `id`. */
const atCall = (onCall) =>
  script(`readline.createInterface(process.stdin).on("line", (line) => {
    const { id, method } = JSON.parse(line);
    if (method === "initialize") console.log(JSON.stringify({ jsonrpc: "2.0", id, result: ${JSON.stringify(HELLO)} }));
    if (method === "tools/call") { ${onCall} }
  })`);
const lastOutcome = (text) => check(text).file.exchange(check(text).exchanges.length - 1).obtained.summary.en;

describe("a Server that throws at its start", () => {
  // The reason is assembled, so that the recorded command does not hold it.
  const throws = script(`Error.stackTraceLimit = 500;
    const dive = (depth) => { if (depth > 0) return dive(depth - 1); throw new Error("No " + "database at postgres://me:hun" + "ter2@db/shop") };
    dive(400)`);

  test.each([
    ["send", async () => (await sendTo(targetOf(throws), oldLookup(1))).text],
    ["record", async (out = scratch()) => (await run(recorded(out, throws), INITIALIZE), readRecording(out).text)],
  ])("has its reason, masked, in the recording and the finding of %s", async (_, recording) => {
    const text = await recording();
    expect(errorsIn(text)).toEqual([expect.stringMatching(/^server-crashed.*Error: No database at postgres/)]);
    expect(text).not.toContain("hunter2");
  });

  test("is a failure also where it exits with 0", async () => {
    const { text } = await sendTo(targetOf(script(`console.error("Give me a " + "folder")`)), lookup(1));
    expect(errorsIn(text)).toEqual([expect.stringContaining('stderr is "Give me a folder"')]);
  });
});

test("the stderr of a Server that works is neither kept nor held against it", async () => {
  const noisy = atCall(
    `console.error("Error: cache miss"); console.log(JSON.stringify({ jsonrpc: "2.0", id, result: { content: [] } }))`,
  );
  const { events, text } = await sendTo(targetOf(noisy), oldLookup(1));
  expect([events, problemsIn(text)]).toEqual([["start", "exit"], []]);
});

describe("an exception that a Server prints during a call", () => {
  const traceback = [
    "Traceback (most recent call last):",
    '  File "/srv/pond.py", line 14, in count',
    '  File "/srv/venv/site-packages/db.py", line 9, in open',
    "ValueError: no pond at postgres://me:hunter2@db/shop",
    "sdk.ToolError: Error executing tool",
  ].join("\n");
  // Encoded, so that the recorded command does not hold it.
  const printing = (text, isError) =>
    atCall(`console.error(atob("${btoa(traceback)}"));
      console.log(JSON.stringify({ jsonrpc: "2.0", id, result: ${JSON.stringify({ content: [{ type: "text", text }], isError })} }))`);

  test("is quoted, masked and with its place, where the failed response leaves it out", async () => {
    const { text } = await sendTo(targetOf(printing("Error executing tool", true)), oldLookup(1));
    expect(check(text).file.findings()).toMatchObject([
      { severity: "warning", message: { en: expect.stringMatching(/"ValueError: no pond at .* \(pond\.py:14\)"/) } },
    ]);
    expect(text).not.toContain("hunter2");
  });

  test("is not kept where the call succeeds", async () => {
    const { events } = await sendTo(targetOf(printing("3 frogs", false)), oldLookup(1));
    expect(events).toEqual(["start", "exit"]);
  });

  test("is not kept where the response tells of it", async () => {
    const server = atCall(`console.error("TypeError: no pond");
      console.log(JSON.stringify({ jsonrpc: "2.0", id, error: { code: -32603, message: "Failed: no pond" } }))`);
    expect((await sendTo(targetOf(server), oldLookup(1))).events).toEqual(["start", "exit"]);
  });
});

test("a Server that crashes after its last response gets a warning with its stderr", async () => {
  const crashes = atCall(`console.log(JSON.stringify({ jsonrpc: "2.0", id, result: { content: [] } }));
    process.stdin.on("end", () => { throw new Error("Pool is " + "closed") })`);
  const { status, text } = await sendTo(targetOf(crashes), oldLookup(1));
  expect(status).toBe("all-results");
  expect(check(text).file.findings()).toMatchObject([
    { severity: "warning", message: { en: expect.stringContaining("Pool is closed") } },
  ]);
});

test("a response with no line break after it is no result", async () => {
  const server = atCall(`process.stdout.write(JSON.stringify({ jsonrpc: "2.0", id, result: { content: [] } }))`);
  const out = scratch();
  const { child, finished } = start(recorded(out, server));
  child.stdin.write(INITIALIZE);
  await once(child.stdout, "data");
  child.stdin.end(`{"jsonrpc":"2.0","method":"notifications/initialized"}\n${JSON.stringify(oldLookup(1))}\n`);
  await finished;
  const sent = await sendTo(targetOf(server), oldLookup(1), { timeoutSeconds: 3 });
  for (const text of [readRecording(out).text, sent.text]) {
    expect(errorsIn(text)).toEqual([expect.stringContaining("no line break after it")]);
    expect(check(text).exchanges.at(-1).outcome).toBe("unknown");
    expect(errorsIn(check(text).file.savedCopy().text)).toEqual(errorsIn(text));
  }
});

test("an error that is sent to a notification is not taken for the next request's", async () => {
  const source = atCall(`console.log(JSON.stringify({ jsonrpc: "2.0", id, result: { content: [] } }))`);
  const error = '{"jsonrpc":"2.0","id":null,"error":{"code":-32601,"message":"Unknown"}}';
  const sloppy = script(source[2].replace("if (method", `if (id === undefined) console.log('${error}'); $&`));
  const { status, text } = await sendTo(targetOf(sloppy), oldLookup(1));
  expect([status, problemsIn(text)]).toEqual(["all-results", ["error-id-missing"]]);
});

test("a response that is too large is said to have come", async () => {
  const floods = atCall(
    `console.log(JSON.stringify({ jsonrpc: "2.0", id, result: { content: [{ type: "text", text: "x".repeat(7e7) }] } }))`,
  );
  const { status, summary, text } = await sendTo(targetOf(floods), oldLookup(1));
  expect([status, summary]).toEqual(["failure", expect.stringContaining("more than 64 MB came")]);
  expect(lastOutcome(text)).toContain("the response may be one of them");
});

onPosix("nothing is left running under a shell", async () => {
  const calls = scratch("calls");
  const cancel = new AbortController();
  const sending = sendTo(targetOf(["sh", "-c", '"$@"; true', "sh", ...sdkServer("hangs", calls)]), lookup(1), {
    cancel: cancel.signal,
  });
  await expect.poll(() => readFileSync(calls, "utf8"), { timeout: 20_000 }).toMatch(/\n/);
  cancel.abort();
  expect(problemsIn((await sending).text)).toEqual([]);
  expect(isRunning(readFileSync(calls, "utf8").trim())).toBe(false);
});

/** An orphan that has ended stays listed until the system collects it. */
function isRunning(pid) {
  return /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout.trim());
}

describe("a Server that closes its stdout and goes on running", () => {
  const closes = atCall("fs.closeSync(1)");

  onPosix("ends the sender's wait", async () => {
    const { status, text } = await sendTo(targetOf(closes), oldLookup(1));
    expect([status, errorsIn(text)]).toEqual(["failure", [expect.stringContaining("closed its stdout")]]);
  });

  onPosix("is seen to do so by the Host, through the recorder", async () => {
    const { child } = start(recorded(scratch(), closes));
    child.stdin.write(`${JSON.stringify(oldLookup(1))}\n`);
    await once(child.stdout, "end");
    expect(child.exitCode).toBeNull();
  });
});
