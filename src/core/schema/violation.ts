import type { Json, Path } from "../base/json";
import type { Revision } from "../protocol/revisions";

/** One way in which a value breaks a schema. Where there is a `key`, the path is that of the object. */
export type Violation = { path: Path } & (
  | { kind: "missing"; key: string }
  /** An unknown key close to an absent one. Unless `meant` is required, the value is valid and this is a suspicion. */
  | { kind: "misspelt"; key: string; meant: string; required: boolean }
  /** A key that the schema forbids. */
  | { kind: "unexpected"; key: string; meant?: string }
  | { kind: "type"; expected: readonly string[] }
  | { kind: "choice"; allowed: readonly Json[] }
  /** A value, or kind of value, that a later revision brought. */
  | { kind: "too-early"; since: Revision }
  | { kind: "bound"; comparison: Comparison; limit: number }
  | { kind: "size"; unit: Unit; comparison: "<=" | ">="; limit: number }
  | { kind: "multiple"; of: number }
  | { kind: "format"; format: string }
  | { kind: "pattern"; pattern: string }
  /** An item of an array that equals an earlier one. */
  | { kind: "repeated" }
  /** An array with too few or too many items of a wanted kind. */
  | { kind: "contains" }
  /** A value that fits several alternatives where it must fit exactly one. */
  | { kind: "ambiguous" }
  /** A `$ref` to a part that its own schema lacks. */
  | { kind: "dangling" }
  /** An array under `items`, which only the dialects before 2020-12 allow. */
  | { kind: "item-list" }
  /** A value that the schema rules out without saying what it wants. */
  | { kind: "forbidden" }
);

export type Comparison = "<" | "<=" | ">" | ">=";

export type Unit = "character" | "item" | "field";

export const MOST_VIOLATIONS = 20;

export const NO_VIOLATIONS: readonly Violation[] = [];

export function isSuspicion(violation: Violation): boolean {
  return violation.kind === "misspelt" && !violation.required;
}

/** The same violation, seen from a value further out. */
export function under<V extends Violation>(steps: Path, violation: V): V {
  return { ...violation, path: [...steps, ...violation.path] };
}

/** Keeps one violation for each value or key, however many keywords it broke. */
export function addViolation(list: Violation[], violation: Violation): void {
  const index = list.findIndex((other) => fieldOf(other) === fieldOf(violation) && isSamePath(other, violation));
  const earlier = list[index];
  if (!earlier) list.push(violation);
  else if (earlier.kind === "missing" && violation.kind === "misspelt") list[index] = { ...violation, required: true };
  // The allowed values say more than their type does.
  else if (earlier.kind === "type" && violation.kind === "choice") list[index] = violation;
}

/** From the violations under each of several revisions or dialects, those that hold in all of them. */
export function commonViolations(lists: readonly (readonly Violation[])[]): readonly Violation[] {
  const [shortest = NO_VIOLATIONS, ...others] = lists.toSorted((a, b) => a.length - b.length);
  const common = shortest.filter((violation) => others.every((list) => list.some((other) => isSame(violation, other))));
  // Each may object to something different. The value is still wrong in all of them.
  return common.every(isSuspicion) ? shortest : common;
}

export function isSamePath({ path: a }: Violation, { path: b }: Violation): boolean {
  return a.length === b.length && a.findLastIndex((step, index) => step !== b[index]) < 0;
}

function isSame(a: Violation, b: Violation): boolean {
  return a.kind === b.kind && ("key" in a && a.key) === ("key" in b && b.key) && isSamePath(a, b);
}

/** The field that a violation is about. For a misspelt key, that is the one that was meant. */
function fieldOf(violation: Violation): string | undefined {
  if (!("key" in violation)) return undefined;
  return ("meant" in violation ? violation.meant : undefined) ?? violation.key;
}
