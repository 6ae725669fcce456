import { describe, expect, test } from "vitest";
import { describeCalls, describeTarget, parseTarget, planSending } from "../../src/live/index";
import { check } from "../support/check";
import { lookup, oldLookup, ROUND, TOOLS } from "./fixtures";

const planOf = (file) => planSending(check(typeof file === "string" ? file : JSON.stringify(file)).file.outgoing());
const sessionOf = (file) => planOf(file).sessions[0];
const outline = (file) =>
  planOf(file).sessions[0].messages.map(({ method, id }) => (id === undefined ? method : `${method} ${id}`));
const round = JSON.stringify(ROUND);
const initialize = { jsonrpc: "2.0", id: 0, method: "initialize", params: { protocolVersion: "2025-06-18" } };
const initialized = { jsonrpc: "2.0", method: "notifications/initialized" };

describe("a plan", () => {
  test("drops comments, spacing and trailing commas, and no token", () => {
    const { messages } = sessionOf(`\`\`\`json\r\n{ // mine\r\n "jsonrpc": "2.0", "id": 9007199254740993, /* x */
      "method": "tools/call", "params": {"name": "a // b", "arguments": {"n": [1.0, 1e2,], "s": "\\u00e9, }",}}}\n\`\`\``);
    expect(messages.at(-1).json).toBe(
      '{"jsonrpc":"2.0","id":9007199254740993,"method":"tools/call","params":{"name":"a // b","arguments":{"n":[1.0,1e2],"s":"\\u00e9, }"}}}',
    );
  });

  test("opens the connection as the revision needs, under an id that the file does not use", () => {
    expect(outline(ROUND)).toEqual(["server/discover opening", "tools/call 3"]);
    expect(outline(oldLookup("opening"))).toEqual(["initialize opening-2", initialized.method, "tools/call opening"]);
    const { messages } = sessionOf({ protocolVersion: "2024-11-05", request: oldLookup(1) });
    expect(messages[0].params.protocolVersion).toBe("2024-11-05");
  });

  test("uses the file's own handshake, and leaves the server's part out", () => {
    const wanted = ["initialize 0", initialized.method, "tools/call 1"];
    const roots = { jsonrpc: "2.0", id: 7, method: "roots/list" };
    expect(outline([initialize, initialized, oldLookup(1), roots, { jsonrpc: "2.0", id: 7, result: {} }])).toEqual(
      wanted,
    );
    expect(outline([initialize, oldLookup(1)])).toEqual(wanted);
  });

  test.each([
    ["no permission", { ...ROUND, permission: "none" }, "stops at the Host"],
    [
      "one call denied",
      { permission: "write", tools: TOOLS, messages: [initialize, oldLookup(1)] },
      "stops at the Host",
    ],
    ["a permission of the wrong type", { ...ROUND, permission: false }, "what permission allows"],
    ["a misspelt permission", { permision: "none", request: lookup(1) }, "permision"],
    ["permission given twice", round.replace("{", '{"permission":"none",'), "written twice"],
    ["an id given twice", round.replace('"id":3', '"id":8,"id":3'), "written twice"],
    ["unreadable JSON", round.replace('"id":3,', '"id":3，'), "readable"],
    ["no request", ROUND.response, "no request"],
    ["a configuration", { mcpServers: { a: { command: "node" } } }, "no request"],
    ["two servers", ["a", "b"].map((server) => ({ from: "client", server, message: lookup(1) })), "several"],
    ["a masked value", lookup(1, "[REDACTED]"), "masked"],
    ["a cut request", [{ from: "client", partial: true, message: lookup(1) }], "cut short"],
  ])("is refused for %s", (_, file, reason) => expect(planOf(file).refusal.en).toContain(reason));

  test("is refused for a misspelt permission, whatever the workspace's settings", () => {
    const severities = new Map([["fixture-key-misspelt", "off" as const]]);
    const report = check(JSON.stringify({ permision: "none", request: lookup(1) }), { severities });
    expect(report.findings).toEqual([]);
    expect(planSending(report.file.outgoing())).toHaveProperty("refusal");
  });

  test("leaves out what was refused before a login, and shows no secret of the command", () => {
    const worked = { jsonrpc: "2.0", id: 0, result: { protocolVersion: "2025-06-18" } };
    const { sessions } = planOf([
      { from: "client", status: 401, message: initialize },
      initialize,
      worked,
      oldLookup(1),
    ]);
    expect(sessions).toHaveLength(1);
    expect(describeTarget({ command: "a", args: ["--api-key", "hunter2"] }).en).toContain("a --api-key [REDACTED]");
  });

  test("is described in full, with nothing that could hide a part of it", () => {
    const long = "x".repeat(500);
    const traced = { ...oldLookup(2), params: { ...oldLookup(2).params, _meta: { trace: 1 } } };
    const target = describeTarget({ command: "a b", args: ["", "c\nd"] });
    const en = `${target.en}\n${describeCalls([planOf([lookup(1, `\u202e${long}`), traced])]).en}`;
    expect(en.split("\n").filter((line) => line !== "" && !line.endsWith(":"))).toEqual([
      '"a b" "" "c\\nd"',
      `tools/call {"name":"lookup_rule","arguments":{"doc_id":"\\u202e${long}"}}`,
      'tools/call {"name":"lookup_rule","arguments":{"doc_id":"D2"},"_meta":{"trace":1}}',
    ]);
  });
});

test("a typed command is split at spaces, and nothing in it is expanded", () => {
  expect(parseTarget(` "C:\\Program Files\\node.exe" --name='a "b"' "" $HOME;* `)).toEqual({
    command: "C:\\Program Files\\node.exe",
    args: ['--name=a "b"', "", "$HOME;*"],
  });
  for (const line of ["", "  ", 'node "open', '""']) expect(parseTarget(line)).toHaveProperty("refusal");
});
