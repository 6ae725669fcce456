import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  checksOf,
  isAsked,
  planOf,
  practiceOf,
  solvedValuesOf,
  textOfFixture,
} from "../../src/classroom/lesson/exercise";
import type { MarkQuestion } from "../../src/classroom/lesson/format";
import { judgeMarks, markOf, select } from "../../src/classroom/lesson/marks";
import { Places } from "../../src/classroom/lesson/places";
import { readLesson } from "../../src/classroom/lesson/read";
import { repairStateOf } from "../../src/classroom/lesson/repair";
import { markKeyOf } from "./mark-key";

const read = readLesson(readFileSync("test/classroom/lesson-samples/format-2.lesson.json", "utf8"));
const lesson = read.value!;
const step = (id: string) => lesson.steps.find((one) => one.id === id)!;
const plan = (id: string) => planOf(lesson, step(id), "en")!;
const question = (id: string) => step(id).questions![0] as MarkQuestion;

test("the sample of format 2 opens", () => expect(read.problems).toBeUndefined());

test("a step removes and inserts by the positions of the lesson's fixture", () => {
  const { permission, messages } = JSON.parse(plan("proposal").start);
  expect(permission).toBeUndefined();
  expect(messages.map((item: { server?: string; id?: string }) => item.server ?? item.id).join()).toBe(
    "book,book,call_1,book,book",
  );
});

test("a step names the request to predict, and the checks that apply", () => {
  const { goal, request, checks } = plan("other-recipe");
  expect(checks).toEqual(["id", "label"]);
  expect(checksOf(goal, request)?.label.state).toBe("fail");
  expect(checksOf(goal)?.label.state).toBe("unchecked");
  expect(checksOf(plan("own").goal)?.id.state).toBe("fail");
});

test("the practice material is in the lesson's language", () =>
  expect(practiceOf(lesson, "zh")).toContain("R11：炒一下。"));

test("a permission may be written as a list", () => {
  const asked = plan("other-recipe");
  expect(['["read"]', '["write"]'].map((list) => isAsked(asked, asked.goal.replace('"read"', list)))).toEqual([
    true,
    false,
  ]);
});

describe("Mark", () => {
  const text = plan("find").start;
  const places = new Places(text);
  const [number, response, oven] = question("find").roles;
  const click = (role: typeof number, near: string) => markOf(role, places.at(text.indexOf(near) + 2)!, places)!;

  test("the key is worked out from the messages", () => {
    expect(markKeyOf(question("find"), places).map(({ role, path }) => `${role} ${path}`)).toEqual([
      "number messages[2].message.id",
      "response messages[5]",
      "oven messages[3]",
      "oven messages[4]",
    ]);
    expect(markKeyOf(question("proposal"), new Places(plan("proposal").start))).toMatchObject([
      { path: "messages[2]" },
    ]);
  });

  test("a rule gives the other end of its finding only when asked", () => {
    const own = new Places(plan("own").start);
    const paths = (related: boolean) => select({ rule: "id-mismatch", related }, own).map(({ path }) => path);
    expect([paths(false), paths(true)]).toEqual([["response.id"], ["response.id", "request.id"]]);
  });

  test("a field's name and its value are one place", () => {
    expect(click(number, '"recipe": "R10"')).toEqual(click(number, '"R10"'));
  });

  test("a click in the indent or past the comma means the field on that line", () => {
    const line = text.indexOf('        "method": "ping"') - 1;
    const offsets = [text.lastIndexOf("\n", line - 1) + 1, line, text.indexOf('"exercise"') + 1];
    expect(offsets.map((offset) => places.clickedAt(offset)?.path)).toEqual([
      "messages[3].message.id",
      "messages[3].message.id",
      undefined,
    ]);
  });

  test("a wrong mark says what it really was, and a role with several places needs them all", () => {
    const marks = [click(number, '"R10"'), click(response, "Boil it"), click(oven, '"ping"')];
    const judged = judgeMarks(question("find"), marks, places);
    expect(judged.map(({ isRight }) => isRight)).toEqual([false, true, false]);
    expect(judged[0].marks).toMatchObject([
      {
        confusion: "The two ids confused",
        label: { en: '`params.arguments.recipe: "R10"` in no. 3 `tools/call, get_recipe, book`' },
      },
    ]);
    expect(judged[2].marks).toMatchObject([{ isRight: true }]);
  });
});

describe("Repair", () => {
  const { start, repair } = plan("schema");
  const solved = textOfFixture({ exercise: "kitchen/schema", ...solvedValuesOf(lesson, step("schema"), "en") });
  const state = (text: string, fields = repair!.fields) => repairStateOf(start, { ...repair, fields }, text);

  test("the plan holds no values to copy", () => expect(JSON.stringify(plan("schema"))).not.toContain("required"));

  test("it is done when exactly the stated errors remain", () => {
    expect(isAsked(plan("schema"), solved)).toBe(true);
    expect(state(start)).toMatchObject({ isDone: false, errors: [{}], missing: [{ in: "messages[6]" }] });
    const rejectsTheOther = solved.replace('"required": ["recipe"]', '"maxProperties": 0');
    expect(state(rejectsTheOther)).toMatchObject({ isDone: false, errors: [{}], missing: [{}] });
    expect(state(solved.replace("{", "")).isDone).toBe(false);
  });

  test("a change outside the permitted fields is named", () => {
    expect(state(solved.replace("Boil", "Fry"))).toMatchObject({ isDone: false, locked: [], outside: [{}] });
  });

  test.each([
    ['"id": 3', '"id": 4'],
    ['"R10: ', '"R11: '],
    ['"R10"', '"R11"'],
    ['"get_recipe"', '"get"'],
    ['"ping"', '"tools/list"'],
    ['"read"', '"write"'],
  ])("%s stays locked even inside a permitted field", (before, after) => {
    expect(state(solved.replace(before, after), ["messages", "permission"])).toMatchObject({
      isDone: false,
      locked: [{}],
    });
  });
});
