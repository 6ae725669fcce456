import assert from "node:assert/strict";
import * as vscode from "vscode";
import { eventually, openFile, rangeOf, writeFile } from "./support";

const REQUEST = '2026-08-03 11:15:00.200 [debug] [editor -> server] {"jsonrpc":"2.0","id":2,"method":"ping"}';
const REPLY =
  '2026-08-03 11:15:00.204 [debug] [server -> editor] {"jsonrpc":"2.0","id":2,"error":{"code":"oops","message":"no"}}';
const LOG = `${REQUEST}\n${REPLY}\n`;

const run = (name: string, ...args: unknown[]) => vscode.commands.executeCommand(`mcpRoundtrip.${name}`, ...args);

function expectFinding(isMeant: (document: vscode.TextDocument) => boolean) {
  return eventually(() => {
    const document = vscode.workspace.textDocuments.find(isMeant);
    assert.ok(document);
    const marked = vscode.languages
      .getDiagnostics(document.uri)
      .filter(({ severity }) => severity === vscode.DiagnosticSeverity.Error)
      .map(({ range }) => document.getText(range));
    assert.deepEqual(marked, ['"oops"']);
  });
}

describe("inspecting a log", () => {
  it("checks a file from the explorer in place", async () => {
    const uri = await writeFile("pantry.log", LOG);
    await run("inspect", uri);
    await expectFinding((document) => document.uri.toString() === uri.toString());
  });

  it("checks a copy of the selection", async () => {
    const { start, end } = rangeOf(await openFile("pantry.log", LOG), REPLY);
    vscode.window.activeTextEditor!.selection = new vscode.Selection(start, end);
    await run("inspect");
    await expectFinding((document) => document.isUntitled && document.getText() === REPLY);
  });

  it("checks the clipboard", async () => {
    // A browser gives the clipboard only to the frame that has the focus, which an earlier panel may have taken.
    await eventually(async () => {
      await openFile("notes.txt", "");
      await vscode.env.clipboard.writeText(LOG);
      await run("inspectClipboard");
      assert.ok(vscode.workspace.textDocuments.some((document) => document.isUntitled && document.getText() === LOG));
    });
    await expectFinding((document) => document.isUntitled && document.getText() === LOG);
  });

  it("saves the messages, never over the log", async () => {
    const source = await writeFile("pantry.log", LOG);
    await run("saveMessages", source, source);
    assert.equal(Buffer.from(await vscode.workspace.fs.readFile(source)).toString(), LOG);
    const target = vscode.Uri.joinPath(source, "../pantry.mcp.jsonl");
    await run("saveMessages", source, target);
    await expectFinding((document) => document.uri.toString() === target.toString());
  });
});
