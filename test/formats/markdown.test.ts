import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { errorResponse, lookup, lookupTool, request, response, textResponse } from "../../src/core/lint/examples";
import { lessonWith, marksOf } from "../core/support";
import { check } from "../support/check";

const FENCE = "```";
const textOf = (code) => (typeof code === "string" ? code : JSON.stringify(code, null, 2));
const block = (code, info = "json") => `${FENCE}${info}\n${textOf(code)}\n${FENCE}`;
const page = (...parts) => check(["# MCP", ...parts].join("\n\n"), { name: "handout.md" });
const pageOf = (...examples) => page(...examples.map((example) => block(example)));

const WRONG = request(1, "tools/call", { name: 5 });
const TOOL = { name: "count", inputSchema: { type: "object", properties: { shelf: { type: "integer" } } } };
const hello = (protocolVersion) => [
  request(1, "initialize", { protocolVersion, capabilities: {}, clientInfo: { name: "a", version: "1" } }),
  response(1, { protocolVersion, capabilities: {}, serverInfo: { name: "b", version: "1" } }),
];

describe("code blocks", () => {
  it.each([
    block(WRONG),
    block(WRONG, ""),
    `<!--\nA draft.\n-->\n${block(WRONG)}`,
    block(WRONG, "javascript"),
    block(WRONG).replaceAll(FENCE, "~~~~"),
    block(WRONG).replaceAll("\n", "\r\n"),
    block(WRONG).replace(/^/gm, "> "),
    `1. First\n\n${block(WRONG).replace(/^/gm, "   ")}`,
    textOf(WRONG).replace(/^/gm, "    "),
    block(`curl -d '${textOf(WRONG)}' http://localhost/mcp`, "bash"),
  ])("%# counts", (code) => {
    expect(marksOf(page(code, "Prose {with braces."))).toEqual(["field-invalid 5"]);
  });

  it.each([
    JSON.stringify(WRONG),
    block(`message = ${textOf(WRONG)}`, "python"),
    block(WRONG, "json mcp-ignore"),
    `<!-- mcp-ignore -->\n${block(WRONG)}`,
    `\`${FENCE}markdown\n${block(WRONG)}\n\`${FENCE}`,
    block({ ...request(1, "subtract"), params: [4, 2] }) + "\n" + block(response(1, 2)),
    `## Our own API\n\n${block(response(1, { status: "ok" }))}`,
    `<!--\n${block(WRONG)}\n\n-->`,
    `{/* Not yet:\n${block(WRONG)}\n*/}`,
    block({ content: [{ type: "tool_use", id: "a", name: "count", input: {} }] }),
    block({ content: [{ type: "image", source: { type: "url", url: "a.png" } }] }),
    block(request(1, "initialize", { processId: 1, capabilities: {} })) +
      "\n" +
      block(response(1, { capabilities: {} })),
    block({ permission: "none", request: { method: "GET" } }),
    block({ mcpServers: { a: { command: "npx" } } }),
  ])("%# does not count", (code) => {
    const { findings, messages } = page(block(lookup(7)), code);
    expect([findings, messages.length]).toEqual([[], 1]);
  });

  it("of another protocol are left alone", () => {
    const text = [request(1, "initialize", { rootUri: null }), response(1, {})].map((each) => block(each)).join("\n");
    expect(check(text, { name: "lsp.md" }).messages).toEqual([]);
  });

  it("are checked for mistakes of syntax", () => {
    expect(marksOf(pageOf(textOf(lookup(1)).replace('"2.0",', '"2.0"')))).toEqual(['json-syntax "']);
    expect(marksOf(pageOf(textOf(lookup(1)).slice(0, -1)))).toEqual(["json-syntax }"]);
  });

  it.each([
    ['"D2"', "D2", "json-syntax D2"],
    ['"lookup_rule"', "lookup_rule", "json-syntax lookup_rule"],
    ['"jsonrpc"', "jsonrpc", "json-syntax jsonrpc"],
    ['"name"', "name", "json-syntax name"],
  ])("report %s without its quotes", (right, typed, mark) => {
    expect(marksOf(pageOf(textOf(lookup(1)).replace(right, typed)))).toEqual([mark]);
  });

  it.each(["string", "YOUR_DOCUMENT", "<label>", "$doc", "docId"])("take %s for a placeholder", (word) => {
    const { findings } = pageOf(textOf(lookup(1)).replace('"D2"', word));
    expect(findings.map(({ rule }) => rule.name)).toEqual(["message-elided"]);
  });

  it.each([textOf(lookup(1)).replaceAll('"', "'"), textOf(lookup(1)).replace(/"(\w+)":/g, "$1:")])(
    "in another notation are said to be unread (%#)",
    (code) => {
      expect(pageOf(code).findings.map(({ rule }) => rule.name)).toEqual(["message-unread"]);
    },
  );
});

