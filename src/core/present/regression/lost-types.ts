import { asArray, asString, objectsIn, type Json, type JsonObject } from "../../base/json";

export const UNION_KEYWORDS: readonly string[] = ["anyOf", "oneOf"];

/** The types that `before` takes and `now` surely does not, whether they are written under `type` or as a union. */
export function lostTypes(before: JsonObject, now: JsonObject): Json[] {
  const [old, current] = [branchesOf(before), branchesOf(now)];
  const oldReferences = new Set(old.flatMap(({ $ref }) => asString($ref) ?? []));
  const mayTakeAnything = ({ type, $ref }: JsonObject): boolean =>
    type === undefined && !(typeof $ref === "string" && oldReferences.has($ref));
  if (current.some(mayTakeAnything)) return [];
  const taken = [...new Set(current.flatMap(typesOf))];
  return [...new Set(old.flatMap(typesOf))].filter((type) => !takesType(taken, type));
}

export function takesType(types: Json | undefined, type: Json | undefined): boolean {
  return [types].flat().some((taken) => taken === type || (taken === "number" && type === "integer"));
}

function branchesOf(schema: JsonObject): JsonObject[] {
  const union = asArray(schema.anyOf ?? schema.oneOf);
  if (schema.type !== undefined || !union) return [schema];
  // A branch may be `true`, which takes what an empty schema takes.
  return [...objectsIn(union).flatMap(([branch]) => branchesOf(branch)), ...(union.includes(true) ? [{}] : [])];
}

function typesOf({ type }: JsonObject): Json[] {
  return type === undefined ? [] : (asArray(type) ?? [type]);
}
