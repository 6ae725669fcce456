// What is wrong with a schema itself.
import { valueAt, type JsonObject, type Path } from "../base/json";
import { isMasked } from "../base/mask";
import { memoizeByDialect } from "./dialects";
import { forEachHeld, legsTo, SchemaIndex } from "./subschemas";
import { commonViolations, MOST_VIOLATIONS, NO_VIOLATIONS, under, type Violation } from "./violation";
import { subschemaForm, vocabularyOf, type Keyword } from "./vocabulary";

export interface SchemaProblems {
  /** Where the schema breaks the rules of its dialect. Paths start at the schema. */
  violations: readonly Violation[];
  /** The path of each `$ref` that points outside the schema, which is legal but cannot be followed offline. */
  outsideReferences: readonly Path[];
}

/** If the dialect is not known, only what is wrong in all that it may be counts. One that is not supported has no rules. */
export const problemsOfSchema = memoizeByDialect((schema, [dialect, ...others]): SchemaProblems => {
  const index = new SchemaIndex(schema, dialect ?? "2020-12");
  let violations = dialect ? violationsOfDialect(index) : NO_VIOLATIONS;
  if (violations.length > 0) {
    const inOthers = others.map((other) => violationsOfDialect(new SchemaIndex(schema, other)));
    violations = commonViolations([violations, ...inOthers]);
  }
  const { outside, dangling } = brokenReferences(index);
  return {
    violations: [...violations, ...dangling.map((path): Violation => ({ kind: "dangling", path }))].slice(
      0,
      MOST_VIOLATIONS,
    ),
    outsideReferences: outside,
  };
});

/** The keywords that hold what their dialect does not allow. */
export function violationsOfDialect(index: SchemaIndex): readonly Violation[] {
  const violations: Violation[] = [];
  for (const subschema of index.subschemas.values()) {
    if (!subschema.isInDialect || subschema.resource.isForeign) continue;
    const { schema, resource } = subschema;
    const vocabulary = vocabularyOf(resource.dialect);
    for (const name in schema) {
      const keyword = vocabulary.get(name);
      for (const violation of keyword ? violationsOfKeyword(schema, name, keyword) : NO_VIOLATIONS) {
        if (isMasked(valueAt(schema, violation.path))) continue;
        if (violations.push(under(legsTo(subschema).flat(), violation)) === MOST_VIOLATIONS) return violations;
      }
    }
  }
  return violations;
}

function violationsOfKeyword(schema: JsonObject, name: string, keyword: Keyword): readonly Violation[] {
  const ofForm = keyword.form(schema[name] ?? null);
  if (ofForm.length > 0) return ofForm.map((violation) => under([name], violation));
  // The form of `dependencies` has covered its members, which may also be lists of names.
  if (!keyword.holds || name === "dependencies") return NO_VIOLATIONS;
  const violations: Violation[] = [];
  forEachHeld(schema, name, keyword, (child, steps) => {
    for (const violation of subschemaForm(child)) violations.push(under(steps, violation));
  });
  return violations;
}

function brokenReferences(index: SchemaIndex): Record<"outside" | "dangling", Path[]> {
  const paths = { outside: [] as Path[], dangling: [] as Path[] };
  for (const subschema of index.subschemas.values()) {
    const { $ref } = subschema.schema;
    if (typeof $ref !== "string") continue;
    const { kind } = index.resolve($ref, subschema);
    if (kind === "schema" || kind === "masked") continue;
    // We know the meta-schemas, but a Client need not.
    const list = kind === "dangling" ? paths.dangling : paths.outside;
    if (list.length < MOST_VIOLATIONS) list.push([...legsTo(subschema).flat(), "$ref"]);
  }
  return paths;
}
