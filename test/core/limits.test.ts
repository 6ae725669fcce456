import { describe, expect, it } from "vitest";
import { junit } from "../../src/cli/formats/junit";
import { text as terminal } from "../../src/cli/formats/text";
import { EDITOR_LIMITS, limitsFor, MAX_DEPTH, MAX_FLAWS, MAX_VALUES } from "../../src/core/base/limits";
import { readOwnFormat } from "../../src/core/formats/own/read-messages";
import { handshake, lookup, PING, request, response, textResponse } from "../../src/core/lint/examples";
import { toSvg } from "../../src/diagram/svg";
import { everythingShown } from "../present/every-view";
import { check } from "../support/check";
import { formatted } from "../support/formatted";
import { lines, marksOf, outcome } from "./support";

const MANY = 10_000;
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));
const conversation = times(MANY, (index) => (index % 2 ? textResponse(index >> 1) : lookup(index >> 1)));

const SMALL = { length: 5000, messages: 4, values: 100 };
const RECORDING = { evidence: "recorded", recording: { format: 2 } };
const pings = (count: number) => times(count, (id) => request(id, "ping"));

describe("past a limit, a file is refused with the reason", () => {
  it.each([
    ["open brackets", "[".repeat(1000), "levels deep"],
    ["a fixture's tools", `{"tools":${'[{"a":'.repeat(200)}1${"}]".repeat(200)}}`, "levels deep"],
    ["length", " ".repeat(SMALL.length + 1), "larger than 0.005 MB"],
    ["messages", lines(...pings(5)), "more than 4 messages"],
    ["messages in a log", lines(...pings(5)).replace(/^/gm, "sent "), "more than 4 messages"],
    ["other things in a message's place", `[${"1,".repeat(8)}1]`, "more than 4 messages"],
    ["values", `[[${"0,".repeat(SMALL.values)}0]]`, "100 JSON values"],
    ["a binary file", "PK\x03\x04\0\0", "binary"],
  ])("%s", (_, text, words) => {
    const findings = check(text, { limits: SMALL }).findings.map(({ rule, message }) => [rule.name, message.en]);
    expect(findings).toEqual([["file-refused", expect.stringContaining(words)]]);
  });

  it("comments", () => {
    expect(check("//\n".repeat(MAX_FLAWS + 1)).findings[0].message.en).toContain(`${MAX_FLAWS} places`);
  });

  it.each([
    [EDITOR_LIMITS, "mcp-roundtrip check"],
    [limitsFor(2 ** 29), "--max-old-space-size"],
    [limitsFor(2 ** 31), "Split it"],
  ])("and says how it can be checked after all", (limits, words) => {
    expect(check("", { limits, isTooLong: true }).file.facts().refusal.en).toContain(words);
  });

  it.each([
    ["a recording", lines(RECORDING, ...pings(5)), "recorded"],
    ["a recording with a broken second line", lines(RECORDING, "[".repeat(1000), ""), "recorded"],
    ["a sketch", `{"evidence": "design", "messages": [\n${times(3000, () => PING).join(",\n")}]}`, "design"],
    ["a log", "2026-01-01 10:00:00.000 [debug] [editor -> server] ".concat(PING, "\n").repeat(5), "recorded"],
    ["bare messages", lines(...pings(5)), undefined],
  ])("%s keeps the evidence state that its start shows, and claims no other", (_, text, evidence) => {
    const { file } = check(text, { limits: SMALL });
    expect([file.facts().evidence, file.report("en").evidence ?? undefined]).toEqual([evidence, evidence]);
    expect(file.compareWithExpected().differences).toHaveLength(1);
    expect(() => file.savedCopy()).toThrow(file.facts().refusal.en);
    const shown = [file.statusAt(0), toSvg(file.diagram(), "en"), formatted(terminal, file), formatted(junit, file)];
    expect(JSON.stringify(shown)).not.toMatch(/fixed/i);
  });

  it("the limits of one file do not reach the next", () => {
    check(lines(...pings(5)), { limits: SMALL });
    expect(readOwnFormat(lines(...pings(5))).messages).toHaveLength(5);
  });

  it("a recording's events and statuses are not counted as messages", () => {
    const posts = pings(3).flatMap((message, post) => [
      { from: "client", post, message },
      { from: "server", post, status: 202 },
    ]);
    expect(check(lines(RECORDING, { event: "start" }, ...posts), { limits: SMALL }).messages).toHaveLength(3);
  });
});

