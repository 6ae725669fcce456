import { describe, expect, it } from "vitest";
import { read } from "../../src/core/formats/read";
import { lookup, PING, textResponse } from "../../src/core/lint/examples";
import { lint } from "../../src/core/lint/runner";
import { pair } from "../../src/core/pairing/pair";
import { FAMILIES } from "../../src/core/rules";
import { lessonWith, lines, marksOf, verdictsOf } from "../core/support";
import { check } from "../support/check";
import { testCases } from "./support/table";

// prettier-ignore
testCases([
  ["a file of one message", [PING]],
  ["a replacement character that the author wrote", [lookup(1), textResponse(1, "D2: \uFFFD")]],
  ["an empty file", "", "warning no-messages 1"],
  ["a fixture with only a title", { title: "Loans" }, "warning no-messages 1"],
  ["a misspelt key as the only reason for having no messages", { mesages: [lookup(1)] }, "warning fixture-key-misspelt 2"],
  ["a response that nests too deeply", lines(lookup(1), `{"jsonrpc":"2.0","id":1,"result":${"[".repeat(300)}${"]".repeat(300)}}`), "warning message-too-large 2"],
  ["a binary file", "PK\x03\x04\0\0", "error file-refused 1"],
]);

it("reports file-encoding only where the bytes were not UTF-8", () => {
  const text = lines(lookup(1), textResponse(1, "D2: \uFFFD"));
  expect(check(text, { isMisdecoded: true }).findings.map(({ rule }) => rule.name)).toEqual(["file-encoding"]);
});

describe("check-incomplete, from a rule that throws", () => {
  const breaking = (rule: string) => {
    const conversation = pair(read(lessonWith(['"doc_id": "D2"', '"doc_id": "D3"'])));
    const checkFile = () => JSON.parse("");
    const families = FAMILIES.map((family) =>
      family.rules.some(({ name }) => name === rule) ? { ...family, checkFile } : family,
    );
    return { ...conversation, ...lint(conversation, families) };
  };

  it.each([
    ["field-missing", "unchecked pass pass fail"],
    ["permission-denied", "pass unchecked pass fail"],
    ["id-mismatch", "pass pass unchecked fail"],
  ])("in the family of %s leaves its check unchecked and the others alone", (rule, verdicts) => {
    expect(verdictsOf(breaking(rule))).toBe(verdicts);
    expect(marksOf(breaking(rule))).toEqual(["check-incomplete ", "doc-id-mismatch D2"]);
  });
});

it("reports an example that lacks the error which it expects", () => {
  const page = '```json expect=field-missing\n{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n```';
  expect(check(page, { name: "a.md" }).findings.map(({ rule }) => rule.name)).toEqual(["expected-error-missing"]);
});
