import { expect, it } from "vitest";
import { MASK, MASKED } from "../../src/core/base/mask";
import { headerProblems } from "../../src/core/schema/header-annotations";
import { problemsOfSchema } from "../../src/core/schema/problems";
import { check, kinds } from "./support";

const UNCHECKED = { violations: [], unchecked: MASKED };

it.each([
  [{ type: "integer" }, MASK],
  [{ pattern: "^Bearer \\w+$", maxLength: 9 }, `Bearer ${MASK}`],
  [{ enum: [1, 2] }, MASK],
  [{ const: { pin: 1 } }, { pin: MASK }],
  [{ not: { const: [MASK] } }, [MASK]],
  [{ uniqueItems: true }, [MASK, MASK]],
  [{ uniqueItems: true }, [{ pin: MASK }, { pin: MASK }]],
  [{ contains: { type: "integer" } }, [MASK]],
  [{ contains: { type: "string" }, maxContains: 1 }, ["a", MASK]],
  [{ oneOf: [{ items: { type: "string" } }, { items: { type: "integer" } }] }, [MASK]],
  [{ not: { items: { type: "string" } } }, [MASK]],
  [{ if: { properties: { a: { const: "x" } } }, else: { required: ["b"] } }, { a: MASK }],
  [{ anyOf: [true, { properties: { a: { const: 1 } } }], unevaluatedProperties: false }, { a: MASK }],
  [{ required: ["a"], properties: { a: true }, additionalProperties: false }, { [MASK]: 1 }],
  [{ propertyNames: { maxLength: 3 }, minProperties: 2 }, { [MASK]: 1 }],
])("a masked value is unchecked: %j on %j", (schema, value) => {
  expect(check(schema, value)).toEqual(UNCHECKED);
});

it.each([
  [{ enum: ["a", MASK] }, "b"],
  [{ const: MASK }, 7],
  [{ const: { pin: MASK } }, { pin: 7 }],
  [{ pattern: `^${MASK}$` }, "b"],
  [{ not: { pattern: MASK } }, "R"],
  [{ type: MASK, minimum: MASK }, 1],
  [{ required: [MASK, MASK] }, {}],
  [{ properties: { password: MASK } }, { password: "a" }],
  [{ properties: { [MASK]: true }, additionalProperties: false }, { a: 1 }],
  [{ patternProperties: { [MASK]: false } }, { R: 1 }],
  [{ $ref: `https://a:${MASK}@schemas.invalid/` }, 1],
  [{ $ref: "#/$defs/secret/items", $defs: { secret: MASK } }, 1],
])("a masked part of a schema is unchecked, and no fault of the schema: %j", (schema, value) => {
  expect(check(schema, value)).toEqual(UNCHECKED);
  expect(problemsOfSchema(schema, "2026-07-28")).toEqual({ violations: [], outsideReferences: [] });
});

it("a mask is no fault in a header's annotation", () => {
  const properties = { a: { "x-mcp-header": MASK }, b: { "x-mcp-header": "B", type: MASK } };
  expect(headerProblems({ properties })).toEqual([]);
});

it("what stands beside a mask is still checked", () => {
  expect(kinds({ additionalProperties: { minimum: 1 } }, { pin: MASK, limit: 0 })).toEqual(["bound limit"]);
  expect(kinds({ additionalProperties: false }, { pin: MASK })).toEqual(["unexpected"]);
  expect(kinds({ uniqueItems: true }, [MASK, 1, 1])).toEqual(["repeated 2"]);
  expect(kinds({ required: [MASK, "a"] }, {})).toEqual(["missing"]);
});
