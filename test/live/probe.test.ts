import { existsSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CheckedFile } from "../../src/core";
import { probe } from "../../src/live/index";
import { listening, respondingWith, stateless, withSessions } from "./http-servers";
import { CLI, errorsIn, EVERYTHING, NODE, problemsIn, run, scratch, script, sdkServer, targetOf } from "./support";

const WITH_HANDSHAKE = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

async function probed(target, options = {}) {
  const { status, recording } = await probe(target, { language: "en", ...options });
  const file = new CheckedFile(recording);
  return { status, recording, methods: file.summary().methods, server: file.catalogue()?.servers[0] };
}

/** Lists one tool a page, and dies of any method that it does not know. */
const paging = (nextCursor) =>
  script(`readline.createInterface(process.stdin).on("line", (line) => {
    const { id, method, params } = JSON.parse(line);
    const page = Number(params?.cursor ?? 1);
    const result = {
      initialize: { protocolVersion: "2024-11-05", capabilities: { tools: {} }, serverInfo: { name: "pages", version: "1" } },
      "tools/list": { tools: [{ name: "tool_" + page, inputSchema: { type: "object" } }], nextCursor: ${nextCursor} },
    }[method];
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: result ?? process.exit(1) }));
  })`);

describe("probe", () => {
  test.each([
    ["both eras, over stdio", () => targetOf(sdkServer("dies")), ["2026-07-28", ...WITH_HANDSHAKE]],
    ["no handshake, over stdio", () => targetOf(sdkServer("modern-only")), ["2026-07-28"]],
    ["both eras, over HTTP", () => listening(stateless()), ["2026-07-28", ...WITH_HANDSHAKE]],
    ["no handshake, over HTTP", () => listening(stateless("answers", { legacy: "reject" })), ["2026-07-28"]],
    ["sessions, over HTTP", () => listening(withSessions()), WITH_HANDSHAKE],
  ])("finds the revisions and the tools of a Server with %s, and calls nothing", async (_, target, revisions) => {
    const { status, recording, server, methods } = await probed(await target());
    expect([status, problemsIn(recording), server.revisions]).toEqual(["listed", [], revisions]);
    expect(server.lists).toMatchObject([{ kind: "tools", items: [{ name: "lookup_rule" }] }]);
    expect(methods).not.toContain("tools/call");
  });

  test("reads every page, and does not blame an older Server for what a newer request does to it", async () => {
    const { status, recording, server } = await probed(targetOf(paging("page < 3 ? String(page + 1) : undefined")));
    expect([status, problemsIn(recording), server.revisions]).toEqual(["listed", [], ["2024-11-05"]]);
    expect(server.lists[0].items.map(({ name }) => name)).toEqual(["tool_1", "tool_2", "tool_3"]);
  });

  test("stops at a cursor that comes again, and says that the list is not whole", async () => {
    const { server, status } = await probed(targetOf(paging('"2"')));
    expect([status, server.lists[0].gap]).toEqual(["failure", expect.anything()]);
  });

  test.each([
    ["a missing program", () => targetOf([scratch("missing")]), /^command-not-found/],
    ["a missing folder", () => ({ ...targetOf([NODE]), cwd: scratch("missing") }), /missing", does not exist/],
    ["a missing package", () => targetOf(script('require("no-such-" + "package")')), /did not find "no-such-package"/],
    ["a Server that hangs", () => targetOf(script("process.stdin.resume()")), /^response-timed-out/],
    [
      "an unknown revision",
      () =>
        listening(
          respondingWith(
            200,
            { "content-type": "application/json" },
            '{"jsonrpc":"2.0","id":0,"result":{"protocolVersion":"1.0","capabilities":{},"serverInfo":{"name":"a","version":"1.0"}}}',
          ),
        ),
      /"1.0", which is no known revision/,
    ],
    ["a login", () => listening(respondingWith(401, { "www-authenticate": "Bearer" })), /wants a token/],
    ["the older transport", () => listening(respondingWith(405)), /older SSE/],
  ])("names the cause: %s", async (_, target, cause) => {
    const { status, recording } = await probed(await target(), { timeoutSeconds: 4 });
    expect([status === "listed", errorsIn(recording)]).toEqual([false, [expect.stringMatching(cause)]]);
  });
});

describe("the probe command", () => {
  const cli = (...args) => run([NODE, CLI, "probe", "--lang", "en", ...args]);

  test.each(["node server.js", "server.py", "http://127.0.0.1:9/mcp"])(
    "says how to give %s as a target",
    async (words) => {
      const { code, stderr } = await cli(...words.split(" "));
      expect([code, stderr]).toEqual([2, expect.stringContaining('probe "--" node server.js')]);
    },
  );

  test("prints a catalogue of the reference Server", async () => {
    const { code, stdout } = await cli("--yes", "--", ...EVERYTHING);
    expect([code, String(stdout)]).toEqual([
      0,
      expect.stringMatching(/get-sum.*a {2}number · required.*no tool was called/s),
    ]);
  });

  test("shows a configuration's entry with its environment, and starts it only when told to", async () => {
    const [path, mark] = [scratch("claude_desktop_config.json"), scratch("mark")];
    const marks = targetOf(
      script(`fs.writeFileSync(process.env.MARK, ""); console.error("Refused " + process.env.API_KEY)`),
    );
    const mcpServers = {
      marks: { ...marks, env: { MARK: mark, API_KEY: "hunter2hunter2" } },
      other: { command: "other" },
    };
    writeFileSync(path, JSON.stringify({ mcpServers }));
    const asked = await cli(path, "marks");
    expect([asked.code, existsSync(mark), asked.stderr]).toEqual([
      2,
      false,
      expect.stringMatching(/MARK=.*API_KEY=\[REDACTED\].*--yes/s),
    ]);
    const { code, stdout } = await cli(path, "marks", "--yes");
    expect([code, existsSync(mark), String(stdout)]).toEqual([1, true, expect.stringContaining("Refused [REDACTED]")]);
    expect((await cli(path, "marx")).stderr).toContain('only "marks" and "other"');
  });

  test.each(["probe", "send", "test"])("%s contacts no URL without confirmation", async (verb) => {
    const target = await listening(stateless());
    const path = scratch("a.mcp.json");
    writeFileSync(path, '{"jsonrpc":"2.0","id":1,"method":"tools/list"}');
    const operands = verb === "probe" ? [] : [path];
    const { code, stderr } = await run([
      NODE,
      CLI,
      verb,
      ...operands,
      "--url",
      target.url,
      "--header",
      "Authorization: Bearer hunter2",
    ]);
    expect([code, target.seen, stderr]).toEqual([2, [], expect.stringContaining(target.url)]);
    expect(stderr).not.toContain("hunter2");
  });
});
