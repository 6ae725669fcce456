import { describe, expect, test } from "vitest";
import { startValuesOf } from "../../src/classroom/lesson/exercise";
import { textOf } from "../../src/classroom/lesson/format";
import { denseJson } from "../../src/classroom/worksheet/dense-json";
import { printoutsOf } from "../../src/classroom/worksheet/worksheet";
import { COURSE, shippedLesson } from "../bench/hand-ins";

const lesson = shippedLesson();
const ANSWERS = new Set([
  "answer",
  "takeaway",
  "confusion",
  "confusions",
  "feedback",
  "wrong",
  "hint",
  "teacher",
  "errors",
  "change",
]);
const wordsIn = (html) =>
  html
    .replace(/<style>.*?<\/style>|<[^>]*>/gs, "")
    .replaceAll("&quot;", '"')
    .replaceAll("&amp;", "&");

describe.each(COURSE.flatMap((id) => ["en", "zh"].map((language) => [id, language])))("%s in %s", (id, language) => {
  const lesson = shippedLesson(id);
  const pages = printoutsOf(lesson, language).map(({ html }) => html);
  const [worksheets, key] = [pages.slice(0, -1).join(""), pages.at(-1)];
  const plain = (words) => textOf(words)[language].replaceAll("`", "");

  test("the worksheets are the same without the lesson's answers, so they hold none", () => {
    const bare = JSON.parse(JSON.stringify(lesson), function (key, value) {
      if (key === "answer" && this.fields) return {};
      // A later step may start from the change that an earlier one asked for.
      return ANSWERS.has(key) && !this.build ? undefined : value;
    });
    // A key cannot be made without the answers to the marks.
    for (const role of bare.steps.flatMap(({ questions = [] }) => questions.flatMap(({ roles = [] }) => roles)))
      role.answer = [];
    expect(
      printoutsOf(bare, language)
        .slice(0, -1)
        .map(({ html }) => html)
        .join(""),
    ).toBe(worksheets);
    expect(worksheets).not.toMatch(/[✓✗☑]/);
  });

  test("the key has every takeaway and prompt, and the worksheets every question", () => {
    for (const { takeaway, teacher, questions = [] } of lesson.steps) {
      for (const words of [takeaway, ...teacher.prompts]) expect(wordsIn(key)).toContain(plain(words));
      for (const { prompt } of questions) expect(wordsIn(worksheets)).toContain(plain(prompt));
    }
  });

  test("nothing speaks of a screen, and each sheet explains the checks that it asks about", () => {
    expect(wordsIn(worksheets)).not.toMatch(/panel|click|button|below|面板|点击|按钮|旁边的文件/);
    for (const page of pages.slice(0, -1)) expect(page.includes('class="guide"')).toBe(page.includes('class="grid'));
  });

  test("the printed JSON is the step's own", () => {
    for (const step of lesson.steps.filter(({ exercise }) => exercise)) {
      const values = startValuesOf(lesson, step, language);
      expect(JSON.parse(denseJson(values))).toEqual(values);
    }
  });
});

test("the key's verdicts follow the lesson's file", () => {
  const marksFor = (change) => {
    const steps = [{ id: "only", title: "<b>Only</b>", instruction: "Do it.", exercise: { change } }];
    const { html } = printoutsOf({ ...lesson, steps }, "en").at(-1);
    expect(html).not.toContain("<b>");
    return [...html.matchAll(/class="state (\w+)"/g)].map((match) => match[1]);
  };
  expect(marksFor({ "request.id": 8 })).toEqual(["pass", "pass", "fail", "unchecked"]);
  expect(marksFor({ permission: "none" })).toEqual(["pass", "fail", "unchecked", "unchecked"]);
});

test("the key reports an error outside the request that is predicted", () => {
  const exercise = { start: { "messages[1].result.content": 3 }, request: "messages[2]" };
  const steps = [{ id: "only", title: "Only", instruction: "Do it.", exercise }];
  const { html } = printoutsOf({ ...shippedLesson("leave-balance"), steps }, "en").at(-1);
  expect(wordsIn(html)).toMatch(/error · no\. 2 \(response\): .*content/i);
});

test("what D3 says is in a file of its own, and the key says when to hand it out", () => {
  const printouts = printoutsOf(lesson, "en");
  expect(printouts.map(({ name, html }) => [name, html.includes("manager")])).toEqual([
    ["borrowing-rules.en.worksheet.html", false],
    ["borrowing-rules.en.worksheet-2.html", true],
    ["borrowing-rules.en.key.html", true],
  ]);
  expect(printouts[2].html).toMatch(/About 60 minutes.*worksheet 2 only after step 9/);
});
