import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBracketed } from "../../src/core/syntax/scan";

const SEEDED = { seed: 1, numRuns: 300 };
const marks = fc.string({ unit: fc.constantFrom(...'",:[]{}\\\n a字') });
const values = fc.jsonValue({ stringUnit: marks.filter(({ length }) => length > 0).map((text) => text[0]) });

test("finds the end of any valid JSON, whatever its strings hold, and sees no repeated key in it", () => {
  fc.assert(
    fc.property(values, fc.constantFrom("", "  ", "\t"), (value, indent) => {
      const json = JSON.stringify([value], null, indent);
      const parsed = parseBracketed(`x ${json}, {"next": 1}`, 2);
      expect(parsed).toMatchObject({ value: JSON.parse(json), end: 2 + json.length, hasRepeatedKeys: false });
    }),
    SEEDED,
  );
});

test("sees a repeated key, whatever its two values are", () => {
  fc.assert(
    fc.property(values, values, (first, second) => {
      const json = `[{}, {"a": ${JSON.stringify(first)}, "\\u0061": ${JSON.stringify(second)}}, []]`;
      expect(parseBracketed(json, 0)?.hasRepeatedKeys).toBe(true);
    }),
    SEEDED,
  );
});

test.each([999, 1001, 5_000_000])("reads a string with %i escapes", (count) => {
  const json = `{"text": "${'\\"'.repeat(count)}}", "id": 1}`;
  expect(parseBracketed(json, 0)).toMatchObject({ end: json.length, hasRepeatedKeys: false });
});

test.each(['{"a": "b\n"}', '{"a": "b}', '{"a": 1 {"b": 2}}', '{"a": "b" "c" "d"}', '{"a": [1}'])(
  "refuses %j",
  (json) => {
    expect(parseBracketed(json, 0)).toBeUndefined();
  },
);
