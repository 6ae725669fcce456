import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { checksOf, isAsked, planOf } from "../../src/classroom/lesson/exercise";
import { lessonSchema } from "../../src/classroom/lesson/format";
import { readLesson } from "../../src/classroom/lesson/read";
import { changesBetween } from "../../src/classroom/lesson/values";

const TEXT = readFileSync("fixtures/lessons/borrowing-rules.lesson.json", "utf8");
const lesson = readLesson(TEXT).value!;
const plan = (id: string, language: "en" | "zh" = "zh", previous?: string) =>
  planOf(
    lesson,
    lesson.steps.find((step) => step.id === id)!,
    language,
    previous,
  )!;

describe.each(["en", "zh"] as const)("the shipped lesson in %s", (language) => {
  test.each([
    ["default", "pass pass pass pass"],
    ["request-id", "pass pass fail unchecked"],
    ["permission", "pass fail unchecked unchecked"],
    ["document", "pass pass pass fail"],
    ["on-your-own", "pass pass pass pass"],
    ["response-id", "pass pass fail unchecked"],
    ["outside-instruction", "pass pass pass pass"],
    ["real-call", "pass pass pass fail"],
  ])("%s gives %s", (id, states) => {
    const { goal, start } = plan(id, language);
    expect(Object.values(checksOf(goal)!).map(({ state }) => state)).toEqual(states.split(" "));
    expect(start).toContain(`"exercise": "borrowing-rules/${id}"`);
    expect(start).not.toContain("expect");
  });
});

test("nothing before On your own holds what D3 says", () => {
  const index = lesson.steps.findIndex(({ id }) => id === "on-your-own");
  const early = JSON.stringify({ ...lesson, steps: lesson.steps.slice(0, index) });
  expect(early).not.toMatch(/管理员|approval/);
});

describe("rounds", () => {
  const { start, goal } = plan("request-id");

  test("changes are counted in values, not in comments or layout", () => {
    const edited = `\uFEFF// 批注\n${goal.replaceAll("\n", "\r\n  ")}`;
    expect(changesBetween(start, edited)).toEqual([{ path: "request.id", before: 3, after: 8 }]);
    expect(isAsked(plan("request-id"), edited)).toBe(true);
    expect(changesBetween(start, start.replace("3,", "3"))).toBeUndefined();
  });

  test.each([
    ["both ids", start.replaceAll('"id": 3', '"id": 8')],
    ["the id as text", start.replace('"id": 3', '"id": "8"')],
    ["a second id", start.replace('"id": 3', '"id": 3, "id": 8')],
    ["no change", start],
  ])("%s is an extra round", (_, text) => expect(isAsked(plan("request-id"), text)).toBe(false));

  test("a typed body counts whatever its punctuation, and the next step goes on from it", () => {
    const own = plan("on-your-own");
    const typed = own.goal.replace("D3：", "D3: ").replace("批准。", "批准");
    expect(isAsked(own, typed)).toBe(true);
    expect(isAsked(own, own.goal.replace('"D3"', '"D3 "'))).toBe(false);
    expect(changesBetween(typed, plan("response-id", "zh", typed).start)).toEqual([]);
  });
});

test.each([
  ['"takeaway": {', '"takeway": {', '"takeway"', 'Did you mean "takeaway"?'],
  ['"instruction": {', '"instructions": {', '"instructions"', 'Did you mean "instruction"?'],
  [/"lessonFormat": \d/, '"lessonFormat": 3', "3", "needs a newer MCP Roundtrip"],
  ['"id": "roles"', '"id": "evidence"', '"evidence"', "used twice"],
  ['"id": "roles"', '"id": "My Roles"', '"My Roles"', "lower-case letters"],
  ['"id": "roles",', '"id": "roles"', '"title"', "cannot be read"],
  ['"kind": "sort"', '"kind": "order"', '"order"', '"text", "choice", "sort" or "mark"'],
  ['"optional": true', '"optional": "yes"', '"yes"', "true or false"],
  ['{ "en": "Roles", "zh": "谁做什么" }', '{ "en": "Roles" }', '"title"', '"zh" is missing'],
  ['{ "en": "Roles", "zh": "谁做什么" }', "7", "7", "text in quotes or an object"],
  ['"answer": "server"', '"answer": "sever"', '"sever"', 'Did you mean "server"?'],
  ['{ "request.id": 8 }', '{ "reqest.id": 8 }', '"reqest.id"', 'Did you mean "request.id"?'],
  ['{ "request.id": 8 }', '{ "request.id": 8, "response.id": 8 }', '"change"', "one change"],
  ['"remove": ["tools"]', '"start": "previous"', '"previous"', "No exercise comes before"],
  ['"permission": "read",', '"expect": [],', '"expect"', "would give students the answer"],
])("%s written as %s is one problem", (right, wrong, marked, words) => {
  const text = TEXT.replace(right, wrong);
  const problems = readLesson(text).problems ?? [];
  expect(problems.map(({ span }) => text.slice(span.start, span.end))).toEqual([marked]);
  expect(problems[0].message.en).toContain(words);
  expect(problems[0].message.zh).toMatch(/\p{Script=Han}/u);
});

test.each(["", "[]", "null", "[".repeat(50_000)])("text that is no lesson is refused (%#)", (text) => {
  expect(readLesson(text).problems).toHaveLength(1);
});

test("the schema describes fields in the chosen language", () => {
  expect(lessonSchema("zh")).toMatchObject({ properties: { title: { description: "课程名称。" } } });
  expect(lessonSchema("en")).toMatchObject({ properties: { title: { description: "The lesson's name." } } });
});
