// Times the extension through the editor's own commands. It has to run alone, so that it sees the activation.
import * as vscode from "vscode";
import { conversation, pretty } from "../../bench/conversations";
import { median, medians, ms, table } from "../../bench/timing";
import { eventually, rangeOf, writeFile } from "./support";

it("times activation and the language features", async function () {
  this.timeout(600_000);
  const extension = vscode.extensions.getExtension("mcp-roundtrip.mcp-roundtrip");
  const lesson = await vscode.workspace.fs.readFile(
    vscode.Uri.joinPath(extension.extensionUri, "fixtures/lesson/round-2-request-id.mcp.json"),
  );
  const lessonUri = await writeFile("round.mcp.json", lesson);
  // The window's own start-up is not the extension's.
  await vscode.window.showTextDocument(await writeFile("empty.txt", ""));
  await new Promise((resolve) => setTimeout(resolve, 5000));
  if (extension.isActive) throw new Error("The extension was active too early.");

  const row = table("In the extension host", "What", "Time");
  let opened;
  const listener = vscode.workspace.onDidOpenTextDocument(() => (opened ??= performance.now()));
  const diagnosed = new Promise((resolve) => vscode.languages.onDidChangeDiagnostics(() => resolve(performance.now())));
  await vscode.workspace.openTextDocument(lessonUri);
  row("Activation to first diagnostic", ms((await diagnosed) - opened));
  listener.dispose();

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
    row(`${name}, 10,000 messages`, ms(median(await medians([run]))));
  }
});
