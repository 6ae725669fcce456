import * as vscode from "vscode";
import { CheckedFile } from "../core";
import { decode, type Decoded } from "../core/base/decode";
import { EDITOR_LIMITS } from "../core/base/limits";
import { isMisdecoded, severitiesFor } from "./file-options";
import { isSameUri } from "./uris";

/** Unsaved edits count. Other files are read without being opened, which would fill the Problems list. */
async function contentOf(uri: vscode.Uri): Promise<Decoded & { isTooLong?: boolean }> {
  const edited = vscode.workspace.textDocuments.find(
    (open) => (open.isDirty || open.isUntitled) && isSameUri(open.uri, uri),
  );
  if (edited) return { text: edited.getText(), isMisdecoded: await isMisdecoded(edited) };
  // A day's recording may lie in the workspace, and reading it only to refuse it would hold up the window.
  const { size } = await vscode.workspace.fs.stat(uri);
  if (size > EDITOR_LIMITS.length) return { text: "", isMisdecoded: false, isTooLong: true };
  return decode(await vscode.workspace.fs.readFile(uri));
}

/** A file as it is now, under its folder's settings. Throws if it, or those settings, cannot be read. */
export async function checkedAt(uri: vscode.Uri): Promise<CheckedFile> {
  const { text, ...facts } = await contentOf(uri);
  return new CheckedFile(text, { name: uri.path, ...facts, severities: await severitiesFor(uri) });
}

/** For a list of files, where only what each one holds matters. Undefined if it cannot be read. */
export async function glanceAt(uri: vscode.Uri): Promise<CheckedFile | undefined> {
  const content = await contentOf(uri).catch(() => undefined);
  return content && new CheckedFile(content.text, { name: uri.path, isTooLong: content.isTooLong });
}
