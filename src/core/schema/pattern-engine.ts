import { RE2JS } from "re2js";

/** Instructions in a compiled pattern. A short pattern can have many, since `a{1000}` is written out. */
const LARGEST_PROGRAM = 20_000;

/** Undefined for a pattern that re2js cannot run, or that is too large. */
export function compilePattern(pattern: string): RE2JS | undefined {
  // Python and Go write the text's ends as \A, \Z and \z, which JSON Schema would take for letters.
  if (/\\[AZz]/.test(pattern)) return undefined;
  try {
    const expression = RE2JS.compile(RE2JS.translateRegExp(withShortPropertyNames(pattern)));
    return expression.programSize() > LARGEST_PROGRAM ? undefined : expression;
  } catch {
    return undefined;
  }
}

const CATEGORIES: Partial<Record<string, string>> = {
  Letter: "L",
  Lowercase_Letter: "Ll",
  Uppercase_Letter: "Lu",
  Mark: "M",
  Number: "N",
  Decimal_Number: "Nd",
  Punctuation: "P",
  Symbol: "S",
  Separator: "Z",
};

/** re2js knows `\p{Letter}` only as `\p{L}`, and `\p{Script=Han}` only as `\p{Han}`. */
function withShortPropertyNames(pattern: string): string {
  return pattern.replace(
    /\\(?:([pP])\{(?:(?:Script|sc|General_Category|gc)=)?(\w+)\}|.)/g,
    (escape, letter: string | undefined, name: string) =>
      letter ? `\\${letter}{${CATEGORIES[name] ?? name}}` : escape,
  );
}
