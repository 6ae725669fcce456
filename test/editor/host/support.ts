import assert from "node:assert/strict";
import * as vscode from "vscode";

export { eventually } from "../eventually";

/** Writes a file into a new folder of the workspace, so that no test meets a document cached by another. */
export async function writeFile(name: string, content: string | Uint8Array): Promise<vscode.Uri> {
  const workspace = vscode.workspace.workspaceFolders![0]!.uri;
  const uri = vscode.Uri.joinPath(workspace, crypto.randomUUID().slice(0, 8), name);
  await vscode.workspace.fs.writeFile(uri, Buffer.from(content));
  return uri;
}

/** Writes a file and shows it in the active editor. */
export async function openFile(name: string, content: string | Uint8Array): Promise<vscode.TextDocument> {
  const editor = await vscode.window.showTextDocument(await writeFile(name, content), { preview: false });
  return editor.document;
}

/** Where `text` stands in the document; `occurrence` counts from 0. */
export function rangeOf(document: vscode.TextDocument, text: string, occurrence = 0): vscode.Range {
  const pieces = document.getText().split(text);
  assert.ok(occurrence < pieces.length - 1, `The document has no occurrence ${occurrence} of ${text}`);
  const start = pieces.slice(0, occurrence + 1).join(text).length;
  return new vscode.Range(document.positionAt(start), document.positionAt(start + text.length));
}

/** Edits the document without saving it. */
export async function replaceText(
  document: vscode.TextDocument,
  text: string,
  replacement: string,
  occurrence = 0,
): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, text, occurrence), replacement);
  assert.ok(await vscode.workspace.applyEdit(edit), "The editor refused the edit");
}

/** Closes every editor and panel, dropping unsaved edits. The suite does this after each test. */
export async function closeAll(): Promise<void> {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  }
  await vscode.commands.executeCommand("workbench.action.closeAllEditors");
}
