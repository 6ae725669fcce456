import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { lookup, oldLookup, TOOLS } from "./fixtures";
import { atCalls, listening, respondingWith, stateless, withSessions } from "./http-servers";
import {
  CLI,
  connect,
  EVERYTHING,
  NODE,
  readRecording,
  recorded,
  run,
  scratch,
  script,
  sdkServer,
  targetOf,
  testOn,
} from "./support";

const RULE = "D2：最多同时借两件器材。";
const said = (id, text) => ({ jsonrpc: "2.0", id, result: { content: [{ type: "text", text }] } });
const pair = (request, text = RULE) => ({ request, response: said(request.id, text) });

describe.each([
  ["stdio", (behaviour) => targetOf(sdkServer(behaviour))],
  ["HTTP", (behaviour) => listening(stateless(behaviour))],
])("a test over %s", (_, serverThat) => {
  test.each([lookup(1), oldLookup(1)])("passes, and fails when the Server changes (%#)", async (request) => {
    expect(await testOn(await serverThat("answers"), pair(request))).toMatchObject({
      said: [],
      remark: { en: "Compared 1 response." },
    });
    expect((await testOn(await serverThat("changed"), pair(request))).said).toEqual([
      `result.content[0].text: expected "${RULE}", got "WRONG".`,
    ]);
  });

  test("fails at the request that hangs", async () => {
    const { differences } = await testOn(await serverThat("hangs"), pair(lookup(1)), { timeoutSeconds: 4 });
    expect(differences).toMatchObject([
      { exchange: { id: "1" }, message: { en: expect.stringContaining("within 4 s") } },
    ]);
  });
});

describe("a test", () => {
  test("passes with an expected error, and fails with one that is not", async () => {
    const target = await listening(stateless());
    const request = { ...lookup(1), params: { ...lookup(1).params, name: "send_mail" } };
    const response = { jsonrpc: "2.0", id: 1, error: { code: -32602 } };
    expect((await testOn(target, { request, response })).said).toEqual([]);
    expect((await testOn(target, { request })).said).toEqual([expect.stringMatching(/^Expected a result.*-32602/)]);
  });

  test("passes with an expected refusal of the handshake", async () => {
    const request = {
      jsonrpc: "2.0",
      id: 0,
      method: "initialize",
      params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "a", version: "1" } },
    };
    const response = { jsonrpc: "2.0", id: 0, error: { code: -32022 } };
    expect(
      (await testOn(await listening(stateless("answers", { legacy: "reject" })), { request, response })).said,
    ).toEqual([]);
  });

  test.each([202, 500])("fails with the right result under status %i", async (status) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, result: { resultType: "complete", ...said(1, RULE).result } });
    const target = await listening(atCalls(respondingWith(status, { "content-type": "application/json" }, body)));
    expect((await testOn(target, pair(lookup(1)))).said.join()).toContain(String(status));
  });

  test("fails where the Server gives a secret in a plain value's place, and shows the target's secret on neither side", async () => {
    const target = {
      ...(await listening(stateless("repeats-its-key"))),
      headers: { "x-team": "q8Zr2LmX7vKd4TnB9wYc" },
    };
    expect((await testOn(target, pair(lookup(1), "D2: none"))).said).toEqual([
      expect.stringContaining('got "D2: [REDACTED]"'),
    ]);
    expect((await testOn(target, pair(lookup(1), "D2: q8Zr2LmX7vKd4TnB9wYc"))).said).toEqual([]);
    expect((await testOn(target, pair(lookup(1), "D3: q8Zr2LmX7vKd4TnB9wYc"))).said).toEqual([
      expect.stringContaining('expected "D3: [REDACTED]"'),
    ]);
  });

  test("sends a second round without the state that today's Server no longer gives", async () => {
    const asks = { resultType: "input_required", inputRequests: { where: { method: "roots/list" } } };
    const again = {
      ...lookup(2),
      params: { ...lookup(2).params, requestState: "old", inputResponses: { where: { roots: [] } } },
    };
    const file = [lookup(1), { jsonrpc: "2.0", id: 1, result: { ...asks, requestState: "old" } }, again, said(2, RULE)];
    const results = [asks, { resultType: "complete", ...said(2, "WRONG").result }];
    let id = 0;
    const respond = (_, response) =>
      response
        .setHeader("content-type", "application/json")
        .end(JSON.stringify({ jsonrpc: "2.0", id: ++id, result: results[id - 1] }));
    expect((await testOn(await listening(atCalls(respond)), file)).said.join()).toContain('got "WRONG"');
  });

  test("passes with an expected refusal", async () => {
    const file = [{ from: "client", status: 403, message: lookup(1) }];
    expect((await testOn(await listening(atCalls(respondingWith(403))), file)).said).toEqual([]);
    expect((await testOn(await listening(stateless()), file)).said).toHaveLength(1);
  });

  test.each([
    ["dies", /exit status 3.*Cannot reach the database/],
    ["chatters", /stray-text/],
  ])("fails with a Server that %s, and says why", async (behaviour, reason) => {
    expect((await testOn(targetOf(sdkServer(behaviour)), pair(lookup(1), "D2：…"))).said.join(" ")).toMatch(reason);
  });

  test.each(["asks", "asks-aside"])("tells a Server that %s what the file's Client told it", async (behaviour) => {
    const question = { from: "server", message: { jsonrpc: "2.0", id: 9, method: "example/question" } };
    const word = { from: "client", message: { jsonrpc: "2.0", id: 9, result: { word: "yes" } } };
    const file = [oldLookup(1), question, word, said(1, "D2: yes")];
    expect((await testOn(await listening(withSessions(behaviour)), file)).said).toEqual([]);
  });

  test("leaves out a masked request, says so, and tests the rest", async () => {
    const target = await listening(stateless());
    const { said: differences, remark } = await testOn(target, [
      lookup(1, "[REDACTED]"),
      said(1, "x"),
      lookup(2),
      said(2, RULE),
    ]);
    expect([differences, remark.en]).toEqual([[], expect.stringContaining("Left out: 1 request")]);
    expect(target.seen.filter(({ headers }) => headers["mcp-name"])).toHaveLength(1);
  });

  test("follows today's cursors, wherever the pages are cut", async () => {
    const tool = (name) => ({ name, inputSchema: { type: "object" } });
    const list = (id, cursor) => ({ jsonrpc: "2.0", id, method: "tools/list", params: { cursor } });
    const page = (id, names, nextCursor) => ({ jsonrpc: "2.0", id, result: { tools: names.map(tool), nextCursor } });
    const file = [list(1), page(1, ["a", "b"], "old"), list(2, "old"), page(2, ["c"])];
    const withPages = (pages) =>
      targetOf(
        script(`readline.createInterface(process.stdin).on("line", (line) => {
          const { id, params } = JSON.parse(line), pages = ${JSON.stringify(pages.map((names) => names.map(tool)))};
          const at = Number(params?.cursor ?? 0);
          const result = params?.clientInfo
            ? { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: params.clientInfo }
            : { tools: pages[at], nextCursor: pages[at + 1] && String(at + 1) };
          if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
        })`),
      );
    expect((await testOn(withPages([["c", "b", "a"]]), file)).said).toEqual([]);
    expect((await testOn(withPages([["c"], ["d"], ["b"], ["a"]]), file)).said).toEqual([]);
    expect((await testOn(withPages([["a"], ["b"]]), file)).said).toEqual([
      'Breaking: the tool "c" is no longer listed.',
    ]);
  });

  test("is made by recording the official Client with the reference Server", async () => {
    const out = scratch();
    const { client } = await connect(recorded(out, EVERYTHING));
    await Promise.all([client.listTools(), client.listPrompts(), client.listResources()]);
    await client.callTool({ name: "get-sum", arguments: { a: 1, b: 2 } });
    await client.callTool({ name: "get-sum", arguments: { a: "one" } });
    await client.close();
    const { text } = readRecording(out);
    expect(await testOn(targetOf(EVERYTHING), text)).toMatchObject({
      said: [],
      remark: { en: "Compared 6 responses." },
    });
  });
});

