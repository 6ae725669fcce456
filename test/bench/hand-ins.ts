// A seeded class for the review's tests and its benchmark. The students are seats, and their answers are made up.
import { readFileSync } from "node:fs";
import { VERDICT_STATES } from "../../src/core/model/verdict";
import { keyOf } from "../../src/classroom/hand-in/answers";
import {
  writeHandIn,
  type AnswerValue,
  type HandIn,
  type Plan,
  type Prediction,
} from "../../src/classroom/hand-in/format";
import { addAnswer, addRound, newHandIn, openStep, updateWork } from "../../src/classroom/hand-in/update";
import { checksOf, planOf, solvedValuesOf, textOfFixture } from "../../src/classroom/lesson/exercise";
import type { Lesson, Question } from "../../src/classroom/lesson/format";
import { markOf } from "../../src/classroom/lesson/marks";
import { Places } from "../../src/classroom/lesson/places";
import { readLesson } from "../../src/classroom/lesson/read";
import { markKeyOf } from "../classroom/mark-key";

export const COURSE = ["borrowing-rules", "course-material", "two-servers", "leave-balance", "orders-review"];

/** Reads from the project's root. */
export function shippedLesson(id = "borrowing-rules"): Lesson {
  return readLesson(readFileSync(`fixtures/lessons/${id}.lesson.json`, "utf8")).value!;
}

/** File names with their texts. */
export function handInFiles(count: number, seed = 1): Record<string, string> {
  return Object.fromEntries(handIns(count, seed).map((one) => [`${one.student}.hand-in.json`, writeHandIn(one)]));
}

export function handIns(count: number, seed = 1, lesson = shippedLesson()): HandIn[] {
  let state = seed;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const plans = lesson.steps.map((step) => planOf(lesson, step, "zh"));
  const places = plans.map((plan) => plan && new Places(plan.start));
  return Array.from({ length: count }, (_, index) => {
    let seconds = 0;
    const now = () => new Date(Date.UTC(2027, 0, 4, 1, 0, (seconds += 20))).toISOString();
    let handIn = newHandIn(lesson, `座位 ${index + 1}`, `class-${seed}-${index}`, now());
    const reached = lesson.steps.length - Math.floor(random() ** 3 * 5);
    lesson.steps.slice(0, reached).forEach((step, place) => {
      const plan = plans[place];
      handIn = updateWork(openStep(handIn, step.id, plan, now()), step.id, (work) => {
        if (plan?.repair) {
          const solved = textOfFixture({ exercise: `${lesson.id}/${step.id}`, ...solvedValuesOf(lesson, step, "zh") });
          const attempts = [plan.start, solved.replace(/"id": 1\b/, '"id": 7'), solved].filter(
            (text) => random() < (text === solved ? 0.85 : 0.3),
          );
          for (const text of attempts) work = addRound(work, { at: now(), text, prediction: {} });
        }
        for (const text of plan?.checks.length ? roundsOf(plan, index, random) : [])
          work = addRound(work, { at: now(), text, prediction: predictionFor(plan!, text, random) });
        for (const question of step.questions ?? [])
          for (let answers = random() < 0.15 ? 2 : 1; answers > 0; answers--)
            work = addAnswer(work, {
              question: question.id,
              at: now(),
              value: answerTo(question, places[place], random),
            });
        return work;
      });
    });
    return handIn;
  });
}

type Random = () => number;

const pick = <Item>(items: readonly Item[], random: Random): Item => items[Math.floor(random() * items.length)]!;

/** Some students change several things first, and some leave a note, which makes their text unlike anyone else's. */
function roundsOf({ goal }: Plan, seat: number, random: Random): string[] {
  const noted = goal.replace('"request":', `// 第 ${seat + 1} 组：这是请求。\n  "request":`);
  const asked = random() < 0.2 ? noted : goal;
  return random() < 0.06 ? [goal.replace(/"id": \d/g, `"id": ${seat + 10}`), asked] : [asked];
}

function predictionFor(plan: Plan, text: string, random: Random): Prediction {
  const checks = checksOf(text, plan.request)!;
  const isHopeful = random() < 0.25;
  const guess = (name: keyof Prediction) =>
    isHopeful ? "pass" : random() < 0.06 ? pick(VERDICT_STATES, random) : checks[name].state;
  return Object.fromEntries(plan.checks.map((name) => [name, guess(name)]));
}

const WORDS = [
  "要先拿到规则的原文。",
  "编号对不上，所以这条响应不能用。",
  "我只改了一处，其他都没有动。\n停在第三项。",
  "不太确定，看起来报文没有写错。",
  "The reply was written in the file beforehand.",
];

function answerTo(question: Question, places: Places | undefined, random: Random): AnswerValue {
  if (question.kind === "text") return pick(WORDS, random);
  if (question.kind === "mark") {
    const likely = places!.all.filter(({ path }) => /(?:id|name)$/.test(path));
    const key = markKeyOf(question, places!);
    return question.roles.flatMap((role) => {
      const right = key.filter((mark) => mark.role === role.id);
      if (random() < 0.7) return role.multiple ? right : [pick(right, random)];
      return markOf(role, pick(likely, random), places!) ?? right;
    });
  }
  const key = keyOf(question);
  if (key && random() < 0.7) return key;
  return question.kind === "choice"
    ? [pick(question.options, random).id]
    : Object.fromEntries(question.cards.map(({ id }) => [id, pick(question.places, random).id]));
}
