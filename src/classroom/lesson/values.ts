import { getNodeValue, modify, parseTree } from "jsonc-parser";
import { maskSecrets } from "../../core";
import {
  asObject,
  isObject,
  pathName,
  tryParse,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from "../../core/base/json";
import type { Edit } from "../../core/base/span";
import { quote, shorten } from "../../core/base/text";
import { checkedText } from "./checked-text";
import { pathsIn, resolvePath } from "./paths";

/** One value that differs. `before` is absent where it was added, and `after` where it was removed. Both are absent where it is withheld. */
export interface Change {
  /** Such as `request.params.arguments.doc_id`. */
  readonly path: string;
  readonly before?: Json;
  readonly after?: Json;
}

/** The values that differ between two fixtures, whatever their comments and layout. Undefined if one is unreadable. */
export function changesBetween(before: string, after: string): Change[] | undefined {
  const [old, current] = [valuesOf(before), valuesOf(after)];
  return old && current && differences(old, current);
}

export function changesRequestId({ path }: Change): boolean {
  return /^(?:request|response|messages\[\d+\](?:\.message)?)\.id$/.test(path);
}

/** `3 → 8`. A value that is absent on one side is a dash. Lists and objects are written out: in a repair they are the work. */
export function describeChange({ before, after }: Change): string {
  if (before === undefined && after === undefined) return "… → …";
  const describe = (value: Json): string =>
    typeof value === "string" ? quote(maskSecrets(value)) : shorten(maskSecrets(JSON.stringify(value)), 400);
  return [before, after].map((value) => (value === undefined ? "—" : describe(value))).join(" → ");
}

/** The `exercise` field is left out: it only names the step, so deleting it changes nothing. */
export function valuesOf(text: string): JsonObject | undefined {
  if (!checkedText(text).facts().isReadable) return undefined;
  // Most texts have no comment, and then `JSON.parse` is many times faster.
  const values = asObject(tryParse(text) ?? getNodeValue(parseTree(text) ?? { type: "null", offset: 0, length: 0 }));
  delete values?.exercise;
  return values;
}

const LONGEST_INLINE = 30;

/** The edits that set one value in a text, or remove it, and leave the comments elsewhere alone. */
export function editsToSet(text: string, path: Path, value: Json | undefined, { isInserted = false } = {}): Edit[] {
  const isShort = value !== undefined && (typeof value !== "object" || JSON.stringify(value).length < LONGEST_INLINE);
  const formattingOptions = isShort || value === undefined ? undefined : { insertSpaces: true, tabSize: 2 };
  return modify(text, [...path], value, { formattingOptions, isArrayInsertion: isInserted }).map(
    ({ offset, length, content }) => ({
      span: { start: offset, end: offset + length },
      text: content,
    }),
  );
}

export function differences(before: Json | undefined, after: Json | undefined, path: Path = []): Change[] {
  const inside = (steps: Iterable<string | number>): Change[] =>
    [...steps].flatMap((step) => differences(valueAt(before, [step]), valueAt(after, [step]), [...path, step]));
  if (isObject(before) && isObject(after)) return inside(new Set([...Object.keys(before), ...Object.keys(after)]));
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) return inside(before.keys());
  return before === after ? [] : [{ path: pathName(path), before, after }];
}

/** A copy with values set by path. A path may name a new field of an object that exists. */
export function withValues(fixture: JsonObject, values: JsonObject): JsonObject {
  return Object.entries(values).reduce((result, [name, value]) => {
    const path = resolvePath(pathsIn(result), name);
    return path ? (withValue(result, path, value) as JsonObject) : result;
  }, fixture);
}

/** A copy with items put into lists and with values taken out. Every path names a place in the fixture as it was given. */
export function rearranged(fixture: JsonObject, insert: JsonObject, remove: readonly string[]): JsonObject {
  const rebuild = (value: Json | undefined, path: Path): Json | undefined => {
    const isKept = (step: string | number): boolean => !remove.includes(pathName([...path, step]));
    const before = (index: number): Json[] =>
      [valueAt(insert, [pathName([...path, index])])].filter((item) => item !== undefined);
    if (Array.isArray(value)) {
      const own = (item: Json, index: number): Json[] =>
        isKept(index) ? [rebuild(item, [...path, index]) ?? null] : [];
      return [...value.flatMap((item, index) => [...before(index), ...own(item, index)]), ...before(value.length)];
    }
    if (!isObject(value)) return value;
    const kept = Object.entries(value).filter(([key]) => isKept(key));
    return Object.fromEntries(kept.map(([key, item]) => [key, rebuild(item, [...path, key])]));
  };
  return rebuild(fixture, []) as JsonObject;
}

function withValue(root: Json | undefined, [step, ...rest]: Path, value: Json | undefined): Json | undefined {
  if (step === undefined) return value;
  const inner = withValue(valueAt(root, [step]), rest, value);
  return Array.isArray(root) && typeof step === "number"
    ? root.with(step, inner ?? null)
    : { ...asObject(root), [step]: inner };
}
