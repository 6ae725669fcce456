import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { handshake, lookup, request, response, textResponse } from "../../src/core/lint/examples";
import type { Verdict } from "../../src/core/model/verdict";
import { check } from "../support/check";
import { describeWithShared, sharedPath } from "../support/shared";
import { FORMATS, type Sent } from "./formats";

const sample = (name) => readFileSync(`${import.meta.dirname}/samples/${name}`, "utf8");
const json = (value) => JSON.stringify(value);
const loud = (report) => report.findings.filter(({ severity }) => severity !== "info");
const names = (report) => loud(report).map(({ rule }) => rule.name);
const marked = (report) => loud(report).map(({ span }) => report.transcript.text.slice(span.start, span.end));
const verdicts = ({ exchanges }) =>
  exchanges.map(({ request, checks }) =>
    [request.method, ...Object.values<Verdict>(checks).map(({ state }) => state)].join(" "),
  );
const expectSavesAlike = (report) => {
  const again = check(report.file.savedCopy().text);
  expect([names(again).sort(), verdicts(again), again.transcript.evidence]).toEqual([
    names(report).sort(),
    verdicts(report),
    report.transcript.evidence,
  ]);
};

const OPENING = handshake("2025-11-25", { tools: {} });
const wireOf = (messages): Sent[] =>
  messages.map((message) => ({ from: message.method ? "client" : "server", json: json(message) }));
const WRONG_DOCUMENT = wireOf([
  ...OPENING,
  lookup(1),
  response(1, {
    content: [
      { type: "text", text: 'a"\n' },
      { type: "text", text: 77 },
    ],
  }),
]);

describe.each<{ file: string; exchanges?: number; clean?: true; hides?: string }>(JSON.parse(sample("expected.json")))(
  "$file",
  ({ file, exchanges, clean, hides }) => {
    const report = check(sample(file));
    it("is read, also with a BOM and CRLF", () => {
      expect(names(report)).toHaveLength(clean ? 0 : 1);
      if (exchanges) expect(report.exchanges).toHaveLength(exchanges);
      const saved = check(`\uFEFF${sample(file).replaceAll("\n", "\r\n")}`);
      expect([marked(saved), verdicts(saved)]).toEqual([marked(report), verdicts(report)]);
    });
    it("saves to the same findings, without secrets", () => {
      expectSavesAlike(report);
      if (hides) expect(report.file.savedCopy().text).not.toContain(hides);
    });
    it("is not seen in a message that quotes it", () => {
      const quoting = textResponse(1, sample(file));
      for (const text of [json(quoting), JSON.stringify([quoting], null, 2), `/*\n${sample(file)}*/\n${json(quoting)}`])
        expect(check(text).transcript.log).toBeUndefined();
    });
    it("can be cut anywhere", () => {
      const text = sample(file);
      for (let at = 0; at < text.length; at += 97)
        for (const part of [text.slice(at), text.slice(0, at)])
          expect(names(check(part))).not.toContain("check-incomplete");
    });
  },
);

describe.each(Object.entries(FORMATS))("%s", (_, write) => {
  it("marks the faulty value in the original text", () => expect(marked(check(write(WRONG_DOCUMENT)))).toEqual(["77"]));
  it("reads a selection that starts mid-line", () => {
    const text = write(wireOf([...OPENING, lookup(1), textResponse(1), lookup(2), textResponse(2)]));
    const report = check(text.slice(text.indexOf("jsonrpc") + 3));
    // The entry that is cut in two may be said to be unread.
    expect([names(report).filter((name) => name !== "message-unread"), report.exchanges.length >= 2]).toEqual([
      [],
      true,
    ]);
  });
  it("tells a restart apart", () => {
    const report = check(
      write(wireOf([...OPENING, lookup(1), textResponse(1), ...OPENING, lookup(1), textResponse(1)])),
    );
    expect([names(report), report.sessions.length]).toEqual([[], 2]);
  });
  describeWithShared("cases/traffic", "real traffic", () => {
    const read = (name) => readFileSync(sharedPath("cases/traffic", name), "utf8").trim();
    it.each(readdirSync(sharedPath("cases/traffic")).filter((file) => file.endsWith(".jsonl")))("%s", (file) => {
      const senders = read(file.replace(".mcp.jsonl", ".dirs")).replace(/\s/g, "");
      const wire = read(file)
        .split("\n")
        .map((json, index): Sent => ({ from: senders[index] === "c" ? "client" : "server", json }));
      const report = check(write(wire));
      expect(names(report)).toEqual(names(check(read(file))));
      expect(report.exchanges).toHaveLength(check(read(file)).exchanges.length);
      expectSavesAlike(report);
    });
  });
});

