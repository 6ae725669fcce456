// The keywords for objects. A key may have been masked too, and then it may stand for any name.
import { asObject, isObject, type Json, type JsonObject } from "../../base/json";
import { isMasked, MASKED } from "../../base/mask";
import type { Text } from "../../base/text";
import type { Evaluation } from "../evaluation";
import type { Check, CheckMakers, Context, Place } from "./check";

export const OBJECT_KEYWORDS: CheckMakers = {
  minProperties: (limit: number) =>
    forObjects((object, evaluation, context) => {
      const keys = keysOf(object, context);
      if (keys.length >= limit) return;
      if (keys.some(isMasked)) evaluation.leaveUnchecked(MASKED);
      else evaluation.fail({ kind: "size", path: [], unit: "field", comparison: ">=", limit });
    }),
  maxProperties: (limit: number) =>
    forObjects((object, evaluation, context) => {
      if (keysOf(object, context).length <= limit) return;
      evaluation.fail({ kind: "size", path: [], unit: "field", comparison: "<=", limit });
    }),
  required,
  // 2019-09 split this keyword into the next two.
  dependencies: (held: JsonObject, place) => (place.dialect.startsWith("draft-") ? dependent(held, place) : undefined),
  dependentRequired: dependent,
  dependentSchemas: dependent,

  propertyNames: (schema: Json) =>
    forObjects((object, evaluation, context) => {
      for (const key of keysOf(object, context)) {
        const { fails, unchecked } = context.evaluate(schema, key);
        if (fails) evaluation.fail({ kind: "unexpected", path: [], key });
        else evaluation.leaveUnchecked(unchecked);
      }
    }),

  additionalProperties(schema: Json, place) {
    const declared = declaredAt(place);
    const patterns = Object.keys(asObject(place.schema.patternProperties) ?? {});
    const hasMaskedName = Object.keys(declared).some(isMasked);
    return forObjects((object, evaluation, context) => {
      for (const key in object) {
        context.budget.spendOnKey(key);
        if (Object.hasOwn(declared, key) || evaluation.isFull) continue;
        const matches = patterns.map((pattern) => context.patterns.matches(pattern, key));
        if (matches.includes(true)) continue;
        const doubt = hasMaskedName ? MASKED : matches.find((match) => typeof match === "object");
        checkOtherMember({ schema, declared, doubt }, object, key, evaluation, context);
      }
    });
  },

  properties(declared: JsonObject) {
    const hasMaskedName = Object.keys(declared).some(isMasked);
    return forObjects((object, evaluation, context) => {
      if (hasMaskedName) evaluation.leaveUnchecked(MASKED);
      for (const key in object) {
        context.budget.spendOnKey(key);
        if (evaluation.isFull) continue;
        if (isMasked(key)) evaluation.leaveUnchecked(MASKED);
        else if (Object.hasOwn(declared, key)) {
          evaluation.includeMember(key, context.evaluate(declared[key], object[key] ?? null));
        }
      }
    });
  },

  patternProperties(held: JsonObject) {
    const patterns = Object.entries(held);
    return forObjects((object, evaluation, context) => {
      for (const key of keysOf(object, context)) {
        if (evaluation.isFull) return;
        for (const [pattern, schema] of patterns) {
          const match = context.patterns.matches(pattern, key);
          if (match === true) evaluation.includeMember(key, context.evaluate(schema, object[key] ?? null));
          else if (match !== false) evaluation.leaveUnchecked(match);
        }
      }
    });
  },
};

/** The schema for the members that no other keyword has covered. */
interface OtherMembers {
  schema: Json;
  declared: JsonObject;
  /** Why another keyword may have covered the member after all. */
  doubt: Text | undefined;
}

export function checkOtherMember(
  { schema, declared, doubt }: OtherMembers,
  object: JsonObject,
  key: string,
  evaluation: Evaluation,
  context: Context,
): void {
  const reason = isMasked(key) ? MASKED : doubt;
  if (reason) {
    if (!context.evaluate(schema, object[key] ?? null).passes) evaluation.leaveUnchecked(reason);
  } else if (schema === false) evaluation.fail({ kind: "unexpected", path: [], key, declared });
  else evaluation.includeMember(key, context.evaluate(schema, object[key] ?? null));
  evaluation.markEvaluated(key);
}

export function forObjects(check: (object: JsonObject, evaluation: Evaluation, context: Context) => void): Check {
  return (value, evaluation, context) => {
    if (isObject(value)) check(value, evaluation, context);
  };
}

/** The two keywords that nearly every schema has spend key by key instead, which saves them this list. */
export function keysOf(object: JsonObject, { budget }: Context): string[] {
  const keys = Object.keys(object);
  for (const key of keys) budget.spendOnKey(key);
  return keys;
}

export function declaredAt({ schema }: Place): JsonObject {
  return asObject(schema.properties) ?? {};
}

function required(names: readonly string[], place: Place): Check {
  const declared = declaredAt(place);
  const hasMaskedName = names.some(isMasked);
  const known = hasMaskedName ? names.filter((name) => !isMasked(name)) : names;
  return forObjects((object, evaluation, context) => {
    context.budget.spend(known.length);
    if (hasMaskedName) evaluation.leaveUnchecked(MASKED);
    const missing = known.filter((name) => !Object.hasOwn(object, name));
    if (missing.length === 0) return;
    if (keysOf(object, context).some(isMasked)) evaluation.leaveUnchecked(MASKED);
    else for (const key of missing) evaluation.fail({ kind: "missing", path: [], key, declared });
  });
}

/** Each key of `held`, if the object has it, asks for other keys or for a schema. */
function dependent(held: JsonObject, place: Place): Check {
  const hasMaskedName = Object.keys(held).some(isMasked);
  const checks = new Map<string, Check>();
  for (const [key, need] of Object.entries(held)) {
    checks.set(
      key,
      Array.isArray(need) && need.every((name) => typeof name === "string")
        ? required(need, place)
        : (value, evaluation, context) => evaluation.include(context.evaluate(need, value)),
    );
  }
  return forObjects((object, evaluation, context) => {
    if (hasMaskedName) evaluation.leaveUnchecked(MASKED);
    for (const key of keysOf(object, context)) {
      if (isMasked(key)) evaluation.leaveUnchecked(MASKED);
      else checks.get(key)?.(object, evaluation, context);
    }
  });
}
