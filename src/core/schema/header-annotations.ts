import type { Json, JsonObject, Path } from "../base/json";
import { isMasked } from "../base/mask";
import { quote, say, type Text } from "../base/text";
import { legsTo, SchemaIndex } from "./subschemas";
import { MOST_VIOLATIONS } from "./violation";

const ANNOTATION = "x-mcp-header";
export const HTTP_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_TYPES: readonly (Json | undefined)[] = ["string", "integer", "boolean", "null", undefined];

/** What is wrong with the `x-mcp-header` annotations of an inputSchema. Example data is no schema, and is not searched. */
export function headerProblems(inputSchema: JsonObject): { path: Path; message: Text }[] {
  const problems: { path: Path; message: Text }[] = [];
  const taken = new Set<string>();
  for (const subschema of new SchemaIndex(inputSchema, "2020-12").subschemas.values()) {
    if (!(ANNOTATION in subschema.schema) || isMasked(subschema.schema[ANNOTATION])) continue;
    const legs = legsTo(subschema);
    const message = problemOf(subschema.schema, legs, taken);
    if (message && problems.push({ path: [...legs.flat(), ANNOTATION], message }) === MOST_VIOLATIONS) break;
  }
  return problems;
}

function problemOf(schema: JsonObject, legs: readonly Path[], taken: Set<string>): Text | undefined {
  const name = schema[ANNOTATION];
  if (typeof name !== "string" || !HTTP_TOKEN.test(name))
    return say(`${quote(name)} cannot be part of an HTTP header's name.`, `${quote(name)} 不能用在 HTTP 头的名称里。`);
  if (taken.has(name.toLowerCase()))
    return say(
      `Another argument already has the header ${quote(name)} (upper and lower case count as the same).`,
      `不计大小写，已经有别的参数用了 ${quote(name)} 这个 HTTP 头。`,
    );
  taken.add(name.toLowerCase());
  if (legs.length === 0 || legs.some(([keyword]) => keyword !== "properties"))
    return say(
      `${ANNOTATION} is allowed only on an argument that is reached through properties alone.`,
      `${ANNOTATION} 只能标在仅通过 properties 就能到达的参数上。`,
    );
  if ([schema.type].flat().every((type) => HEADER_TYPES.includes(type) || isMasked(type))) return undefined;
  return say(
    `${ANNOTATION} is allowed only on a string, an integer or a boolean.`,
    `${ANNOTATION} 只能标在 string、integer 或 boolean 类型的参数上。`,
  );
}
