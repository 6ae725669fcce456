import * as vscode from "vscode";
import { parseSettings, SETTINGS_FILE, type Severities } from "../core";
import { decode } from "../core/base/decode";
import { UserError } from "../core/base/text";
import { readAtOnce } from "./host";
import { parentOf } from "./uris";

/** The rule settings that apply to a file: the nearest ones in its folder or above. Throws a `UserError` if they are wrong. */
export async function severitiesFor(file: vscode.Uri): Promise<Severities | undefined> {
  // The first diagnostic waits for these, so all are begun at once.
  const readings = settingsAbove(file).map((uri) => ({ uri, bytes: bytesOf(uri) }));
  for (const reading of readings) {
    const bytes = await reading.bytes;
    if (bytes) return settingsIn(bytes, reading.uri);
  }
  return undefined;
}

/** Where the settings might be, nearest first. */
function settingsAbove(file: vscode.Uri): vscode.Uri[] {
  const folder = parentOf(file);
  if (file.scheme === "untitled" || folder.path === file.path) return [];
  return [vscode.Uri.joinPath(folder, SETTINGS_FILE), ...settingsAbove(folder)];
}

function settingsIn(bytes: Uint8Array, settings: vscode.Uri): Severities {
  try {
    return parseSettings(decode(bytes).text);
  } catch (error) {
    throw error instanceof UserError ? error.about(vscode.workspace.asRelativePath(settings)) : error;
  }
}

/** A replacement character may be in the file itself. Only the bytes on disk tell whether something was lost. */
export async function isMisdecoded(document: vscode.TextDocument): Promise<boolean> {
  const bytes = !document.isUntitled && document.getText().includes("\uFFFD") && (await bytesOf(document.uri));
  return bytes ? decode(bytes).isMisdecoded : false;
}

async function bytesOf(uri: vscode.Uri): Promise<Uint8Array | undefined> {
  try {
    return await readAtOnce(uri);
  } catch {
    return undefined;
  }
}
