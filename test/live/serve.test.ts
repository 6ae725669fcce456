import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { describe, expect, onTestFinished, test } from "vitest";
import { CheckedFile } from "../../src/core";
import { Replay } from "../../src/live/serve/replay";
import { servedFrom } from "../../src/live/serve/served-files";
import { check } from "../support/check";
import { describeWithShared, sharedPath } from "../support/shared";
import { CLI, NODE, run, scratch, start } from "./support";

const [LEGACY, MODERN] = ["2025-11-25", "2026-07-28"];
const META = { "io.modelcontextprotocol/protocolVersion": MODERN, "io.modelcontextprotocol/clientCapabilities": {} };

const said = (text) => ({ content: [{ type: "text", text }] });
const call = (name, given = {}, more = {}) => ({ method: "tools/call", params: { name, arguments: given, ...more } });
const tool = (name) => ({ name, inputSchema: { type: "object" } });

/** A fixture from pairs of a request and its response. A response with a `code` is an error. */
function fixture(pairs, { revision = LEGACY, ...fields }: Record<string, unknown> = {}) {
  const isModern = revision === MODERN;
  const messages = pairs.flatMap(([{ method, params }, body], id) => [
    { jsonrpc: "2.0", id, method, params: isModern ? { ...params, _meta: META } : params },
    ...(!body
      ? []
      : [
          {
            jsonrpc: "2.0",
            id,
            ...(body.code ? { error: body } : { result: isModern ? { resultType: "complete", ...body } : body }),
          },
        ]),
  ]);
  return JSON.stringify({ ...fields, messages });
}

function saved(text) {
  const path = scratch("a.mcp.json");
  writeFileSync(path, text);
  return path;
}

async function urlOf(...paths) {
  const { child } = start([NODE, CLI, "serve", ...paths, "--port", "0", "--lang", "en"]);
  const [line] = await once(child.stdout, "data");
  return new URL(/http\S+/.exec(String(line))![0]);
}

async function clientOf(server: URL | string, revision, capabilities = {}) {
  const options = revision === MODERN ? { versionNegotiation: { mode: { pin: revision } } } : {};
  const client = new Client({ name: "test-client", version: "1.0.0" }, { ...options, capabilities });
  onTestFinished(() => client.close());
  await client.connect(
    server instanceof URL
      ? new StreamableHTTPClientTransport(server)
      : new StdioClientTransport({ command: NODE, args: [CLI, "serve", server, "--lang", "en"], stderr: "ignore" }),
  );
  return client;
}

