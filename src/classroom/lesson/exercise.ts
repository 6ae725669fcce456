import { CHECK_NAMES, scopesOf, type CheckedFile, type CheckName, type Checks } from "../../core";
import { isObject, type Json, type JsonObject } from "../../core/base/json";
import type { Language } from "../../core/base/text";
import type { Plan } from "../hand-in/format";
import { checkedText } from "./checked-text";
import type { Lesson, Step } from "./format";
import { layOut } from "./lay-out";
import { Places } from "./places";
import { repairStateOf } from "./repair";
import { differences, rearranged, valuesOf, withValues } from "./values";

/** `previous` is the student's own text from the exercise before, for a step that goes on from there. */
export function planOf(lesson: Lesson, step: Step, language: Language, previous?: string): Plan | undefined {
  if (!step.exercise) return undefined;
  const { change, build = false, request, checks, repair } = step.exercise;
  const own = step.exercise.start === "previous" && previous !== undefined ? valuesOf(previous) : undefined;
  const start = { exercise: "", ...startValuesOf(lesson, step, language, own) };
  start.exercise = `${lesson.id}/${step.id}`;
  const goalIn = (chosen: Language): string => textOfFixture(withValues(start, inLanguage(change, chosen)));
  const [goal, translatedGoal] = [goalIn(language), goalIn(language === "en" ? "zh" : "en")];
  return {
    file: `${String(lesson.steps.indexOf(step) + 1).padStart(2, "0")}-${step.id}.mcp.json`,
    start: textOfFixture(start),
    goal,
    ...(translatedGoal !== goal && { translatedGoal }),
    build,
    ...(request && { request }),
    checks: repair ? [] : CHECK_NAMES.filter((name) => checks?.includes(name) ?? true),
    ...(repair && { repair: { fields: repair.fields, ...(repair.errors && { errors: repair.errors }) } }),
  };
}

export function startValuesOf(lesson: Lesson, step: Step, language: Language, previous?: JsonObject): JsonObject {
  const { start, insert, remove = [] } = step.exercise ?? {};
  const base = previous ?? baseValuesOf(lesson, step, language);
  const changed = start === "previous" ? base : withValues(base, inLanguage(start, language));
  return rearranged(changed, inLanguage(insert, language), remove);
}

/** What a step's `start`, `insert` and `remove` are applied to. */
export function baseValuesOf(lesson: Lesson, step: Step, language: Language): JsonObject {
  const before = step.exercise?.start === "previous" && exerciseBefore(lesson, step);
  return before
    ? solvedValuesOf(lesson, before, language)
    : inLanguage(step.exercise?.fixture ?? lesson.fixture, language);
}

/** The file once it is changed as asked, or repaired in the lesson's own way. */
export function solvedValuesOf(lesson: Lesson, step: Step, language: Language): JsonObject {
  const { change, repair } = step.exercise ?? {};
  return withValues(startValuesOf(lesson, step, language), inLanguage(repair?.answer ?? change, language));
}

/** The text of the fixture that the practice Server answers from, if the lesson has one. */
export function practiceOf({ practice }: Lesson, language: Language): string | undefined {
  return practice && textOfFixture(inLanguage(practice, language));
}

export function textOfFixture(values: JsonObject): string {
  return `${layOut(values)}\n`;
}

export function exerciseBefore({ steps }: Lesson, step: Step): Step | undefined {
  return steps.slice(0, steps.indexOf(step)).findLast(({ exercise }) => exercise);
}

/** The index of the exchange whose request stands at a path. Without a path, the first. */
export function exchangeAt(file: CheckedFile, text: string, request?: string): number | undefined {
  if (request !== undefined) return new Places(text, file).messageAt(request)?.exchange;
  return file.summary().exchangeCount > 0 ? 0 : undefined;
}

/** The verdicts on an exercise's text. They are always worked out, and never stored. */
export function checksOf(text: string, request?: string): Checks | undefined {
  const file = checkedText(text);
  const exchange = exchangeAt(file, text, request);
  return exchange === undefined ? undefined : file.exchange(exchange).checks;
}

/** Whether the text is the round that the step asks for, or a finished repair. Any other round is an extra one. */
export function isAsked(plan: Plan, text: string): boolean {
  if (plan.repair) return repairStateOf(plan.start, plan.repair, text).isDone;
  const values = valuesOf(text);
  if (!values || checkedText(text).facts().hasRepeatedKeys) return false;
  const states = (checked: string): string =>
    Object.values(checksOf(checked, plan.request) ?? {})
      .map(({ state }: Checks[CheckName]) => state)
      .join();
  return [plan.goal, plan.translatedGoal ?? []].flat().some((goal) => {
    const changes = differences(withScopes(valuesOf(goal)), withScopes(values));
    if (changes.length === 0) return true;
    // Punctuation can change a verdict, as a quotation mark before a label does.
    return changes.every(({ before, after }) => isSameProse(before, after)) && states(goal) === states(text);
  });
}

/** `"read"` and `["read"]` are one permission, and so are the same scopes in another order. */
function withScopes(values: JsonObject | undefined): JsonObject {
  return { ...values, permission: scopesOf(values?.permission)?.toSorted() ?? values?.permission };
}

/** A sentence matches even if its punctuation differs. A name or a number has to match exactly. */
function isSameProse(wanted: Json | undefined, typed: Json | undefined): boolean {
  if (typeof wanted !== "string" || typeof typed !== "string" || !/[\s，。：]/.test(wanted)) return false;
  const bare = (text: string): string => text.replace(/[\s\p{P}]/gu, "");
  return bare(wanted) === bare(typed);
}

export function isBilingual(value: unknown): value is JsonObject {
  return isObject(value) && Object.keys(value).sort().join() === "en,zh";
}

export function inLanguage(values: object = {}, language: Language): JsonObject {
  const choose = (_key: string, value: unknown): unknown => (isBilingual(value) ? value[language] : value);
  return JSON.parse(JSON.stringify(values), choose) as JsonObject;
}
