import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import * as vscode from "vscode";
import { ROUND } from "../../live/fixtures";
import { openFile, replaceText } from "./support";

const [D2, D3] = ["D2：最多同时借两件器材。", "D3：申请续借需要管理员批准。"];
const textOf = (fixture: object) => JSON.stringify(fixture, null, 2);
const filesBeside = ({ uri }: vscode.TextDocument) => readdirSync(dirname(uri.fsPath));
const sendForReal = (uri?: vscode.Uri) => vscode.commands.executeCommand("mcpRoundtrip.sendForReal", uri);

async function readBeside({ uri }: vscode.TextDocument, name: string): Promise<string> {
  return Buffer.from(await vscode.workspace.fs.readFile(vscode.Uri.joinPath(uri, "..", name))).toString();
}

describe("Send for Real", () => {
  it("goes from a fixture to a recorded real response, and sends unsaved edits", async () => {
    const document = await openFile("round.mcp.json", textOf(ROUND));
    await sendForReal();
    await replaceText(document, '"D3"', '"D2"');
    await sendForReal(document.uri);

    const [first, second] = [
      await readBeside(document, "round.real.mcp.jsonl"),
      await readBeside(document, "round.real-2.mcp.jsonl"),
    ];
    assert.ok(first.startsWith('{"evidence":"recorded"'));
    assert.deepEqual([first.includes(D3), first.includes(D2), second.includes(D2)], [true, false, true]);
    assert.equal(await readBeside(document, "round.mcp.json"), textOf(ROUND));
  });

  it("sends once when it is asked twice at the same moment", async () => {
    const document = await openFile("round.mcp.json", textOf(ROUND));
    await Promise.all([sendForReal(), sendForReal(document.uri)]);
    assert.deepEqual(filesBeside(document), ["round.mcp.json", "round.real.mcp.jsonl"]);
  });

  it("records an untitled file in the extension's storage", async () => {
    const document = await vscode.workspace.openTextDocument({ language: "mcp-messages", content: textOf(ROUND) });
    await vscode.window.showTextDocument(document);
    const recording = (await sendForReal()) as vscode.Uri;
    assert.match(recording.path, /globalStorage.*Untitled.*\.real\.mcp\.jsonl$/);
    assert.ok((await vscode.workspace.openTextDocument(recording)).getText().includes(D3));
  });

  for (const [name, fixture] of Object.entries({
    "permission is denied": { ...ROUND, permission: "none" },
    "an exercise waits for its prediction": { ...ROUND, exercise: "mine" },
  })) {
    it(`sends nothing while ${name}`, async () => {
      const document = await openFile("round.mcp.json", textOf(fixture));
      await sendForReal();
      assert.deepEqual(filesBeside(document), ["round.mcp.json"]);
    });
  }
});
