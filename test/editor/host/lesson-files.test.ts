import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as vscode from "vscode";
import { eventually, openFile, replaceText } from "./support";

const { extensionUri } = vscode.extensions.getExtension("mcp-roundtrip.mcp-roundtrip");
const ROUND = readFileSync(
  vscode.Uri.joinPath(extensionUri, "fixtures/templates/en/tool-call.mcp.json").fsPath,
  "utf8",
);

describe("a lesson's file", () => {
  it("is drafted from a fixture, gets a mark on a mistake, and is left alone by the commands for messages", async () => {
    const source = await openFile("ours.mcp.json", ROUND);
    await vscode.commands.executeCommand("mcpRoundtrip.newLesson", source.uri);
    const { document } = vscode.window.activeTextEditor;
    assert.match(document.uri.path, /ours.*\.lesson\.json$/);

    await replaceText(document, '"request.id"', '"request.number"');
    const text = document.getText();
    // Either would wait for the user if it took the lesson for messages.
    for (const command of ["addNote", "makeVariant"])
      await vscode.commands.executeCommand(`mcpRoundtrip.${command}`, document.uri);
    assert.equal(document.getText(), text);
    await eventually(() =>
      assert.deepEqual(
        vscode.languages.getDiagnostics(document.uri).map(({ code, range }) => [code, document.getText(range)]),
        [["lesson-step-unsolvable", '"request.number"']],
      ),
    );
  });
});
