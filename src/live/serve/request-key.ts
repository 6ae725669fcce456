import { isObject, type Json, type JsonObject } from "../../core/base/json";

export interface Call {
  readonly method: string;
  readonly params: JsonObject;
}

/** What a Client adds when it repeats a request that got `input_required`. */
const LATER_ROUND = ["inputResponses", "requestState"];

/** The part of a request that decides its response. `_meta` does not, and empty `arguments` are the same as none. */
export function essenceOf({ method, params }: Call): Call {
  const isEmpty = isObject(params.arguments) && Object.keys(params.arguments).length === 0;
  return { method, params: omit(params, isEmpty ? ["_meta", "arguments"] : ["_meta"]) };
}

export function firstRoundOf({ method, params }: Call): Call {
  return { method, params: omit(params, LATER_ROUND) };
}

/** Equal for two requests that differ only in the order of their keys. */
export function keyOf({ method, params }: Call): string {
  const sorted = (_key: string, value: Json): Json =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return JSON.stringify([method, params], sorted);
}

export function omit(object: JsonObject, keys: readonly string[]): JsonObject {
  return Object.fromEntries(
    Object.entries(object).filter(([key, value]) => value !== undefined && !keys.includes(key)),
  );
}
