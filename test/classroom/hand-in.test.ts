import fc from "fast-check";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { type HandIn, readHandIn, type Work, writeHandIn } from "../../src/classroom/hand-in/format";
import { merge } from "../../src/classroom/hand-in/merge";
import { handInPage } from "../../src/classroom/hand-in/page";
import * as update from "../../src/classroom/hand-in/update";
import { readLesson } from "../../src/classroom/lesson/read";

const sample = (name: string) => readFileSync(`test/classroom/lesson-samples/${name}`, "utf8");
const lesson = readLesson(sample("format-1.lesson.json")).value!;
const frozen = readHandIn(sample("format-1.hand-in.json")).value!;
const plan = frozen.steps[0].plan!;
const blank = update.newWork("other-recipe", plan);
const time = (second: number) => new Date(Date.UTC(2027, 5, 1, 0, 0, second)).toISOString();
const prediction = { structure: "pass", permission: "pass", id: "pass", label: "pass" } as const;

test("the samples of format 1 open whole", () => {
  expect(lesson.steps).toHaveLength(2);
  expect(frozen).toMatchObject({ ...JSON.parse(sample("format-1.hand-in.json")), handInFormat: 2 });
  expect(plan.checks).toEqual(["structure", "permission", "id", "label"]);
  expect(readHandIn(writeHandIn(frozen)).value).toEqual(frozen);
});

test("the sample of format 2 opens whole, and its page shows marks and attempts", () => {
  const text = sample("format-2.hand-in.json");
  const handIn = readHandIn(text).value!;
  expect(handIn).toEqual(JSON.parse(text));
  expect(handInPage(handIn, "en")).toMatch(
    /params\.arguments\.recipe.*Attempt 1.*Not repaired.*Attempt 2.*Repaired.*Tool/s,
  );
});

test("a sorting of format 1 is kept by the ids of its cards, even half done", () => {
  const old = JSON.parse(sample("format-1.hand-in.json"));
  old.lesson.steps[1].questions[1].cards.unshift({ id: "put", text: "`put_recipe`" });
  old.steps[1].answers.push({ at: time(0), question: "kinds", value: ["prompt", "tool"] });
  old.steps[1].drafts = [{ at: time(1), question: "kinds", value: ["", "tool"] }];
  const { answers, drafts } = readHandIn(JSON.stringify(old)).value!.steps[1];
  expect([...answers, ...drafts].map(({ value }) => value)).toEqual([
    ["host"],
    { put: "prompt", get: "tool" },
    { get: "tool" },
  ]);
});

test("a hand-in holds none of the lesson's keys", () => {
  const text = writeHandIn(update.newHandIn(lesson, "12", "id", time(0)));
  expect(text).toContain("What is still unknown?");
  expect(text).not.toMatch(/"answer"|confusion|takeaway|R11/);
});

test.each([
  ["cut short", (text: string) => text.slice(0, 300), "stops part-way"],
  ["cut just after a brace", (text: string) => text.slice(0, text.indexOf("}") + 1), "stops part-way"],
  ["too long by a brace", (text: string) => `${text}}`, "cannot be read"],
  ["newer", (text: string) => text.replace('"handInFormat": 2', '"handInFormat": 3'), "newer MCP Roundtrip"],
  ["with a file outside its folder", (text: string) => text.replace('"01-', '"../01-'), '"file"'],
])("a hand-in that is %s is refused", (_, damage, words) => {
  expect(readHandIn(damage(writeHandIn(frozen))).problems?.[0].message.en).toContain(words);
});

test("a step or question that the teacher removed keeps its answers' place", () => {
  const edited = { ...lesson, steps: [{ ...lesson.steps[0], title: "New title", questions: [] }] };
  const { steps } = update.withLesson(frozen, edited).lesson;
  expect(steps).toMatchObject([{ title: "New title", questions: [{ id: "why" }] }, { id: "closed" }]);
});

describe("notes", () => {
  const noted = (...comments: string[]) =>
    comments.reduce(
      (work, comment, second) =>
        update.withText(work, plan.start.replace('"tools/call",', `"tools/call", ${comment}`), time(second)),
      blank,
    );
  const texts = ({ notes, removedNotes }: Work) => [notes, removedNotes].map((list) => list.map(({ text }) => text));

  test("typing leaves one note", () =>
    expect(texts(noted("// b", "// bian", "// 编", "// 编号"))).toEqual([["编号"], []]));
  test("an undo loses none of it", () => expect(texts(noted("// one two", "// one", ""))).toEqual([[], ["one two"]]));
  test("a redo brings it back once", () => expect(texts(noted("// one", "", "// one"))).toEqual([["one"], []]));
});

test("merging two windows' copies keeps every round and answer, and the earliest answer stays first", () => {
  const acts = fc.array(fc.record({ window: fc.constantFrom(0, 1), isRound: fc.boolean() }), { maxLength: 12 });
  const property = fc.property(acts, (list) => {
    const act = (handIn: HandIn, isRound: boolean, second: number) =>
      update.updateWork(handIn, "other-recipe", (work) =>
        isRound
          ? update.addRound(work, { at: time(second), text: plan.goal, prediction })
          : update.addAnswer(work, { at: time(second), question: "why", value: `answer ${second}` }),
      );
    const windows = [frozen, frozen];
    let alone = frozen;
    list.forEach(({ window, isRound }, second) => {
      windows[window] = act(windows[window], isRound, second);
      alone = act(alone, isRound, second);
    });
    for (const merged of [merge(windows[0], windows[1]), merge(windows[1], windows[0])]) {
      expect(merged.steps[0].rounds).toEqual(alone.steps[0].rounds);
      expect(merged.steps[0].answers).toEqual(alone.steps[0].answers);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("the page shows rounds with worked-out results, answers and notes, all as text", () => {
  const page = handInPage({ ...frozen, student: "<script>alert(1)</script>" }, "zh");
  expect(page).not.toContain("<script");
  for (const words of ["✗ 未通过", "最初的回答", "第 1 次修改", "草稿，未提交", "换了菜谱", "已不在文件里", "The Host"])
    expect(page).toContain(words);
});
