// Schemas that come from a file: a tool's inputSchema and outputSchema, and a form's requestedSchema.
import type { Json, JsonObject } from "../base/json";
import type { Text } from "../base/text";
import type { Revision } from "../protocol/revisions";
import { memoizeByDialect } from "./dialects";
import { Evaluator } from "./evaluator";
import { withMisspellings } from "./misspelt-fields";
import { PreparedSchema } from "./prepared-schema";
import { DIALECT_NOT_STATED, unknownDialect } from "./unchecked-reasons";
import { commonViolations, NO_VIOLATIONS, type Violation } from "./violation";

export interface SchemaVerdict {
  violations: readonly Violation[];
  /** Why the value, or a part of it, could not be checked. */
  unchecked?: Text;
}

const PASSED: SchemaVerdict = { violations: NO_VIOLATIONS };

/** Never throws, fetches or stalls. What cannot be checked is left unchecked, and the rest is still checked. */
export function checkAgainstSchema(schema: JsonObject, value: Json, revision: Revision | undefined): SchemaVerdict {
  const evaluations = prepare(schema, revision).map((prepared) => new Evaluator(prepared, value).run());
  if (evaluations.length === 0) return { violations: NO_VIOLATIONS, unchecked: unknownDialect(schema.$schema) };
  if (evaluations.every(({ passes }) => passes)) return PASSED;
  const lists = evaluations.map(({ violations }) => withMisspellings(violations, value));
  const violations = commonViolations(lists);
  const unchecked = lists.some(({ length }) => length > violations.length)
    ? DIALECT_NOT_STATED
    : evaluations.find((evaluation) => evaluation.unchecked)?.unchecked;
  return unchecked ? { violations, unchecked } : { violations };
}

/** The schema in each dialect that it may be written in, or in just one of them if they all read it alike. */
const prepare = memoizeByDialect((schema, dialects): readonly PreparedSchema[] => {
  const prepared: PreparedSchema[] = [];
  for (const dialect of dialects) {
    if (prepared[0]?.dependsOnDialect() === false) break;
    prepared.push(new PreparedSchema(schema, dialect));
  }
  return prepared;
});