describe.each(["stdio", "HTTP"])("over %s", (transport) => {
  const serverOf = async (text) => (transport === "HTTP" ? urlOf(saved(text)) : saved(text));

  test.each([LEGACY, MODERN])(
    "large integers keep every digit, so a file of %s passes as a test of itself",
    async (revision) => {
      const pairs = [
        [call("order"), { ...said("Order 9007199254740995, 器材"), structuredContent: { orders: ["LARGE", 1.5e300] } }],
        [call("break"), { code: -32050, message: "No such order", data: { order: "LARGE" } }],
      ];
      const text = fixture(pairs, { revision }).replaceAll('"LARGE"', "-1234567890123456789");
      const server = await serverOf(text);
      const target = server instanceof URL ? ["--url", server.href] : ["--", NODE, CLI, "serve", server];
      const { stdout } = await run([NODE, CLI, "test", saved(text), "--lang", "en", "--yes", ...target]);
      expect(String(stdout)).toContain("1 passed, 0 failed");
    },
  );

  test("requests that differ only past 2^53 are told apart, and a blank or a tool keeps every digit", async () => {
    const exact = (pairs, fields?) => fixture(pairs, fields).replace(/"#(\d+)"/g, "$1");
    const [first, second, other] = ["1234567890123456789", "1234567890123456790", "1234567890123456791"];
    const order = (digits) => call("order", { n: `#${digits}` });
    const tools = [{ name: "order", inputSchema: { type: "object", properties: { n: { maximum: `#${other}` } } } }];
    const stored = [
      [order(first), said("tent")],
      [order(second), said("stove")],
      [call("echo", { n: "{{n}}" }), said("Order {{n}}")],
    ];
    const wanted = [
      [order(second), said("stove")],
      [order(first), said("tent")],
      [order(other), { isError: true }],
      [call("echo", { n: `#${other}` }), said(`Order ${other}`)],
      [{ method: "tools/list", params: {} }, { tools }],
    ];
    const server = await serverOf(exact(stored, { tools }));
    const target = server instanceof URL ? ["--url", server.href] : ["--", NODE, CLI, "serve", server];
    const { stdout } = await run([NODE, CLI, "test", saved(exact(wanted)), "--lang", "en", "--yes", ...target]);
    expect(String(stdout)).toMatch(/Compared 5 responses[^]*1 passed, 0 failed/);
  });

  test.each([
    [LEGACY, LEGACY],
    [LEGACY, MODERN],
    [MODERN, LEGACY],
    [MODERN, MODERN],
  ])("a file of %s serves Clients of %s", async (stored, revision) => {
    const pairs = [
      [call("add", { a: 1, b: 2 }), said("3")],
      [call("next"), said("first")],
      [call("next"), said("second")],
      [call("break"), { code: -32050, message: "Out of order", data: { since: 3 } }],
      [{ method: "resources/read", params: { uri: "a://b" } }, { contents: [{ uri: "a://b", text: "B" }] }],
      [{ method: "prompts/get", params: { name: "greet" } }, { messages: [] }],
    ];
    const server = await serverOf(fixture(pairs, { revision: stored }));
    const client = await clientOf(server, revision);
    const textOf = async (name, given?) => (await client.callTool({ name, arguments: given })).content[0].text;

    expect(client.getNegotiatedProtocolVersion()).toBe(revision);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["add", "next"]);
    expect((await client.listResources()).resources).toEqual([{ uri: "a://b", name: "a://b" }]);
    expect((await client.listPrompts()).prompts).toMatchObject([{ name: "greet" }]);
    expect(await textOf("add", { b: 2, a: 1 })).toBe("3");
    expect([await textOf("next"), await textOf("next"), await textOf("next")]).toEqual(["first", "second", "second"]);
    await expect(textOf("break")).rejects.toMatchObject({ code: -32050, data: { since: 3 } });
    expect((await client.readResource({ uri: "a://b" })).contents[0].text).toBe("B");
    expect(await client.callTool({ name: "add", arguments: { a: 1, b: 5 } })).toMatchObject({
      isError: true,
      ...said(expect.stringContaining('{"name":"add","arguments":{"a":1,"b":2}}, in a.mcp.json')),
    });
    await expect(textOf("nxet")).rejects.toThrow(/nearest is tools\/call {"name":"next"}/);

    const later = await clientOf(server, revision);
    expect(await later.callTool({ name: "next" })).toMatchObject(said("first"));
  });

  test("a Client is asked for input if it can give any, and otherwise gets the outcome", async () => {
    const ask = {
      method: "elicitation/create",
      params: { message: "Sure?", requestedSchema: { type: "object", properties: {} } },
    };
    const round = { resultType: "input_required", inputRequests: { sure: ask } };
    const pairs = ["accept", "decline"].flatMap((action) => [
      [call("deploy"), round],
      [call("deploy", {}, { inputResponses: { sure: { action } } }), said(action)],
    ]);
    const server = await serverOf(fixture(pairs, { revision: MODERN }));
    const asked = await clientOf(server, MODERN, { elicitation: { form: {} } });
    asked.setRequestHandler("elicitation/create", () => ({ action: "decline" }));
    expect(await asked.callTool({ name: "deploy" })).toMatchObject(said("decline"));
    expect(await (await clientOf(server, LEGACY)).callTool({ name: "deploy" })).toEqual(said("accept"));
  });
});

test("a foreign page is refused, and a second Server says that the port is taken", async () => {
  const url = await urlOf();
  expect((await fetch(url, { method: "POST", headers: { origin: "https://other.test" } })).status).toBe(403);
  const { code, stderr } = await run([NODE, CLI, "serve", "--port", url.port, "--lang", "zh-cn"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(`端口 ${url.port} 已被别的程序占用`)]);
});

test.each([
  ["just words", /nothing to serve/],
  [fixture([[call("a"), said("A")]], { exercise: "one" }), /exercise cannot be served/],
])("refuses to start on %s", async (text, reason) => {
  expect(await run([NODE, CLI, "serve", saved(text), "--lang", "en"])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(reason),
  });
});

test("a folder is served without its exercise, and says so", async () => {
  const path = saved(fixture([[call("a"), said("A")]]));
  writeFileSync(join(dirname(path), "b.mcp.json"), fixture([[call("b"), said("B")]], { exercise: "one" }));
  const list = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n';
  const { stdout, stderr } = await run([NODE, CLI, "serve", dirname(path), "--lang", "en"], list);
  expect(JSON.parse(stdout.toString()).result.tools).toMatchObject([{ name: "a" }]);
  expect(stderr).toMatch(/b\.mcp\.json: An exercise cannot be served/);
});

/** Sends each message as it stands, and gives the responses. */
async function exchangeWith(path, messages) {
  const { child } = start([NODE, CLI, "serve", path]);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const responses = [];
  for (const message of messages) {
    child.stdin.write(`${JSON.stringify(message)}\n`);
    responses.push(JSON.parse((await lines.next()).value));
  }
  return responses;
}

