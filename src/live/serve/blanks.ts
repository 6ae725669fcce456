import { asObject, isObject, type Json, type JsonObject } from "../../core/base/json";
import { unwrapLargeIntegers } from "../../core/base/large-integers";
import { fitsAroundMasks, isMasked, MASK } from "../../core/base/mask";
import { keyOf, type Call } from "./request-key";

// A stored request may leave a value open in two ways: a secret was masked, or an argument is a blank, which is its own
// name in double braces, as in `"city": "{{city}}"`.

export function hasOpenValue(stored: Call): boolean {
  return blanksIn(stored).length > 0 || keyOf(stored).includes(MASK);
}

export function blanksIn({ params }: Call): string[] {
  const given = Object.entries(asObject(params.arguments) ?? {});
  return given.filter(([name, value]) => value === blank(name)).map(([name]) => name);
}

export function covers(stored: Call, asked: Call): boolean {
  const given = asObject(asked.params.arguments) ?? {};
  const blanks = blanksIn(stored).filter((name) => Object.hasOwn(given, name));
  const blanked = { ...given, ...Object.fromEntries(blanks.map((name) => [name, blank(name)])) };
  const params = blanks.length > 0 ? { ...asked.params, arguments: blanked } : asked.params;
  return stored.method === asked.method && fits(stored.params, params);
}

/** Puts the request's own values wherever the response repeats a blank. */
export function fillBlanks(body: JsonObject, stored: Call, asked: Call): JsonObject {
  const given = asObject(asked.params.arguments) ?? {};
  const values = new Map(blanksIn(stored).map((name) => [blank(name), given[name]]));
  if (values.size === 0) return body;
  const textOf = (value: Json): string => {
    const json = unwrapLargeIntegers(JSON.stringify(value));
    return typeof value === "string" && json.startsWith('"') ? value : json;
  };
  const fill = (text: string): Json =>
    values.get(text) ?? text.replace(/\{\{[^{}]+\}\}/g, (found) => textOf(values.get(found) ?? found));
  return JSON.parse(JSON.stringify(body), (key, value: Json) => {
    if (typeof value !== "string") return value;
    // MCP's `text` and `message` have to stay text, whatever fills them.
    return key === "text" || key === "message" ? textOf(fill(value)) : fill(value);
  }) as JsonObject;
}

function blank(name: string): string {
  return `{{${name}}}`;
}

function fits(stored: Json | undefined, asked: Json | undefined): boolean {
  if (typeof stored === "string" && isMasked(stored))
    return asked !== undefined && (typeof asked === "string" ? fitsAroundMasks(stored, asked) : stored === MASK);
  if (Array.isArray(stored))
    return Array.isArray(asked) && stored.length === asked.length && stored.every((item, at) => fits(item, asked[at]));
  if (!isObject(stored) || !isObject(asked)) return stored === asked;
  const keys = Object.keys(stored);
  return keys.length === Object.keys(asked).length && keys.every((key) => fits(stored[key], asked[key]));
}
