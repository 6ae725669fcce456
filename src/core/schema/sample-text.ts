import tokenizer, { types, type SetToken, type Tokens } from "ret";

const LONGEST_PATTERN = 2000;
const MOST_STEPS = 5000;

/** Tried in this order, so that a sample looks like something that a person would type. */
const PLAIN_CHARACTERS = Array.from("a1A0_- ", (character) => character.charCodeAt(0));

/**
 * A short text that is likely to match a pattern. A part that may repeat does so `repeats` times, as far as the pattern
 * allows. Lookarounds and back references are passed over, so the caller has to check the text.
 */
export function textMatching(pattern: string, repeats: number): string | undefined {
  let steps = 0;

  const holds = (token: SetToken, code: number): boolean => {
    if (token.type === types.CHAR) return token.value === code;
    if (token.type === types.RANGE) return token.from <= code && code <= token.to;
    if (token.type === types.SET) return token.set.some((inner) => holds(inner, code)) !== token.not;
    return /^L/.test(token.value) && code === PLAIN_CHARACTERS[0];
  };
  const firstOf = (token: SetToken): number[] =>
    token.type === types.CHAR ? [token.value] : token.type === types.RANGE ? [token.from] : [];
  const write = (token: Tokens): string => {
    if (++steps > MOST_STEPS) throw new RangeError("The text would be too long.");
    switch (token.type) {
      case types.ROOT:
      case types.GROUP:
        if (token.type === types.GROUP && (token.followedBy || token.notFollowedBy)) return "";
        return (token.stack ?? token.options?.[0] ?? []).map(write).join("");
      case types.REPETITION: {
        const times = token.max === 1 ? token.min : Math.min(Math.max(token.min, repeats), token.max, MOST_STEPS);
        return Array.from({ length: times }, () => write(token.value)).join("");
      }
      case types.SET: {
        const code = [...PLAIN_CHARACTERS, ...token.set.flatMap(firstOf)].find((each) => holds(token, each));
        return code === undefined ? "" : String.fromCodePoint(code);
      }
      case types.CHAR:
        return String.fromCodePoint(token.value);
      case types.UNICODE_PROPERTY:
        return "a";
      default:
        return "";
    }
  };

  try {
    return pattern.length > LONGEST_PATTERN ? undefined : write(tokenizer(pattern));
  } catch {
    // The pattern is no regular expression, or asks for more text than anyone would edit.
    return undefined;
  }
}
