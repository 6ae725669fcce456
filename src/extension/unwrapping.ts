import * as vscode from "vscode";
import { LANGUAGE_ID } from "./documents";
import type { Services } from "./services";

const MOST_WRAPPED_LINES = 5000;

/**
 * The window wraps every line again whenever the editor's width changes, as it does when the diagram opens, and freezes
 * meanwhile. So our default of wrapping is taken back for a long file. The user's own setting is left alone.
 */
export function registerUnwrapping(services: Services): void {
  const unwrapped = new WeakSet<vscode.TextDocument>();
  const unwrap = (editor: vscode.TextEditor | undefined): void => {
    const document = editor?.document;
    if (document?.languageId !== LANGUAGE_ID || document.lineCount <= MOST_WRAPPED_LINES) return;
    if (unwrapped.has(document) || !wrapsByDefault(document)) return;
    unwrapped.add(document);
    // No setting applies to one file alone. This does, until the file is closed.
    void vscode.commands.executeCommand("editor.action.toggleWordWrap");
  };
  services.own(vscode.window.onDidChangeActiveTextEditor(unwrap));
  unwrap(vscode.window.activeTextEditor);
}

function wrapsByDefault(document: vscode.TextDocument): boolean {
  const setting = vscode.workspace.getConfiguration("editor", document).inspect("wordWrap");
  const forMessages =
    setting?.workspaceFolderLanguageValue ?? setting?.workspaceLanguageValue ?? setting?.globalLanguageValue;
  const forAllFiles = setting?.workspaceFolderValue ?? setting?.workspaceValue ?? setting?.globalValue ?? "off";
  return forMessages === undefined && forAllFiles === "off";
}
