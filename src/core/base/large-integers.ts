// Parsing rounds an integer past 2^53. To take one through code that parses and writes JSON, it is wrapped as a string.
import { createScanner } from "jsonc-parser";
import type { Json } from "./json";
import { applyEdits, type Edit } from "./span";

/** The backslashes multiply where the JSON has itself been written into a string. */
const WRAPPED = /\\{0,3}"\\{1,4}u0000(-?\d+)\\{1,4}u0000\\{0,3}"/g;

export function mayBeRounded(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

export function holdsLargeNumber(value: Json | undefined): boolean {
  if (mayBeRounded(value)) return true;
  return typeof value === "object" && value !== null && Object.values(value).some(holdsLargeNumber);
}

/** `json` may be a single line of a value. */
export function wrapLargeIntegers(json: string): string {
  if (!/\d{16}/.test(json)) return json;
  const edits: Edit[] = [];
  const scanner = createScanner(json, true);
  while (scanner.getPosition() < json.length) {
    scanner.scan();
    const span = { start: scanner.getTokenOffset(), end: scanner.getPosition() };
    const written = json.slice(span.start, span.end);
    if (/^-?\d+$/.test(written) && mayBeRounded(Number(written)))
      edits.push({ span, text: JSON.stringify(`\0${written}\0`) });
  }
  return applyEdits(json, edits);
}

export function unwrapLargeIntegers(json: string): string {
  return json.replace(WRAPPED, "$1");
}
