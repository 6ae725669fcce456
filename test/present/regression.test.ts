import { describe, expect, test } from "vitest";
import { CheckedFile } from "../../src/core";

const AS_NUMBER = /"«|»"/g;

function compare(method, own, real, fields = {}) {
  const request = { jsonrpc: "2.0", id: 1, method, params: method === "tools/call" ? { name: "a" } : {} };
  const text = JSON.stringify(
    { ...fields, request, response: { jsonrpc: "2.0", id: 1, result: own } },
    null,
    1,
  ).replace(AS_NUMBER, "");
  const entries = [
    { evidence: "recorded" },
    { from: "client", message: request },
    { from: "server", message: { jsonrpc: "2.0", id: 1, result: real } },
  ];
  const run = {
    recording: entries
      .map((entry) => JSON.stringify(entry))
      .join("\n")
      .replace(AS_NUMBER, ""),
    sentAs: new Map([[0, 0]]),
  };
  return new CheckedFile(text).compareWithReal(run).differences.map((difference) => ({
    ...difference,
    marked: text.slice(difference.range.span.start, difference.range.span.end),
  }));
}

const said = (...texts) => ({ content: texts.map((text) => ({ type: "text", text })) });
const messages = (...args) => compare(...args).map(({ message }) => message.en);

describe("a real result", () => {
  test.each([
    ["with more members", said("3"), { ...said("3"), structuredContent: { sum: 3 } }],
    ["without what goes without saying", { ...said("3"), isError: false, resultType: "complete" }, said("3")],
    ["where the file is masked", said("Hello [REDACTED]!"), said("Hello you!")],
    [
      "from a later build",
      ...["1", "2"].map((version) => ({
        ...said(),
        _meta: { "io.modelcontextprotocol/serverInfo": { name: "a", version } },
      })),
    ],
  ])("matches %s", (_, own, real) => expect(messages("tools/call", own, real)).toEqual([]));

  test.each([
    [said("3"), said("3 "), 'result.content[0].text: expected "3", got "3 ".'],
    [said("3"), said("3", "4"), "result.content: expected 1 item, got 2."],
    [said("Hello [REDACTED]!"), said("Bye you!"), expect.stringContaining('got "Bye you!"')],
    [
      { ...said(), structuredContent: { n: 3 } },
      { ...said(), structuredContent: { n: "3" } },
      'result.structuredContent.n: expected 3, got "3".',
    ],
    [
      { ...said(), structuredContent: { n: null } },
      { ...said(), structuredContent: {} },
      "result.structuredContent.n: expected null, but it is absent.",
    ],
    [
      said(`${"a".repeat(500)}1`),
      said(`${"a".repeat(500)}2`),
      expect.stringMatching(/expected "…a{20}1", got "…a{20}2"/),
    ],
    [
      said("3"),
      { ...said("Down"), isError: true },
      expect.stringMatching(/^Expected a result, got an error \(isError\): Down$/),
    ],
    [{ ...said("3"), isError: true }, said("3"), expect.stringMatching(/^Expected an error/)],
  ])("differs (%#)", (own, real, message) => expect(messages("tools/call", own, real)).toEqual([message]));

  test("lacks a member whose value the file has masked", () => {
    const [own, real] = [{ password: "hunter2" }, {}].map((structuredContent) => ({ ...said(), structuredContent }));
    expect(messages("tools/call", own, real)).toEqual([expect.stringContaining("but it is absent")]);
  });

  test("differs in the last digit of a large integer", () => {
    const [own, real] = ["«9007199254740993»", "«9007199254740992»"].map((n) => ({
      ...said(),
      structuredContent: { n },
    }));
    expect([messages("tools/call", own, real).length, messages("tools/call", own, own)]).toEqual([1, []]);
  });

  test("is shown at its place, with both values", () => {
    expect(compare("tools/call", said("1", "3"), said("1", "WRONG"))).toMatchObject([
      { marked: '"3"', values: { expected: "3", got: "WRONG" }, path: "result.content[1].text" },
    ]);
  });

  test.each([
    [["result.content[0].text"], 1],
    [["result.content[*].text"], 0],
    [["result.content"], 0],
    [["a: result.content"], 0],
    [["b: result.content"], 2],
    [["result.content[2].text"], 2],
  ])("may differ where varies is %j", (varies, count) => {
    expect(compare("tools/call", said("1", "2"), said("3", "4"), { varies })).toHaveLength(count);
  });

  test("shows no secret of either side", () => {
    const withKey = (n, api_key) => ({ ...said(), structuredContent: { list: Array(n).fill({ api_key }) } });
    const differences = compare("tools/call", withKey(1, "hunter2"), withKey(2, "hunter3"));
    expect(differences).toHaveLength(1);
    expect(JSON.stringify(differences)).not.toContain("hunter");
  });
});

