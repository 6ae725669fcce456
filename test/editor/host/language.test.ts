import assert from "node:assert/strict";
import * as vscode from "vscode";
import { eventually, openFile, replaceText } from "./support";

describe("the mcp-messages language", () => {
  for (const name of ["round.mcp.json", "session.mcp.jsonl", "会话.mcp.json"]) {
    it(`takes ${name}`, async () => {
      assert.equal((await openFile(name, "{}")).languageId, "mcp-messages");
    });
  }

  for (const name of [".mcp.json", "mcp.json", "plain.json"]) {
    it(`leaves ${name} to the JSON language`, async () => {
      assert.match((await openFile(name, "{}")).languageId, /^jsonc?$/);
    });
  }

  it("comments a line out with two slashes", async () => {
    const document = await openFile("round.mcp.json", "{}");
    await replaceText(document, "{}", "a note");
    await eventually(async () => {
      await vscode.commands.executeCommand("editor.action.addCommentLine");
      assert.equal(document.getText(), "// a note");
    });
  });

  it("suggests while typing inside a string", async () => {
    const document = await openFile("round.mcp.json", "{}");
    assert.equal(vscode.workspace.getConfiguration("editor", document).get("quickSuggestions.strings"), "on");
  });
});
