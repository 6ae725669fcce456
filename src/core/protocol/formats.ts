// Each test runs in linear time with no backtracking, because a value may be a picture of many megabytes.
import type { Format } from "./shape";

export const FORMATS: Record<Format, (text: string) => boolean> = {
  base64: (text) => isBase64(text) || (text.includes("\n") && isBase64(text.replace(/\r?\n/g, ""))),
  // Peers accept spaces and Chinese in a URI, so only the scheme is demanded. `C:\notes` has none.
  uri: (text) => /^[a-z][a-z\d+.-]{0,99}:(?!\\)/i.test(text),
  "uri-template": (text) => !/[{}]/.test(text.replace(/\{[^{}]+\}/g, "")),
};

function isBase64(text: string): boolean {
  const end = text.search(/[^A-Za-z\d+/]/);
  return text.length % 4 === 0 && (end < 0 || (text.length - end <= 2 && /^=+$/.test(text.slice(end))));
}
