import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { inspectLesson } from "../../src/classroom/lesson-check/inspect-lesson";
import { PRACTICE_SUBJECTS } from "../../src/classroom/lesson-check/real-calls";
import { readLesson } from "../../src/classroom/lesson/read";
import { CheckedFile } from "../../src/core";
import { check } from "../../src/library";
import { run } from "../cli/support";

const checked = (text) => new CheckedFile(text, { name: "a.lesson.json", inspectLesson });

const FIRST = `{
  "lessonFormat": 1, "id": "recipes", "title": "Recipes",
  "fixture": {
    "permission": "kitchen", "labelArgument": "recipe",
    "request": { "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": "get_recipe", "arguments": { "recipe": "R10" } } },
    "response": { "jsonrpc": "2.0", "id": 1, "result": { "content": [{ "type": "text", "text": { "en": "R10: Boil.", "zh": "R10：煮。" } }] } },
    "tools": [{ "name": "get_recipe", "requires": ["kitchen"], "inputSchema": { "type": "object" } }]
  },
  "steps": [
    { "id": "plain", "title": "One", "instruction": "Predict.", "exercise": {} },
    { "id": "other", "title": "Two", "instruction": "Ask for \`R11\`.",
      "exercise": { "change": { "request.params.arguments.recipe": "R11" } },
      "questions": [{ "kind": "choice", "id": "why", "prompt": "Why?", "answer": ["a"],
        "options": [{ "id": "a", "text": "This" }, { "id": "b", "text": "That", "confusion": "Mixed up" }] }] },
    { "id": "on", "title": "Three", "instruction": "Go on.", "exercise": { "start": "previous", "change": { "response.id": 9 } } }
  ]
}`;
const SECOND = readFileSync("test/classroom/lesson-samples/format-2.lesson.json", "utf8");

/** In `planted`, « and » stand around the token that has to be marked. */
function expectOneFinding(lesson, [right, planted, rule, words]) {
  expect(lesson).toContain(right);
  const marked = lesson.replace(right, () => planted);
  const span = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  const findings = checked(marked.replace(/[«»]/g, "")).findings();
  expect(findings).toMatchObject([
    { rule, span, message: { en: expect.stringContaining(words), zh: expect.stringMatching(/\p{Script=Han}/u) } },
  ]);
}

describe("a lesson without mistakes gets no finding", () => {
  const shipped = readdirSync("fixtures/lessons").map((name) => `fixtures/lessons/${name}`);
  const samples = [1, 2].map((format) => `test/classroom/lesson-samples/format-${format}.lesson.json`);
  test.each([...shipped, ...samples])("%s", (path) => {
    const file = checked(readFileSync(path, "utf8"));
    expect([file.coverage(), file.findings()]).toEqual(["checked", []]);
  });

  test.each([
    [
      '"Ask for `R11`.",\n      "exercise": { "change": { "request.params.arguments.recipe"',
      '"Add `size`, as `R11`.", "exercise": { "change": { "request.params.arguments.size"',
    ],
    ['"exercise": {}', '"exercise": { "start": { "request.params.name": "send_mail" } }'],
    ['"exercise": {}', '"exercise": { "start": { "response.result.isError": true } }'],
    ['"permission": "kitchen"', '"permission": "none"'],
    ['"tools": [', '"tools": [{ "name": "wash", "requires": ["kitchens"], "inputSchema": { "type": "object" } }, '],
    [
      '"Predict.", "exercise": {}',
      '"Choose no permission. Look at `recipe`.", "exercise": { "change": { "permission": "none" } }',
    ],
  ])("with %s as %s", (right, other) => {
    expect(FIRST).toContain(right);
    expect(checked(FIRST.replace(right, other)).findings()).toEqual([]);
  });
});

