// Parsing rounds an integer past 2^53. To take one through code that parses and writes JSON, it is wrapped as a string.
import { visit } from "jsonc-parser";
import type { Json } from "./json";
import { applyEdits, type Edit } from "./span";

/** The backslashes multiply where the JSON has itself been written into a string. */
const WRAPPED = /\\{0,3}"\\{1,4}u0000(-?\d+)\\{1,4}u0000\\{0,3}"/g;

export function holdsLargeNumber(value: Json | undefined): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === "object" && value !== null && Object.values(value).some(holdsLargeNumber);
}

export function wrapLargeIntegers(json: string): string {
  const edits: Edit[] = [];
  visit(json, {
    onLiteralValue(value, offset, length) {
      const written = json.slice(offset, offset + length);
      if (!Number.isSafeInteger(value) && /^-?\d+$/.test(written))
        edits.push({ span: { start: offset, end: offset + length }, text: JSON.stringify(`\0${written}\0`) });
    },
  });
  return applyEdits(json, edits);
}

export function unwrapLargeIntegers(json: string): string {
  return json.replace(WRAPPED, "$1");
}
