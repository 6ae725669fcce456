// The versions of JSON Schema, and which of them a schema is read in.
import type { Json, JsonObject } from "../base/json";
import { memoize } from "../base/memoize";
import type { Revision } from "../protocol/revisions";

/** Oldest first. */
export const DIALECTS = ["draft-04", "draft-06", "draft-07", "2019-09", "2020-12"] as const;

export type Dialect = (typeof DIALECTS)[number];

/** Where nothing names the dialect, a fault is reported only if it is one in all of these. */
const POSSIBLE_DIALECTS: readonly Dialect[] = ["2020-12", "2019-09", "draft-07"];

const FIRST_WITH_DEFAULT: Revision = "2025-11-25";

/** The dialects that a schema may be written in: one if it is known, and none if it is not supported. */
function dialectsOf({ $schema }: JsonObject, revision: Revision | undefined): readonly Dialect[] {
  if (typeof $schema !== "string") return hasDefaultDialect(revision) ? ["2020-12"] : POSSIBLE_DIALECTS;
  // This address stands for "the latest", whichever that was when the schema was written.
  if (/^https?:\/\/json-schema\.org\/schema#?$/.test($schema)) return POSSIBLE_DIALECTS;
  const declared = dialectAt($schema);
  return declared ? [declared] : [];
}

/** Works a result out once for each schema and each way of reading it. The result goes when the schema does. */
export function memoizeByDialect<Result>(
  workOut: (schema: JsonObject, dialects: readonly Dialect[]) => Result,
): (schema: JsonObject, revision: Revision | undefined) => Result {
  const resultsIn = (revision?: Revision): ((schema: JsonObject) => Result) =>
    memoize((schema: JsonObject) => workOut(schema, dialectsOf(schema, revision)));
  const [withDefault, withoutDefault] = [resultsIn(FIRST_WITH_DEFAULT), resultsIn()];
  return (schema, revision) => (hasDefaultDialect(revision) ? withDefault : withoutDefault)(schema);
}

export function hasDefaultDialect(revision: Revision | undefined): boolean {
  return revision !== undefined && revision >= FIRST_WITH_DEFAULT;
}

/** The dialect whose meta-schema has this address. */
export function dialectAt(address: Json | undefined): Dialect | undefined {
  if (typeof address !== "string") return undefined;
  const name = /^https?:\/\/json-schema\.org\/(?:draft\/)?([\w-]+)\/schema#?$/.exec(address)?.[1];
  return DIALECTS.find((dialect) => dialect === name);
}

/** Up to draft-07, a schema with `$ref` is only that reference. */
export function ignoresNeighboursOfRef(dialect: Dialect): boolean {
  return dialect.startsWith("draft-");
}
