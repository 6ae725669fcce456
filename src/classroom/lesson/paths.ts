// Paths by name, as a lesson writes them: `messages[2].params.name`.

import { asObject, pathName, type Path } from "../../core/base/json";

/** Whether a path is the one that a pattern names, where `[*]` stands for any position in a list. */
export function matchesPath(pattern: string, name: string): boolean {
  const [wanted, given] = [pattern.split(POSITION), name.split(POSITION)];
  const isMatch = (part: string, index: number): boolean => part === given[index] || (index % 2 === 1 && part === "*");
  return wanted.length === given.length && wanted.every(isMatch);
}

const POSITION = /\[(\d+|\*)\]/;

/** Every place in a value, by name. Names are looked up and never split, since a key may hold dots. */
export function pathsIn(value: unknown, path: Path = [], paths = new Map<string, Path>()): Map<string, Path> {
  paths.set(pathName(path), path);
  const entries = Array.isArray(value) ? value.entries() : Object.entries(asObject(value) ?? {});
  for (const [step, inner] of entries) pathsIn(inner, [...path, step], paths);
  return paths;
}

/** A name may also be that of a new field in an object that exists. */
export function resolvePath(paths: ReadonlyMap<string, Path>, name: string): Path | undefined {
  if (name === "") return undefined;
  const [, parent = "", key] = /^(?:(.*)\.)?([^.[\]]+)$/.exec(name) ?? [];
  const parentPath = paths.get(parent);
  return paths.get(name) ?? (parentPath && key !== undefined ? [...parentPath, key] : undefined);
}
