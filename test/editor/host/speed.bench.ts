// Times the extension through the editor's own commands.
import * as vscode from "vscode";
import { conversation, pretty } from "../../bench/conversations";
import { medians, ms, table } from "../../bench/timing";
import { eventually, rangeOf, writeFile } from "./support";

it("times the language features", async function () {
  this.timeout(600_000);
  const row = table("In the extension host", "What", "Time");
  const uri = await writeFile("long.mcp.json", pretty(conversation(10_000, "2025-11-25", 0.002)));
  const { document } = await vscode.window.showTextDocument(uri);
  await eventually(() => vscode.languages.getDiagnostics(uri)[0].message);
  await new Promise((resolve) => setTimeout(resolve, 5000));
  const at = (text) => rangeOf(document, text, 3000).start.translate(0, 2);
  for (const [name, command, position] of [
    ["Hover", "executeHoverProvider", at('"arguments"')],
    ["Completion", "executeCompletionItemProvider", at('"query"')],
    ["Go to Definition", "executeDefinitionProvider", at('"id"')],
  ]) {
    const run = () => vscode.commands.executeCommand(`vscode.${command}`, uri, position);
    const answer = await run();
    if ((answer.items ?? answer).length === 0) throw new Error(`${name} gave nothing.`);
    row(`${name}, 10,000 messages`, ms((await medians([run]))[0]));
  }
});
