import { expect, it } from "vitest";
import { differenceBetween, nearMiss } from "../../src/core/base/near-miss";
import { checkAgainstSchema } from "../../src/core/schema/untrusted";
import { describeViolation } from "../../src/core/schema/wording";

function describeFault(schema, a) {
  const { violations } = checkAgainstSchema({ properties: { a: schema } }, { a }, "2026-07-28");
  expect(violations).toHaveLength(1);
  return describeViolation(violations[0], { a });
}

it.each([
  [{ enum: ["D1", "D2"] }, "d2", 'Did you mean "D2"? They differ only in upper and lower case.', "大小写"],
  [{ enum: ["D1", "D2"] }, "Ｄ２", "only in full-width and half-width characters.", "全角半角"],
  [{ const: "D2" }, "D2 ", 'a must be "D2", but it is "D2 ". They differ only in spaces.', "空格"],
  [{ const: "2.0" }, 2, "A string needs quotation marks.", "引号"],
  [{ type: "boolean" }, "false", 'but it is "false". The quotation marks make it a string.', "引号"],
  [{ type: "integer" }, "2026", "The quotation marks make it a string.", "引号"],
  [{ type: "object" }, '{"b":1}', "a string that holds JSON", "装着 JSON 的字符串"],
  [{ type: ["string", "null"] }, [], "a must be a string or null, but it is an array.", "实际却是数组"],
  [{ required: ["b"] }, {}, 'The required field "b" is missing from a.', 'a 中缺少必填字段 "b"。'],
  [{ exclusiveMaximum: 3 }, 3, "less than 3", "必须小于 3"],
  [{ minLength: 2 }, "𠮷", "at least 2 characters, but it has 1.", "至少要有 2 个字符"],
  [{ propertyNames: { maxLength: 1 } }, { bc: 1 }, 'The field "bc" is not allowed', '"bc"'],
  [{ contains: { type: "null" } }, [1, 2], "right number", "数量不对"],
  [{ not: { const: 1 } }, 1, "a is 1, which the schema rules out.", "不允许"],
])("words %j against %j", (schema, value, en, zh) => {
  expect(describeFault(schema, value)).toEqual({ en: expect.stringContaining(en), zh: expect.stringContaining(zh) });
});

it("says how to write a tuple in 2020-12", () => {
  const { en, zh } = describeViolation({ kind: "item-list", path: ["items"] }, { items: [{}] });
  expect([en, zh]).toEqual([expect.stringContaining("prefixItems"), expect.stringContaining("prefixItems")]);
});

it("suggests no other document for one that is merely similar", () => {
  expect(describeFault({ enum: ["D1", "D2"] }, "D3").en).toBe('a must be "D1" or "D2", but it is "D3".');
});

it.each([
  ["docid", "doc_id"],
  ["ＩＤ", "id"],
  ["nmae", "name"],
  ["argument", "arguments"],
  ["next", undefined],
  ["ids", undefined],
  ["name", undefined],
  ["documents", undefined],
])("takes %s for %s", (word, meant) => {
  expect(nearMiss(word, ["doc_id", "id", "name", "arguments", "text"])).toBe(meant);
});

it("names every small difference, and none where there is a real one", () => {
  expect(differenceBetween("d 2", "D2")?.zh).toBe("两者只是大小写、空格不同。");
  expect(differenceBetween("D2\u3000", "D2")?.zh).toBe("两者只是空格不同。");
  expect([differenceBetween("D2", "D2"), differenceBetween("D2", "D3")]).toEqual([undefined, undefined]);
});
