import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { planOf } from "../../src/classroom/lesson/exercise";
import { lessonShape } from "../../src/classroom/lesson/format";
import { readLesson } from "../../src/classroom/lesson/read";
import { webPageWith } from "../../src/classroom/web-page";

const BUILT = '<script type="application/json" id="lessons">["old"]</script><p>';
const inPage = (lessons) => JSON.parse(/>(.*)<\/script><p>$/s.exec(webPageWith(BUILT, lessons))![1]);
const course = readdirSync("fixtures/lessons").map(
  (name) => readLesson(readFileSync(`fixtures/lessons/${name}`, "utf8")).value,
);

test.each(course)("$id gives the same exercises in a page, and nothing of the teacher's", (lesson) => {
  const copy = lessonShape.parse(inPage([lesson])[0]);
  const plans = (one) => one.steps.map((step) => planOf(one, step, "zh"));
  expect(plans(copy)).toEqual(plans(lesson));

  const teachers = lesson.steps.flatMap(({ teacher, questions = [], exercise }) => [
    ...(teacher?.prompts ?? []),
    ...questions.flatMap(({ kind, answer }) => (kind === "text" && answer ? [answer] : [])),
    ...(exercise?.repair ? [exercise.repair.answer] : []),
  ]);
  expect(teachers).not.toEqual([]);
  expect(teachers.filter((words) => JSON.stringify(copy).includes(JSON.stringify(words)))).toEqual([]);
});

test("a repair's answer stays where the next exercise starts from it", () => {
  const repair = { fields: ["task"], answer: { task: "mended" } };
  const steps = [{ exercise: { repair } }, {}, { exercise: { start: "previous" } }];
  expect(inPage([{ steps }])[0].steps[0].exercise.repair).toEqual(repair);
});

test("nothing in a lesson can end its element, or be taken for a pattern", () => {
  const title = "</script><!-- $& $' <script>";
  expect(webPageWith(BUILT, [{ title, steps: [] }]).match(/</g)).toHaveLength(3);
  expect(inPage([{ title, steps: [] }])[0].title).toBe(title);
});
