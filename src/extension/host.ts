// The extension runs in Node, or in a browser's web worker. Only this file may use Node, and only after asking.
/* eslint-disable no-restricted-globals, no-restricted-syntax */
import * as vscode from "vscode";

/** As on vscode.dev and github.dev. An editor that is only shown in a browser, like code-server, runs us in Node. */
export const IS_WEB_WORKER = typeof process === "undefined";

/** Undefined in a web worker. */
export function homeFolder(): vscode.Uri | undefined {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- An import would run in a web worker too.
  return IS_WEB_WORKER ? undefined : vscode.Uri.file((require("node:os") as { homedir(): string }).homedir());
}

/** The path by which a program that we start can reach a file. Undefined if the file is somewhere else. */
export function diskPathOf(uri: vscode.Uri): string | undefined {
  // The editor's own settings and storage have a scheme of their own, and are on the computer that shows the window.
  const isOnDisk = uri.scheme === "file" || (uri.scheme === "vscode-userdata" && !vscode.env.remoteName);
  return isOnDisk && !IS_WEB_WORKER ? uri.fsPath : undefined;
}

/** As `workspace.fs.readFile`, which first asks the window, and so waits for as long as that is busy drawing. */
export function readAtOnce(uri: vscode.Uri): Thenable<Uint8Array> {
  const path = diskPathOf(uri);
  if (path === undefined) return vscode.workspace.fs.readFile(uri);
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- An import would run in a web worker too.
  return (require("node:fs/promises") as { readFile(path: string): Promise<Uint8Array> }).readFile(path);
}

/** A Uri as the user is told it: a path if it is one, and with no percent signs if they can be left out. */
export function locationOf(uri: vscode.Uri): string {
  const exact = uri.toString();
  return [uri.fsPath, uri.toString(true)].find((plain) => uriAt(plain).toString() === exact) ?? exact;
}

/** The reverse of `locationOf`. One letter before a colon is a drive. */
export function uriAt(location: string): vscode.Uri {
  return /^[a-z][a-z\d+.-]+:/i.test(location) ? vscode.Uri.parse(location) : vscode.Uri.file(location);
}
