// Start-up time goes with the code that is loaded, and unlike time that can be counted exactly.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

/** A piece of text that only this part holds. */
const PARTS = {
  rules: "The ids are equal",
  "modern validators": "ttlMs===void 0",
  "legacy validators": "protocolVersion===void 0",
  "causes of failure": "EADDRINUSE",
  "text reader": "&quot;)?2",
  completion: "under an unused id",
  re2js: "RE2JSException",
  zod: "$ZodObject",
  preact: "dangerouslySetInnerHTML",
  diagram: "Note over ",
  "lesson panel": "fontZoomReset",
  live: "node:child_process",
};

function loadedBy(...args: string[]) {
  const { output, stderr } = spawnSync(process.execPath, ["--import", "./test/package/loaded-code.mjs", ...args], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    maxBuffer: Infinity,
  });
  expect(stderr).toBe("");
  return { parts: partsIn(output[3]), kilobytes: Buffer.byteLength(output[3]) / 1000 };
}

const partsIn = (code: string) => Object.keys(PARTS).filter((part) => code.includes(PARTS[part]));

const activateWith = (...documents) => loadedBy("test/package/activate.mjs", JSON.stringify(documents));

it("each part is known by its text", () => {
  expect(partsIn(readFileSync("dist/browser.js", "utf8"))).toEqual(Object.keys(PARTS));
});

it.each([
  ["the command line", ["dist/cli.js", "check", "fixtures/lesson/round-4-document.mcp.json"]],
  [
    "the library",
    ["-e", 'require("./dist/library.js").check(fs.readFileSync("fixtures/lesson/round.mcp.json", "utf8"))'],
  ],
])("to check a lesson's file, %s loads the rules and one era's validators", (_, args) => {
  const { parts, kilobytes } = loadedBy(...args);
  expect(parts).toEqual(["rules", "modern validators"]);
  expect(kilobytes).toBeLessThan(750);
});

it("the extension loads only its entry for documents that hold no MCP", () => {
  const { parts, kilobytes } = activateWith(
    { path: "/package.json", languageId: "json", text: '{"name": "a"}' },
    { path: "/README.md", languageId: "markdown", text: "# Notes" },
    { path: "/server.log", languageId: "log", text: "Started" },
    { path: "/notes.txt", languageId: "plaintext", text: "Buy milk" },
  );
  expect(parts).toEqual([]);
  expect(kilobytes).toBeGreaterThan(5);
  expect(kilobytes).toBeLessThan(25);
});

it.each([
  { path: "/a.mcp.json", languageId: "mcp-messages", text: "" },
  { path: "/.vscode/mcp.json", languageId: "jsonc", text: "" },
  { path: "/README.md", languageId: "markdown", text: '{"jsonrpc": "2.0"}' },
])("for $path it loads the checker, and no command", (document) => {
  const { parts, kilobytes } = activateWith(document);
  expect(parts).toEqual(["rules"]);
  expect(kilobytes).toBeLessThan(650);
});
