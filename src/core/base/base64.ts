import { decode } from "./decode";

/** The text whose UTF-8 bytes are given in Base64, or undefined where that is broken. */
export function decodeBase64(encoded: string): string | undefined {
  try {
    return decode(Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0))).text;
  } catch {
    return undefined;
  }
}

export function encodeBase64(text: string): string {
  return btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));
}
