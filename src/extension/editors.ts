import * as vscode from "vscode";
import { isSameUri } from "./uris";

export function openDocumentAt(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => isSameUri(document.uri, uri));
}

export function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
}

/** The texts that have a tab, by their Uris as strings. */
export function urisInTabs(): Set<string> {
  return new Set(allTabs().flatMap(({ input }) => (input instanceof vscode.TabInputText ? input.uri.toString() : [])));
}

/** Shows a document in the column that it is already in, so that it never opens on top of a panel. */
export async function showSource(
  document: vscode.TextDocument,
  options: vscode.TextDocumentShowOptions = {},
): Promise<vscode.TextEditor> {
  const visible = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
  return vscode.window.showTextDocument(document, {
    viewColumn: visible?.viewColumn ?? vscode.ViewColumn.One,
    preview: false,
    ...options,
  });
}
