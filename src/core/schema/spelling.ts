import type { JsonObject } from "../json";
import { nearMiss } from "./near-miss";

export interface Vocabulary {
  /** The keys that the object may have. */
  names: readonly string[];
  /** Those, and any others that are no slip, such as the fields of other revisions. */
  known: readonly string[];
}

/** Runs on every object of every message, so it allocates nothing for known keys. */
export function hasMisspelling(object: JsonObject, vocabulary: Vocabulary): boolean {
  for (const key in object) {
    if (meantBy(key, object, vocabulary) !== undefined) return true;
  }
  return false;
}

/** The name, absent from the object, that its unknown key is a near miss of. */
export function meantBy(key: string, object: JsonObject, { names, known }: Vocabulary): string | undefined {
  if (known.includes(key)) return undefined;
  const absent = names.filter((name) => !Object.hasOwn(object, name));
  return absent.find((name) => name.endsWith(`/${key}`)) ?? nearMiss(key, absent);
}
