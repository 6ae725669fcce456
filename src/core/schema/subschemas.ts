// Finds the subschemas of a JSON Schema from a file, and what its references point to. Nothing is ever fetched.
import { asString, isObject, valueAt, type Json, type JsonObject, type Path } from "../base/json";
import { isMasked } from "../base/mask";
import { dialectAt, ignoresNeighboursOfRef, type Dialect } from "./dialects";
import { percentDecoded, stepsOf } from "./pointer";
import { vocabularyOf, type Keyword } from "./vocabulary";

export interface Subschema {
  schema: JsonObject;
  parent: Subschema | undefined;
  /** The way to it from its parent. */
  steps: Path;
  resource: Resource;
  /** False below a keyword that the dialect lacks, such as `$defs` in draft-07. A reference may still lead there. */
  isInDialect: boolean;
}

/** A schema with an address of its own, against which the references inside it are read. */
export interface Resource {
  address: string;
  schema: JsonObject;
  dialect: Dialect;
  /** Whether it stands inside another schema and names a dialect that is not supported. */
  isForeign: boolean;
  anchors?: Map<string, JsonObject>;
  /** By name. `$recursiveAnchor` counts as a dynamic anchor whose name is empty. */
  dynamicAnchors?: Map<string, JsonObject>;
}

export type Target =
  | { kind: "schema"; schema: JsonObject | boolean; dynamicAnchor: string | undefined }
  | { kind: "meta-schema"; dialect: Dialect }
  | { kind: "outside" | "dangling" | "masked" };

const REFERENCE_KEYWORDS = ["$ref", "$dynamicRef", "$recursiveRef"];

/** It is complete once it is made, so what it says never depends on what was asked before. */
export class SchemaIndex {
  readonly subschemas = new Map<JsonObject, Subschema>();
  private readonly resources = new Map<string, Resource>();

  constructor(
    readonly root: JsonObject,
    private readonly dialect: Dialect,
  ) {
    this.addTree(root, undefined, [], true);
    // A pointer may lead to a place where no keyword has subschemas, such as OpenAPI's `components`.
    for (const subschema of this.subschemas.values()) {
      for (const keyword of REFERENCE_KEYWORDS) {
        const reference = subschema.schema[keyword];
        if (typeof reference !== "string") continue;
        const { resource, fragment } = this.locate(reference, subschema);
        if (!resource || !fragment.startsWith("/")) continue;
        const steps = stepsOf(fragment);
        this.addTree(valueAt(resource.schema, steps), this.subschemas.get(resource.schema), steps, false);
      }
    }
  }

  resolve(reference: string, from: Subschema): Target {
    if (isMasked(reference)) return { kind: "masked" };
    const { resource, fragment } = this.locate(reference, from);
    if (!resource) {
      const dialect = dialectAt(reference);
      return dialect ? { kind: "meta-schema", dialect } : { kind: "outside" };
    }
    const schema = /^(\/|$)/.test(fragment)
      ? stepsOf(fragment).reduce<Json | undefined>(stepUnlessMasked, resource.schema)
      : resource.anchors?.get(fragment);
    if (!isObject(schema) && typeof schema !== "boolean") return { kind: isMasked(schema) ? "masked" : "dangling" };
    return { kind: "schema", schema, dynamicAnchor: resource.dynamicAnchors?.has(fragment) ? fragment : undefined };
  }

  private locate(reference: string, from: Subschema): { resource: Resource | undefined; fragment: string } {
    const [address = "", fragment = ""] = reference.split("#");
    const resource = address === "" ? from.resource : this.resources.get(absolute(address, from.resource.address));
    return { resource, fragment: percentDecoded(fragment) };
  }

