import { asArray, asObject, asString, type Json, type JsonObject } from "../base/json";
import { MASK } from "../base/mask";
import { outlineOf, type SchemaOutline } from "./outline";
import { textMatching } from "./sample-text";
import { checkAgainstSchema } from "./untrusted";

/** A schema may require itself, or a list of a million items. */
const MOST_STEPS = 2000;
const MOST_DEPTH = 20;
const MOST_ITEMS = 100;
const MOST_TRIED = 10;
const LONGEST_TEXT = 2000;

/** The keywords that judge a value without looking at another schema. */
const OWN_KEYWORDS = [
  ...["type", "enum", "const", "pattern", "minLength", "maxLength", "minItems", "maxItems", "required"],
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
];

const WORD = "example";
const BY_FORMAT: ReadonlyMap<Json | undefined, string> = new Map(
  Object.entries({
    "date-time": "2026-01-31T12:00:00Z",
    date: "2026-01-31",
    time: "12:00:00Z",
    duration: "PT1H",
    email: "someone@example.com",
    hostname: "example.com",
    ipv4: "192.0.2.1",
    ipv6: "2001:db8::1",
    uri: "https://example.com/",
    url: "https://example.com/",
    uuid: "00000000-0000-4000-8000-000000000000",
  }),
);

/** The least that a schema requires of an object, with values to type over. It fits the schema wherever we find how. */
export function sampleObject(schema: Json | undefined): JsonObject {
  const outline = outlineOf(schema);
  const sampleWith = (required: string[]): JsonObject =>
    asObject(new Sampler().valueFor(outline.of(schema, { type: "object", required }), 0)) ?? {};
  const sample = sampleWith([]);
  // What `if` or `dependentRequired` asks for shows only once the other values are chosen.
  const missing = checkAgainstSchema(asObject(schema) ?? {}, sample, undefined).violations.flatMap((violation) =>
    violation.kind === "missing" && violation.path.length === 0 ? violation.key : [],
  );
  return missing.length > 0 ? sampleWith(missing) : sample;
}

class Sampler {
  private steps = 0;

  /** `variant` tells apart the items of a list that may not repeat itself. Undefined past the limits. */
  valueFor(outline: SchemaOutline, depth: number, variant = 0): Json | undefined {
    if (++this.steps > MOST_STEPS || depth > MOST_DEPTH) return undefined;
    let first: Json | undefined;
    for (const candidate of this.candidates(outline, depth, variant)) {
      if (candidate === undefined) continue;
      const json = JSON.stringify(candidate);
      // A long default may be used again and again.
      this.steps += Math.floor(json.length / LONGEST_TEXT);
      if (json.includes(MASK)) continue;
      if (fits(candidate, outline)) return candidate;
      first ??= candidate;
    }
    return outline.alternatives.length > 0 && depth > 0 ? (first ?? null) : first;
  }

  private *candidates(outline: SchemaOutline, depth: number, variant: number): Generator<Json | undefined> {
    const { alternatives, choices, types } = outline;
    if (alternatives.length > 0) {
      const forms = alternatives.slice(0, MOST_TRIED).map((alternative) => outline.taking(alternative));
      const isNull = (form: SchemaOutline): number => Number(form.types[0] === "null");
      for (const form of forms.sort((a, b) => isNull(a) - isNull(b))) yield this.valueFor(form, depth + 1, variant);
      return;
    }
    // The schema's own suggestions are the likeliest to mean something to the Server.
    const suggested = [outline.get("default"), asArray(outline.get("examples"))?.[0], outline.get("example")];
    if (variant === 0 && depth > 0) yield* suggested.filter((value) => value !== null && value !== "");
    if (choices) yield* choices.slice(variant, variant + MOST_TRIED);

    const type = types.find((each) => each !== "null") ?? types[0];
    if (type === "object") yield this.objectFor(outline, depth, variant);
    else if (type === "array") yield this.listFor(outline, depth);
    else if (type === "integer" || type === "number") yield* numbersFor(outline, variant);
    else if (type === "boolean") yield variant > 0;
    else if (type === "null") yield null;
    else yield* textsFor(outline, variant);
  }

  private objectFor(outline: SchemaOutline, depth: number, variant: number): JsonObject {
    const names = outline.required;
    const wanted = Math.min(outline.number("minProperties") ?? 0, MOST_ITEMS);
    for (const name of outline.memberLists.flatMap(Object.keys)) if (names.size < wanted) names.add(name);
    while (names.size < wanted) names.add(`name${++this.steps}`);
    return Object.fromEntries(
      [...names].map((name) => [name, this.valueFor(outline.member(name), depth + 1, variant)]),
    );
  }

  /** One item shows what the list holds, so even a list that may be empty gets one, unless it is deep inside. */
  private listFor(outline: SchemaOutline, depth: number): Json[] {
    const least = Math.max(outline.number("minItems") ?? 0, outline.fixedItems.length, depth < 5 ? 1 : 0);
    const length = Math.min(least, outline.number("maxItems") ?? Infinity, MOST_ITEMS);
    const isUnique = outline.get("uniqueItems") === true;
    return Array.from({ length }, (_, place) =>
      this.valueFor(outline.item(place), depth + 1, isUnique ? place : 0),
    ).filter((item) => item !== undefined);
  }
}

function numbersFor(outline: SchemaOutline, variant: number): number[] {
  const low = outline.number("minimum") ?? outline.number("exclusiveMinimum");
  const high = outline.number("maximum") ?? outline.number("exclusiveMaximum");
  const step = outline.number("multipleOf") ?? 1;
  const [fromLow, fromHigh] = [Math.ceil((low ?? NaN) / step) + variant, Math.floor((high ?? NaN) / step) - variant];
  return [
    ...[1 + variant, fromLow, fromLow + 1, fromHigh, fromHigh - 1].map((times) => times * step),
    ((low ?? NaN) + (high ?? NaN)) / 2,
  ].filter(Number.isFinite);
}

function* textsFor(outline: SchemaOutline, variant: number): Generator<string | undefined> {
  const least = Math.min(outline.number("minLength") ?? 0, LONGEST_TEXT);
  const word = variant > 0 ? `${variant + 1}${WORD}` : WORD;
  if (variant === 0) yield BY_FORMAT.get(outline.get("format"));
  yield word.padEnd(least, "x").slice(0, outline.number("maxLength"));
  const pattern = asString(outline.get("pattern"));
  if (pattern === undefined) return;
  const shortest = textMatching(pattern, 1 + variant);
  yield shortest;
  yield textMatching(pattern, least - (shortest?.length ?? 0) + 1 + variant);
  yield textMatching(pattern, least);
  yield shortest?.padEnd(least, "x");
}

function fits(value: Json, { parts }: SchemaOutline): boolean {
  return parts.every((part) => {
    const own = Object.fromEntries(OWN_KEYWORDS.flatMap((key) => (part[key] === undefined ? [] : [[key, part[key]]])));
    return checkAgainstSchema(own, value, undefined).violations.length === 0;
  });
}
