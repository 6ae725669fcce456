import {
  asArray,
  asObject,
  asString,
  isObject,
  isPath,
  objectsIn,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from "../../base/json";
import { WRAPPERS, type HostName, type ServerEntry, type ServerList } from "../../model/configuration";
import type { JsonSource } from "../../syntax/source-map";
import { hasTarget, holdsEntries, wrappersIn } from "./shape";

/** The Servers of a file's one value: under wrappers, by name with no wrapper, or one entry alone. */
export function listsIn(root: Json, source: JsonSource, fileHost: HostName | undefined): ServerList[] {
  const paths = wrappersIn(root);
  const lists = paths.map((path): ServerList => {
    const value = valueAt(root, path) ?? null;
    const inputs = objectsIn(valueAt(root, [...path.slice(0, -1), "inputs"]));
    return {
      path,
      host: fileHost && hostOfList(path, fileHost, paths.length === 1),
      value,
      source: source.child(...path),
      inputs: inputs.map(([input]) => input),
      entries: entriesIn(value, source.child(...path)),
    };
  });
  if (lists.length > 0) return lists;

  const bare = { path: [], host: fileHost, value: root, source, inputs: [] };
  if (hasTarget(root)) return [{ ...bare, entries: [entryOf(undefined, root, source)] }];
  if (!holdsEntries(root)) return [];
  return [{ ...bare, entries: entriesIn(root, source).filter(({ value }) => hasTarget(value)) }];
}

/**
 * If the file has the Host's own list, any other list is for another Host. If it is the only list, it is meant for this
 * Host, whatever its key.
 */
function hostOfList(path: Path, fileHost: HostName, isAlone: boolean): HostName | undefined {
  // Visual Studio reads `.mcp.json` too, under its own key.
  if (fileHost === "Claude Code" && isPath(path, "servers")) return "Visual Studio";
  return isAlone || isPath(path, WRAPPERS[fileHost]) ? fileHost : undefined;
}

function entriesIn(list: Json, source: JsonSource): ServerEntry[] {
  return Object.entries(asObject(list) ?? {}).flatMap(([name, value]) =>
    isObject(value) ? entryOf(name, value, source.child(name)) : [],
  );
}

function entryOf(name: string | undefined, value: JsonObject, source: JsonSource): ServerEntry {
  return {
    name,
    get nameSpan() {
      return source.keySpan();
    },
    value,
    source,
    type: asString(value.type),
    command: asString(value.command),
    args: asArray(value.args)?.filter((argument) => typeof argument === "string") ?? [],
    cwd: asString(value.cwd),
    env: textsIn(value.env),
    url: asString(value.url),
    headers: textsIn(value.headers),
  };
}

/** A number counts, since VS Code passes it on as text. */
function textsIn(object: Json | undefined): Map<string, string> {
  const texts = new Map<string, string>();
  for (const [key, value] of Object.entries(asObject(object) ?? {}))
    if (typeof value === "string" || typeof value === "number") texts.set(key, String(value));
  return texts;
}