// prettier-ignore
test.each([
  ['"title": "One"', '«"titel"»: "One"', "lesson-invalid", 'Did you mean "title"?'],
  ['"title": "One"', '"title": "One", «"title"»: "Uno"', "lesson-invalid", "twice"],
  ['"request.params.arguments.recipe"', '«"request.params.arguments.recipie"»', "lesson-step-unsolvable", 'Did you mean "recipe"?'],
  ['"request.params.arguments.recipe"', '«"request.params.arguments.dish"»', "lesson-step-unsolvable", 'It has "recipe"'],
  ['"response.id"', '«"response.id.value"»', "lesson-invalid", "nothing at"],
  ['recipe": "R11"', 'recipe": «"R10"»', "lesson-step-unsolvable", "nothing to change"],
  ['"response.id": 9', '"request.params.arguments.recipe": «"R11"»', "lesson-step-unsolvable", "nothing to change"],
  ['"response": {', '«"respone"»: {', "fixture-key-misspelt", 'Did you mean "response"?'],
  ['"method"', '«"metod"»', "key-misspelt", '"method"'],
  ['{ "name": "get_recipe", "arguments"', '{ "name": «"get_dish"», "arguments"', "tool-unknown", "get_dish"],
  ['"labelArgument": "recipe"', '"labelArgument": «"recipes"»', "lesson-likely-mistake", 'Did you mean "recipe"?'],
  ['"R10：煮。"', '«"R12：煮。"»', "doc-id-mismatch", "R12"],
  ['"answer": ["a"]', '"answer": ["a", «"b"»]', "lesson-step-unsolvable", "only one option"],
  ['"text": "This"', '"text": "This", «"confusion"»: "None"', "lesson-likely-mistake", "wrong option"],
  ['"text": "That"', '"text": «"This"»', "lesson-likely-mistake", "same text"],
  ['recipe": "R11"', 'recipe": «"R12"»', "lesson-likely-mistake", 'has to type "R12"'],
  ['"Predict."', '«"Look at `get_recipie`."»', "lesson-likely-mistake", 'file has "get_recipe"'],
  ['"title": "One"', '"title": { "en": «"一"», "zh": "One" }', "lesson-likely-mistake", "swapped"],
  ['"requires": ["kitchen"]', '"requires": [«"kitchn"»]', "lesson-likely-mistake", "every call to it is denied"],
  ['"Predict."', '«"Predict `id."»', "lesson-likely-mistake", "backtick"],
  ['"exercise": {}', '"exercise": { "start": { "permission": «"kitchen"» } }', "lesson-likely-mistake", "already"],
  ['"exercise": {}', '"exercise": { "start": { "permission": «true» } }', "fixture-invalid", "has to be"],
  ['"exercise": {}', '"exercise": { "start": { "response.result.content[0].text": { "en": "R10: A", «"cn"»: "R10：甲" } } }', "lesson-likely-mistake", '"en" and "zh"'],
  ['"exercise": {}', '"exercise": { "start": { "response.result.content[0].text": { "en": "R10: A", "zh": «"R11：甲"» } } }', "lesson-likely-mistake", "only the Chinese"],
  ['"exercise": {}', '"exercise": { «"realCall"»: true }', "lesson-likely-mistake", 'no response for "get_recipe"'],
  ['"exercise": {}', '"exercise": { "start": { "permission": "none" }, «"realCall"»: true }', "lesson-step-unsolvable", "never sent"],
])("in format 1, %s as %s", (...row) => expectOneFinding(FIRST, row));