describe("examples are not one connection", () => {
  const link = response(1, { content: [{ type: "resource_link", name: "a", uri: "file:///a" }] });

  it.each([
    ["reused ids", [lookup(1), lookup(1, "D3"), textResponse(1, "D3: no"), lookup(1), textResponse(1)]],
    ["no order", [lookup(1), ...hello("2025-11-25"), request(2, "prompts/list")]],
    ["two revisions", [...hello("2024-11-05"), request(1, "tools/call", { name: "a" }), link]],
    ["a response alone", [lookup(1), response(1, { tools: [TOOL] }), textResponse(9)]],
    ["a tool that is not listed", [request(1, "tools/list"), response(1, { tools: [TOOL] }), lookup(2)]],
    ["stand-ins", [response(1, { content: [{ type: "image", mimeType: "image/png", data: "iVBOR..." }] })]],
  ])("so %s are no fault", (_, examples) => {
    const { findings, file } = pageOf(...examples);
    expect([findings, file.summary().unansweredCount]).toEqual([[], 0]);
  });

  it("a response pairs with the request before it", () => {
    expect(marksOf(pageOf(lookup(1), textResponse(1), lookup(1), textResponse(8)))).toEqual(["id-mismatch 8"]);
  });

  it.each([
    [response(2, { content: "hello" }), ["id-mismatch 2", 'field-invalid "hello"']],
    [response("1", { text: "x" }), ['id-mismatch "1"', 'field-missing "result"']],
    [errorResponse(2, -32603, "Failed"), ["id-mismatch 2"]],
  ])("even if its id and its shape are both wrong (%#)", (wrong, marks) => {
    expect(marksOf(pageOf(lookup(1), wrong))).toEqual(marks);
    expect(marksOf(page(block(lookup(1)), "### 响应", block(wrong)))).toEqual(marks);
  });

  it("an error in another section is another example", () => {
    expect(marksOf(page(block(lookup(1)), "## Errors", block(errorResponse(2, -32603, "Failed"))))).toEqual([]);
  });

  it("an exact id wins, unless a new example has begun", () => {
    const { findings, checks } = pageOf(lookup(1), lookup(2, "D3"), textResponse(1), textResponse(2, "D3: no"));
    expect([findings, checks.map(({ label }) => label.state)]).toEqual([[], ["pass", "pass"]]);
    expect(marksOf(page(block(lookup(1)), "## Ids", block(lookup(2)), block(textResponse(1))))).toEqual([
      "id-mismatch 1",
    ]);
    expect(marksOf(pageOf(lookup(1), `${textOf(lookup(2))}\n${textOf(textResponse(1))}`))).toEqual(["id-mismatch 1"]);
  });

  it("a listed tool's schema checks later arguments", () => {
    const call = request(1, "tools/call", { name: "count", arguments: { shelf: "two" } });
    expect(marksOf(pageOf(call, response(4, { tools: [TOOL] }), call))).toEqual(['tool-arguments-invalid "two"']);
  });

  it("a tool that two Servers have is judged by the schema that the call fits", () => {
    const other = { ...TOOL, inputSchema: { type: "object", properties: { shelf: { type: "string" } } } };
    const [first, second] = [TOOL, other].map((tool) => response(4, { tools: [tool] }));
    const call = (shelf) => request(1, "tools/call", { name: "count", arguments: { shelf } });
    expect(marksOf(pageOf(first, second, call(2), call("two"), call(true)))).toEqual(["tool-arguments-invalid true"]);
    expect(marksOf(pageOf(first, call("two"), second))).toEqual([]);
    const named = (name) => response(1, { ...hello("2025-11-25")[1].result, serverInfo: { name, version: "1" } });
    expect(marksOf(pageOf(named("a"), first, named("b"), call("two")))).toEqual([]);
    expect(marksOf(pageOf(named("a"), first, named("a"), call("two")))).toEqual(['tool-arguments-invalid "two"']);
  });

  it.each([
    ["plain JSON-RPC", [response(7, 19)]],
    ["another API's result", [response(7, { sum: 3 })]],
    ["an empty result", [response(7, {})]],
    ["an error, if the request's own response follows", [errorResponse(7, -32603, "Failed"), textResponse(2)]],
    ["an error for an earlier request", [errorResponse(1, -32603, "Failed")]],
  ])("a request is not paired with %s under another id", (_, after) => {
    expect(marksOf(pageOf(lookup(1), textResponse(1), lookup(2), ...after))).toEqual([]);
  });

  it("a message in a drawing may leave fields out", () => {
    const { findings } = page(block('│ Request: {"jsonrpc": "2.0", "method": "tools/call"} │', ""));
    expect(findings.map(({ rule }) => rule.name)).toEqual(["message-elided"]);
  });
});

