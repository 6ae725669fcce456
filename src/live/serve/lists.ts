import type { StoredExchange } from "../../core";
import { asObject, asString, objectsIn, type Json, type JsonObject } from "../../core/base/json";
import { blanksIn } from "./blanks";
import type { Source } from "./source";

interface ListKind {
  /** The result's member that holds the entries. */
  readonly member: string;
  /** The member that tells entries apart. */
  readonly key: string;
  /** The method that uses an entry, and the entry that its requests imply. */
  readonly use?: { readonly method: string; entryFor(name: string, given: JsonObject): JsonObject };
}

export const LISTS: ReadonlyMap<string, ListKind> = new Map<string, ListKind>([
  ["tools/list", { member: "tools", key: "name", use: { method: "tools/call", entryFor: toolFor } }],
  ["prompts/list", { member: "prompts", key: "name", use: { method: "prompts/get", entryFor: promptFor } }],
  [
    "resources/list",
    { member: "resources", key: "uri", use: { method: "resources/read", entryFor: (uri) => ({ uri, name: uri }) } },
  ],
  ["resources/templates/list", { member: "resourceTemplates", key: "uriTemplate" }],
]);

/** All that the sources offer under a list method, by name or URI. What a file declares comes before what it implies. */
export function entriesOf(sources: readonly Source[], method: string): Map<string, JsonObject> {
  const entries = new Map<string, JsonObject>();
  const kind = LISTS.get(method);
  if (!kind) return entries;
  const declared = sources.map((source) => declaredIn(source, method, kind));
  const undeclared = sources.filter((_, index) => !declared[index]).flatMap(({ exchanges }) => exchanges);
  for (const entry of [...declared.flatMap((list) => list ?? []), ...impliedBy(undeclared, kind)]) {
    const name = asString(entry[kind.key]);
    if (name !== undefined && !entries.has(name)) entries.set(name, entry);
  }
  return entries;
}

/**
 * A stored page, or an empty one, made whole: it points to no page that the source lacks, and the last page gains what
 * the source's own pages never list.
 */
export function completePage(
  page: JsonObject,
  method: string,
  source: Source | undefined,
  entries: ReadonlyMap<string, JsonObject>,
): JsonObject {
  const kind = LISTS.get(method);
  if (!kind) return page;
  const pages = source ? pagesIn(source, method) : [];
  const { nextCursor, ...last } = page;
  if (nextCursor !== undefined && pages.some(({ cursor }) => cursor === nextCursor)) return page;
  const listed = new Set(pages.flatMap(({ result }) => objectsOf(result[kind.member])).map((entry) => entry[kind.key]));
  const others = [...entries].filter(([name]) => !listed.has(name)).map(([, entry]) => entry);
  return { ...last, [kind.member]: [...objectsOf(page[kind.member]), ...others] };
}

function pagesIn({ exchanges }: Source, list: string): { cursor: Json | undefined; result: JsonObject }[] {
  return exchanges.flatMap(({ method, params: { cursor }, response }) =>
    method === list && "result" in response ? { cursor, result: response.result } : [],
  );
}

function declaredIn(source: Source, method: string, { member }: ListKind): JsonObject[] | undefined {
  const pages = pagesIn(source, method);
  const given = member === "tools" ? source.tools : undefined;
  if (pages.length === 0 && !given) return undefined;
  return [...pages.flatMap(({ result }) => objectsOf(result[member])), ...(given ?? [])];
}

function impliedBy(exchanges: readonly StoredExchange[], { key, use }: ListKind): JsonObject[] {
  if (!use) return [];
  const argumentsByName = new Map<string, JsonObject>();
  for (const exchange of exchanges) {
    const { method, params, response } = exchange;
    const name = asString(params[key]);
    // An error response may well say that there is no such thing.
    if (method !== use.method || name === undefined || "error" in response) continue;
    // A blank tells nothing of its argument's type.
    const blanks = Object.fromEntries(blanksIn(exchange).map((blank) => [blank, null]));
    argumentsByName.set(name, { ...asObject(params.arguments), ...blanks, ...argumentsByName.get(name) });
  }
  return Array.from(argumentsByName, ([name, given]) => use.entryFor(name, given));
}

function toolFor(name: string, given: JsonObject): JsonObject {
  const schemaOf = (value: Json | undefined): JsonObject =>
    value === null ? {} : { type: Array.isArray(value) ? "array" : typeof value };
  const properties = Object.fromEntries(Object.entries(given).map(([key, value]) => [key, schemaOf(value)]));
  return { name, inputSchema: { type: "object", properties } };
}

function promptFor(name: string, given: JsonObject): JsonObject {
  return { name, arguments: Object.keys(given).map((argument) => ({ name: argument })) };
}

function objectsOf(list: Json | undefined): JsonObject[] {
  return objectsIn(list).map(([entry]) => entry);
}