// prettier-ignore
test.each([
  ['["messages[2].message.id"]', '[«"messages[2].id"»]', "lesson-step-unsolvable", "nothing at"],
  ['["messages[2].message.id"]', '[«"messages[2]"»]', "lesson-step-unsolvable", '"target": "message"'],
  ['"responseTo": "messages[2]"', '"responseTo": «"messages[1]"»', "lesson-step-unsolvable", "no request"],
  ['[{ "server": "oven" }]', '[{ "server": «"ovens"» }]', "lesson-step-unsolvable", 'Did you mean "oven"?'],
  ['[{ "server": "oven" }]', '[{ "rule": "not-mcp", «"server"»: "oven" }]', "lesson-invalid", "exactly one"],
  ['"rule": "not-mcp"', '"rule": «"id-mismatch"»', "lesson-step-unsolvable", "These do: not-mcp"],
  ['["messages[*].message.params.arguments.recipe"]', '[«"messages[2].message.id"»]', "lesson-likely-mistake", "never wrong"],
  ['"messages[4]", "permission"]', '"messages[4]", «"permision"»]', "lesson-invalid", 'Did you mean "permission"?'],
  ['"messages[6]": {', '«"messages[7]"»: {', "lesson-invalid", "no position"],
  ['"request": "messages[2]"', '"request": «"messages[9]"»', "lesson-step-unsolvable", "nothing at"],
  ['"checks": ["id", "label"]', '«"checks"»: ["id"]', "lesson-error-hidden", '"label" fails'],
  ['"request": "messages[2]"', '"request": "messages[2]", "start": { "messages[4].message.jsonrpc": «"1.0"» }', "lesson-error-hidden", "passes over"],
  ['{ "from": "client", "server": "oven"', '{ «"form"»: "client", "server": "oven"', "lesson-likely-mistake", 'Did you mean "from"?'],
  ['"in": "messages[6]"', '"in": «"messages[2]"»', "lesson-step-unsolvable", "does not report"],
  ['"rule": "tool-arguments-invalid"', '"rule": «"tool-argument-invalid"»', "lesson-invalid", "Did you mean"],
  ['"fields": ["messages[1].message.result.tools[*].inputSchema"]', '"fields": [«"messages[1].result"»]', "lesson-invalid", "nothing at"],
  ['"answer": { "messages[1]', '"answer": { «"messages[2].message.id"»: 5, "messages[1]', "lesson-step-unsolvable", "locked"],
  ['"answer": { "messages[1]', '"answer": { «"protocolVersion"»: "2025-06-18", "messages[1]', "lesson-step-unsolvable", '"fields" does not let'],
  ['"remove": ["messages[1].message.result.tools[0].inputSchema"],', '«"checks"»: ["id"], "remove": ["messages[1].message.result.tools[0].inputSchema"],', "lesson-likely-mistake", "in a repair"],
  ['"result": { "content": [{ "type": "text", "text": { "en": "R11', '"result": { "content": [{ "type": «"txt"», "text": { "en": "R11', "field-invalid", "txt"],
])("in format 2, %s as %s", (...row) => expectOneFinding(SECOND, row));

test("a repair that is done from the start, or that its answer leaves unfinished", () => {
  const lesson = FIRST.replace(
    '"exercise": {}',
    '"exercise": { "repair": { "fields": ["request.jsonrpc"], "answer": { "request.jsonrpc": "2.0" } }, "start": { "request.jsonrpc": "1.0" } }',
  );
  expect(checked(lesson).findings()).toEqual([]);
  expectOneFinding(lesson, [
    '"request.jsonrpc": "2.0"',
    '"request.jsonrpc": «"2"»',
    "lesson-step-unsolvable",
    "leaves an error",
  ]);
  const done = lesson.replace('"start": { "request.jsonrpc": "1.0" }', '"start": {}');
  expectOneFinding(done, ['"repair"', '«"repair"»', "lesson-step-unsolvable", "nothing to repair"]);
});

test("a finding is traced through removed and inserted messages", () => {
  const ping = (id, version) => `{ "jsonrpc": ${version}, "id": ${id}, "method": "ping" }`;
  const exercise = (first, second) =>
    `"exercise": { "checks": [], "remove": ["messages[0]"], "insert": { "messages[2]": ${ping(9, second)} },
      "fixture": { "messages": [${ping(1, '"2.0"')}, ${ping(2, first)}, ${ping(3, '"2.0"')}] } }`;
  for (const planted of [exercise('«"1"»', '"2.0"'), exercise('"2.0"', '«"1"»')])
    expectOneFinding(FIRST, ['"exercise": {}', planted, "lesson-error-hidden", "passes over"]);
});

