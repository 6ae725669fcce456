import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { check } from "../support/check";
import { lookup, oldLookup, ROUND } from "./fixtures";
import {
  CLI,
  errorsIn,
  EVERYTHING,
  NODE,
  problemsIn,
  readRecording,
  run,
  scratch,
  script,
  sdkServer,
  start,
} from "./support";

function prepare(file, args) {
  const path = scratch("round.mcp.json");
  writeFileSync(path, typeof file === "string" ? file : JSON.stringify(file, null, 2));
  const out = join(dirname(path), "round.real.mcp.jsonl");
  return { path, out, command: [NODE, CLI, "send", path, "--lang", "en", ...args] };
}

async function send(file, ...args) {
  const { path, out, command } = prepare(file, args);
  const { code, stdout, stderr } = await run(command);
  return { path, code, stderr, stdout: String(stdout), ...(existsSync(out) && readRecording(out)) };
}

const to = (command) => ["--yes", "--", ...command];
const methods = (messages) => messages.map(({ method }) => method);
const outcomeIn = (text) => {
  const { file, exchanges } = check(text);
  return file.exchange(exchanges.length - 1).obtained.summary.en;
};
const verdicts = (text) => Object.values(check(text).exchanges.at(-1).checks).map(({ state }) => state);
const leavesMark = (mark) => script(`fs.writeFileSync(${JSON.stringify(mark)}, "")`);

describe("send, to the practice server", () => {
  test("records a real response with four verdicts of its own, and leaves the fixture alone", async () => {
    const { path, code, stdout, text, header, client } = await send(ROUND);
    expect(code).toBe(0);
    expect(stdout).toContain("D3：申请续借需要管理员批准。");
    expect(client.at(-1)).toEqual(ROUND.request);
    expect([verdicts(text), problemsIn(text)]).toEqual([["pass", "pass", "pass", "pass"], []]);
    expect(header).toMatchObject({ evidence: "recorded", task: ROUND.task, permission: "read", tools: ROUND.tools });
    expect(header.recording).toMatchObject({
      fixture: "round.mcp.json",
      protocolVersion: "2026-07-28",
      client: { info: { name: "mcp-roundtrip", version: expect.any(String) }, capabilities: {} },
      server: { info: { name: "mcp-roundtrip-practice", version: expect.any(String) }, capabilities: { tools: {} } },
    });
    expect(JSON.parse(readFileSync(path, "utf8"))).toEqual(ROUND);
  });

  test.each(["2024-11-05", "2025-06-18", "2025-11-25"])("shakes hands in %s", async (protocolVersion) => {
    const { code, text, header, client, server } = await send({
      protocolVersion,
      messages: [0, "0"].map((id) => oldLookup(id)),
    });
    expect(methods(client)).toEqual(["initialize", "notifications/initialized", "tools/call", "tools/call"]);
    expect(server.map(({ id }) => id)).toEqual(["opening", 0, "0"]);
    expect([code, header.recording.protocolVersion, problemsIn(text)]).toEqual([0, protocolVersion, []]);
  });

  test("keeps an error response, and goes on to the next request", async () => {
    const mail = { ...lookup(1), params: { ...lookup(1).params, name: "send_mail" } };
    const { code, stdout, server } = await send([mail, lookup(2)]);
    expect(server.slice(1)).toMatchObject([{ error: { code: -32602 } }, { id: 2, result: {} }]);
    expect([code, stdout]).toEqual([1, expect.stringContaining("Of those, 1 got an error.")]);
  });

  test("does not wait for a subscription to end", async () => {
    const params = { notifications: {}, _meta: lookup(1).params._meta };
    const { events, server } = await send({ ...lookup(1), method: "subscriptions/listen", params });
    expect([events, server[1].method]).toEqual([["start", "exit"], "notifications/subscriptions/acknowledged"]);
  });
});

