import { Ajv } from "ajv";
import { Ajv2019 } from "ajv/dist/2019";
import { Ajv2020 } from "ajv/dist/2020";
import fc from "fast-check";
import { expect, it } from "vitest";
import { problemsOfSchema } from "../../src/core/schema/problems";
import { trafficSubjects } from "../protocol/traffic";
import { describeWithShared } from "../support/shared";
import { DRAFT_04, DRAFT_07, DRAFT_2019, DRAFT_2020 } from "./support";

const NONE = { violations: [], outsideReferences: [] };

it.each([
  [{ properties: { a: { type: "str" } } }, "choice", ["properties", "a", "type"]],
  [{ properties: { a: { required: true } } }, "type", ["properties", "a", "required"]],
  [{ properties: 7 }, "type", ["properties"]],
  [{ properties: { a: "string" } }, "type", ["properties", "a"]],
  [{ required: ["a", "a"] }, "repeated", ["required", 1]],
  [{ anyOf: [{ $ref: "#/$defs/none" }] }, "dangling", ["anyOf", 0, "$ref"]],
])("finds the one fault of %j in every dialect", (schema, kind, path) => {
  for (const $schema of [DRAFT_04, DRAFT_07, DRAFT_2019, DRAFT_2020]) {
    expect(problemsOfSchema({ $schema, ...schema }, "2026-07-28").violations).toMatchObject([{ kind, path }]);
  }
});

it("holds a schema only to a dialect that is known to apply", () => {
  expect(problemsOfSchema({ prefixItems: 1 }, "2025-11-25").violations).toHaveLength(1);
  expect(problemsOfSchema({ prefixItems: 1 }, "2025-06-18")).toEqual(NONE);
  expect(problemsOfSchema({ items: [{}] }, "2026-07-28").violations).toEqual([{ kind: "item-list", path: ["items"] }]);
  expect(problemsOfSchema({ items: [{}] }, "2025-06-18")).toEqual(NONE);
  expect(problemsOfSchema({ items: [{}] }, undefined)).toEqual(NONE);
  expect(problemsOfSchema({ prefixItems: 1, type: "str" }, undefined).violations).toMatchObject([{ path: ["type"] }]);
  expect(problemsOfSchema({ $schema: "urn:mine", type: "str" }, "2026-07-28")).toEqual(NONE);
  const draft04 = { $schema: DRAFT_04, minimum: 0, exclusiveMinimum: true };
  expect(problemsOfSchema(draft04, "2026-07-28")).toEqual(NONE);
});

it("lists outside references, but not those to an embedded $id or within example data", () => {
  const schema = {
    properties: { a: { $ref: "https://schemas.invalid/a" }, b: { $ref: "urn:b", default: { $ref: "urn:c" } } },
    $defs: { b: { $id: "urn:b" } },
  };
  expect(problemsOfSchema(schema, "2026-07-28")).toEqual({ ...NONE, outsideReferences: [["properties", "a", "$ref"]] });
});

it.each([
  [DRAFT_07, Ajv],
  [DRAFT_2019, Ajv2019],
  [DRAFT_2020, Ajv2020],
])("agrees with the meta-schema %s", ($schema, Validator) => {
  const ajv = new Validator({ strict: false, validateFormats: false });
  const keyword = fc.constantFrom(
    ...`type required properties patternProperties additionalProperties items prefixItems additionalItems contains
      minContains allOf not if dependencies dependentRequired dependentSchemas unevaluatedItems $defs definitions
      multipleOf exclusiveMinimum minLength uniqueItems pattern title examples deprecated $id $anchor`.split(/\s+/),
  );
  const simple = fc.constantFrom(-1, 0, 1.5, true, null, "string", "a#b", [], ["null"], ["a", "a"], { a: ["b"] });
  const { schema } = fc.letrec((tie) => ({
    schema: fc.dictionary(keyword, tie("held"), { maxKeys: 2, noNullPrototype: true }),
    held: fc.oneof({ maxDepth: 2 }, simple, tie("schema"), fc.tuple(tie("schema")), fc.record({ a: tie("schema") })),
  }));
  const property = fc.property(schema, (generated) => {
    const root = JSON.parse(JSON.stringify({ $schema, ...generated }));
    expect(problemsOfSchema(root, undefined).violations.length === 0).toBe(ajv.validateSchema(root));
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});

it("survives a schema nested 100,000 deep", () => {
  expect(
    problemsOfSchema(
      Array.from({ length: 100_000 }).reduce((not) => ({ not }), {}),
      "2026-07-28",
    ),
  ).toEqual(NONE);
});

describeWithShared("cases/traffic", "the tools of the official servers", () => {
  it("have sound schemas", () => {
    const tools = trafficSubjects().flatMap(({ value }) => value.result?.tools ?? []);
    expect(tools.length).toBeGreaterThan(50);
    for (const { inputSchema, outputSchema = {} } of tools) {
      expect([inputSchema, outputSchema].map((schema) => problemsOfSchema(schema, "2025-11-25"))).toEqual([NONE, NONE]);
    }
  });
});
