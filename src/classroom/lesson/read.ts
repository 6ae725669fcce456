import type { Path } from "../../core/base/json";
import { didYouMean, nearMiss } from "../../core/base/near-miss";
import { quote, say, sentences, type Text } from "../../core/base/text";
import { migrateLesson } from "../migration";
import { baseValuesOf, checksOf, planOf, startValuesOf } from "./exercise";
import { LESSON_FORMAT, lessonShape, type Lesson, type Question, type Step } from "./format";
import { pathsIn, resolvePath } from "./paths";
import type { Fault } from "./shape-faults";
import { readVersionedJson, type Format, type ReadResult } from "./versioned-json";

export const LESSON_FILE_FORMAT: Format<Lesson> = {
  shape: lessonShape,
  versionKey: "lessonFormat",
  version: LESSON_FORMAT,
  migrate: migrateLesson,
};

/** Refuses only what keeps a lesson from opening. `inspectLesson` finds the other mistakes. */
export function readLesson(text: string): ReadResult<Lesson> {
  const inspect = (lesson: Lesson): Fault[] => {
    const faults = openingFaults(lesson);
    return faults.length > 0 ? faults : unusableStart(lesson);
  };
  return readVersionedJson(text, { ...LESSON_FILE_FORMAT, inspect });
}

export function openingFaults(lesson: Lesson): Fault[] {
  return [
    ...keysIn(lesson.fixture, ["fixture"]),
    ...repeatedIds(lesson.steps, ["steps"]),
    ...lesson.steps.flatMap((step, index) => stepFaults(lesson, step, ["steps", index])),
  ];
}

function stepFaults(lesson: Lesson, step: Step, path: Path): Fault[] {
  const { questions = [] } = step;
  return [
    ...exerciseFaults(lesson, step, [...path, "exercise"]),
    ...repeatedIds(questions, [...path, "questions"]),
    ...questions.flatMap((question, index) => questionFaults(question, [...path, "questions", index])),
  ];
}

function exerciseFaults(lesson: Lesson, step: Step, path: Path): Fault[] {
  if (!step.exercise) return [];
  const { fixture = {}, start = {}, change = {}, build } = step.exercise;
  if (start === "previous" && lesson.steps.find(({ exercise }) => exercise) === step) {
    return [{ path: [...path, "start"], message: say("No exercise comes before this one.", "这一步之前没有练习。") }];
  }
  const faults = [
    ...keysIn(fixture, [...path, "fixture"]),
    ...(start === "previous" ? [] : unknownPaths(start, baseValuesOf(lesson, step, "en"), [...path, "start"])),
    ...unknownPaths(change, startValuesOf(lesson, step, "en"), [...path, "change"]),
  ];
  if (!build && Object.keys(change).length > 1) {
    const message = say(
      'A round has one change. Split the step, or add "build": true.',
      '每轮只改一处。请拆成几步，或者加上 "build": true。',
    );
    faults.push({ path: [...path, "change"], message });
  }
  return faults;
}

function unknownPaths(values: object, fixture: object, path: Path): Fault[] {
  const known = pathsIn(fixture);
  const unknown = Object.keys(values).filter((name) => !resolvePath(known, name));
  return [
    ...keysIn(values, path),
    ...unknown.map((name) => ({
      path: [...path, name],
      isKey: true,
      message: sentences(
        say(`The fixture has nothing at ${quote(name)}.`, `样例里没有 ${quote(name)} 这个位置。`),
        didYouMean(nearMiss(name, known.keys())),
      ),
    })),
  ];
}

const NOT_FOR_STUDENTS = new Map([
  ["expect", say('"expect" would give students the answer. Leave it out.', '"expect" 会把答案透露给学生，请去掉。')],
  ["exercise", say('"exercise" is filled in for each step. Leave it out.', '"exercise" 会按步骤自动填写，请去掉。')],
]);

function keysIn(values: object, path: Path): Fault[] {
  return [...NOT_FOR_STUDENTS]
    .filter(([key]) => Object.hasOwn(values, key))
    .map(([key, message]) => ({ path: [...path, key], isKey: true, message }));
}

function questionFaults(question: Question, path: Path): Fault[] {
  if (question.kind === "text") return [];
  if (question.kind === "mark") return repeatedIds(question.roles, [...path, "roles"]);
  if (question.kind === "choice") {
    const { options, answer = [] } = question;
    return [
      ...repeatedIds(options, [...path, "options"]),
      ...answer.flatMap((id, index) => unknownId(id, options, [...path, "answer", index])),
    ];
  }
  const { cards, places } = question;
  return [
    ...repeatedIds(cards, [...path, "cards"]),
    ...repeatedIds(places, [...path, "places"]),
    ...cards.flatMap(({ answer }, index) => unknownId(answer, places, [...path, "cards", index, "answer"])),
  ];
}

function repeatedIds(items: readonly { id: string }[], path: Path): Fault[] {
  const seen = new Set<string>();
  return items.flatMap(({ id }, index) => {
    const isRepeated = seen.has(id);
    seen.add(id);
    const message = say(`The id "${id}" is used twice in this list.`, `id "${id}" 在这个列表里用了两次。`);
    return isRepeated ? { path: [...path, index, "id"], message } : [];
  });
}

function unknownId(id: string | undefined, items: readonly { id: string }[], path: Path): Fault[] {
  const ids = items.map((item) => item.id);
  if (id === undefined || ids.includes(id)) return [];
  const message = say(`This question has nothing with the id "${id}".`, `这道题里没有 id 为 "${id}" 的项。`);
  return [{ path, message: sentences(message, didYouMean(nearMiss(id, ids))) }];
}

const NO_REQUEST: Text = say(
  'There is no request to predict. The file needs one, and "request" has to name it.',
  '找不到要预测的请求。文件里要有请求，"request" 也要指向它。',
);

function unusableStart(lesson: Lesson): Fault[] {
  const index = lesson.steps.findIndex((step) => {
    const plan = planOf(lesson, step, "en");
    return plan && plan.checks.length > 0 && !checksOf(plan.goal, plan.request);
  });
  return index < 0 ? [] : [{ path: ["steps", index, "exercise"], message: NO_REQUEST }];
}
