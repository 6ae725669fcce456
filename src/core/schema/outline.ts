// Reads an untrusted schema for what it describes. Checking a value against one is the evaluator's job.
import { asArray, asString, isObject, valueAt, type Json, type JsonObject } from "../base/json";
import { pathOfReference } from "./pointer";

/** References may loop, or double at every step. */
const MOST_PARTS = 30;

/** The outlines of one schema share a limit on their number, so that the work grows no faster than the schema. */
interface Root {
  readonly schema: Json | undefined;
  outlinesLeft: number;
}

export function outlineOf(schema: Json | undefined): SchemaOutline {
  return new SchemaOutline({ schema, outlinesLeft: 500 + JSON.stringify(schema ?? null).length }, [schema]);
}

/** One value's schema, together with those that it refers to or lists under `allOf`. */
export class SchemaOutline {
  readonly parts: readonly JsonObject[];
  readonly #root: Root;

  constructor(root: Root, schemas: readonly (Json | undefined)[]) {
    const parts = new Set(root.outlinesLeft-- > 0 ? schemas.slice(0, MOST_PARTS).filter(isObject) : []);
    for (const part of parts) {
      const path = pathOfReference(part.$ref);
      const target = path && valueAt(root.schema, path);
      for (const next of [target, ...(asArray(part.allOf)?.slice(0, MOST_PARTS) ?? [])])
        if (isObject(next) && parts.size < MOST_PARTS) parts.add(next);
    }
    this.parts = [...parts];
    this.#root = root;
  }

  /** Past the limit, outlines are empty. */
  get isPastLimit(): boolean {
    return this.#root.outlinesLeft < 0;
  }

  /** A keyword's value in the first part that has it. */
  get(keyword: string): Json | undefined {
    return this.parts.find((part) => part[keyword] !== undefined)?.[keyword];
  }

  number(keyword: string): number | undefined {
    const value = this.get(keyword);
    return typeof value === "number" ? value : undefined;
  }

  /** The stated types, or else the one that the other keywords imply. */
  get types(): string[] {
    const stated = [this.get("type")].flat().flatMap((type) => asString(type) ?? []);
    if (stated.length > 0) return stated;
    if (this.get("properties") ?? this.get("required")) return ["object"];
    return (this.get("items") ?? this.get("prefixItems")) ? ["array"] : [];
  }

  /** The only values that are allowed, if the schema lists them. */
  get choices(): readonly Json[] | undefined {
    const constant = this.get("const");
    return constant === undefined ? asArray(this.get("enum")) : [constant];
  }

  /** The forms that `oneOf` or `anyOf` allows. */
  get alternatives(): readonly Json[] {
    return asArray(this.get("oneOf") ?? this.get("anyOf")) ?? [];
  }

  /** The outline of a value that takes one of the `alternatives`. */
  taking(alternative: Json): SchemaOutline {
    const rest = this.parts.map((part) => ({ ...part, ...ALREADY_FOLLOWED }));
    return this.of(alternative, ...rest);
  }

  get required(): Set<string> {
    return new Set(
      this.parts.flatMap(({ required }) => asArray(required) ?? []).flatMap((name) => asString(name) ?? []),
    );
  }

  /** The `properties` of each part. */
  get memberLists(): JsonObject[] {
    return this.parts.map(({ properties }) => properties).filter(isObject);
  }

  member(name: string): SchemaOutline {
    const schemas = this.memberLists.flatMap((members) => (Object.hasOwn(members, name) ? [members[name]] : []));
    return this.of(...(schemas.length > 0 ? schemas : [this.get("additionalProperties")]));
  }

  /** The schemas of a list's first items, where each place has its own. */
  get fixedItems(): readonly Json[] {
    return asArray(this.get("prefixItems")) ?? asArray(this.get("items")) ?? [];
  }

  item(place = 0): SchemaOutline {
    return this.of(this.fixedItems[place] ?? this.get("items"));
  }

  /** The outline of other schemas under the same root. */
  of(...schemas: (Json | undefined)[]): SchemaOutline {
    return new SchemaOutline(this.#root, schemas);
  }
}

const ALREADY_FOLLOWED = { oneOf: undefined, anyOf: undefined, allOf: undefined, $ref: undefined };
