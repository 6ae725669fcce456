import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { describe, expect, test } from "vitest";

const REQUEST_ID = "variable.other.constant.request-id";
const DOCUMENT_ID = "entity.name.type.document-id";
const METHOD = "entity.name.function.method";
const KEY = "support.type.property-name";

const grammar = await loadGrammar();

describe("request ids", () => {
  test.each([
    ["a bare message", '{"id": 3}', ["3"]],
    ["a string id", '{"id": "a-1"}', ["a-1"]],
    ["a value on the next line", '{"id":\n  -1.5e3}', ["-1.5e3"]],
    ["a batch", '[{"id": 1}, {"id": 2}]', ["1", "2"]],
    ["several top-level values", '{"id": 1}\n{"id": 2} {"id": 3}', ["1", "2", "3"]],
    ["a fixture's pair", '{"request": {"id": 3}, "response": {"id": 8}}', ["3", "8"]],
    ["entries", '{"messages": [{"from": "client", "message": [{"id": 1}]}, {"id": 2}]}', ["1", "2"]],
    ["a comment before the value", '{"id": /* 7, */ 3}', ["3"]],
    ["a missing comma", '{"id": 3\n"other": 4}', ["3"]],
    ["a full-width comma", '{"id"：3，"other": 4}', ["3"]],
    ["the line after a cut-off message", '{"id": 1, "params": {"a": ["cut\n{"jsonrpc": "2.0", "id": 2}', ["1", "2"]],
  ])("are found in %s", (_name, text, ids) => {
    expect(scoped(text, REQUEST_ID)).toEqual(ids);
  });

  test.each([
    '{"params": {"arguments": {"id": 3, "method": "get"}}}',
    '{"result": {"messages": [{"id": 3}]}}',
    '{"tools": [{"id": 3}]}',
    '{"text": "\\"id\\": 3"}',
    '{"uuid": 3, "name": "id"}',
    '// {"id": 3}',
  ])("and methods are not found in %s", (text) => {
    expect([...scoped(text, REQUEST_ID), ...scoped(text, METHOD)]).toEqual([]);
  });
});

test("the id, the method and the document id each have their own scope", () => {
  const text = '{"id": 3, "method": "tools/call", "params": {"name": "lookup_rule", "arguments": {"doc_id": "D2"}}}';
  expect([REQUEST_ID, METHOD, DOCUMENT_ID].map((scope) => scoped(text, scope))).toEqual([
    ["3"],
    ["tools/call"],
    ["D2"],
  ]);
});

test("the schema of doc_id holds no document id", () => {
  expect(scoped('{"doc_id": {"type": "string", "enum": ["D2"]}, "required": ["doc_id"]}', DOCUMENT_ID)).toEqual([]);
});

test("keys, literals and escapes are told apart", () => {
  const text = '{"a\\"b": "x\\n\\u4e2d\\q", "id": null, "c": [true, 1.5, False]}';
  expect(scoped(text, KEY)).toEqual(['"a\\"b"', '"id"', '"c"']);
  expect(scoped(text, "constant")).toEqual(["\\n", "\\u4e2d", "null", "true", "1.5"]);
  expect(scoped(text, "invalid")).toEqual(["\\q"]);
});

test("comments may stand anywhere but in a string", () => {
  const text = '// one\n{"url": "http://a/*b*/", /* two\nlines */ "id": 3 // three\n}';
  expect(scoped(text, "comment").join("")).toBe("// one/* twolines */// three");
});

test("full-width punctuation is invalid outside strings and comments only", () => {
  const text = '｛"a"："D2：两件，“好”。"， // 批注：对，\n\u3000“b”: ３｝';
  expect(scoped(text, "invalid.illegal.full-width").join("")).toBe("｛：，\u3000“”３｝");
});

test("an unclosed string ends at its line", () => {
  const text = '{"method": "tools/call,\n"id": 3}';
  expect(scoped(text, METHOD)).toEqual(["tools/call,"]);
  expect(scoped(text, KEY)).toEqual(['"method"', '"id"']);
  expect(scoped(text, REQUEST_ID)).toEqual(["3"]);
});

/** The text of each token that has `scope`, or a scope below it. */
function scoped(text: string, scope: string): string[] {
  let stack = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens
      .filter((token) => token.scopes.some((name) => name.startsWith(`${scope}.`)))
      .map((token) => line.slice(token.startIndex, token.endIndex));
  });
}

async function loadGrammar(): Promise<textmate.IGrammar> {
  const require = createRequire(import.meta.url);
  await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const { scopeName, path } = require("../../package.json").contributes.grammars[0];
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => require(`../../${path}`),
  });
  return (await registry.loadGrammar(scopeName))!;
}
