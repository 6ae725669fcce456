import type { Path } from "../base/json";

/** The keys in a JSON Pointer. */
export function stepsOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((token) => token.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** Where a `$ref` such as `#/$defs/Rule` leads, from the root of its schema. Undefined for any other kind of reference. */
export function pathOfReference(reference: unknown): Path | undefined {
  const isPointer = typeof reference === "string" && /^#(?:\/|$)/.test(reference);
  return isPointer ? stepsOf(percentDecoded(reference)) : undefined;
}

export function percentDecoded(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    // A bare % was meant as itself.
    return fragment;
  }
}
