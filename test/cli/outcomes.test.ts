import { describe, expect, test } from "vitest";
import { errorResponse, exampleText, lookup, request, response, textResponse } from "../../src/core/lint/examples";
import { check } from "../support/check";
import { lessonFixture } from "../support/lesson";
import { run } from "./support";

const call = (id) => request(id, "tools/call", { name: "charge", arguments: {} });
const failure = (id, text) => response(id, { isError: true, content: [{ type: "text", text }] });
const lines = (messages) => messages.map((message) => JSON.stringify(message)).join("\n");
const good = (count) => Array.from({ length: count }, (_, n) => [call(100 + n), textResponse(100 + n, "ok")]).flat();
const TROUBLES = [
  call(1),
  failure(1, "Card declined"),
  call(2),
  errorResponse(2, -32603, "Database is locked"),
  call(3),
];
const LONG = { "a.mcp.jsonl": lines([...good(10), ...TROUBLES]) };

describe("failed and unanswered requests", () => {
  test.each(["check", "explain", "check --format junit", "check --format sarif"])("are listed by %s", (command) => {
    const { status, stdout } = run(`${command} a.mcp.jsonl`, LONG);
    expect(status).toBe(0);
    expect(stdout).toContain("2 requests failed. 1 request got no response.");
    expect(stdout).toContain("a.mcp.jsonl:22:1 tools/call charge (id 1) failed: Card declined");
    expect(stdout).toContain("a.mcp.jsonl:24:1 tools/call charge (id 2) failed with error -32603: Database is locked");
    expect(stdout).toContain("a.mcp.jsonl:25:1 tools/call charge (id 3) got no response");
  });

  test("are counted and marked in JSON", () => {
    const [report] = JSON.parse(run("check . --format json", LONG).stdout).files;
    expect(report).toMatchObject({ failed: 2, unanswered: 1, nothingChecked: false });
    expect(report.exchanges.slice(-4).map(({ trouble }) => trouble)).toEqual([
      undefined,
      "failed",
      "failed",
      "unanswered",
    ]);
  });

  test("of many, five are listed, and a late failure is among them", () => {
    const { stdout } = run("check -", {}, lines([...[1, 2, 3, 4, 5, 6, 7].map(call), failure(7, "Card declined")]));
    expect(stdout.match(/^-:\d+:1 tools/gm)).toHaveLength(5);
    expect(stdout).toMatch(/Card declined[^]*and 2 more/);
  });

  test.each([
    ["a secret", [call(1), errorResponse(1, -32603, "Cannot open postgres://app:CANARY@db/x")], 1],
    ["a secret in a tool's words", [call(1), failure(1, "DB_PASS=CANARY")], 1],
    ["a denied body", { permission: "none", messages: [lookup(1), failure(1, "CANARY")] }, 0],
  ])("never repeat %s", (_, example, count) => {
    const troubles = check(exampleText(example)).file.troubles();
    expect(troubles).toHaveLength(count);
    expect(JSON.stringify(troubles)).not.toContain("CANARY");
  });

  test("an error's text stays on one line, with nothing that a terminal would obey", () => {
    const [{ text }] = check(lines([call(1), failure(1, "a\nb\u001b[2J")])).file.troubles();
    expect(text.en).toBe("failed: a b\\u001b[2J");
  });

  test("a refusal gives its status", () => {
    const [{ text }] = check(lines([{ from: "client", status: 401, message: call(1) }])).file.troubles();
    expect(text.en).toBe("was refused with HTTP 401.");
  });
});

describe("a short file", () => {
  const titles = (text) => run("check -", {}, text).stdout.match(/(?<=^ {2})(?!Call)[A-Z].*?(?= {2}|:)/gm);

  test("shows the outcome first, and one line for the verdicts that it gives no ground for", () => {
    expect(titles(lines(good(1)))).toEqual(["Outcome", "Structure", "Request id", "Unchecked"]);
    expect(titles(lines([lookup(1), textResponse(1)]))).toEqual([
      "Outcome",
      "Structure",
      "Request id",
      "Document label",
      "Unchecked",
    ]);
  });

  test("keeps all four verdicts of a fixture", () => {
    expect(titles(lessonFixture())).toEqual(["Outcome", "Structure", "Permission", "Request id", "Document label"]);
  });
});

describe("nothing to check", () => {
  const CONFIGURATION = '{"mcpServers": {"a": {"command": "node"}}}';
  const PROSE = '# Notes\n\nSome words.\n\n```json\n{"name": "x", "private": true}\n```\n';
  const block = (message) => `\`\`\`json\n${JSON.stringify(message)}\n\`\`\`\n`;
  const HANDOUT = `# Handout\n\nSend this:\n\n${block(lookup(1, "D3"))}\nand get:\n\n${block(textResponse(1))}`;
  const pathsIn = (stdout) => (stdout ? JSON.parse(stdout).files.map(({ path }) => path.replaceAll("\\", "/")) : []);

  test.each([
    ["an empty file", "a.mcp.json", { "a.mcp.json": "" }, 2, ["a.mcp.json"]],
    ["a binary file", "a.bin", { "a.bin": "\0\0" }, 2, ["a.bin"]],
    ["an empty file beside a good one", "a b", { a: "", b: lessonFixture() }, 2, ["a", "b"]],
    [
      "an empty file with the warning off",
      "a",
      { a: "", "mcp-roundtrip.json": '{"rules": {"no-messages": "off"}}' },
      2,
      ["a"],
    ],
    ["a configuration", "a.json", { "a.json": CONFIGURATION }, 0, ["a.json"]],
    ["JSON that is no message", "a.mcp.json", { "a.mcp.json": '[{"a": 1}]' }, 1, ["a.mcp.json"]],
    [
      "a message that cannot be read",
      "a.txt",
      { "a.txt": "sent {'jsonrpc': '2.0', 'id': 1, 'method': 'ping', 'x': None}" },
      2,
      ["a.txt"],
    ],
    ["named Markdown without MCP", "a.md", { "a.md": PROSE }, 2, ["a.md"]],
    [
      "a folder with one empty file among others",
      ".",
      { "a.mcp.json": "", "b.mcp.json": lessonFixture() },
      0,
      ["a.mcp.json", "b.mcp.json"],
    ],
    ["a folder of empty files", ".", { "a.mcp.json": "" }, 2, ["a.mcp.json"]],
    ["a folder of Markdown without MCP", ".", { "a.md": PROSE }, 2, []],
    ["a folder with a wrong handout", ".", { "a.md": PROSE, "b.md": HANDOUT }, 1, ["b.md"]],
    [
      "a folder with Hosts' configurations",
      ".",
      { ".cursor/mcp.json": CONFIGURATION, ".mcp.json": CONFIGURATION, "other.json": CONFIGURATION },
      0,
      [".cursor/mcp.json", ".mcp.json"],
    ],
  ])("%s", (_, paths, files, wanted, reported) => {
    const { status, stdout, stderr } = run(`check ${paths} --format json`, files);
    expect([status, pathsIn(stdout)]).toEqual([wanted, reported]);
    expect(/nothing that could be checked|binary file/.test(stderr)).toBe(wanted === 2);
  });

  test("test takes only message files from a folder", () => {
    expect(run("test .", { "b.md": HANDOUT }).stderr).toContain("holds no file");
  });
});