test("a response whose request a step has removed", () => {
  const lesson = SECOND.replace('"messages[3]", "messages[4]", "permission"', '"messages[3]", "permission"');
  expectOneFinding(lesson, [
    '"id": 2, "result": {} } },',
    '"id": «2», "result": {} } },',
    "lesson-error-hidden",
    "response-orphan",
  ]);
});

test("a scope of the same series as the one that is granted is no typo", () => {
  const lesson = FIRST.replace('"kitchen"', '"class-a"').replace('"kitchen"', '"class-b"');
  expect(checked(lesson).findings()).toEqual([]);
});

test("a file's findings are worded once, however many there are", () => {
  const wordings = (calls) => {
    const messages = Array.from({ length: calls }, (_, id) => ({
      jsonrpc: "2.0",
      id,
      method: "tools/call",
      params: { name: "a" },
    }));
    const steps = [{ id: "a", title: "A", instruction: "Predict.", exercise: {} }];
    const spy = vi.spyOn(CheckedFile.prototype, "findings");
    inspectLesson(
      JSON.stringify({ lessonFormat: 2, id: "a", title: "A", fixture: { permission: "none", messages }, steps }),
    );
    const count = spy.mock.calls.length;
    spy.mockRestore();
    return count;
  };
  expect(wordings(20)).toBe(wordings(2));
});

test.each([
  ['"content": [{ "type": "text", ', '"contnt": [{ '],
  ['"type": "text"', '"type": "txt"'],
  ['"type": "text",', '"type": "text"'],
])("the line that is quoted for %s as %s holds no denied body", (right, wrong) => {
  const lesson = FIRST.replace('"kitchen"', '"none"').replace(right, wrong);
  const { status, stdout } = run("check a.lesson.json", { "a.lesson.json": lesson });
  expect(status).toBe(1);
  expect(stdout).not.toContain("Boil");
});

test("page refuses a lesson with an error, but not one with a warning", () => {
  const page = (right, wrong) =>
    run("page a.lesson.json --out a.html", { "a.lesson.json": FIRST.replace(right, wrong) });
  expect(page('recipe": "R11"', 'recipe": "R10"')).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/lesson-step-unsolvable.*a.lesson.json, line 12: .*nothing to change/),
  });
  expect(page('recipe": "R11"', 'recipe": "R12"').status).toBe(0);
});

test("a lesson with such a mistake still opens", () => {
  expect(readLesson(FIRST.replace('"answer": ["a"]', '"answer": ["a", "b"]')).value).toBeDefined();
});

test("the command line and the library check lessons, and leave other programs' alone", () => {
  const faulty = FIRST.replace('"method"', '"metod"');
  const files = { "all/a.lesson.json": FIRST, "all/other.lesson.json": '{ "unit": 3 }', "b.lesson.json": faulty };
  expect(run("check all", files)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^all.a.lesson.json: This is a lesson.*\n.*\n$/),
  });
  expect(run("check b.lesson.json", files)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("b.lesson.json:5:45 error key-misspelt"),
  });
  expect(run("check -", {}, faulty).status).toBe(1);
  expect(check(faulty, { language: "zh-cn" }).findings).toMatchObject([{ rule: "key-misspelt", line: 5 }]);
});

test("the list of what the practice Server offers is true", () => {
  const subjects = readdirSync("fixtures/practice/en").flatMap((name) =>
    new CheckedFile(readFileSync(`fixtures/practice/en/${name}`, "utf8"))
      .exchanges()
      .flatMap(({ subject }) => subject ?? []),
  );
  expect(new Set(subjects)).toEqual(new Set(PRACTICE_SUBJECTS));
});
