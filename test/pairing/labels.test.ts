import { expect, it } from "vitest";
import { exampleText, lookup, response, textResponse } from "../../src/core/lint/examples";
import { check } from "../support/check";

const NAMED = { labelArgument: "doc_id" };
const choices = (doc_id, more = {}) => ({
  tools: [{ name: "lookup_rule", inputSchema: { type: "object", properties: { doc_id }, ...more } }],
});
const CITIES = { enum: ["Rome", "New York", "巴黎"] };

it.each([
  ["Rome", "Paris: Rain.", {}, undefined, "unchecked"],
  ["Rome", "Paris: Rain.", NAMED, undefined, "fail"],
  ["罗马", "巴黎：有雨。", NAMED, undefined, "fail"],
  ["Rome", "Paris has rain.", NAMED, undefined, "unchecked"],
  ["Rome", "https://weather.example/rome", NAMED, undefined, "unchecked"],
  ["Rome", "14:30 rain", NAMED, undefined, "unchecked"],
  ["Rome", "Summary: rain.", NAMED, "Rome", "pass"],
  ["Rome", "New York: Rain.", choices(CITIES), undefined, "fail"],
  ["Rome", "巴黎：有雨。", choices({ $ref: "#/$defs/City" }, { $defs: { City: CITIES } }), "Rome", "fail"],
  ["Rome", "Summary: rain.", choices(CITIES), undefined, "unchecked"],
  ["doc123", "Q3: revenue", {}, undefined, "fail"],
  ["doc123", "Q3: revenue", {}, "doc123", "pass"],
  ["doc123", "Q4 revenue rose", {}, undefined, "unchecked"],
  ["doc123", "doc124 says", {}, "doc123", "fail"],
])("asked for %s, the body %j with %j and structuredContent %s is %s", (asked, body, fields, structured, verdict) => {
  const result = { content: [{ type: "text", text: body }], structuredContent: structured && { doc_id: structured } };
  const { exchanges } = check(exampleText({ ...fields, request: lookup(1, asked), response: response(1, result) }));
  expect(exchanges[0].checks.label.state).toBe(verdict);
});

it.each(["#/$defs/城市", "#/$defs/%E5%9F%8E%E5%B8%82"])("knows the labels of an enum behind %s", ($ref) => {
  const inputSchema = {
    type: "object",
    properties: { doc_id: { $ref } },
    $defs: { 城市: { enum: ["Rome", "Paris"] } },
  };
  const fixture = {
    request: lookup(1, "Rome"),
    response: textResponse(1, "Paris: rain"),
    tools: [{ name: "lookup_rule", inputSchema }],
  };
  expect(check(exampleText(fixture)).exchanges[0].checks.label.state).toBe("fail");
});
