// Patterns from a file run on re2js, which takes linear time whatever they say.
import QuickLRU from "quick-lru";
import type { RE2JS } from "re2js";
import { isMasked, MASKED } from "../base/mask";
import type { Text } from "../base/text";
import type { Budget } from "./budget";
import { compilePattern } from "./pattern-engine";
import { TOO_LARGE, unsupportedPattern } from "./unchecked-reasons";

const LONGEST_PATTERN = 2000;

/** A match takes at worst the text's length times the program's size. */
const LONGEST_MATCH = 20_000_000;

/** With more in one check, they would push each other out of the cache and be compiled again for each value. */
const MOST_PATTERNS = 200;

/** Compiling is slow and many tools share a pattern. It holds only copies, so it keeps no file alive. */
const compiled = new QuickLRU<string, RE2JS | undefined>({ maxSize: MOST_PATTERNS });

/** Matches the patterns of one check. */
export class PatternMatcher {
  private readonly used = new Set<string>();

  constructor(private readonly budget: Budget) {}

  /** Whether the text matches, or the reason why that cannot be told. re2js lacks lookahead and backreferences. */
  matches(pattern: string, text: string): boolean | Text {
    this.budget.spend(1);
    this.budget.spendOnCharacters(pattern.length + text.length);
    if (isMasked(pattern) || isMasked(text)) return MASKED;
    if (this.used.size === MOST_PATTERNS && !this.used.has(pattern)) return TOO_LARGE;
    this.used.add(pattern);
    const expression = pattern.length > LONGEST_PATTERN ? undefined : expressionOf(pattern);
    const work = (text.length + 1) * (expression?.programSize() ?? 0);
    // JSON Schema's \s covers the full-width space and other spaces of Unicode. That of re2js does not.
    const differsOnSpaces = /\\s/i.test(pattern) && /[^\S \t\n\f\r]/.test(text);
    if (!expression || work > LONGEST_MATCH || differsOnSpaces) return unsupportedPattern(pattern);
    this.budget.spendOnCharacters(work);
    // `test` would keep up to 8 MB of states for each pattern, and `find` keeps none.
    return expression.matcher(text).find();
  }
}

function expressionOf(pattern: string): RE2JS | undefined {
  if (!compiled.has(pattern)) {
    // In V8 a piece of a string keeps the whole string alive.
    const copy = Array.from(pattern).join("");
    compiled.set(copy, compilePattern(copy));
  }
  return compiled.get(pattern);
}
