import * as vscode from "vscode";
import type { Stored } from "../../classroom/controller/ports";
import { fileNameFor, finalNameOf, isHandInName } from "../../classroom/hand-in/file-names";
import { HAND_IN_SUFFIX, readHandIn, writeHandIn, type HandIn } from "../../classroom/hand-in/format";
import { merge, mergeSaved } from "../../classroom/hand-in/merge";
import { causeOfFileError } from "../../core/base/file-errors";
import { firstFreeName, namesToTry } from "../../core/base/file-names";
import { say, sentences, UserError } from "../../core/base/text";
import { entriesOf, freeName } from "../files";
import { locationOf, uriAt } from "../host";
import { fileNameOf, parentOf } from "../uris";
import { isSameFolder, readVersions, replaceFile, whileLocked } from "./safe-files";

/** Merges a hand-in into its file. A file that is damaged, or someone else's, is left alone for the next free name. */
export function store(handIn: HandIn, wanted: vscode.Uri): Promise<Stored> {
  return writingTo(wanted, () => whileLocked(wanted, () => mergeInto(handIn, wanted)));
}

/** Gives the copy's place, or undefined if the folder is the original's own. It cannot overwrite a classmate's file. */
export async function copyInto(folder: vscode.Uri, original: Stored): Promise<string | undefined> {
  if (await writingTo(folder, () => isSameFolder(folder, folderOf(original)))) return undefined;
  return (await store(original.handIn, vscode.Uri.joinPath(folder, fileNameOf(uriAt(original.path))))).path;
}

/**
 * Joins a hand-in with its other copies. A copy that lies among other people's goes on in its owner's own folder, since
 * exercise files have the same names for everyone.
 */
export async function inOwnFolder(saved: Stored, spare: vscode.Uri): Promise<Stored> {
  const { id, student } = saved.handIn;
  const isOwnFolder = async (folder: vscode.Uri): Promise<boolean> =>
    [fileNameOf(folder), fileNameOf(folder).replace(/-\d+$/, "")].includes(fileNameFor(student)) &&
    (await handInsIn(folder)).every(({ handIn }) => handIn.id === id);
  const isAtHome = await isOwnFolder(folderOf(saved));
  const parent = isAtHome ? parentOf(folderOf(saved)) : folderOf(saved);
  const copies = (await handInsUnder(parent)).filter(({ handIn }) => handIn.id === id);
  let path = isAtHome ? saved.path : undefined;
  for (const copy of copies) if (path === undefined && (await isOwnFolder(folderOf(copy)))) path = copy.path;
  const versions = [...copies.map(({ handIn }) => handIn), await handInAt(spare)];
  const handIn = joined(saved.handIn, versions);
  return { handIn, path: path ?? locationOf(await claimFolder(parent, student)) };
}

export function folderOf({ path }: Stored): vscode.Uri {
  return parentOf(uriAt(path));
}

export async function handInsIn(folder: vscode.Uri): Promise<Stored[]> {
  const names = new Set((await entriesOf(folder)).map(([name]) => finalNameOf(name)).filter(isHandInName));
  const found = [...names].sort().map(async (name) => {
    const file = vscode.Uri.joinPath(folder, name);
    const handIn = await handInAt(file);
    return handIn ? { handIn, path: locationOf(file) } : [];
  });
  return (await Promise.all(found)).flat();
}

/** The work in a folder, and in the folders directly inside it. */
export async function handInsUnder(folder: vscode.Uri): Promise<Stored[]> {
  const names = (await entriesOf(folder)).flatMap(([name, type]) => (type & vscode.FileType.Directory ? name : []));
  const folders = [folder, ...names.sort().map((name) => vscode.Uri.joinPath(folder, name))];
  return (await Promise.all(folders.map(handInsIn))).flat();
}

/** Undefined for a file that is missing, unreadable or no hand-in. */
export async function handInAt(file: vscode.Uri): Promise<HandIn | undefined> {
  const [first, ...others] = await versionsAt(file).catch(() => []);
  return first && joined(first, others);
}

/** Makes a folder that nobody has used, and gives the place of the hand-in inside it. */
export function claimFolder(parent: vscode.Uri, student: string): Promise<vscode.Uri> {
  const name = fileNameFor(student);
  return writingTo(parent, () =>
    whileLocked(vscode.Uri.joinPath(parent, name), async () => {
      const folder = await freeName(parent, { stem: name, ending: "" });
      await vscode.workspace.fs.createDirectory(folder);
      return vscode.Uri.joinPath(folder, name + HAND_IN_SUFFIX);
    }),
  );
}

/** Turns an action's failure into a `UserError` that names the place and the cause. */
export async function writingTo<T>(place: vscode.Uri, action: () => Thenable<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    const path = locationOf(place);
    throw new UserError(sentences(say(`Cannot write to ${path}.`, `无法写入 ${path}。`), causeOfFileError(error)));
  }
}

async function mergeInto(handIn: HandIn, wanted: vscode.Uri): Promise<Stored> {
  const at = (name: string): vscode.Uri => vscode.Uri.joinPath(parentOf(wanted), name);
  const stem = fileNameOf(wanted).replace(/(\.hand-in)?(\.json)?$/, "");
  let theirs: (HandIn | undefined)[] = [];
  const name = await firstFreeName(namesToTry({ stem, ending: HAND_IN_SUFFIX }, fileNameOf(wanted)), async (name) => {
    theirs = await versionsAt(at(name));
    return theirs.every((version) => version?.id === handIn.id);
  });
  const merged = joined(handIn, theirs, mergeSaved);
  await replaceFile(at(name), writeHandIn(merged));
  return { handIn: merged, path: locationOf(at(name)) };
}

/** Leaves out the versions that are no hand-in, or another one. */
function joined(handIn: HandIn, versions: readonly (HandIn | undefined)[], join = merge): HandIn {
  return versions.reduce<HandIn>((ours, other) => (other?.id === handIn.id ? join(ours, other) : ours), handIn);
}

/** A version that is no hand-in is undefined. */
async function versionsAt(file: vscode.Uri): Promise<(HandIn | undefined)[]> {
  return (await readVersions(file)).map((text) => readHandIn(text).value);
}