test("the test command reports each file, as text and as JUnit, and writes nothing", async () => {
  const folder = dirname(scratch());
  const files = {
    broken: JSON.stringify(pair(lookup(1))).replace(",", ""),
    denied: JSON.stringify({ ...pair(lookup(1)), permission: "none", tools: TOOLS }),
    right: JSON.stringify(pair(lookup(1))),
    wrong: JSON.stringify(pair(lookup(1), "D2: 3"), null, 2),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, `${name}.mcp.json`), text);
  writeFileSync(
    join(folder, "right.real.mcp.jsonl"),
    `{"recording":{"fixture":"right.mcp.json"}}\n${JSON.stringify(lookup(1))}\n`,
  );
  const target = await listening(stateless());
  const command = [NODE, CLI, "test", folder, "--lang", "en", "--yes", "--url", target.url];
  const [text, junit] = await Promise.all([run(command), run([...command, "--format", "junit"])]);

  expect([text.code, junit.code]).toEqual([1, 1]);
  expect(String(text.stdout)).toContain(
    `wrong.mcp.json:24:19 tools/call lookup_rule (id 1): result.content[0].text: expected "D2: 3"`,
  );
  expect(String(text.stdout)).toMatch(/Left out: 1 file.*1 passed, 2 failed\n$/s);
  expect(String(junit.stdout)).toMatch(/<testsuite [^>]*tests="4" failures="2" errors="0" skipped="1"/);
  expect(target.seen.filter(({ headers }) => headers["mcp-name"])).toHaveLength(4);
  expect(readdirSync(folder)).toHaveLength(5);
  expect((await run([NODE, CLI, "test", folder, "--yes", "--", ""])).code).toBe(2);
});

test("the test command starts no program without confirmation", async () => {
  const [path, mark] = [scratch("a.mcp.json"), scratch("mark")];
  writeFileSync(path, JSON.stringify(pair(lookup(1))));
  const { code, stderr } = await run([
    NODE,
    CLI,
    "test",
    path,
    "--",
    ...script(`fs.writeFileSync(${JSON.stringify(mark)}, "")`),
  ]);
  expect([code, existsSync(mark), stderr]).toEqual([2, false, expect.stringContaining('"doc_id":"D2"')]);
});
