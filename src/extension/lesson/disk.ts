import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Stored } from "../../classroom/controller/ports";
import { fileNameFor, isHandInName } from "../../classroom/hand-in/file-names";
import { readHandIn, writeHandIn, HAND_IN_SUFFIX, type HandIn } from "../../classroom/hand-in/format";
import { merge } from "../../classroom/hand-in/merge";
import { decode } from "../../core/base/decode";
import { causeOfFileError } from "../../core/base/file-errors";
import { firstFreeName, namesToTry } from "../../core/base/file-names";
import { UserError, say, sentences, type Text } from "../../core/base/text";

// The editor's own file API deletes a file before it renames another onto it, so this uses Node's.

/** Merges a hand-in into its file. A file that is damaged, or someone else's, is left alone for the next free name. */
export function store(handIn: HandIn, wanted: string): Promise<Stored> {
  return mergeInto(handIn, wanted).catch((error: unknown) => {
    throw new UserError(cannotWrite(wanted, error));
  });
}

/** Gives the copy's path, or undefined if the folder is the original's own. It cannot overwrite a classmate's file. */
export async function copyInto(folder: string, { handIn, path }: Stored): Promise<string | undefined> {
  const [there, here] = await Promise.all([folder, dirname(path)].map((one) => realpath(one).catch(() => one)));
  return there === here ? undefined : (await store(handIn, join(folder, basename(path)))).path;
}

/**
 * Joins a hand-in with its other copies. A copy that lies among other people's goes on in its owner's own folder, since
 * exercise files have the same names for everyone.
 */
export async function inOwnFolder(saved: Stored, spare: string): Promise<Stored> {
  const { id, student } = saved.handIn;
  const isOwnFolder = async ({ path }: Stored): Promise<boolean> =>
    [basename(dirname(path)), basename(dirname(path)).replace(/-\d+$/, "")].includes(fileNameFor(student)) &&
    (await runsIn(dirname(path))).every(({ handIn }) => handIn.id === id);
  const isAtHome = await isOwnFolder(saved);
  const parent = isAtHome ? dirname(dirname(saved.path)) : dirname(saved.path);
  const copies = (await runsUnder(parent)).filter(({ handIn }) => handIn.id === id);
  let path = isAtHome ? saved.path : undefined;
  for (const copy of copies) path ??= (await isOwnFolder(copy)) ? copy.path : undefined;
  const versions = [...copies.map(({ handIn }) => handIn), await handInAt(spare)];
  const handIn = versions.reduce<HandIn>((ours, copy) => (copy?.id === id ? merge(ours, copy) : ours), saved.handIn);
  return { handIn, path: path ?? (await claimFolder(parent, student)) };
}

export async function runsIn(folder: string): Promise<Stored[]> {
  const paths = (await pathsIn(folder)).filter(isHandInName);
  const runs = await Promise.all(paths.map(async (path) => ({ path, handIn: await handInAt(path) })));
  return runs.flatMap(({ path, handIn }) => (handIn ? { path, handIn } : []));
}

/** The work in a folder, and in the folders directly inside it. */
export async function runsUnder(folder: string): Promise<Stored[]> {
  return (await Promise.all([folder, ...(await pathsIn(folder))].map(runsIn))).flat();
}

export async function pathsIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.sort().map((name) => join(folder, name));
}

/** Windows refuses to make a drive's root, such as a USB stick's, even though it exists. */
export async function ensureFolder(folder: string): Promise<void> {
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) await mkdir(folder, { recursive: true });
}

async function mergeInto(handIn: HandIn, wanted: string): Promise<Stored> {
  await ensureFolder(dirname(wanted));
  return whileLocked(`${wanted}.lock`, async () => {
    const stem = wanted.replace(/(\.hand-in)?(\.json)?$/, "");
    let theirs: HandIn | undefined;
    const path = await firstFreeName(namesToTry({ stem, ending: HAND_IN_SUFFIX }, wanted), async (name) => {
      const text = await readIfPresent(name);
      theirs = text === undefined ? handIn : readHandIn(text).value;
      return theirs?.id === handIn.id;
    });
    const merged = merge(handIn, theirs ?? handIn);
    await writeAtomically(path, writeHandIn(merged));
    return { handIn: merged, path };
  });
}

/** Undefined for a file that is missing, unreadable or no hand-in. */
export async function handInAt(path: string): Promise<HandIn | undefined> {
  const text = await readIfPresent(path).catch(() => undefined);
  return text === undefined ? undefined : readHandIn(text).value;
}

export async function readIfPresent(path: string): Promise<string | undefined> {
  try {
    return decode(await readFile(path)).text;
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

export async function writeAtomically(path: string, text: string): Promise<void> {
  const temporary = join(dirname(path), `.${randomUUID()}.tmp`);
  try {
    await writeFile(temporary, text, { flush: true });
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** Makes a folder that nobody has used, and gives the name of the hand-in inside it. */
export async function claimFolder(parent: string, student: string): Promise<string> {
  const name = fileNameFor(student);
  try {
    await ensureFolder(parent);
    const folder = await firstFreeName(namesToTry({ stem: join(parent, name), ending: "" }), isMade);
    return join(folder, name + HAND_IN_SUFFIX);
  } catch (error) {
    throw new UserError(cannotWrite(parent, error));
  }
}

export function cannotWrite(path: string, error: unknown): Text {
  return sentences(say(`Cannot write to ${path}.`, `无法写入 ${path}。`), causeOfFileError(error));
}

/** No save takes this long, so an older lock was left by an editor that was killed. */
const STALE_AFTER = 5000;

async function whileLocked<T>(lock: string, action: () => Promise<T>): Promise<T> {
  while (!(await isMade(lock))) {
    const made = await stat(lock).catch(() => undefined);
    if (made && Math.abs(Date.now() - made.mtimeMs) > STALE_AFTER) await rm(lock, { recursive: true, force: true });
    else await sleep(20);
  }
  try {
    return await action();
  } finally {
    await rm(lock, { recursive: true, force: true });
  }
}

async function isMade(folder: string): Promise<boolean> {
  try {
    await mkdir(folder);
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}
