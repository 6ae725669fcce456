import { describe, expect, it } from "vitest";
import { catalogueText } from "../../src/cli/formats/catalogue";
import { CheckedFile } from "../../src/core";
import {
  errorResponse,
  exampleText,
  handshake,
  modernMeta,
  notification,
  request,
  response,
} from "../../src/core/lint/examples";
import { Presenter } from "../../src/inspector/presenter";
import { recording, twoServers } from "../support/traffic";

const tool = (name, inputSchema = {}, rest = {}) => ({
  name,
  inputSchema: { type: "object", ...inputSchema },
  ...rest,
});
const page = (id, tools, cursor?, nextCursor?) => [
  request(id, "tools/list", cursor && { cursor }),
  response(id, { tools, nextCursor }),
];
const fileOf = (...messages) => new CheckedFile(recording([...handshake("2025-11-25", { tools: {} }), ...messages]));
const listOf = (...messages) => fileOf(...messages).catalogue().servers[0].lists[0];
const namesIn = (list) => list.items.map(({ name }) => name);

function argumentLines(schema) {
  const text = catalogueText(fileOf(...page(1, [tool("t", schema)])).catalogue(), "en");
  return /Arguments:\n(.*?)\n\n/s
    .exec(text)[1]
    .split("\n")
    .map((line) => line.slice(6));
}

describe("the lists of a catalogue", () => {
  it("merges pages, and keeps only the latest listing", () => {
    const list = listOf(
      ...page(1, [tool("old")]),
      ...page(2, [tool("a")], undefined, "p2"),
      ...page(3, [tool("b")], "p2"),
    );
    expect([namesIn(list), list.gap]).toEqual([["a", "b"], undefined]);
  });

  it("counts bytes in UTF-8", () => {
    expect(listOf(...page(1, [tool("借")]))).toMatchObject({ bytes: 46, tokens: 12 });
  });

  it.each([
    ["its last page is missing", page(1, [tool("a")], undefined, "p2"), "every page"],
    ["its first page is missing", page(1, [tool("a")], "p2"), "every page"],
    [
      "a page failed",
      [
        ...page(1, [tool("a")], undefined, "p2"),
        request(2, "tools/list", { cursor: "p2" }),
        errorResponse(2, -32602, "Bad cursor"),
      ],
      "got an error: Bad cursor",
    ],
    ["it changed later", [...page(1, [tool("a")]), notification("notifications/tools/list_changed")], "had changed"],
  ])("says so if %s", (_, messages, gap) => {
    expect(listOf(...messages).gap.en).toContain(gap);
  });

  it("does not show a list that failed as an empty one", () => {
    const file = fileOf(...page(1, []), request(2, "prompts/list"), errorResponse(2, -32603, "Broken"));
    expect(catalogueText(file.catalogue(), "en")).toContain(
      "Tools (0)\n\nPrompts\n  The request for this list got an error: Broken",
    );
  });

  it("takes an unknown method for templates to mean that there are none", () => {
    const file = fileOf(...page(1, []), request(2, "resources/templates/list"), errorResponse(2, -32601, "Not found"));
    expect(file.catalogue().servers[0].lists.map(({ kind }) => kind)).toEqual(["tools"]);
  });

  it("has one entry for each Server that listed something", () => {
    expect(new CheckedFile(twoServers()).catalogue().servers.map(({ lists }) => namesIn(lists[0]).length)).toEqual([2]);
  });

  it("is absent without a list, under a wrong id, and in an exercise", () => {
    const [asked, listed] = page(1, [tool("a")]);
    const files = [
      fileOf(),
      new CheckedFile(exampleText({ request: asked, response: { ...listed, id: 2 } })),
      new CheckedFile(exampleText({ exercise: "1", request: asked, response: listed }), { holdBack: "exercise" }),
    ];
    expect(files.map((file) => [file.hasCatalogue(), file.catalogue()])).toEqual(Array(3).fill([false, undefined]));
  });

  it("introduces a Server that offers nothing", () => {
    const text = catalogueText(new CheckedFile(recording(handshake("2025-06-18"))).catalogue(), "zh");
    expect(text).toContain("rules  1\n协议版本：2025-06-18\n它没有声明任何工具");
  });

  it("reads a discovery", () => {
    const _meta = { "io.modelcontextprotocol/serverInfo": { name: "new", version: "2" } };
    const supportedVersions = ["2025-11-25", "2026-07-28"];
    const text = recording([
      request(1, "server/discover", { _meta: modernMeta() }),
      response(1, { supportedVersions, capabilities: {}, instructions: "Be kind.", _meta }),
    ]);
    expect(new CheckedFile(text).catalogue().servers).toMatchObject([
      { name: "new", version: "2", instructions: "Be kind.", revisions: ["2026-07-28", "2025-11-25"] },
    ]);
  });
});

