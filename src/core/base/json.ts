export type Json = null | boolean | number | string | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json | undefined;
}

export type Path = readonly (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

// Messages may hold anything anywhere. These give the value if it has the wanted type, so that
// code can read on with `?.` and leave complaints about types to the structure check.

export function asObject(value: unknown): JsonObject | undefined {
  return isObject(value) ? value : undefined;
}

export function asArray(value: Json | undefined): Json[] | undefined {
  return Array.isArray(value) ? value : undefined;
}

export function asString(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (let index = 0; index < path.length; index++) {
    const step = path[index] as string | number;
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, step)) return undefined;
    value = (value as JsonObject)[step];
  }
  return value;
}

/** `params.content[0].text` */
export function pathName(path: Path): string {
  return path.map((step, index) => (typeof step === "number" ? `[${step}]` : index > 0 ? `.${step}` : step)).join("");
}

export function tryParse(json: string): Json | undefined {
  try {
    return JSON.parse(json) as Json;
  } catch {
    return undefined;
  }
}

/** The objects in a list, each with its index. Other items are skipped, since the structure check reports them. */
export function objectsIn(list: Json | undefined): [item: JsonObject, index: number][] {
  const objects: [JsonObject, number][] = [];
  if (!Array.isArray(list)) return objects;
  list.forEach((item, index) => {
    const object = asObject(item);
    if (object) objects.push([object, index]);
  });
  return objects;
}

export function isPath(path: Path, ...steps: Path): boolean {
  return path.length === steps.length && startsWith(path, ...steps);
}

export function startsWith(path: Path, ...steps: Path): boolean {
  return steps.every((step, index) => path[index] === step);
}

/** Equal, and with their keys in the same order. */
export function isWrittenAlike(a: Json | undefined, b: Json | undefined): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => isWrittenAlike(item, b[index]));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(b);
  let count = 0;
  for (const key in a) if (key !== keys[count++] || !isWrittenAlike(a[key], b[key])) return false;
  return count === keys.length;
}
