// Looking for typos is slow, so it is done once at the end of a check, and not for each alternative that was tried.
import { asObject, valueAt, type Json, type JsonObject } from "../base/json";
import { memoize } from "../base/memoize";
import type { RawViolation } from "./evaluation";
import { meantBy } from "./spelling";
import { addViolation, MOST_VIOLATIONS, type Violation } from "./violation";

/** Among more names than this, no typo is looked for. */
const MOST_NAMES = 500;

/** Says which name an unknown key was meant to be. A missing field and its misspelling become one violation. */
export function withMisspellings(raw: readonly RawViolation[], root: Json): Violation[] {
  const violations: Violation[] = [];
  for (const { declared, ...violation } of raw) {
    const object = declared && asObject(valueAt(root, violation.path));
    addViolation(violations, object ? explained(violation, object, declared) : violation);
  }
  return violations.slice(0, MOST_VIOLATIONS);
}

function explained(violation: Violation, object: JsonObject, declared: JsonObject): Violation {
  if (violation.kind === "missing") {
    const { key: meant, path } = violation;
    const vocabulary = { names: [meant], known: [] };
    const key = Object.keys(object).find((each) => !Object.hasOwn(declared, each) && meantBy(each, object, vocabulary));
    return key === undefined ? violation : { kind: "misspelt", path, key, meant, required: true };
  }
  if (violation.kind !== "unexpected") return violation;
  const names = namesOf(declared);
  const meant = meantBy(violation.key, object, { names, known: names });
  return meant === undefined ? violation : { ...violation, meant };
}

/** Listing the keys of a huge schema again for each call would take quadratic time. */
const namesOf = memoize((declared: JsonObject): readonly string[] => {
  const names = Object.keys(declared);
  return names.length > MOST_NAMES ? [] : names;
});
