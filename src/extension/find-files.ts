import * as vscode from "vscode";
import { entriesOf } from "./files";

/** One kind of file name, for the editor's search and for ours. */
export interface NamePattern {
  readonly glob: string;
  readonly name: RegExp;
}

/** The editor can search these. For most other schemes it waits without end for an extension that can. */
const SEARCHABLE = new Set(["file", "vscode-remote", "vscode-vfs"]);

/** Each one may be a request over a network. */
const MOST_FOLDERS = 1000;

/** The files with such a name in the workspace, or under one folder. */
export async function findFiles(pattern: NamePattern, under?: vscode.Uri, most?: number): Promise<vscode.Uri[]> {
  const folders = under ? [under] : (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri);
  const found = folders.map(async (folder) =>
    SEARCHABLE.has(folder.scheme)
      ? vscode.workspace.findFiles(new vscode.RelativePattern(folder, pattern.glob), "**/node_modules/**", most)
      : walk(folder, pattern.name),
  );
  return (await Promise.all(found)).flat().slice(0, most);
}

/** Nearer folders come first, and links to folders are not followed. */
async function walk(root: vscode.Uri, wanted: RegExp): Promise<vscode.Uri[]> {
  const [folders, found] = [[root], [] as vscode.Uri[]];
  for (const folder of folders)
    for (const [name, type] of await entriesOf(folder)) {
      const uri = vscode.Uri.joinPath(folder, name);
      if (type & vscode.FileType.File && wanted.test(name)) found.push(uri);
      const isWorthReading = type === vscode.FileType.Directory && name !== "node_modules" && name !== ".git";
      if (isWorthReading && folders.length < MOST_FOLDERS) folders.push(uri);
    }
  return found;
}