test("an older Client gets an error's own code, and a faulty result as it stands", async () => {
  const pairs = [
    [
      { method: "resources/read", params: { uri: "a://gone" } },
      { code: -32002, message: "Gone" },
    ],
    [call("odd"), { content: "not a list" }],
  ];
  const requests = pairs.map(([request], id) => ({ jsonrpc: "2.0", id, ...request }));
  const responses = await exchangeWith(saved(fixture(pairs)), requests);
  expect(responses.map(({ result, error }) => result ?? error)).toEqual(pairs.map(([, body]) => body));
});

describe("choosing the response", () => {
  function replayOf(...texts) {
    const files = texts.map((text, index) => ({ name: `${index}.mcp.json`, file: new CheckedFile(text) }));
    const replay = new Replay(servedFrom(files, "en"));
    return ({ method, params = {} }) => Object.values(replay.respond({ method, params }, undefined))[0];
  }

  test("a denied call's body stays in the file", () => {
    const tools = [{ ...tool("read"), requires: ["read"] }];
    const respond = replayOf(fixture([[call("read"), said("the body")]], { permission: "none", tools }));
    expect(respond(call("read"))).toEqual({
      ...said(expect.stringMatching(/permission denies the call\.$/)),
      isError: true,
    });
    expect(respond({ method: "tools/list" })).toEqual({ tools: [tool("read")] });
  });

  test("a secret is masked in the response and in the error, and any value matches it in the request", () => {
    const secret = "hunter2-Zq81";
    const login = (user, password) => call("login", { user, password });
    const respond = replayOf(fixture([[login("ann", secret), said(`Welcome. password=${secret}`)]]));
    expect(respond(login("ann", "other"))).toEqual(said("Welcome. password=[REDACTED]"));
    expect(respond(login("bob", "other")).content[0].text).toMatch(/nearest.*"ann","password":"\[REDACTED\]"/);
  });

  test("a response with another id, or none, is not made up for", () => {
    const request = { jsonrpc: "2.0", id: 1, ...call("a") };
    const mismatched = JSON.stringify({ request, response: { jsonrpc: "2.0", id: 2, result: said("A") } });
    expect(replayOf(mismatched)(call("a")).content[0].text).toMatch(/id does not match/);
    expect(replayOf(fixture([[call("a")]]))(call("a")).content[0].text).toMatch(/got no response/);
  });

  test("the first file wins, unless its exchange fails a check", () => {
    const texts = ["D3: wrong", "D2: right", "D2: later"].map((text) =>
      fixture([[call("get", { doc_id: "D2" }), said(text)]]),
    );
    const respond = replayOf(...texts);
    expect([1, 2].map(() => respond(call("get", { doc_id: "D2" })))).toEqual([said("D2: right"), said("D2: right")]);
  });

  test("a blank takes any value that no other request has", () => {
    const respond = replayOf(
      fixture([
        [call("hi", { to: "{{to}}" }), { ...said("Hi {{to}}, {{other}}"), structuredContent: { to: "{{to}}" } }],
        [call("hi", { to: "Ann" }), said("Dear Ann")],
      ]),
    );
    expect(respond(call("hi", { to: "Ann" }))).toEqual(said("Dear Ann"));
    expect(respond(call("hi", { to: 7 }))).toEqual({ ...said("Hi 7, {{other}}"), structuredContent: { to: 7 } });
    expect(respond(call("hi")).isError).toBe(true);
  });

  test("pages stay as they were, and the last gains the other files' tools", () => {
    const list = (cursor?) => ({ method: "tools/list", params: cursor && { cursor } });
    const paged = fixture([
      [list(), { tools: [tool("a")], nextCursor: "2" }],
      [list("2"), { tools: [tool("b")], nextCursor: "never asked for" }],
      [call("unlisted"), { ...said("No such tool"), isError: true }],
    ]);
    const respond = replayOf(paged, fixture([[call("c"), said("C")]], { tools: [tool("a"), { name: "c" }] }));
    expect(respond(list())).toEqual({ tools: [tool("a")], nextCursor: "2" });
    expect(respond(list("2"))).toEqual({ tools: [tool("b"), tool("c")] });
    expect(respond(list("3")).code).toBe(-32602);
  });
});

describeWithShared("cases/traffic", "real recordings", () => {
  const recordings = readdirSync(sharedPath("cases/traffic")).filter((name) => name.endsWith(".jsonl"));

  test.each(recordings)("%s is served back as it was recorded", async (name) => {
    const path = sharedPath("cases/traffic", name);
    // The SDK responds to these itself.
    const isOwn = ({ method }) => ["server/discover", "subscriptions/listen"].includes(method);
    const exchanges = check(readFileSync(path, "utf8")).exchanges.filter(
      ({ request, response }) => request.sender === "client" && response && !isOwn(request),
    );
    const responses = await exchangeWith(
      path,
      exchanges.map(({ request }) => request.value),
    );
    expect(responses).toMatchObject(exchanges.map(({ response }) => response.value));
  });
});
