// Reading a paste means passing over much of it. Nothing that is passed over may hide a failure.
import { expect, it } from "vitest";
import { errorResponse, lookup, request, textResponse } from "../../src/core/lint/examples";
import { FORMATS } from "../logs/formats";
import { check } from "../support/check";

const send = (message) => `send ${JSON.stringify(message)}`;
const receive = (message) => `recv ${JSON.stringify(message)}`;
const failure = (id) => errorResponse(id, -32603, "Database is locked");
const GOOD = [send(lookup(1)), receive(textResponse(1))];
const EXPORT = FORMATS.MCPJam([
  { from: "client", json: JSON.stringify(lookup(1)) },
  { from: "server", json: JSON.stringify(textResponse(1)) },
]);
const VS_CODE = [
  `2026-08-03 11:15:00.200 [debug] [editor -> server] ${JSON.stringify(lookup(1))}`,
  `2026-08-03 11:15:00.204 [debug] [server -> editor] ${JSON.stringify(textResponse(1))}`,
];

it.each([
  [
    "a call that is made again",
    [...GOOD, send(lookup(1)), receive(failure(1))],
    "4 messages, 2 exchanges. 1 request failed.",
    [],
  ],
  ["the same result twice", [...GOOD, ...GOOD], "4 messages, 2 exchanges. No findings.", []],
  ["every line written twice", GOOD.flatMap((line) => [line, line]), "2 messages, 1 exchange. No findings.", []],
  ["a response that came twice", [...GOOD, GOOD[1]], "3 messages", ["response-orphan"]],
  [
    "two calls open under one id",
    [GOOD[0], send(lookup(1, "D3")), receive(failure(1)), GOOD[1]],
    "1 request failed.",
    ["request-id-reused"],
  ],
  ["an error with no request", [receive(failure(7))], "1 request failed.", ["response-orphan"]],
  [
    "a parse error",
    [...GOOD, receive(errorResponse(null, -32700, "Parse error"))],
    "1 request failed.",
    ["response-orphan"],
  ],
  [
    "a bare failed result",
    ['{"content":[{"type":"text","text":"No"}],"isError":true}'],
    "1 request failed.",
    ["message-elided"],
  ],
  [
    "an error with no jsonrpc",
    [GOOD[0], receive({ ...failure(1), jsonrpc: undefined })],
    "1 request failed.",
    ["message-elided"],
  ],
  ["a Python object", [...GOOD, "JSONRPCError(id=2, error=ErrorData(code=-32603))"], "2 messages", ["message-unread"]],
  ["HTML's quotes", [...GOOD, receive(failure(2)).replaceAll('"', "&quot;")], "2 messages", ["message-unread"]],
  [
    "messages after a known log",
    [...VS_CODE, send(lookup(9)), receive(failure(9))],
    "4 messages, 2 exchanges. 1 request failed.",
    [],
  ],
  [
    "a pasted call under an id of the log",
    [send(lookup(1, "D3")), receive(textResponse(1)), ...VS_CODE],
    "4 messages",
    ["doc-id-mismatch"],
  ],
  [
    "a failure that a pasted success does not make good",
    [
      ...VS_CODE,
      "2026-08-03 11:15:02.000 [info] Connection state: Error spawn npx ENOENT",
      send(lookup(9)),
      receive(textResponse(9)),
    ],
    "1 error",
    ["command-not-found"],
  ],
  ["messages after an export", [EXPORT, send(lookup(9)), receive(failure(9))], "1 request failed.", []],
  ["an error after an export", [EXPORT, "MCP error -32001: Request timed out"], "2 messages", ["response-timed-out"]],
  [
    "a copy on stderr",
    [...VS_CODE, `2026-08-03 11:15:01.000 [warning] [server stderr] ${GOOD[0]}`],
    "No findings.",
    [],
  ],
  [
    "a logger's own task",
    ['{"level":30,"msg":"hi","task":"sync"}', JSON.stringify(lookup(1)), JSON.stringify(textResponse(1))],
    "No findings.",
    [],
  ],
  [
    "a language server",
    [send(request(1, "initialize", { processId: 1, capabilities: {} }))],
    "No messages",
    ["no-messages"],
  ],
  [
    "indented messages with nothing between them",
    ["Sent:", [lookup(1), failure(1)].map((message) => JSON.stringify(message, null, 2)).join("")],
    "1 request failed.",
    [],
  ],
])("%s", (_, lines, summary, rules) => {
  const { file, findings } = check(lines.join("\n"));
  expect(file.summary().text.en).toContain(summary);
  expect(findings.map(({ rule }) => rule.name)).toEqual(rules);
});

it("lists an error that belongs to no request, with its text", () => {
  const [trouble] = check(receive(failure(7))).file.troubles();
  expect(trouble.text.en).toBe("failed with error -32603: Database is locked");
});

it.each(["", "run.mcp.jsonl"])("a tool's argument named exercise holds nothing back in %j", (name) => {
  const call = request(1, "tools/call", { name: "log", arguments: { exercise: "squat" } });
  const text = ["started", JSON.stringify(call), JSON.stringify(failure(1))].join("\n");
  expect(check(text, { name, holdBack: "exercise" }).file.summary().failedCount).toBe(1);
});
