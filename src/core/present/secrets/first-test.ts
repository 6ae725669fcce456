import { CHINESE_NAMES, ENGLISH_NAME_PARTS } from "../../base/secrets/names";
import { SHAPE_PARTS } from "../../base/secrets/shapes";

// One pattern for both scripts takes half as long again as these two.
const TELLING_PART = new RegExp(`${ENGLISH_NAME_PARTS}|${SHAPE_PARTS}`, "gi");
const CHINESE_NAME = new RegExp(CHINESE_NAMES.join("|"));
const FIRST_CHINESE_CODES = CHINESE_NAMES.map((name) => name.charCodeAt(0).toString(16));
/** A letter or a Chinese name may be written as escapes, which Python does by default. */
const TELLING_ESCAPE = new RegExp(`\\\\u(?:00[4-7]|${FIRST_CHINESE_CODES.join("|")})`, "i");
const SHORTEST_BINARY = 4096;

/** A cheap test that most messages fail, which leaves nothing more to do for them. */
export function mayHoldSecret(text: string): boolean {
  if (isBinary(text)) return false;
  return hasTellingPart(text) || text.includes("@") || (text.includes("\\u") && TELLING_ESCAPE.test(text));
}

/** Many messages carry a progress token, which is no secret. */
function hasTellingPart(text: string): boolean {
  TELLING_PART.lastIndex = 0;
  while (TELLING_PART.test(text)) if (!text.endsWith("progressToken", TELLING_PART.lastIndex)) return true;
  return CHINESE_NAME.test(text);
}

/** An image or the like, in which any short word turns up by chance. */
function isBinary(text: string): boolean {
  if (text.length < SHORTEST_BINARY) return false;
  const start = /^data:[\w/+.-]{1,80};base64,/.exec(text)?.[0].length ?? 0;
  return !/[^\w+/]/.test(text.slice(start, -2));
}
