import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { inspectLesson } from "../classroom/lesson-check/inspect-lesson";
import { CheckedFile, parseSettings, SETTINGS_FILE, type Severities } from "../core";
import { decode } from "../core/base/decode";
import { causeOfFileError } from "../core/base/file-errors";
import { MAX_LENGTH } from "../core/base/limits";
import { say, UserError } from "../core/base/text";

export const STANDARD_INPUT = "-";

export function checkFile(path: string): CheckedFile {
  return checkBytes(readBytes(path), path);
}

export function checkBytes(bytes: Uint8Array, path: string): CheckedFile {
  const { text, isMisdecoded } = decode(bytes);
  // The whole path, because a folder such as `.cursor` tells which Host reads a configuration.
  const name = resolve(path);
  return new CheckedFile(text, { name, isMisdecoded, severities: settingsFor(dirname(name)), inspectLesson });
}

export function readBytes(path: string): Uint8Array {
  // A character takes at most three bytes, so a file larger than this need not be read to be refused.
  if (path !== STANDARD_INPUT && attempt(path, () => statSync(path)).size > 3 * MAX_LENGTH) {
    throw new UserError(
      say(
        `It exceeds the limit of ${MAX_LENGTH / 1e6} million characters.`,
        `超过了 ${MAX_LENGTH / 1e4} 万个字符的上限。`,
      ),
    ).about(path);
  }
  return attempt(path, () => readFileSync(path === STANDARD_INPUT ? 0 : path));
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
