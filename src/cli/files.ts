import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { inspectLesson } from "../classroom/lesson-check/inspect-lesson";
import { CheckedFile, parseSettings, SETTINGS_FILE, type Severities } from "../core";
import { decode } from "../core/base/decode";
import { causeOfFileError } from "../core/base/file-errors";
import { describeRefusal } from "../core/base/limit-words";
import { UserError } from "../core/base/text";
import { contentOf, limitsForSize } from "./long-job";
import { hideProgress, type Stage } from "./progress";
import { textOf } from "./reading";

/** A file that is past a limit has one finding, which says so. */
export function checkFile(path: string): CheckedFile {
  const { bytes, isTooLong } = attempt(path, () => contentOf(path));
  return checkBytes(bytes, path, isTooLong);
}

/** As `checkFile`, with all the checking done, and each stage told. */
export function checkWithProgress(path: string, tell: (stage: Stage) => void): CheckedFile {
  try {
    tell("reading");
    const file = checkFile(path);
    tell("checking");
    file.summary();
    tell("writing");
    return file;
  } finally {
    hideProgress();
  }
}

export function checkBytes(bytes: Uint8Array, path: string, isTooLong = false): CheckedFile {
  const { text, isMisdecoded } = textOf(bytes);
  const limits = limitsForSize(isTooLong ? Infinity : bytes.length);
  // The whole path, because a folder such as `.cursor` tells which Host reads a configuration.
  const name = resolve(path);
  return new CheckedFile(text, {
    name,
    isMisdecoded,
    severities: settingsFor(dirname(name)),
    inspectLesson,
    limits,
    isTooLong,
  });
}

export function readBytes(path: string): Uint8Array {
  const { bytes, isTooLong } = attempt(path, () => contentOf(path));
  if (isTooLong) throw new UserError(describeRefusal("too-long", limitsForSize(Infinity))).about(path);
  return bytes;
}

const settingsByFolder = new Map<string, Severities | undefined>();

function settingsFor(folder: string): Severities | undefined {
  if (!settingsByFolder.has(folder)) {
    const [path, parent] = [join(folder, SETTINGS_FILE), dirname(folder)];
    const own = existsSync(path) ? attempt(path, () => parseSettings(decode(readFileSync(path)).text)) : undefined;
    settingsByFolder.set(folder, own ?? (parent === folder ? undefined : settingsFor(parent)));
  }
  return settingsByFolder.get(folder);
}

/** Runs an action on a file. Whatever goes wrong is said in plain words, after the file's name. */
export function attempt<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new UserError(causeOfFileError(error)).about(path);
  }
}