describe("a block that is wrong on purpose", () => {
  it.each([
    [block(lookup(1)), block(textResponse(2), "json expect=id-mismatch")],
    [block(lookup(1), "json expect=id-mismatch"), block(textResponse(2))],
    [block(lookup(1)), "<!-- expect=id-mismatch -->", block(textResponse(2))],
  ])("%# is not reported, and keeps its verdict", (...parts) => {
    const { findings, checks } = page(...parts);
    expect([findings, checks[0].id.state]).toEqual([[], "fail"]);
  });

  it("is reported once it is right", () => {
    expect(marksOf(page(block(lookup(1)), block(textResponse(1), "json expect=id-mismatch")))).toEqual([
      "expected-error-missing id-mismatch",
    ]);
  });

  it("excuses no other error and no other block", () => {
    const typo = textOf(lookup(1)).replace(",", "，");
    const report = page(
      block(WRONG, "json expect=feild-invalid"),
      block(typo, "json expect=json-punctuation"),
      block(typo),
    );
    expect(marksOf(report)).toEqual(["expected-error-missing feild-invalid", "field-invalid 5", "json-punctuation ，"]);
    expect(report.findings[0].message.en).toContain('"field-invalid"');
  });

  it("may be a fixture with its own expect", () => {
    const fixture = lessonWith(['"D2"', '"D3"'], ['"permission"', '"expect": ["doc-id-mismatch"],\n  "permission"']);
    const { findings, checks } = pageOf(fixture);
    expect([findings, checks[0].label.state]).toEqual([[], "fail"]);
  });
});

