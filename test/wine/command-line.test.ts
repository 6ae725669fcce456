// This is Windows' own Node under Wine, and not Windows. Wine has no PowerShell, and its taskkill cannot end a tree.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { onWindows, startWine } from "./wine.mjs";

const CLI = onWindows(resolve("dist/cli.js"));
const SERVER = onWindows(resolve("test/live/sdk-server.mjs"));

let wine;
const cli = (verb, ...args) => wine.node([CLI, verb, "--lang", "en", ...args]);
const write = (name, text) => writeFileSync(join(wine.work, name), text);

beforeAll(async () => {
  wine = await startWine();
  copyFileSync("fixtures/lesson/round.mcp.json", join(wine.work, "第一轮.mcp.json"));
  // npm starts an installed program through such a file.
  write("rules.cmd", `@ECHO off\r\nnode "${SERVER}" %*\r\n`);
});
afterAll(() => wine?.stop());

test("a .cmd Server starts by its name, and passes and fails a test", () => {
  expect(cli("test", ".", "--yes", "--", "rules", "answers")).toMatchObject({ status: 0 });
  expect(cli("test", ".", "--yes", "--", "rules", "changed")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("WRONG"),
  });
});

test("a .cmd program gets its arguments intact", () => {
  write("prints.js", "console.log(JSON.stringify(process.argv.slice(2)))");
  write("prints.cmd", "@ECHO off\r\nnode prints.js %*\r\n");
  const args = ["a b", "C:\\My Files\\", "", "器材", "https://example.com/?a=1&b=2", "x|y>z", 'say "hi"'];
  const { stdout } = cli("record", "--out", "prints.mcp.jsonl", "--", "prints", ...args);
  expect(JSON.parse(stdout)).toEqual(args);
});

test("npx starts by its name", () => {
  // Wine's cmd.exe prints the comment at the top of npx.cmd as well.
  expect(cli("record", "--out", "npx.mcp.jsonl", "--", "npx", "--version").stdout).toMatch(/^\d+\.\d+\.\d+\s*$/m);
});

test("a missing program is named as the cause", () => {
  expect(cli("probe", "--yes", "--", "no-such-program")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("command-not-found"),
  });
});

test("files save to a drive's root", () => {
  expect(cli("send", "第一轮.mcp.json", "--out", "U:\\real.mcp.jsonl").status).toBe(0);
  expect(readFileSync(join(wine.stick, "real.mcp.jsonl"), "utf8")).toContain("最多同时借两件器材");
  expect(cli("worksheet", "--out", "U:\\").status).toBe(0);
  expect(readdirSync(wine.stick).filter((name) => name.endsWith(".html"))).not.toEqual([]);
});

test("a command that has lost its -- is told about PowerShell", () => {
  expect(cli("send", "第一轮.mcp.json", "rules", "answers")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("PowerShell"),
  });
});
