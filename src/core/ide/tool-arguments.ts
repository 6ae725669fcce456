import { asArray, asObject, asString, isObject, valueAt, type Json, type JsonObject, type Path } from "../base/json";
import { pathOfReference } from "../schema/pointer";
import { BOOLEANS, distinct, type Term } from "./term";

export interface Argument extends Term {
  /** The path inside the definition. */
  readonly definedAt: Path;
}

/** What a tool's or a prompt's definition lists for the object at a path inside `arguments`. */
export function argumentsOf(definition: JsonObject, path: Path): Argument[] {
  const ofPrompt = path.length === 0 ? asArray(definition.arguments) : undefined;
  if (ofPrompt) return ofPrompt.flatMap(promptArgument);
  const all = schemasAt(definition, path).flatMap(({ schema, at }) =>
    Object.keys(asObject(schema.properties) ?? {}).map((name) => {
      const definedAt = [...at, "properties", name];
      const parts = expand(definition, [definedAt]).map((part) => part.schema);
      return {
        value: name,
        description: parts.map(({ description }) => asString(description)).find(Boolean),
        types: [...new Set(parts.flatMap(({ type }) => [type].flat().flatMap((one) => asString(one) ?? [])))],
        required: asArray(schema.required)?.includes(name),
        definedAt,
      };
    }),
  );
  return distinct(all);
}

/** The values that a tool's schema names for a path inside `arguments`. */
export function choicesOf(definition: JsonObject, path: Path): Term[] {
  const all = schemasAt(definition, path).flatMap(({ schema }): readonly Term[] => {
    if (isPlain(schema.const))
      return [{ value: schema.const, description: asString(schema.description ?? schema.title) }];
    const listed = asArray(schema.enum)?.filter(isPlain);
    return listed?.map((value) => ({ value })) ?? ([schema.type].flat().includes("boolean") ? BOOLEANS : []);
  });
  return distinct(all);
}

function promptArgument(argument: Json, index: number): Argument[] {
  const { name, description, required } = asObject(argument) ?? {};
  if (typeof name !== "string") return [];
  const definedAt = ["arguments", index, "name"];
  return [
    { value: name, description: asString(description), types: ["string"], required: required === true, definedAt },
  ];
}

interface Part {
  readonly schema: JsonObject;
  readonly at: Path;
}

const ROOT: Path = ["inputSchema"];

/** A schema is untrusted, and its references may loop or double at every step. */
const MOST_PARTS = 100;

function schemasAt(definition: JsonObject, path: Path): Part[] {
  return path.reduce(
    (parts, step) =>
      expand(
        definition,
        parts.map(({ at }) => (typeof step === "number" ? [...at, "items"] : [...at, "properties", step])),
      ),
    expand(definition, [ROOT]),
  );
}

/** The schemas at these places, with those that they refer to or combine. */
function expand(definition: JsonObject, places: readonly Path[]): Part[] {
  const parts: Part[] = [];
  const queue = [...places];
  for (const at of queue) {
    const schema = valueAt(definition, at);
    if (!isObject(schema) || parts.some((part) => part.schema === schema)) continue;
    if (parts.push({ schema, at }) === MOST_PARTS) break;
    const target = pathOfReference(schema.$ref);
    if (target) queue.push([...ROOT, ...target]);
    for (const keyword of ["allOf", "anyOf", "oneOf"])
      for (const index of asArray(schema[keyword])?.keys() ?? []) queue.push([...at, keyword, index]);
  }
  return parts;
}

function isPlain(value: Json | undefined): value is Term["value"] {
  return value === null || (value !== undefined && typeof value !== "object");
}
