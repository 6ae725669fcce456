import { isUtf8 } from "node:buffer";
import * as vscode from "vscode";
import type { CheckOptions } from "../core/check";
import { decode } from "../core/decode";
import { parseSettings, SETTINGS_FILE, type Severities } from "../core/settings";

/** The rule settings that apply to a file: the nearest ones in its folder or above. Throws a `Problem` if they are wrong. */
export async function severitiesFor(file: vscode.Uri): Promise<Severities | undefined> {
  const folder = vscode.Uri.joinPath(file, "..");
  if (file.scheme === "untitled" || folder.path === file.path) return undefined;
  const bytes = await bytesOf(vscode.Uri.joinPath(folder, SETTINGS_FILE));
  return bytes ? parseSettings(decode(bytes)) : severitiesFor(folder);
}

/** A replacement character may be in the file itself. Only the bytes on disk tell whether something was lost. */
export async function isMisdecoded(document: vscode.TextDocument): Promise<CheckOptions["isMisdecoded"]> {
  const bytes = !document.isUntitled && document.getText().includes("\uFFFD") && (await bytesOf(document.uri));
  return bytes ? !isUtf8(bytes) : false;
}

async function bytesOf(uri: vscode.Uri): Promise<Uint8Array | undefined> {
  try {
    return await vscode.workspace.fs.readFile(uri);
  } catch {
    return undefined;
  }
}