describe("a tool in a catalogue", () => {
  it("has its own findings", () => {
    const { items } = listOf(...page(1, [tool("good"), { name: "bad", inputSchema: { type: "array" } }, tool("fine")]));
    expect(items.map(({ findings }) => findings.length)).toEqual([0, 1, 0]);
  });

  it("words its hints, leaving out those that mean nothing beside readOnlyHint", () => {
    const claims = (annotations) =>
      listOf(...page(1, [tool("t", {}, { annotations })])).items[0].claims.map(({ en }) => en);
    expect(claims({ readOnlyHint: true, destructiveHint: true })).toEqual(["only reads"]);
    expect(claims({ destructiveHint: true, openWorldHint: "yes" })).toEqual(["may delete or overwrite"]);
  });

  it("shows what a description hides, and sends no control character to the terminal", () => {
    const file = fileOf(...page(1, [tool("t\u001b[2J", {}, { description: "Adds.\u{e0041}\rGone" })]));
    expect(catalogueText(file.catalogue(), "en")).toContain("  t\\u001b[2J\n    Adds.\\ue0041\n    Gone");
  });

  it("spells out nested and shared definitions", () => {
    const node = { type: "object", properties: { children: { type: "array", items: { $ref: "#/$defs/node" } } } };
    const properties = {
      unit: { anyOf: [{ enum: ["m", "ft"] }, { type: "null" }], default: null },
      size: { allOf: [{ type: "integer" }, { minimum: 1, maximum: Number.MAX_SAFE_INTEGER }] },
      tree: { $ref: "#/$defs/node", description: "The root." },
      key: { oneOf: [{ required: ["id"] }, { title: "By name", properties: { name: { type: "string" } } }] },
    };
    expect(argumentLines({ properties, required: ["size"], $defs: { node } })).toEqual([
      'unit  string | null · one of "m", "ft" · default null',
      "size  integer · required · at least 1",
      "tree  object",
      "    The root.",
      "  children  object[]",
      "    The same members as in tree.",
      "key  object",
      "  Form 1 of 2",
      "    id  required",
      "  Form 2 of 2: By name",
      "    name  string",
    ]);
  });

  it("stops in a schema that multiplies itself, and says so", () => {
    const many = { anyOf: Array(30).fill({ type: "array", items: { $ref: "#/$defs/many" } }) };
    const properties = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [n, { $ref: "#/$defs/many" }]));
    expect(argumentLines({ properties, $defs: { many } }).at(-1)).toContain("more here than can be shown");
  });
});

