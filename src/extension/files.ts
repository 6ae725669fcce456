import * as vscode from "vscode";
import { decode } from "../core/base/decode";
import { causeOfFileError } from "../core/base/file-errors";
import { firstFreeName, namesToTry, type FileName } from "../core/base/file-names";
import { refuseToLoseWork } from "../core/base/overwrite";
import { say, UserError, type Text } from "../core/base/text";
import { openDocumentAt, showSource } from "./editors";
import { homeFolder } from "./host";
import { fileNameOf, parentOf } from "./uris";

/** Makes a new file and opens it. Its text may depend on where it is put. */
export async function createAndShow(
  name: FileName,
  neighbour: vscode.Uri | undefined,
  textFor: (uri: vscode.Uri) => string | Promise<string>,
): Promise<void> {
  const uri = await placeForNewFile(name, neighbour);
  if (!uri) return;
  await writeText(uri, await textFor(uri));
  await showSource(await vscode.workspace.openTextDocument(uri));
}

/**
 * A name that no file has yet, beside `neighbour` or in the open folder. With no folder open the user is asked where.
 * Undefined if they cancel.
 */
async function placeForNewFile(name: FileName, neighbour?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const beside = neighbour && neighbour.scheme !== "untitled" ? parentOf(neighbour) : undefined;
  const home = vscode.workspace.workspaceFolders?.[0]?.uri;
  const folder = beside && (!home || vscode.workspace.getWorkspaceFolder(beside)) ? beside : home;
  const suggested = await freeName(folder ?? defaultFolder(), name);
  const chosen = home ? suggested : await vscode.window.showSaveDialog({ defaultUri: suggested });
  return chosen && withEnding(chosen, name.ending);
}

/** A dialog knows only the last part of a double ending, and the whole of it decides the file's language. */
export function withEnding(chosen: vscode.Uri, ending: string): Promise<vscode.Uri> {
  return freeName(parentOf(chosen), { stem: withoutEnding(fileNameOf(chosen), ending), ending });
}

/** Throws a `UserError` rather than replace somebody's work, even after a dialog has asked about it. */
export async function writeText(uri: vscode.Uri, text: string): Promise<void> {
  const { fs } = vscode.workspace;
  try {
    if (await exists(uri)) refuseToLoseWork(await fs.readFile(uri), text);
    await fs.writeFile(uri, new TextEncoder().encode(text));
  } catch (error) {
    throw new UserError(causeOfFileError(error)).about(fileNameOf(uri));
  }
}

/** Throws a `UserError` that names the file and the cause. */
export async function readBytes(uri: vscode.Uri): Promise<Uint8Array> {
  try {
    return await vscode.workspace.fs.readFile(uri);
  } catch (error) {
    throw new UserError(causeOfFileError(error)).about(fileNameOf(uri));
  }
}

/** With the edits that are not saved yet. Throws as `readBytes` does. */
export async function textAt(uri: vscode.Uri): Promise<string> {
  return openDocumentAt(uri)?.getText() ?? decode(await readBytes(uri)).text;
}

/** Nothing for a folder that is missing or cannot be read. */
export function entriesOf(folder: vscode.Uri): Thenable<[string, vscode.FileType][]> {
  return vscode.workspace.fs.readDirectory(folder).then(undefined, () => []);
}

/** Where a dialog starts. In a browser with no folder open, it is the browser's own dialog, which takes only a name. */
export function defaultFolder(): vscode.Uri {
  return vscode.workspace.workspaceFolders?.[0]?.uri ?? homeFolder() ?? vscode.Uri.file("/");
}

/** The folder that was passed to a command, or else the one that the user picks. */
export async function chooseFolder(
  options: Pick<vscode.OpenDialogOptions, "title" | "openLabel" | "defaultUri">,
  given?: unknown,
): Promise<vscode.Uri | undefined> {
  if (given instanceof vscode.Uri) return given;
  const dialog = { defaultUri: defaultFolder(), canSelectFiles: false, canSelectFolders: true, ...options };
  return (await vscode.window.showOpenDialog(dialog))?.[0];
}

export function chooseFile(suggested: vscode.Uri): Thenable<vscode.Uri | undefined> {
  const ending = suggested.path.slice(suggested.path.lastIndexOf(".") + 1);
  return vscode.window.showSaveDialog({ defaultUri: suggested, filters: { [ending.toUpperCase()]: [ending] } });
}

/**
 * Where to save something made from a document: the file that was passed to a command, or else one that the user
 * names. It is never the document itself.
 */
export async function chooseDestination(
  { uri, isUntitled }: vscode.TextDocument,
  ending: string,
  given: unknown,
): Promise<vscode.Uri | undefined> {
  const suggested = isUntitled
    ? vscode.Uri.joinPath(defaultFolder(), `traffic${ending}`)
    : vscode.Uri.joinPath(uri, "..", `${stemOf(uri)}${ending}`);
  const destination = given instanceof vscode.Uri ? given : await chooseFile(suggested);
  if (destination?.toString().toLowerCase() === uri.toString().toLowerCase())
    throw new UserError(
      say("That is the file being read. Choose another name.", "这正是被读取的文件，请换一个文件名。"),
    );
  return destination;
}

/** `round.mcp.json`, `round.jsonl` and `round.log` all give `round`. */
export function stemOf(uri: vscode.Uri): string {
  return fileNameOf(uri).replace(/(?:\.mcp)?\.\w+$/, "") || "fixture";
}

/** A safe file name for a name from a file. Undefined if it has no letter or digit. */
export function stemFor(name: string): string | undefined {
  return name
    .match(/[\p{L}\p{N}_]+/gu)
    ?.join("-")
    .slice(0, 40);
}

export function savedNotice(uri: vscode.Uri): Text {
  return say(`Saved ${fileNameOf(uri)}.`, `已保存 ${fileNameOf(uri)}。`);
}

export async function freeName(folder: vscode.Uri, wanted: FileName): Promise<vscode.Uri> {
  const uriOf = (name: string): vscode.Uri => vscode.Uri.joinPath(folder, name);
  return uriOf(await firstFreeName(namesToTry(wanted), async (name) => !(await exists(uriOf(name)))));
}

function withoutEnding(name: string, ending: string): string {
  const stem = name.replace(/\.(?:jsonl?|log|har|txt)$/i, "");
  const inner = ending.replace(/(?<=.)\.\w+$/, "");
  return stem.endsWith(inner) ? stem.slice(0, -inner.length) : stem;
}

export function exists(uri: vscode.Uri): Thenable<boolean> {
  return vscode.workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );
}
