import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { check, type Report } from "../core/check";
import { decode } from "../core/decode";
import { MAX_LENGTH } from "../core/limits";
import { parseSettings, SETTINGS_FILE, type Severities } from "../core/settings";
import { Problem, say, shorten, type Text } from "../core/text";

const STANDARD_INPUT = "-";
const MESSAGE_FILE = /\.mcp\.jsonl?$/i;

/** A named file is taken whatever it is called. A folder gives the message files anywhere under it. */
export function findFiles(paths: readonly string[], pattern = MESSAGE_FILE): string[] {
  if (paths.length === 0)
    throw new Problem(
      say("Name a file, a folder, or - for standard input.", "请给出文件、文件夹，或用 - 表示标准输入。"),
    );
  const files = paths.flatMap((path) => {
    if (path === STANDARD_INPUT || !attempt(path, () => statSync(path)).isDirectory()) return [path];
    const found = filesUnder(path, pattern);
    if (found.length > 0) return found;
    throw new Problem(say(`${path} holds no file to read.`, `${path} 里没有可读取的文件。`));
  });
  return [...new Set(files)];
}

function filesUnder(folder: string, pattern: RegExp): string[] {
  const entries = attempt(folder, () => readdirSync(folder, { withFileTypes: true }));
  return entries
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory())
        return entry.name === "node_modules" || entry.name === ".git" ? [] : filesUnder(path, pattern);
      // macOS leaves a binary `._name` beside each file that it copies to a USB stick.
      return pattern.test(entry.name) && !entry.name.startsWith("._") ? [path] : [];
    });
}

export function checkFile(path: string): Report {
  const bytes = readBytes(path);
  return check(decode(bytes), { isMisdecoded: !isUtf8(bytes), severities: settingsFor(dirname(resolve(path))) });
}

export function readBytes(path: string): Uint8Array {
  // A character takes at most three bytes, so a file larger than this need not be read to be refused.
  if (path !== STANDARD_INPUT && attempt(path, () => statSync(path)).size > 3 * MAX_LENGTH) {
    throw new Problem(
      say(
        `${path} is past the limit of ${MAX_LENGTH / 1e6} million characters.`,
        `${path} 超过了 ${MAX_LENGTH / 1e4} 万个字符的上限。`,
      ),
    );
  }
  return attempt(path, () => readFileSync(path === STANDARD_INPUT ? 0 : path));
}

/** Writes to the file named by `--out`, or else to standard output. */
export function writeOutput(content: string, out: unknown): void {
  if (typeof out === "string") {
    attempt(out, () => writeFileSync(out, content));
    return;
  }
  // A reader such as `head` may stop listening early, which is no failure.
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", () => undefined);
  process.stdout.write(content);
}

const settingsByFolder = new Map<string, Severities | undefined>();

function settingsFor(folder: string): Severities | undefined {
  if (!settingsByFolder.has(folder)) {
    const [path, parent] = [join(folder, SETTINGS_FILE), dirname(folder)];
    const own = existsSync(path) ? attempt(path, () => parseSettings(decode(readFileSync(path)))) : undefined;
    settingsByFolder.set(folder, own ?? (parent === folder ? undefined : settingsFor(parent)));
  }
  return settingsByFolder.get(folder);
}

const CAUSES = new Map<unknown, Text>([
  ["ENOENT", say("There is no such file or folder.", "没有这个文件或文件夹。")],
  ["EACCES", say("Access to it is not permitted.", "没有访问它的权限。")],
  ["EISDIR", say("It is a folder.", "这是一个文件夹。")],
  ["ENOSPC", say("The disk is full.", "磁盘已满。")],
]);

function attempt<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = error instanceof Problem ? error.text : (CAUSES.get(code) ?? say(message, message));
    const name = shorten(path, 500);
    throw new Problem(say(`${name}: ${cause.en}`, `${name}：${cause.zh}`));
  }
}