describe("the catalogue in the panel", () => {
  const tools = Array.from({ length: 250 }, (_, n) => tool(`t${n}`, { properties: { [`argument${n}`]: {} } }));

  it("opens first only in the recording of a finished probe", () => {
    const tabOf = (header) => new Presenter().present(new CheckedFile(exampleText([header, ...page(1, tools)]))).tab;
    expect([tabOf({ recording: { revisions: [] } }), tabOf({ recording: {} })]).toEqual(["catalogue", "messages"]);
  });

  it("gives a long list in steps, and searches all of it", () => {
    const [presenter, file] = [Object.assign(new Presenter(), { tab: "catalogue" }), fileOf(...page(1, tools))];
    const list = () => presenter.present(file).catalogue.servers[0].lists[0];
    expect([list().items.length, list().moreCount]).toEqual([100, 150]);
    presenter.catalogue.showMore();
    expect(list().moreCount).toBe(50);
    presenter.catalogue.find("Argument249");
    expect(namesIn(list())).toEqual(["t249"]);
  });
});

describe("a fixture for a tool", () => {
  const fixtureFor = (definition) => fileOf(...page(1, [definition])).fixtureForTool({ message: 4, position: 0 });
  const requiring = (value, rest = {}) => tool("t", { properties: { value }, required: ["value"], ...rest });
  const expectValid = (text) => {
    const file = new CheckedFile(text);
    expect(file.findings()).toEqual([]);
    expect(file.exchange(0).checks.structure.state).toBe("pass");
    expect(file.outgoing()).not.toHaveProperty("refusal");
  };

  it.each([
    [{ type: "string", default: "main" }, "main"],
    [{ type: "integer", default: "ten", minimum: 5, multipleOf: 4 }, 8],
    [{ type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 }, 0.5],
    [{ type: "string", enum: [1, "b"] }, "b"],
    [{ type: "string", format: "date" }, "2026-01-31"],
    [{ type: "string", maxLength: 2 }, "ex"],
    [{ type: "string", pattern: "^[A-Z]{2}-\\d+(\\.x)?$", minLength: 6 }, "AA-111"],
    [{ anyOf: [{ type: "null" }, { type: "boolean" }] }, false],
    [{ type: "array", items: { enum: ["a", "b"] }, minItems: 2, uniqueItems: true }, ["a", "b"]],
    [{ type: "array", prefixItems: [{ type: "number" }, { const: "x" }] }, [1, "x"]],
    [{ allOf: [{ required: ["a"] }, { properties: { a: { type: "number" }, b: {} } }] }, { a: 1 }],
  ])("fits %j", (schema, value) => {
    const text = fixtureFor(requiring(schema));
    expect(JSON.parse(text).request.params.arguments).toEqual({ value });
    expectValid(text);
  });

  it("meets a condition, a recursive schema and a demand for a task", () => {
    expectValid(fixtureFor(requiring({ const: 1 }, { if: { required: ["value"] }, then: { required: ["other"] } })));
    expectValid(fixtureFor(requiring({ type: "array", items: { $ref: "#" } })));
    const text = fixtureFor(tool("t", {}, { execution: { taskSupport: "required" }, required: [] }));
    expect(JSON.parse(text).request.params.task).toEqual({});
    expectValid(text);
  });

  it("stays small whatever the schema asks for", () => {
    const huge = { type: "array", minItems: 1e9, items: { type: "string", pattern: "((a{999}){999}){999}" } };
    for (const schema of [huge, { $ref: "#" }]) expect(fixtureFor(requiring(schema)).length).toBeLessThan(10_000);
  });

  it("speaks the revision of the list", () => {
    const result = { resultType: "complete", tools: [tool("t")], ttlMs: 0, cacheScope: "public" };
    const file = new CheckedFile(recording([request(1, "tools/list", { _meta: modernMeta() }), response(1, result)]));
    const text = file.fixtureForTool(file.catalogue().servers[0].lists[0].items[0].place);
    expect(JSON.parse(text).request.params._meta).toEqual(modernMeta());
    expectValid(text);
  });
});

it("does not take a reference to an anchor for one to the whole schema", () => {
  const schema = { properties: { city: { $ref: "#place" } }, $defs: { place: { $anchor: "place", type: "string" } } };
  expect(listOf(...page(1, [tool("t", schema)])).items[0].arguments).toMatchObject([{ name: "city", type: "" }]);
});
