import * as vscode from "vscode";
import type { Work } from "../../classroom/hand-in/format";
import { allTabs } from "../editors";
import { workspaceEditOf } from "../ranges";
import type { Services } from "../services";
import { parentOf } from "../uris";
import { writingTo } from "./hand-in-files";

/** Opens a step's file. If it is missing, or a killed editor left it behind the hand-in, its text is put back. */
export async function openExercise(
  uri: vscode.Uri,
  start: string,
  latest: Work["latest"],
): Promise<vscode.TextDocument> {
  const { fs } = vscode.workspace;
  if (!fs.isWritableFileSystem(uri.scheme)) return vscode.workspace.openTextDocument(uri);
  const found = await fs.stat(uri).then(undefined, () => undefined);
  if (!found) await writingTo(uri, () => fs.writeFile(uri, new TextEncoder().encode(latest?.text ?? start)));
  const document = await vscode.workspace.openTextDocument(uri);
  const text = document.getText();
  const isBehind = found && latest && !document.isDirty && found.mtime < Date.parse(latest.at);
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

/** Saves a student's files, but for one, and gives the tabs that may then be closed. */
export async function saveFilesIn(services: Services, folder: vscode.Uri, kept?: vscode.Uri): Promise<vscode.Tab[]> {
  const isMeant = (uri: vscode.Uri): boolean =>
    parentOf(uri).toString() === folder.toString() && uri.toString() !== kept?.toString();
  const documents = vscode.workspace.textDocuments.filter(({ uri }) => isMeant(uri));
  await Promise.all(documents.map((document) => save(services, document)));
  const unsaved = new Set(documents.filter(({ isDirty }) => isDirty).map(({ uri }) => uri.toString()));
  const mayClose = ({ input }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputText
      ? isMeant(input.uri) && !unsaved.has(input.uri.toString())
      : // A diagram would go on showing the last file that it followed.
        !kept && input instanceof vscode.TabInputWebview && input.viewType.endsWith("mcpRoundtrip.diagram");
  return allTabs().filter(mayClose);
}
