// Turns the errors of the precompiled validators into violations.
import { asObject, valueAt, type Json, type Path } from "../base/json";
import { isMasked } from "../base/mask";
import { stepsOf } from "../schema/pointer";
import { meantBy, type Vocabulary } from "../schema/spelling";
import { addViolation, MOST_VIOLATIONS, type Comparison, type Violation } from "../schema/violation";

export interface Validator {
  (value: Json): boolean;
  errors?: AjvError[] | null;
}

/** A row for each of `PARTS` and a column for each of `REVISIONS`. */
export type ValidatorTable = readonly (readonly (Validator | undefined)[])[];

interface AjvError {
  keyword: string;
  instancePath: string;
  /** Each keyword fills in its own few. */
  params: Params;
}

interface Params extends Vocabulary {
  missingProperty: string;
  type: string | string[];
  allowedValues: Json[];
  comparison: Comparison;
  limit: number;
  format: string;
}

export function violationsOf(errors: readonly AjvError[], root: Json): Violation[] {
  const found: Violation[] = [];
  for (const error of errors) {
    // More are collected than are shown, since a later error may improve an earlier one.
    if (found.length >= 2 * MOST_VIOLATIONS) break;
    const path = pathOf(error.instancePath, root);
    const value = valueAt(root, path);
    if (!isMasked(value)) for (const violation of translate(error, path, value)) addViolation(found, violation);
  }
  return found.slice(0, MOST_VIOLATIONS);
}

/** Covers the keywords that generate.ts writes. */
function translate({ keyword, params }: AjvError, path: Path, value: Json | undefined): Violation[] {
  switch (keyword) {
    case "required":
      return [{ kind: "missing", path, key: params.missingProperty }];
    case "spelling": {
      const object = asObject(value) ?? {};
      return Object.keys(object).flatMap((key): Violation[] => {
        const meant = meantBy(key, object, params);
        return meant === undefined ? [] : [{ kind: "misspelt", path, key, meant, required: false }];
      });
    }
    case "type":
      return [{ kind: "type", path, expected: [params.type].flat() }];
    case "enum":
      return [{ kind: "choice", path, allowed: params.allowedValues }];
    case "minimum":
    case "maximum":
      return [{ kind: "bound", path, comparison: params.comparison, limit: params.limit }];
    case "maxItems":
      return [{ kind: "size", path, unit: "item", comparison: "<=", limit: params.limit }];
    case "format":
      return [{ kind: "format", path, format: params.format }];
    default:
      return [{ kind: "forbidden", path }];
  }
}

/** A JSON Pointer does not say whether `0` is an index or a key, so the value is followed along. */
function pathOf(pointer: string, root: Json): Path {
  let value: Json | undefined = root;
  return stepsOf(pointer).map((token) => {
    const step = Array.isArray(value) ? Number(token) : token;
    value = valueAt(value, [step]);
    return step;
  });
}
