import assert from "node:assert/strict";
import * as vscode from "vscode";
import { HARD_FILES } from "../../bench/limits";
import { eventually, openFile } from "./support";

describe("the editor reports, and goes on answering, with", () => {
  for (const [name, rule] of [
    ["200,000 levels, open", "file-refused"],
    ["A 20 MB image", "id-mismatch"],
    ["An exponential pattern", "tool-arguments-invalid"],
    ["Doubling `$ref`s", "tool-arguments-invalid"],
    ["50,000 messages with one id", "request-id-reused"],
    ["An empty file", "no-messages"],
  ]) {
    it(name, async () => {
      const document = await openFile("hard.mcp.jsonl", HARD_FILES[name]());
      await vscode.commands.executeCommand("mcpRoundtrip.showDiagram", document.uri);
      await eventually(() => assert.equal(vscode.languages.getDiagnostics(document.uri)[0].code, rule));
    });
  }
});