describe("a real list", () => {
  const city = { type: "string", enum: ["Rome", "Oslo"] };
  const schema = { type: "object", properties: { city, days: { type: "integer" } }, required: ["city"] };
  const [weather, time] = ["weather", "time"].map((name) => ({ name, description: "Tells.", inputSchema: schema }));
  const withSchema = (change) => [{ ...weather, inputSchema: { ...schema, ...change } }, time];
  const withArguments = (change) => withSchema({ properties: { ...schema.properties, ...change } });
  const changes = (tools) =>
    compare("tools/list", { tools: [weather, time] }, { tools }).map(({ message, isBreaking }) => [
      message.en,
      isBreaking,
    ]);

  test.each([
    ["another order and a new tool", [{ ...time, name: "new" }, time, weather]],
    ["a new optional argument", withArguments({ unit: { type: "string" } })],
    ["a new choice", withArguments({ city: { ...city, enum: ["Oslo", "Lima", "Rome"] } })],
  ])("matches with %s", (_, tools) => expect(changes(tools)).toEqual([]));

  test.each([
    [[time], 'the tool "weather" is no longer listed.'],
    [withSchema({ required: ["days", "city"] }), 'the tool "weather" now requires the argument "days".'],
    [withArguments({ days: undefined }), 'the tool "weather" no longer has the argument "days".'],
    [
      withArguments({ city: { ...city, enum: ["Rome"] } }),
      'the argument "city" of the tool "weather" no longer takes "Oslo".',
    ],
    [
      withArguments({ days: { type: "string" } }),
      'the argument "days" of the tool "weather" had the type "integer", and now has "string".',
    ],
  ])("breaks Clients (%#)", (tools, message) => expect(changes(tools)).toEqual([[`Breaking: ${message}`, true]]));

  test.each([
    [
      [{ ...weather, description: "Says." }, time],
      'In the tool "weather", description: expected "Tells.", got "Says.".',
    ],
    [withSchema({ required: undefined }), 'In the tool "weather", inputSchema.required no longer holds "city".'],
    [withArguments({ days: { type: "number" } }), expect.stringContaining('expected "integer", got "number"')],
  ])("differs without breaking them (%#)", (tools, message) => expect(changes(tools)).toEqual([[message, false]]));

  const union = (...types) => ({ anyOf: types.map((type) => (typeof type === "string" ? { type } : type)) });
  const PLACE = { $ref: "#/$defs/Place" };
  const breaksOf = (...schemas) => {
    const [own, real] = schemas.map((days) => ({ tools: withArguments({ days }) }));
    return compare("tools/list", own, real).flatMap(({ message, isBreaking }) => (isBreaking ? message.en : []));
  };

  test.each([
    [union("string", "null"), { type: "string" }],
    [union("string", "integer", "null"), union("number", "string")],
    [{ type: ["string", "null"] }, { oneOf: [{ type: "string" }] }],
    [union(PLACE, "null"), PLACE],
  ])("breaks Clients where a union loses a type (%#)", (before, now) =>
    expect(breaksOf(before, now)).toEqual([
      'Breaking: the argument "days" of the tool "weather" no longer takes the type "null".',
    ]),
  );

  test.each([
    [union("string", "null"), union("null", "string")],
    [union("string", "null"), { type: ["string", "null"] }],
    [union("string", "null"), PLACE],
    [{ type: "integer" }, union("number", "null")],
  ])("does not break them where a union may still take every type (%#)", (before, now) =>
    expect(breaksOf(before, now)).toEqual([]),
  );

  test("may require what a hand-written schema says nothing about", () => {
    const sketch = { name: "weather", inputSchema: { type: "object" } };
    expect(messages("tools/list", { tools: [sketch] }, { tools: [weather] })).toEqual([]);
    expect(messages("tools/list", { tools: [sketch] }, { tools: [weather] }, { evidence: "recorded" })).toHaveLength(1);
  });

  test.each([
    [{ properties: { a: { type: "string" } } }, { properties: { a: { type: "string", enum: ["c"] } } }],
    [
      { properties: { properties: { type: "object" } } },
      { properties: { properties: { type: "object", required: ["a"] } } },
    ],
    [{ $defs: { Unit: { enum: ["c", "f"] } } }, { $defs: { Unit: { enum: ["c"] } } }],
  ])("breaks the Clients of a recording with a narrower schema (%#)", (...schemas) => {
    const [own, real] = schemas.map((one) => ({ tools: [{ name: "a", inputSchema: { type: "object", ...one } }] }));
    expect(messages("tools/list", own, real, { evidence: "recorded" })).toEqual([expect.stringMatching(/^Breaking/)]);
  });

  test("of prompts has its arguments matched by name", () => {
    const prompts = (required) => ({ prompts: [{ name: "plan", arguments: [{ name: "days", required }] }] });
    expect(messages("prompts/list", prompts(false), prompts(true))).toEqual([
      'Breaking: the prompt "plan" now requires the argument "days".',
    ]);
  });

  test("of resources may hold one name twice", () => {
    const resources = ["file:///a/notes", "file:///b/notes"].map((uri) => ({ name: "notes", uri }));
    expect(messages("resources/list", { resources }, { resources: resources.toReversed() })).toEqual([]);
    expect(messages("resources/list", { resources }, { resources: resources.slice(1) })).toHaveLength(1);
  });
});