  /** It keeps a list of its own in place of recursion, so no depth can overflow the stack. */
  private addTree(top: Json | undefined, parent: Subschema | undefined, steps: Path, isInDialect: boolean): void {
    if (!isObject(top) || this.subschemas.has(top)) return;
    const added = [this.add(top, parent, steps, isInDialect)];
    for (const subschema of added) {
      const vocabulary = vocabularyOf(subschema.resource.dialect);
      for (const name in subschema.schema) {
        const keyword = vocabulary.get(name);
        const holder = keyword ?? keywordOfAnyDialect(name);
        if (!holder?.holds) continue;
        forEachHeld(subschema.schema, name, holder, (child, childSteps) => {
          if (!isObject(child) || this.subschemas.has(child)) return;
          added.push(this.add(child, subschema, childSteps, subschema.isInDialect && keyword !== undefined));
        });
      }
    }
  }

  private add(schema: JsonObject, parent: Subschema | undefined, steps: Path, isInDialect: boolean): Subschema {
    const outer = parent?.resource;
    const dialect = outer?.dialect ?? this.dialect;
    const isIdIgnored = outer && schema.$ref !== undefined && ignoresNeighboursOfRef(dialect);
    const id = isIdIgnored ? undefined : asString(dialect === "draft-04" ? schema.id : schema.$id);
    const [ownAddress = "", idAnchor] = id?.split("#") ?? NO_ID;
    const address = absolute(ownAddress, outer?.address ?? ROOT_ADDRESS);
    let resource = outer;
    if (resource?.address !== address) {
      const declared = outer && asString(schema.$schema);
      const isForeign = declared === undefined ? outer?.isForeign === true : !dialectAt(declared);
      resource = { address, schema, dialect: dialectAt(declared) ?? dialect, isForeign };
      if (!this.resources.has(address)) this.resources.set(address, resource);
      if (schema.$recursiveAnchor === true && resource.dialect === "2019-09") {
        resource.dynamicAnchors = new Map([["", schema]]);
      }
    }
    const { $anchor, $dynamicAnchor } = schema;
    for (const anchor of [idAnchor, $anchor, $dynamicAnchor]) {
      if (typeof anchor === "string") (resource.anchors ??= new Map()).set(anchor, schema);
    }
    if (typeof $dynamicAnchor === "string") (resource.dynamicAnchors ??= new Map()).set($dynamicAnchor, schema);
    const subschema = { schema, parent, steps, resource, isInDialect };
    this.subschemas.set(schema, subschema);
    return subschema;
  }
}

/** Visits whatever stands where the keyword has subschemas, even if it is not a schema. */
export function forEachHeld(
  schema: JsonObject,
  name: string,
  keyword: Keyword,
  visit: (child: Json, steps: Path) => void,
): void {
  const held = schema[name] ?? null;
  if (keyword.holds === "schemas") {
    if (Array.isArray(held)) held.forEach((item, index) => visit(item, [name, index]));
    else visit(held, [name]);
  } else if (keyword.holds === "named-schemas" && isObject(held)) {
    for (const key in held) visit(held[key] ?? null, [name, key]);
  }
}

/** The steps from the root to a subschema, in one list for each schema on the way. */
export function legsTo(subschema: Subschema): Path[] {
  const legs: Path[] = [];
  for (let at = subschema; at.parent; at = at.parent) legs.push(at.steps);
  return legs.reverse();
}

function keywordOfAnyDialect(name: string): Keyword | undefined {
  return vocabularyOf("2020-12").get(name) ?? vocabularyOf("2019-09").get(name);
}

function stepUnlessMasked(value: Json | undefined, step: string): Json | undefined {
  return isMasked(value) ? value : valueAt(value, [step]);
}

const NO_ID: readonly string[] = [];

const ROOT_ADDRESS = "schema:/root";

/** Each reference is joined to its base, so a huge base would make the time quadratic. */
const LONGEST_BASE = 2000;

function absolute(address: string, base: string): string {
  if (address === "") return base;
  return base.length <= LONGEST_BASE && URL.canParse(address, base) ? new URL(address, base).href : address;
}
