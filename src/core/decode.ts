import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** UTF-8, or what a BOM says. No encoding is guessed. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}
