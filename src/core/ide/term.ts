import type { Path } from "../base/json";
import type { Revisions } from "../protocol/shape";
import type { Text } from "../base/text";

/** A key or a value that something is known about. Hover explains the one at the cursor; completion lists them all. */
export interface Term {
  readonly value: string | number | boolean | null;
  readonly meaning?: Text;
  /** What a definition in the file says of it. These are someone else's words, and are shown as such. */
  readonly description?: string;
  readonly revisions?: Revisions;
  /** For a key, the JSON types of its value. */
  readonly types?: readonly string[];
  readonly required?: boolean;
}

/** The terms of one kind of object, by the path inside it. */
export interface Glossary {
  keysAt(path: Path): readonly Term[];
  valuesAt(path: Path): readonly Term[];
}

export const BOOLEANS: readonly Term[] = [{ value: true }, { value: false }];

/** Of two terms with one value, the first counts. */
export function distinct<T extends Term>(terms: readonly T[]): T[] {
  const seen = new Set<Term["value"]>();
  return terms.filter(({ value }) => {
    const isNew = !seen.has(value);
    seen.add(value);
    return isNew;
  });
}
