import { expect, it } from "vitest";
import { exampleText, handshake, request, response } from "../../src/core/lint/examples";
import { check } from "../support/check";
import { call, result } from "../support/traffic";

const schemaOf = (days) => ({ type: "object", properties: { days } });

/** One connection for each schema, which lists the tool and calls it with 3 days. */
const connections = (...schemas) =>
  check(
    exampleText(
      schemas.flatMap((inputSchema) => [
        ...handshake("2025-11-25", { tools: {} }),
        request(7, "tools/list"),
        response(7, { tools: [{ name: "renew", inputSchema }] }),
        call(8, "renew", { days: 3 }),
        result(8),
      ]),
    ),
  );

const schemasIn = ({ exchanges }) => exchanges.flatMap(({ offer }) => offer?.listed.definition.inputSchema ?? []);

it("keeps a repeated schema once, and reports its fault at each place", () => {
  const checked = connections(schemaOf({ type: "int" }), schemaOf({ type: "int" }));
  expect(new Set(schemasIn(checked)).size).toBe(1);
  expect(checked.file.report("en").findings.map(({ rule, line }) => `${rule} ${line}`)).toEqual([
    "tool-schema-invalid 5",
    "tool-schema-invalid 12",
  ]);
});

it.each([
  ["a value", { enum: [3, 4] }, { enum: [5, 4] }],
  ["an item", { enum: [4, 3] }, { enum: [4] }],
  ["an added member", { minimum: 1 }, { minimum: 1, maximum: 2 }],
  ["a key", { minimum: 1 }, { maximum: 1 }],
  ["a type", { const: 3 }, { const: "3" }],
])("judges a call by its own list where the schemas differ in %s", (_, fitting, other) => {
  const verdicts = (...days) => connections(...days.map(schemaOf)).exchanges.filter(({ offer }) => offer);
  expect(verdicts(fitting, other, fitting).map(({ checks }) => checks.structure.state)).toEqual([
    "pass",
    "fail",
    "pass",
  ]);
});

it("keeps the order in which each schema names its members", () => {
  const schemas = [schemaOf({ minimum: 1, maximum: 5 }), schemaOf({ maximum: 5, minimum: 1 })];
  expect(JSON.stringify(schemasIn(connections(...schemas)))).toBe(JSON.stringify(schemas));
});
