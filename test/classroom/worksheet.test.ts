import { expect, test } from "vitest";
import { textOf } from "../../src/classroom/lesson/format";
import { printoutsOf } from "../../src/classroom/worksheet/worksheet";
import { shippedLesson } from "../bench/hand-ins";

const lesson = shippedLesson();
const ANSWERS = new Set(["answer", "takeaway", "confusion", "change"]);
const wordsIn = (html) => html.replace(/<style>.*?<\/style>|<[^>]*>/gs, "").replaceAll("&quot;", '"');

test.each(["en", "zh"])("the %s worksheet is the same without the lesson's answers, so it holds none", (language) => {
  const bare = JSON.parse(JSON.stringify(lesson), function (key, value) {
    // A later step may start from the change that an earlier one asked for.
    return ANSWERS.has(key) && !this.build ? undefined : value;
  });
  const [worksheet] = printoutsOf(lesson, language);
  expect(worksheet.html).toBe(printoutsOf(bare, language)[0].html);
  expect(worksheet.html).not.toMatch(/[✓✗☑]/);
});

test.each(["en", "zh"])("the %s key has every takeaway, and the worksheet every question", (language) => {
  const [worksheet, key] = printoutsOf(lesson, language).map(({ html }) => wordsIn(html));
  const plain = (words) => textOf(words)[language].replaceAll("`", "");
  for (const { takeaway, questions = [] } of lesson.steps) {
    expect(key).toContain(plain(takeaway));
    for (const { prompt } of questions) expect(worksheet).toContain(plain(prompt));
  }
});

test("the key's verdicts follow the lesson's file", () => {
  const marksFor = (change) => {
    const steps = [{ id: "only", title: "<b>Only</b>", instruction: "Do it.", exercise: { change } }];
    const { html } = printoutsOf({ ...lesson, steps }, "en")[1];
    expect(html).not.toContain("<b>");
    return [...html.matchAll(/class="state (\w+)"/g)].map((match) => match[1]);
  };
  expect(marksFor({ "request.id": 8 })).toEqual(["pass", "pass", "fail", "unchecked"]);
  expect(marksFor({ permission: "none" })).toEqual(["pass", "fail", "unchecked", "unchecked"]);
});

test("what D3 says starts on a page of its own", () => {
  const [before, after] = printoutsOf(lesson, "zh")[0].html.split('<section class="new-page">');
  expect([before, after].map((part) => part.includes("管理员批准"))).toEqual([false, true]);
});
