import { expect, it } from "vitest";
import { CheckedFile } from "../../src/core";
import { applyEdits } from "../../src/core/base/span";
import { exampleText, request, response } from "../../src/core/lint/examples";
import { call, recording, result } from "../support/traffic";

const pretty = (value) => JSON.stringify(value, null, 2);
const [FIRST, SECOND] = [call(1, "find", { api_key: "hunter2-hunter2" }), call(2)];
const REAL = new CheckedFile(
  recording([call(1, "find", { api_key: "[REDACTED]" }), result(1, "one"), SECOND, result(2, "password=hunter3")]),
);
const kept = (text, real = REAL) => applyEdits(text, new CheckedFile(text).editsToKeepResponses(real));

it("gives a sketch its response, and keeps its notes and its secret", () => {
  const withNote = (fixture) => pretty(fixture).replace('  "request"', '  // Mine\n  "request"');
  expect(kept(withNote({ evidence: "design", request: FIRST, tools: [] }))).toBe(
    withNote({ evidence: "fixed", request: FIRST, response: result(1, "one"), tools: [] }),
  );
});

it.each([
  ["lines", (messages) => exampleText(messages)],
  ["a list", (messages) => pretty(messages)],
  ["a fixture's list", (messages) => pretty({ messages })],
  ["CRLF", (messages) => pretty({ messages }).replaceAll("\n", "\r\n")],
])("replaces one response and adds another, masked, in %s", (_, form) => {
  expect(kept(form([FIRST, result(1, "old"), SECOND]))).toBe(
    form([FIRST, result(1, "one"), SECOND, result(2, "password=[REDACTED]")]),
  );
});

it("finds a request of which the recorder masked more than the fixture shows", () => {
  const real = new CheckedFile(recording([call(1, "find", { api_key: "[REDACTED]", note: "[REDACTED]" }), result(1)]));
  const fixture = new CheckedFile(
    pretty({ request: call(1, "find", { api_key: 1234, note: "from the environment" }) }),
  );
  expect(fixture.counterpartOf(real, 0)).toBeDefined();
});

it("finds a request whose id the Server then used for a request of its own", () => {
  const asked = [request(2, "roots/list"), response(2, { roots: [] })];
  const real = new CheckedFile(recording([SECOND, ...asked, result(2, "two")]));
  expect(kept(pretty({ request: SECOND }), real)).toBe(pretty({ request: SECOND, response: result(2, "two") }));
});

it("replaces only the message of an entry", () => {
  const entries = (text) => [
    { from: "client", message: FIRST },
    { from: "server", message: result(1, text) },
  ];
  expect(kept(exampleText(entries("old")))).toBe(exampleText(entries("one")));
  expect(new CheckedFile(kept(pretty(entries("").slice(0, 1)))).exchange(0).outcome).toBe("result");
});

it.each([
  ["a request that was edited since", pretty({ request: call(1, "other") }), "Send the fixture again"],
  ["a denied call", pretty({ permission: "none", request: SECOND }), "Send the fixture again"],
  ["a recording", recording([SECOND]), "not a recording"],
  ["broken JSON", pretty({ request: SECOND }).slice(0, -1), "readable"],
])("leaves %s alone", (_, text, reason) => {
  expect(() => kept(text)).toThrow(reason);
});
