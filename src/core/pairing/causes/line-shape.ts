import type { Span } from "../../base/span";
import { LANDMARKS } from "./landmarks";
import { SIGNS } from "./signs";

/** The long numbers that some pattern names, such as the exit code 9009. */
const NAMED_NUMBERS = new Set(
  [...SIGNS, ...LANDMARKS].flatMap(({ pattern }) => pattern.source.match(/\d{4,}/g) ?? []).map(Number),
);
const [ZERO, NINE, COMMA, MINUS, DOT, COLON] = [0x30, 0x39, 0x2c, 0x2d, 0x2e, 0x3a];
const [EQUALS, OPEN_BRACKET] = [0x3d, 0x5b];
const [SHORTEST_ID, LONGEST_ID] = [8, 64];

/**
 * A hash that is equal for lines which differ only in times, addresses, ids and long counters. Statuses, exit codes and
 * error codes still count, so the same signs fit both lines.
 */
export function shapeOf(text: string, { start, end }: Span): number {
  let [low, high] = [0, 0];
  for (let at = start, isInWord = false; at < end;) {
    let part = text.charCodeAt(at);
    const idEnd = isInWord || !isHexDigit(part) ? at : endOfId(text, at, end);
    isInWord = part >= ZERO && part !== COLON && part !== EQUALS && part !== OPEN_BRACKET;
    if (idEnd > at) {
      [at, part] = [idEnd, -1];
    } else if (isDigit(part)) {
      const isNegative = text.charCodeAt(at - 1) === MINUS;
      let [number, isJoined] = [0, false];
      for (; at < end; at++) {
        const code = text.charCodeAt(at);
        if (isDigit(code)) number = 10 * number + code - ZERO;
        else if (joinsNumbers(code, isJoined) && isDigit(text.charCodeAt(at + 1))) isJoined = true;
        else break;
      }
      const counts = !isJoined && (number < 1000 || isNegative || NAMED_NUMBERS.has(number));
      // Negative, so that no character has the same.
      part = counts ? -2 - number : -1;
    } else at++;
    low = Math.imul(low ^ part, 0x01000193);
    high = Math.imul((high ^ (high >>> 15)) + part, 0x2c1b3c6d);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Where a hash or a UUID ends, or `start` if none begins there. */
function endOfId(text: string, start: number, end: number): number {
  let [at, hasDigit, hasLetter] = [start, false, false];
  for (; at < end && at < start + LONGEST_ID; at++) {
    const code = text.charCodeAt(at);
    if (isDigit(code)) hasDigit = true;
    else if (isHexDigit(code)) hasLetter = true;
    else if (code !== MINUS || at < start + SHORTEST_ID) break;
  }
  return hasDigit && hasLetter && at >= start + SHORTEST_ID ? at : start;
}

function isHexDigit(code: number): boolean {
  return isDigit(code) || (code >= 0x61 && code <= 0x66);
}

function isDigit(code: number): boolean {
  return code >= ZERO && code <= NINE;
}

/** Python writes a time's milliseconds after a comma. */
function joinsNumbers(code: number, isJoined: boolean): boolean {
  return code === DOT || code === COLON || code === MINUS || (code === COMMA && isJoined);
}
