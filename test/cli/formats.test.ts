import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { junit } from "../../src/cli/formats/junit";
import { sarif } from "../../src/cli/formats/sarif";
import { errorResponse, exampleText, lookup, textResponse } from "../../src/core/lint/examples";
import { check } from "../support/check";
import { formatted } from "../support/formatted";

/** The value is in a finding, and in the text of a failed request. */
function write(format, value, path = "a") {
  const example = [lookup(value), textResponse(1), lookup(2), errorResponse(2, -32603, value)];
  return formatted(format, check(exampleText(example)).file, path);
}

test.each([
  ["a]]>b", "a]]>b"],
  ['<a b="c">&amp;', '<a b="c">&amp;'],
  ["a\u0000\u001b\uFFFF\uD800b", "a\\u0000\\u001b\\uffff\\ud800b"],
])("JUnit is well-formed XML that holds %j as text", (value, shown) => {
  const [parser, texts, names] = [new SaxesParser(), [], []];
  parser.on("text", (text) => texts.push(text));
  parser.on("opentag", ({ name, attributes }) => name === "testcase" && names.push(attributes.name));
  parser.write(write(junit, value, value)).close();
  expect(names).toEqual([shown]);
  expect(texts.join("")).toContain(`-32603: ${shown}`);
});

test.each([
  ["items[0] in C:\\a", "items[0] in C:\\a"],
  ["[here](https://a.test)", "[here] (https://a.test)"],
  ["[a\\](0)", "[a\\] (0)"],
  ["{0} and {}", "{{0}} and {{}}"],
])("SARIF writes %s as %s", (value, written) => {
  const [{ results, artifacts }] = JSON.parse(write(sarif, value)).runs;
  expect(results[0].message.text).toContain(written);
  expect(artifacts[0].description.text).toContain(written);
});

test("no text in SARIF has a single brace or a link, those of the rules included", () => {
  const texts = [];
  JSON.parse(write(sarif, "[a](0){"), (key, value) => (key === "text" && texts.push(value), value));
  expect(texts.filter((text) => /[{}]|\]\(/.test(text.replace(/\{\{|\}\}/g, "")))).toEqual([]);
});