it("reports a truncated export once, and reads what is left", () => {
  const report = check(sample("browser.har").slice(0, -400));
  expect([loud(report).map(({ severity }) => severity), report.exchanges.length]).toEqual([["error"], 2]);
});

it.each([
  ["2025-07-22 11:15:00.121 [info] user-pantry: Calling tool 'count_jars' with toolCallId: tool_0000", "Cursor logs"],
  ["2026-08-03 11:15:00.031 [info] Starting server pantry", "Debug level"],
  [
    "DEBUG:mcp.client.streamable_http:SSE message: jsonrpc='2.0' id=2 result={'tools': []}",
    "Python or JavaScript object",
  ],
])("gives advice on %s", (text, advice) => {
  expect(check(text).findings.map(({ message }) => message.en)).toEqual([expect.stringContaining(advice)]);
});

it("blames nobody when VS Code began to log late, but reports junk on stdout", () => {
  const lines = ["Starting server pantry", 'Failed to parse message: "Pantry is open\\n"'];
  const start = lines.map((line) => `2026-08-03 00:00:00.000 [info] ${line}\n`).join("");
  const report = check(start + FORMATS["VS Code"]!(wireOf([lookup(4), textResponse(4)])));
  expect(names(report)).toEqual(["stray-text"]);
  expectSavesAlike(report);
});

it("separates two copies of a Server in Claude Desktop's log", () => {
  const start = "2026-08-03T00:00:00.000Z [info] [my pantry] Initializing server...\n";
  const twice = wireOf([...OPENING, request(1, "ping"), response(1, {})].flatMap((message) => [message, message]));
  const report = check(start + start + FORMATS["Claude Desktop"]!(twice));
  expect([names(report), report.sessions.map(({ exchanges }) => exchanges.length)]).toEqual([[], [2, 2]]);
});

it("reads a pasted curl command with its response", () => {
  const report = check(
    `$ curl -i https://pantry.example/mcp \\\n  -H 'Accept: application/json' -d "${json(lookup(1)).replaceAll('"', '\\"')}"\n` +
      `HTTP/2 200\ncontent-type: text/event-stream\n\ndata: {"jsonrpc":"2.0","id":1,\ndata: "result":{"content":[{"type":"text","text":"D3: x"}]}}\n`,
  );
  expect(marked(report)).toEqual(["application/json", "D3"]);
  expectSavesAlike(report);
});

it.each([
  [
    "curl -v",
    `* Connected\n> POST /mcp HTTP/1.1\n> Accept: */*\n>\n} [9 bytes data]\n< HTTP/1.1 200 OK\n<\n{ [9 bytes data]\n${json(textResponse(1))}* Closing`,
    1,
  ],
  [
    "mcp-recorder",
    json({
      version: "1.0",
      metadata: { recorded_at: "" },
      interactions: [
        { type: "jsonrpc_request", request: lookup(1), response: textResponse(1), response_is_sse: false },
      ],
    }),
    2,
  ],
  [
    "mcpsnoop's HAR",
    json({
      log: {
        entries: [
          {
            startedDateTime: "2026-08-03T00:00:00Z",
            request: { url: "mcp://pantry/tools/call/count", postData: { text: '{"name":"count"}' } },
            response: { status: 200, content: { text: '{"content":[]}' } },
          },
        ],
      },
    }),
    2,
  ],
])("reads %s", (_, text, count) => {
  const report = check(text);
  expect([names(report), report.messages.length, report.transcript.evidence]).toEqual([[], count, "recorded"]);
  expectSavesAlike(report);
});

it("leaves a message that nests too deeply unchecked", () => {
  const deep = `{"jsonrpc":"2.0","id":1,"result":{"a":${"[".repeat(300)}${"]".repeat(300)}}}`;
  expect(names(check(FORMATS["VS Code"]!([{ from: "server", json: deep }])))).toContain("message-too-large");
});

it("saves a fixture with its pair and its exercise, and without a denied body", () => {
  const mismatched = check(
    json({ exercise: "ids", evidence: "recorded", request: lookup(8), response: textResponse(3) }),
  );
  expectSavesAlike(mismatched);
  expect(check(mismatched.file.savedCopy().text).transcript.isExercise).toBe(true);
  const denied = check(json({ permission: "none", request: lookup(3), response: textResponse(3) }));
  expectSavesAlike(denied);
  expect(denied.file.savedCopy().text).not.toContain("Borrow");
});

it("finds a key written twice inside an escaped body", () => {
  const twice = '{"jsonrpc":"2.0","id":1,"method":"ping","params":{},"params":{}}';
  expect(marked(check(FORMATS.HAR!([{ from: "client", json: twice }])))).toEqual(['\\"params\\"']);
});
