import * as vscode from "vscode";
import { CheckedFile } from "../core";
import { decode, type Decoded } from "../core/base/decode";
import { isMisdecoded, severitiesFor } from "./file-options";
import { isSameUri } from "./uris";

/** Unsaved edits count. Other files are read without being opened, which would fill the Problems list. */
async function contentOf(uri: vscode.Uri): Promise<Decoded> {
  const edited = vscode.workspace.textDocuments.find(
    (open) => (open.isDirty || open.isUntitled) && isSameUri(open.uri, uri),
  );
  if (edited) return { text: edited.getText(), isMisdecoded: await isMisdecoded(edited) };
  return decode(await vscode.workspace.fs.readFile(uri));
}

/** A file as it is now, under its folder's settings. Throws if it, or those settings, cannot be read. */
export async function checkedAt(uri: vscode.Uri): Promise<CheckedFile> {
  const { text, isMisdecoded } = await contentOf(uri);
  return new CheckedFile(text, { name: uri.path, isMisdecoded, severities: await severitiesFor(uri) });
}

/** For a list of files, where only what each one holds matters. Undefined if it cannot be read. */
export async function glanceAt(uri: vscode.Uri): Promise<CheckedFile | undefined> {
  const content = await contentOf(uri).catch(() => undefined);
  return content && new CheckedFile(content.text, { name: uri.path });
}
