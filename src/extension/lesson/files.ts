import { stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import * as vscode from "vscode";
import type { Work } from "../../classroom/hand-in/format";
import { UserError } from "../../core/base/text";
import { workspaceEditOf } from "../ranges";
import type { Services } from "../services";
import { cannotWrite, ensureFolder } from "./disk";

/** Opens a step's file. If it is missing, or a killed editor left it behind the hand-in, its text is put back. */
export async function openExercise(
  uri: vscode.Uri,
  start: string,
  latest: Work["latest"],
): Promise<vscode.TextDocument> {
  if (uri.scheme !== "file") return vscode.workspace.openTextDocument(uri);
  const path = uri.fsPath;
  const found = await stat(path).catch(() => undefined);
  try {
    if (!found) await ensureFolder(dirname(path)).then(() => writeFile(path, latest?.text ?? start));
  } catch (error) {
    throw new UserError(cannotWrite(path, error));
  }
  const document = await vscode.workspace.openTextDocument(uri);
  const text = document.getText();
  const isBehind = found && latest && !document.isDirty && found.mtimeMs < Date.parse(latest.at);
  if (isBehind && text !== latest.text)
    await vscode.workspace.applyEdit(
      workspaceEditOf(document, [{ span: { start: 0, end: text.length }, text: latest.text }]),
    );
  return document;
}

/** Saving a file that was read in the wrong encoding would lose its text. */
export async function save({ documents }: Services, document: vscode.TextDocument): Promise<void> {
  // `isDirty` is no guide: it turns false when a save ends, even if the student typed meanwhile.
  if (!document.isUntitled && !documents.isMisdecoded(document)) await document.save();
}

/** Saves and closes a student's files, but for one. A file that cannot be saved stays open. */
export async function closeFilesIn(services: Services, folder: vscode.Uri, kept?: vscode.Uri): Promise<void> {
  const isMeant = (uri: vscode.Uri): boolean =>
    vscode.Uri.joinPath(uri, "..").toString() === folder.toString() && uri.toString() !== kept?.toString();
  const documents = vscode.workspace.textDocuments.filter(({ uri }) => isMeant(uri));
  await Promise.all(documents.map((document) => save(services, document)));
  const unsaved = new Set(documents.filter(({ isDirty }) => isDirty).map(({ uri }) => uri.toString()));
  const mustClose = ({ input }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputText
      ? isMeant(input.uri) && !unsaved.has(input.uri.toString())
      : // A diagram would go on showing the last file that it followed.
        !kept && input instanceof vscode.TabInputWebview && input.viewType.endsWith("mcpRoundtrip.diagram");
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs).filter(mustClose);
  await vscode.window.tabGroups.close(tabs, true);
}
