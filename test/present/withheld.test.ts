import { expect, it } from "vitest";
import { lookup, request, response } from "../../src/core/lint/examples";
import { check } from "../support/check";
import { everythingShown } from "./every-view";

const BODY = { content: [{ type: "text", text: "D2: CANARY" }] };

it.each(
  Object.entries({
    "its response": { messages: [lookup(3), response(3, BODY)] },
    "responses with other ids": { messages: [lookup(3), lookup(4), response(7, BODY), response(8, BODY)] },
    "a misspelt key": { request: lookup(3), respons: response(3, BODY) },
    "an excerpt": { messages: [lookup(3), BODY] },
    "a task's result": {
      messages: [
        lookup(3),
        response(3, { task: { taskId: "t" } }),
        request(4, "tasks/result", { taskId: "t" }),
        response(4, BODY),
      ],
    },
    "a task of the extension": {
      messages: [
        lookup(3),
        response(3, { resultType: "task", taskId: "t" }),
        request(4, "tasks/get", { taskId: "t" }),
        response(4, { result: BODY }),
      ],
    },
  }),
)("a denied call's body is not saved from %s", (_, fixture) => {
  const saved = (permission) => check(JSON.stringify({ permission, ...fixture }, null, 1)).file.savedCopy().text;
  expect(saved("read")).toContain("CANARY");
  expect(saved("none")).not.toContain("CANARY");
  expect(saved("none")).toContain("tools/call");
});

it("an exercise is not saved before its prediction", () => {
  expect(() => check(JSON.stringify(lookup(3)), { holdBack: "always" }).file.savedCopy().text).toThrow("Predict first");
});

it.each([": CANARY", ': "CANARY', ': CANARY"', ' "CANARY"', "： “CANARY”", ": 'CANARY'"])(
  "a password typed as %s is not quoted",
  (typed) => {
    const findings = check(
      JSON.stringify(request(1, "tools/call", { name: "a", arguments: { password: 0 } }), null, 1).replace(
        ": 0",
        typed,
      ),
    ).file.findings();
    expect(findings).not.toEqual([]);
    expect(findings.map(({ message }) => message.en).join()).not.toContain("CANARY");
  },
);

it.each<[string, (json: string) => string]>([
  ["behind a prefix", (json) => `12:00:01 INFO loaded ${json}`],
  ["in other JSON", (json) => `{"level": "info", "data": ${json}}`],
  ["in a string", (json) => JSON.stringify({ level: "info", data: json })],
])("a fixture %s withholds the body of just the calls that it denies", (_, bury) => {
  const tools = [
    { requires: ["read"], inputSchema: { type: "object", properties: { name: {} } }, name: lookup(3).params.name },
    { name: "erase", inputSchema: { type: "object" }, requires: ["write"] },
  ];
  const isShown = (permission) =>
    JSON.stringify(
      everythingShown(bury(JSON.stringify({ permission, tools, request: lookup(3), response: response(3, BODY) }))),
    ).includes("CANARY");
  expect(["read", ["write", "read"], "none", [], "write", ["write"]].map(isShown)).toEqual([
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});

it("a fixture behind a prefix withholds its body in a file of messages too", () => {
  const text = `INFO ${JSON.stringify({ permission: "none", request: lookup(3), response: response(3, BODY) })}`;
  expect(JSON.stringify(everythingShown(text, { name: "a.mcp.jsonl" }))).not.toContain("CANARY");
});