describe("a fixture in a block", () => {
  const tools = [{ ...lookupTool(), requires: ["read"] }];
  const pair = { request: lookup(3), response: textResponse(3, "D2: the body") };
  const denied = { permission: "none", ...pair };
  const recipe = request(3, "tools/call", { name: "get", arguments: { recipe: "R1" } });
  const FIXTURES = [
    denied,
    { permission: "read", tools, ...pair },
    { ...pair, tools, permission: "write" },
    { permision: "read", tools: [TOOL], ...pair },
    { permission: 5, ...pair },
    { request: lookup(3), response: response(4, { tools: [] }) },
    { labelArgument: "recipe", request: recipe, response: textResponse(3, "Soup: boil it") },
    { protocolVersion: "2026-07-28", ...pair },
    { messages: [...hello("2025-11-25"), lookup(2), lookup(2)] },
    { messages: [{ event: "gap" }, lookup(2), textResponse(2), textResponse(5)] },
    textOf(denied).replace('"none"', "none"),
    textOf(denied).replace(",", "，"),
    pair,
  ];

  it("is checked as in a file of its own, whatever other fixtures the page has", () => {
    const alone = FIXTURES.map((fixture) => check(textOf(fixture), { name: "a.mcp.json" }));
    const bodiesOf = ({ file }) => file.report("en").exchanges.map(({ body, checks }) => ({ body, checks }));
    const together = pageOf(...FIXTURES);
    expect(marksOf(together)).toEqual(alone.flatMap((each) => marksOf(each)));
    expect(bodiesOf(together)).toEqual(alone.flatMap(bodiesOf));
  });

  it("does not govern the examples beside it", () => {
    const { checks, file } = pageOf({ ...denied, tools: [] }, lookup(3), textResponse(3, "D2: open"));
    expect(checks.map(({ permission }) => permission.state)).toEqual(["fail", "unchecked"]);
    expect(file.report("en").exchanges.map(({ body }) => body)).toEqual([null, "D2: open"]);
  });

  it("withholds a response in the next block to its denied request", () => {
    const { file } = pageOf({ permission: "none", request: pair.request }, pair.response);
    expect(JSON.stringify([file.report("en"), file.diagram(), file.savedCopy()])).not.toContain("the body");
  });

  it("may be shortened, and may have a caption", () => {
    const shortened = (permission, list) =>
      `a.mcp.json:\n${textOf({ permission, ...pair, tools: "?" }).replace('"?"', list)}`;
    const tool = '[{ "name": "lookup_rule", "requires": ["read"], "inputSchema": {...} }]';
    expect(marksOf(pageOf(shortened("read", "[...]"), shortened("read", tool)))).toEqual([]);
    expect(marksOf(pageOf(shortened("write", tool)))).toEqual(['permission-denied "write"']);
  });

  it("keeps its fields in a saved copy, or the copy says that it does not", () => {
    const { text, warning } = pageOf(denied).file.savedCopy();
    expect([marksOf(check(text)), warning]).toEqual([['permission-denied "none"'], undefined]);
    expect(pageOf(denied, pair).file.savedCopy().warning?.en).toContain("permission");
  });

  it("holds the page back if it is an exercise", () => {
    const text = block({ exercise: "a", request: lookup(3), response: textResponse(4) }, "json expect=id-mismatch");
    const { file } = check(text, { name: "a.md", holdBack: "exercise" });
    expect([file.summary().isHeldBack, file.findings()]).toEqual([true, []]);
  });
});

// The rule reference has a test of its own.
const DOCS = readdirSync("docs").filter((name) => name.endsWith(".md") && !name.startsWith("rules"));

it.each(["README.md", "README.zh-cn.md", ...DOCS.map((name) => `docs/${name}`)])("%s passes", (name) => {
  const { findings } = check(readFileSync(name, "utf8"), { name });
  expect(findings.filter(({ rule, severity }) => severity !== "info" && rule.name !== "no-messages")).toEqual([]);
});

it("a page in the wrong encoding gets no quick fix, since saving it would lose its text", () => {
  const text = `MCP \uFFFD\n\n${block(textOf(lookup(1)).replace(",", "，"))}`;
  const findings = check(text, { name: "a.md", isMisdecoded: true }).file.findings();
  expect(findings.map(({ rule, quickFix }) => [rule, quickFix])).toEqual([["json-punctuation", undefined]]);
});

it("does not say that an example breaks no rule when its error is expected", () => {
  const { file } = page(block(lookup(1)), block(textResponse(2), "json expect=id-mismatch"));
  expect(file.summary().text.en).toMatch(/ A check fails, but its finding is expected or switched off\.$/);
});
