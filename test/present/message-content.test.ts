import fc from "fast-check";
import { expect, test } from "vitest";
import { errorResponse, exampleText } from "../../src/core/lint/examples";
import { jsonLinesOf } from "../../src/core/present/json-lines";
import { check } from "../support/check";
import { call, result, twoServers } from "../support/traffic";

const textOf = (lines) =>
  lines.map(({ key, text, hasComma }) => `${key ? `${key}: ` : ""}${text}${hasComma ? "," : ""}`).join("\n");

test("unfolded in full, the lines are the same JSON", () => {
  const everything = { get: () => true };
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 4 }), (value) => {
      const json = JSON.stringify({ value });
      expect(JSON.parse(textOf(jsonLinesOf(json, everything)))).toEqual(JSON.parse(json));
    }),
    { seed: 1 },
  );
});

test("large numbers and repeated keys stay as they were sent, and escapes are read", () => {
  const text =
    '{"jsonrpc":"2.0","id":9007199254740993,"error":{"code":1,"code":2,"message":"\\u4e24\\u202e","data":[9007199254740995]}}';
  const { json, errorData, obtained } = check(text).file.contentOf(0);
  expect(textOf(json)).toMatch(/"id": 9007199254740993,[^]*"code": 1,\s"code": 2,\s"message": "两\\u202e"/);
  expect([errorData, obtained.kind]).toEqual(["[9007199254740995]", "error"]);
});

test("a long list starts with its items folded, and a long text with its start", () => {
  const rows = Array.from({ length: 250 }, (_, id) => ({ id, text: "line\n".repeat(100) }));
  const json = JSON.stringify({ result: { rows } });
  const lines = jsonLinesOf(json, new Map());
  expect(lines.filter(({ fold }) => fold?.isOpen === false)).toHaveLength(200);
  expect(lines.find(({ kind }) => kind === "omitted").hidden).toEqual({ count: 50, unit: "item" });

  const folds = new Map([[lines[3].fold.id, true]]);
  const { fold, hidden } = jsonLinesOf(json, folds)[5];
  expect(hidden).toEqual({ count: 300, unit: "character" });
  expect(jsonLinesOf(json, folds.set(fold.id, true))[5].text).toBe(`"${rows[0].text}"`);
});

test("a secret is masked, and a denied body is withheld", () => {
  expect(textOf(check(twoServers()).file.contentOf(10).json)).toContain('"password": "[REDACTED]"');
  const messages = [call(1), errorResponse(1, 1, "the body", "the body"), result(7, "the body")];
  const { file } = check(exampleText({ permission: "none", messages }));
  for (const content of [file.contentOf(1), file.contentOf(2)]) {
    expect(content.caveat.en).toContain("permission was denied");
    expect(JSON.stringify(content)).not.toContain("the body");
  }
});

test.each(["", "x"])("a cut never leaves half an emoji (after %j)", (shift) => {
  const emoji = "😀".repeat(1500);
  const { file } = check(exampleText([call(1), result(1, shift + emoji)]));
  expect(file.exchange(0).obtained.body).toMatch(/😀…$/u);
  const typo = check(`{"jsonrpc":"2.0","method":"${"😀".repeat(40)}${shift}",}`, { name: "a.mcp.json" }).file;
  expect(typo.quotation(typo.findings()[0].span).before).toMatch(/^…😀/u);
});