describe("send, to other servers", () => {
  test("calls the reference server", async () => {
    const echo = { ...oldLookup(1), params: { name: "echo", arguments: { message: "器材" } } };
    const { code, stdout, text } = await send(echo, ...to(EVERYTHING));
    expect([code, problemsIn(text), stdout]).toEqual([0, [], expect.stringContaining("Echo: 器材")]);
  });

  test("answers a server's ping, and declines its other requests", async () => {
    const { client, server } = await send(oldLookup(0), ...to(sdkServer("asks")));
    expect(client.slice(3)).toMatchObject([{ id: 0, result: {} }, { error: { code: -32601 } }]);
    expect(server.at(-1).result.content[0].text).toBe("D2: -32601");
  });

  test("keeps a stray line as evidence", async () => {
    const { code, server, text } = await send(lookup(1), ...to(sdkServer("chatters")));
    expect([code, server[1], problemsIn(text).length]).toEqual([1, "Looking it up", 1]);
  });

  test("gives up on a server that hangs, without a second try, and leaves no process behind", async () => {
    const calls = scratch("calls");
    const { code, stdout, text, client, events } = await send(
      [lookup(1), lookup(2)],
      "--timeout",
      "4",
      ...to(sdkServer("hangs", calls)),
    );
    expect([code, events, methods(client)]).toEqual([
      1,
      ["start", "timeout", "exit"],
      ["server/discover", "tools/call"],
    ]);
    expect(stdout).toMatch(/tools\/call \(id 1\).*outcome is unknown.*1 request unsent/);
    expect(outcomeIn(text)).toBe("Outcome unknown: no response came in time.");
    const pids = readFileSync(calls, "utf8").trim().split("\n");
    expect(pids).toHaveLength(1);
    expect(() => process.kill(Number(pids[0]), 0)).toThrow("ESRCH");
  });

  test.skipIf(process.platform === "win32")("records an interrupted wait as an unknown outcome", async () => {
    const calls = scratch("calls");
    const { out, command } = prepare(lookup(1), to(sdkServer("hangs", calls)));
    const { child, finished } = start(command);
    await expect.poll(() => existsSync(calls), { timeout: 20_000 }).toBe(true);
    child.kill("SIGINT");
    const { code, stdout } = await finished;
    expect([code, String(stdout)]).toEqual([1, expect.stringMatching(/You stopped waiting.*outcome is unknown/)]);
    const { text, events } = readRecording(out);
    expect([events, outcomeIn(text)]).toEqual([
      ["start", "cancel", "exit"],
      "Outcome unknown: the Client stopped waiting.",
    ]);
  });

  test("says where a server died, and its last words, masked", async () => {
    const { code, text, stdout } = await send(lookup(1), ...to(sdkServer("dies")));
    expect(code).toBe(1);
    expect(errorsIn(text)).toEqual([expect.stringMatching(/exit 3.*tools\/call.*Cannot reach the database/)]);
    expect(text + stdout).not.toContain("hunter2");
  });

  test.each([
    ["initialize", oldLookup(1), sdkServer("modern-only")],
    ["server/discover", lookup(1), EVERYTHING],
  ])("makes no call when %s is refused", async (opening, request, server) => {
    const { code, stdout, text, client, header } = await send(request, ...to(server));
    expect([code, methods(client), header.recording.server]).toEqual([1, [opening], undefined]);
    expect([stdout, errorsIn(text).length]).toEqual([expect.stringContaining(`refused ${opening}`), 1]);
  });

  test.each([
    ["a missing program", () => scratch("missing")],
    ["a path through a file", () => join(CLI, "server")],
  ])("keeps the failure to start %s", async (_, program) => {
    const { code, stdout, text, events } = await send(lookup(1), ...to([program()]));
    expect([code, events, errorsIn(text).length]).toEqual([1, ["failure"], 1]);
    expect(stdout).toContain("could not be started");
    expect(stdout).not.toContain("real connection");
  });

  test("sends a large id as written, and does not take a rounded one for its response", async () => {
    const rounds = script(`readline.createInterface(process.stdin).on("line", (line) =>
      console.log(JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(line).id, result: { content: [] } })))`);
    const request = JSON.stringify(lookup(1)).replace('"id":1', '"id":9007199254740993');
    const { text, events } = await send(request, "--timeout", "3", ...to(rounds));
    expect(text).toContain(`"message":${request}}`);
    expect(events).toContain("timeout");
    expect(problemsIn(text)).toContain("id-mismatch");
  });
});

describe("send starts nothing and writes nothing", () => {
  test.each([
    ["when permission is denied", { ...ROUND, permission: "none" }, ["--yes"], "stops at the Host"],
    ["for unreadable JSON", JSON.stringify(ROUND).replace(",", ""), ["--yes"], "readable"],
    ["for an exercise", { ...ROUND, exercise: "default" }, ["--yes"], "exercise"],
    ["without confirmation", ROUND, [], '{"name":"lookup_rule","arguments":{"doc_id":"D3"}}'],
    ["with a timeout that is no number", ROUND, ["--yes", "--timeout", "soon"], "--timeout"],
    ["when it cannot record", ROUND, ["--yes", "--out", join(CLI, "a.mcp.jsonl")], "could not be created"],
  ])("%s", async (_, file, options, reason) => {
    const mark = scratch("mark");
    const { path, code, stderr } = await send(file, ...options, "--", ...leavesMark(mark));
    expect([code, stderr]).toEqual([2, expect.stringContaining(reason)]);
    expect([existsSync(mark), readdirSync(dirname(path))]).toEqual([false, ["round.mcp.json"]]);
  });
});

// util-linux's `script` gives the command a terminal.
test.runIf(existsSync("/usr/bin/script") && process.platform === "linux").each([
  ["y", true],
  ["", false],
])("in a terminal, the answer %j decides whether the server is started", async (answer, isStarted) => {
  const mark = scratch("mark");
  const { command } = prepare(ROUND, ["--", ...leavesMark(mark)]);
  const { child, finished } = start(["script", "-qec", command.map((word) => `'${word}'`).join(" "), "/dev/null"]);
  child.stdout.on("data", (chunk) => String(chunk).includes("[y/N]") && child.stdin.write(`${answer}\n`));
  expect(String((await finished).stdout)).toContain("writeFileSync");
  expect(existsSync(mark)).toBe(isStarted);
});
