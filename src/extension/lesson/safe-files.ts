// The editor's file API reaches every file system, but it cannot create a file exclusively, and it deletes a file before
// it renames another onto it. These functions keep a JSON file safe from two windows and from a crash without either.
import * as vscode from "vscode";
import { finalNameOf, pendingNameOf } from "../../classroom/hand-in/file-names";
import { decode } from "../../core/base/decode";
import { tryParse } from "../../core/base/json";
import { entriesOf, exists } from "../files";
import { fileNameOf, parentOf } from "../uris";

/** No save takes this long, so an older lock was left by an editor that was killed. */
const STALE_AFTER = 5000;
const LOCK = /^\.(?<name>.*)\.(?<time>\d+)-(?<token>\w{8})\.lock$/;

/**
 * Runs an action while no other window runs one for this file. Each window writes a lock of its own and then looks for
 * others, so at least one of any two sees the other, and gives way.
 */
export async function whileLocked<T>(file: vscode.Uri, action: () => Promise<T>): Promise<T> {
  for (;;) {
    const [time, token] = [Date.now(), newToken()];
    const lock = beside(file, `.${fileNameOf(file)}.${time}-${token}.lock`);
    try {
      await vscode.workspace.fs.writeFile(lock, new Uint8Array());
      if (!(await isLockedByOther(file, token))) return await action();
    } finally {
      await remove(lock);
    }
    // Both may have given way. The slower the file system, the further apart their next tries have to be.
    await new Promise((resolve) => setTimeout(resolve, Math.random() * 4 * (Date.now() - time + 10)));
  }
}

/**
 * The file's text, then that of each whole copy that an interrupted save left beside it. Nothing if there is neither.
 * Throws if one is there but cannot be read.
 */
export async function readVersions(file: vscode.Uri): Promise<string[]> {
  const first = await readIfPresent(file);
  const pending = await Promise.all((await pendingCopiesOf(file)).map(readIfPresent));
  // Another window may have renamed its copy meanwhile.
  const text = first ?? (await readIfPresent(file));
  return [text, ...pending.filter(isWholeJson)].filter((version) => version !== undefined);
}

/**
 * To be called under the lock, with a text that holds all of `readVersions`. At every moment the file or a pending copy
 * is whole, and the file itself is never half written.
 */
export async function replaceFile(file: vscode.Uri, text: string): Promise<void> {
  const { fs } = vscode.workspace;
  const older = await pendingCopiesOf(file);
  const pending = beside(file, pendingNameOf(fileNameOf(file), newToken()));
  try {
    await fs.writeFile(pending, new TextEncoder().encode(text));
  } catch (error) {
    await remove(pending);
    throw error;
  }
  await Promise.all(older.map(remove));
  await fs.rename(pending, file, { overwrite: true });
}

/** A folder can have several addresses, as through a link. So a file is put in one, and looked for in the other. */
export async function isSameFolder(writable: vscode.Uri, other: vscode.Uri): Promise<boolean> {
  const name = `.${newToken()}.tmp`;
  const marker = vscode.Uri.joinPath(writable, name);
  try {
    await vscode.workspace.fs.writeFile(marker, new Uint8Array());
    return await exists(vscode.Uri.joinPath(other, name));
  } finally {
    await remove(marker);
  }
}

/** Clears stale locks on the way. */
async function isLockedByOther(file: vscode.Uri, ownToken: string): Promise<boolean> {
  for (const [entry] of await vscode.workspace.fs.readDirectory(parentOf(file))) {
    const { name = "", time, token } = LOCK.exec(entry)?.groups ?? {};
    if (token === ownToken || !isNamed(file, name)) continue;
    if (Math.abs(Date.now() - Number(time)) <= STALE_AFTER) return true;
    await remove(beside(file, entry));
  }
  return false;
}

async function pendingCopiesOf(file: vscode.Uri): Promise<vscode.Uri[]> {
  return (await entriesOf(parentOf(file)))
    .filter(([name]) => finalNameOf(name) !== name && isNamed(file, finalNameOf(name)))
    .map(([name]) => beside(file, name));
}

/** Some file systems ignore case, and some store an accent apart from its letter. */
function isNamed(file: vscode.Uri, name: string): boolean {
  return fileNameOf(file).normalize().toLowerCase() === name.normalize().toLowerCase();
}

async function readIfPresent(file: vscode.Uri): Promise<string | undefined> {
  try {
    return decode(await vscode.workspace.fs.readFile(file)).text;
  } catch (error) {
    if (error instanceof vscode.FileSystemError && error.code === "FileNotFound") return undefined;
    throw error;
  }
}

function isWholeJson(text = ""): boolean {
  return tryParse(text) !== undefined;
}

/** What cannot be removed now is removed by a later save. */
function remove(file: vscode.Uri): Thenable<void> {
  return vscode.workspace.fs.delete(file).then(undefined, () => undefined);
}

function beside(file: vscode.Uri, name: string): vscode.Uri {
  return vscode.Uri.joinPath(parentOf(file), name);
}

function newToken(): string {
  return crypto.randomUUID().slice(0, 8);
}
