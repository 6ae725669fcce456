import { expect, test } from "vitest";
import { json } from "../../src/cli/formats/json";
import { junit } from "../../src/cli/formats/junit";
import { sarif } from "../../src/cli/formats/sarif";
import { text } from "../../src/cli/formats/text";
import { exampleText, lookup, notification, request, response, textResponse } from "../../src/core/lint/examples";
import { toMermaid } from "../../src/diagram/mermaid";
import { toSvg } from "../../src/diagram/svg";
import { check } from "../support/check";
import { formatted } from "../support/formatted";

const login = (schema, values) => ({
  tools: [{ name: "login", inputSchema: { type: "object", properties: schema } }],
  request: request(1, "tools/call", { name: "login", arguments: values }),
});
const denied = { permission: "none", request: lookup(3) };

test.each([
  ["a password that breaks its schema", exampleText(login({ password: { pattern: "^x" } }, { password: "CANARY" }))],
  [
    "a password whose key is on the line above a finding",
    exampleText(login({ x: { type: "integer" } }, { password: "CANARY", x: "a" })).replace('"password":', "$&\n"),
  ],
  ["a password in a connection's name", exampleText([{ server: "https://u:CANARY@h.test/mcp", message: lookup(1) }])],
  ["a denied body given as plain text", exampleText({ ...denied, response: "D2: CANARY" })],
  ["a denied body among the messages", exampleText({ permission: "none", messages: [lookup(3), "D2: CANARY"] })],
  [
    "a denied body in a note",
    `${exampleText({ ...denied, response: textResponse(3, "D2: CANARY") })}\n// It says CANARY`,
  ],
  [
    "a configuration deep inside other settings",
    '{"projects": {"/a": {"mcpServers": {"a": {"command": "CANARY"}}}}, "starts": 1}',
  ],
  [
    "a damaged configuration beside a message",
    `{"mcpServers": {"a": {"command": "CANARY",}}}\n${exampleText([lookup(1)])}`,
  ],
])("no output repeats %s", (_, file) => {
  const report = check(file);
  const outputs = [text, json, sarif, junit].map((format) => formatted(format, report.file));
  for (const output of [...outputs, toSvg(report.file.diagram(), "en"), toMermaid(report.file.diagram(), "en")])
    expect(output).not.toContain("CANARY");
});

test("saving leaves out a denied task's result that comes in a notification", () => {
  const done = notification("notifications/tasks", {
    taskId: "t",
    result: { content: [{ type: "text", text: "CANARY" }] },
  });
  const messages = [lookup(3), response(3, { resultType: "task", taskId: "t" }), done];
  const saved = check(exampleText({ permission: "none", messages })).file.savedCopy().text;
  expect(saved).not.toContain("CANARY");
});

test("saving keeps who sent a stray line", () => {
  const stray = { from: "client", text: "oops" };
  expect(check(exampleText([lookup(3), stray])).file.savedCopy().text).toContain(JSON.stringify(stray));
});

test("a body keeps the joiners and tabs that are part of it, and loses what a terminal would obey", () => {
  const report = check(exampleText([lookup(1), textResponse(1, "👨‍👩‍👧\tok\u001b[31m")]));
  expect(JSON.parse(formatted(json, report.file)).files[0].exchanges[0].body).toBe("👨‍👩‍👧\tok\\u001b[31m");
});
