import * as vscode from "vscode";
import { MESSAGE_FILE } from "../core";
import { say, UserError } from "../core/base/text";
import { showSource } from "./editors";
import { chooseDestination, withEnding, writeText } from "./files";
import type { Services } from "./services";
import { isSameUri } from "./uris";

export async function inspectClipboard(services: Services): Promise<void> {
  await inspectCopy(services, await vscode.env.clipboard.readText());
}

export async function inspect(services: Services, uri: unknown): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const isEditorMeant = editor && (!(uri instanceof vscode.Uri) || isSameUri(uri, editor.document.uri));
  if (isEditorMeant && isPassageSelected(editor))
    return inspectCopy(services, editor.document.getText(editor.selection));
  // An output channel can be cleared at any time, and cannot show a finding's place.
  if (isEditorMeant && editor.document.uri.scheme === "output") return inspectCopy(services, editor.document.getText());
  const { document } = await services.fileMeant(isEditorMeant ? editor.document.uri : (uri ?? activeTabUri()));
  await show(services, document);
}

/** Whole lines or a whole object. Anything less is a word left selected, as by Find. */
function isPassageSelected({ document, selection }: vscode.TextEditor): boolean {
  const text = document.getText(selection).trim();
  const isWholeLine = text !== "" && text === document.lineAt(selection.start).text.trim();
  const opening = text.indexOf("{");
  return isWholeLine || text.includes("\n") || (opening >= 0 && text.includes("}", opening));
}

/** A file that is too large for extensions to read has a tab, but no editor. */
function activeTabUri(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputText ? input.uri : undefined;
}

async function inspectCopy(services: Services, content: string): Promise<void> {
  if (content.trim() === "")
    throw new UserError(
      say("There is no text to inspect. Copy or select some first.", "没有可检查的文字。请先复制或选中要检查的内容。"),
    );
  await show(services, await vscode.workspace.openTextDocument({ content, language: "log" }));
}

async function show(services: Services, document: vscode.TextDocument): Promise<void> {
  await showSource(document);
  services.documents.inspect(document);
  await vscode.commands.executeCommand("mcpRoundtrip.showDiagram", document.uri);
}

export async function saveMessages(services: Services, source: unknown, destination: unknown): Promise<void> {
  const { document, file } = await services.fileMeant(source);
  const { text, warning } = file.savedCopy();
  const ending = document.uri.path.endsWith(".mcp.jsonl") ? ".saved.mcp.jsonl" : ".mcp.jsonl";
  const chosen = await chooseDestination(document, ending, destination);
  if (!chosen) return;
  // Under any other ending the file would not be checked, and so would look clean.
  const uri = MESSAGE_FILE.test(chosen.path) ? chosen : await withEnding(chosen, ".mcp.jsonl");
  await writeText(uri, text);
  if (warning) services.tell("warning", warning);
  await vscode.window.showTextDocument(uri, { preview: false, viewColumn: vscode.ViewColumn.One });
}
