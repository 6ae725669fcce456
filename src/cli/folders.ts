import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { say, UserError } from "../core/base/text";
import { attempt } from "./files";
import { STANDARD_INPUT } from "./reading";

/** A path from the command line, and the files that it stands for. */
export interface Operand {
  readonly path: string;
  readonly files: readonly string[];
}

/** A named file is taken whatever it is called. A folder gives the wanted files anywhere under it. */
export function expandPaths(paths: readonly string[], isWanted: (path: string) => boolean): Operand[] {
  if (paths.length === 0)
    throw new UserError(
      say("Name a file, a folder, or - for standard input.", "请给出文件、文件夹，或用 - 表示标准输入。"),
    );
  return paths.map((path) => ({
    path,
    files: path !== STANDARD_INPUT && isFolder(path) ? filesUnder(path, isWanted) : [path],
  }));
}

/** Each file once. Throws a `UserError` for a folder that gives none. */
export function findFiles(paths: readonly string[], name: RegExp): string[] {
  const operands = expandPaths(paths, (path) => name.test(path));
  const empty = operands.find(({ files }) => files.length === 0);
  if (empty) throw new UserError(say("It holds no file to read.", "里面没有可读取的文件。")).about(empty.path);
  return filesOf(operands);
}

export function filesOf(operands: readonly Operand[]): string[] {
  return [...new Set(operands.flatMap(({ files }) => files))];
}

/** Whatever is wrong with the path is reported when it is read. */
export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function filesUnder(folder: string, isWanted: (path: string) => boolean): string[] {
  const entries = attempt(folder, () => readdirSync(folder, { withFileTypes: true }));
  return entries
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory())
        return entry.name === "node_modules" || entry.name === ".git" ? [] : filesUnder(path, isWanted);
      // macOS leaves a binary `._name` beside each file that it copies to a USB stick.
      return isWanted(path) && !entry.name.startsWith("._") ? [path] : [];
    });
}