describe("an outsized message is unchecked alone", () => {
  const DEEP = `${'{"a":['.repeat(20_000)}1${"]}".repeat(20_000)}`;
  // The TypeScript SDK writes the id last.
  const outsized = (data = DEEP) => `{"result":{"content":[],"structuredContent":${data}},"jsonrpc":"2.0","id":1}`;
  const around = (json = outsized()) => [lines(lookup(1)), json, lines(lookup(2, "D3")), lines(textResponse(2))];
  const entry = (json: string) => `{"from":"${json.includes('"method"') ? "client" : "server"}","message":${json}}`;
  const logged = (json: string) => (json.includes('"method"') ? "editor -> server" : "server -> editor");
  const rulesOf = (text: string, name?: string) => check(text, { name }).findings.map(({ rule }) => rule.name);

  it.each([
    ["one a line", lines(...around())],
    ["in an array", `[${around().join(",\n")}]`],
    ["in a fixture", `{"messages":[${around().join(",")}]}`],
    ["with its id first", lines(...around(`{"id":1,"jsonrpc":"2.0","result":{"content":[],"a":${DEEP}}}`))],
    ["deep in two places", lines(...around(outsized(`{"b":${DEEP},"c":${DEEP}}`)))],
    ["beside a comment", `// A note\n${lines(...around())}`],
    ["in a recording", lines(RECORDING, ...around().map(entry))],
    ["in a recording that was cut off", lines(RECORDING, ...around().map(entry), entry(outsized()).slice(0, 9000))],
    ["in a known log", lines(...around().map((json) => `2026-01-01 10:00:00.000 [debug] [${logged(json)}] ${json}`))],
    ["in an unknown log", lines(...around().map((json) => `INFO wire ${json}`))],
    ["escaped in an unknown log", lines(...around().map((json) => ({ level: 30, msg: json })))],
    [
      "on a page",
      around()
        .map((json) => `\`\`\`json\n${json}\n\`\`\`\n`)
        .join(""),
      "a.md",
    ],
    ["with too many values", lines(...around(outsized(`{"rows":[${"0,".repeat(MAX_VALUES)}0]}`)))],
  ])("%s", (_, text, name = undefined) => {
    const { findings, exchanges, file } = check(text, { name });
    expect(findings.map(({ rule }) => rule.name)).toEqual(["message-too-large", "doc-id-mismatch"]);
    expect(text.slice(findings[0].span.start, findings[0].span.end)).toMatch(/^[[{]$/);
    expect(exchanges.map(({ checks }) => [checks.structure.state, checks.id.state])).toEqual([
      ["unchecked", "pass"],
      ["pass", "pass"],
    ]);
    expect(file.summary().text.en).toMatch(/^4 messages, 2 exchanges. The content of 1 message is too large/);
  });

  it("as a request, or in a batch", () => {
    const call = lines(lookup(1, "here")).replace('"here"', DEEP);
    expect(rulesOf(lines(call, textResponse(1)))).toEqual(["message-too-large"]);
    const batches = [`[${lines(lookup(1))},${lines(lookup(2, "D3"))}]`, `[${outsized()},${lines(textResponse(2))}]`];
    expect(rulesOf(lines(...handshake("2025-03-26", { tools: {} }), ...batches))).toEqual([
      "message-too-large",
      "doc-id-mismatch",
    ]);
  });

  it("a tool list that was not read whole judges no call", () => {
    const list = lines(response(1, { tools: [{ name: "a", inputSchema: "here" }] })).replace('"here"', DEEP);
    expect(rulesOf(lines(request(1, "tools/list"), list, lookup(2), textResponse(2)))).toEqual(["message-too-large"]);
  });

  it("a failed call is still counted", () => {
    const failed = outsized().replace('"content"', '"isError":true,"content"');
    expect(check(lines(lookup(1), failed)).file.summary().failedCount).toBe(1);
  });

  it("a typo or a repeated key elsewhere is still placed", () => {
    expect(marksOf(check(lines(...around()).replace('"id":2,', '"id":2 ')))).toContain("json-syntax 2");
    const text = `{"messages":[${around().join(",")}]}`.replace('"id":2,"result":{', '$&"x":1,"x":1,');
    expect(marksOf(check(text))).toContain('duplicate-key "x"');
  });

  it("what is no message is not read as one", () => {
    const { findings, file } = check("[".repeat(1000) + "]".repeat(1000));
    expect([findings.map(({ rule }) => rule.name), file.coverage()]).toEqual([["message-too-large"], "unreadable"]);
  });

  it("a saved copy marks it as partial, and says so", () => {
    const { text, warning } = check(lines(RECORDING, ...around().map(entry))).file.savedCopy();
    expect(check(text).messages.map(({ condition }) => condition)).toEqual(["whole", "partial", "whole", "whole"]);
    expect(warning.en).toContain("not in the saved copy");
  });

  it("no view fails on it, or shows a denied body", () => {
    const response = outsized(`{"said":"Hidden words","a":${"[".repeat(20_000)}${"]".repeat(20_000)}}`);
    for (const permission of ["read", "none"]) {
      const text = `{"permission":"${permission}","request":${lines(lookup(1))},"response":${response}}`;
      expect(JSON.stringify(everythingShown(text)).includes("Hidden words")).toBe(permission === "read");
    }
  });
});

describe("within the limits", () => {
  it("nesting as deep as is allowed is checked", () => {
    const nested = (depth: number) =>
      lines(lookup(3, "here")).replace('"here"', "[".repeat(depth - 3) + "]".repeat(depth - 3));
    expect(marksOf(check(nested(MAX_DEPTH)))).toEqual([]);
    expect(marksOf(check(nested(MAX_DEPTH + 1)))).toEqual(["message-too-large ["]);
  });

  it("findings beside a large image are placed exactly", () => {
    const content = [{ type: "image", mimeType: "image/png", data: "QUJD".repeat(500_000) }];
    const text = lines(lookup(3), response(3, { content, isError: "false" }));
    expect(marksOf(check(text))).toEqual(['field-invalid "false"']);
    expect(marksOf(check(text.replace('],"isError"', ']"isError"')))).toEqual(["json-syntax ]"]);
  });

  it("many messages under one id get no pairing verdict", () => {
    const { exchanges } = check([...times(MANY, () => lines(request(1, "ping"))), lines(response(1, {}))].join("\n"));
    expect(exchanges.filter(({ checks }) => checks.id.state === "unchecked")).toHaveLength(MANY);
  });

  it("many unpaired messages are no mismatch", () => {
    const messages = times(MANY, (index) => (index < MANY / 2 ? lookup(index) : textResponse(index)));
    const { findings } = check(JSON.stringify(messages));
    expect(findings.map(({ rule, severity }) => `${severity} ${rule.name}`)).toEqual(["info response-orphan"]);
  });

  it("each of many damaged lines gets its own finding", () => {
    const damaged = times(MANY, (id) =>
      lines(lookup(id)).replace(...(id % 2 ? ([",", ""] as const) : (["}", ""] as const))),
    );
    const { findings, transcript } = check(damaged.join("\n"));
    expect(findings.map(({ span }) => transcript.lines.lineAt(span.start))).toEqual(times(MANY, (line) => line));
  });

  it("one missing brace in a long minified array hides no other message", () => {
    const report = check(
      JSON.stringify(conversation).replace('}}},{"jsonrpc":"2.0","id":2500,', '}},{"jsonrpc":"2.0","id":2500,'),
    );
    expect(marksOf(report)).toEqual(["json-syntax }"]);
    expect(report.exchanges.filter(({ checks }) => checks.label.state === "pass")).toHaveLength(MANY / 2 - 1);
  });

  it("curly quotes throughout are one finding", () => {
    const text = JSON.stringify(conversation.slice(0, 1000)).replace(/"([^"]*)"/g, "“$1”");
    expect(marksOf(check(text))).toEqual(["json-punctuation “"]);
  });

  it("__proto__ is an ordinary key, in a fixture and in a message", () => {
    const call = lines(lookup(3)).replace("doc_id", "__proto__");
    const text = `{"__proto__":{"permission":"none"},"labelArgument":"__proto__","request":${call},"response":${lines(textResponse(3))}}`;
    expect(outcome(text)).toEqual(["pass unchecked pass pass"]);
    expect(marksOf(check(call.replace('"D2"', '"D2","__proto__":"D3"')))).toEqual(['duplicate-key "__proto__"']);
  });

  it.each(["", " \n", "\uFEFF", "// 还没写", "[]", "```json\n```"])(
    "%j holds no messages, and has not passed",
    (text) => {
      expect(check(text).findings.map(({ rule }) => rule.name)).toEqual(["no-messages"]);
    },
  );
});
