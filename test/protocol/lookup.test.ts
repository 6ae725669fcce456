import { expect, it } from "vitest";
import { fieldAt, fieldsAt, valuesAt } from "../../src/core/protocol/lookup";
import { METHODS } from "../../src/core/protocol/methods";
import { PARTS } from "../../src/core/protocol/parts";
import { alternativesOf } from "../../src/core/protocol/shape";

const toolResult = (result, revision?) => ({ value: { result }, kind: "response", method: "tools/call", revision });
const call = (revision?) => ({ value: {}, kind: "request", method: "tools/call", revision });
const names = (fields) => fields.map(({ name }) => name);

it("gives every method and field a meaning in both languages", () => {
  const meanings = new Set([...METHODS.values()].map(({ meaning }) => meaning));
  const shapes = new Set(PARTS);
  for (const shape of shapes) {
    for (const { fields = {}, values = [], items, members } of alternativesOf(shape)) {
      for (const inner of [items, members, ...Object.values(fields).map((field) => field.shape)])
        if (inner) shapes.add(inner);
      for (const field of Object.values(fields)) meanings.add(field.meaning);
      for (const { meaning } of values) if (meaning) meanings.add(meaning);
    }
  }
  expect(meanings.size).toBeGreaterThan(250);
  for (const { en, zh } of meanings) {
    expect(en).toMatch(/^[^\p{Script=Han}]+\.$/u);
    expect(zh).toMatch(/\p{Script=Han}.*。$/u);
    expect(zh).not.toMatch(/\p{Script=Han}[A-Za-z\d]|[A-Za-z\d]\p{Script=Han}/u);
  }
});

it("chooses the kind of block by its type", () => {
  const subject = toolResult({ content: [{ type: "image" }, {}] });
  expect(names(fieldsAt(subject, ["result", "content", 0]))).toEqual([
    "type",
    "data",
    "mimeType",
    "annotations",
    "_meta",
  ]);
  expect(names(fieldsAt(subject, ["result", "content", 1]))).toEqual(["type"]);
  expect(valuesAt(subject, ["result", "content", 0, "type"]).map(({ value }) => value)).toContain("resource_link");
});

it("says in which revisions a field exists, also when the message is older", () => {
  const subject = toolResult({ content: [{ type: "resource_link" }] }, "2024-11-05");
  expect(fieldAt(subject, ["result", "content", 0, "uri"]).revisions[0]).toBe("2025-06-18");
  expect(fieldAt(subject, ["result", "resultType"])).toMatchObject({ revisions: ["2026-07-28"], required: false });
});

it("says whether a field is required in the revision, or else in all", () => {
  expect(
    ["2026-07-28", "2025-11-25", undefined].map((each) => fieldAt(call(each), ["params", "_meta"]).required),
  ).toEqual([true, false, false]);
  expect(fieldAt(call(), ["params"]).required).toBe(true);
  expect(fieldAt(call(), ["params", "name"])).toMatchObject({ required: true, types: ["string"] });
});

it("follows resultType, and free keys", () => {
  const subject = toolResult({ resultType: "input_required", inputRequests: { a: { method: "elicitation/create" } } });
  expect(names(fieldsAt(subject, ["result", "inputRequests", "a", "params"]))).toContain("requestedSchema");
});

it("explains error codes", () => {
  const subject = { value: { error: { code: -32022 } }, kind: "response", method: undefined, revision: undefined };
  expect(valuesAt(subject, ["error", "code"]).find(({ value }) => value === -32022).meaning.en).toContain("revision");
  expect(names(fieldsAt(subject, ["error", "data"]))).toEqual(["supported", "requested"]);
});

it("knows nothing of a user's own keys", () => {
  expect(fieldAt(call(), ["params", "arguments", "name"])).toBeUndefined();
  expect(fieldsAt(call(), ["params", "constructor"])).toEqual([]);
});
