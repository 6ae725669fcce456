// Patterns from a file run on re2js, which takes linear time whatever they say.
import QuickLRU from "quick-lru";
import type * as Engine from "re2js";

const LONGEST_PATTERN = 2000;

/** A match takes at worst the text's length times the compiled pattern's size. */
const MOST_STEPS = 20_000_000;

const compiled = new QuickLRU<string, Engine.RE2JS | undefined>({ maxSize: 200 });

/** Undefined when that cannot be told: re2js lacks lookahead and backreferences. */
export function matchesPattern(pattern: string, text: string): boolean | undefined {
  if (!compiled.has(pattern)) compiled.set(pattern, compile(pattern));
  const expression = compiled.get(pattern);
  if (!expression || text.length * expression.programSize() > MOST_STEPS) return undefined;
  // JSON Schema's \s covers the full-width space and its kin. That of re2js does not.
  if (/\\s/i.test(pattern) && /[^\S \t\n\f\r]/.test(text)) return undefined;
  return expression.test(text);
}

function compile(pattern: string): Engine.RE2JS | undefined {
  // Python and Go write the text's ends as \A, \Z and \z, which JSON Schema would take for letters.
  if (pattern.length > LONGEST_PATTERN || /\\[AZz]/.test(pattern)) return undefined;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- An import would initialise it at every start.
  const { RE2JS } = require("re2js") as typeof Engine;
  try {
    return RE2JS.compile(RE2JS.translateRegExp(pattern));
  } catch {
    return undefined;
  }
}
