import { startsWith, valueAt, type Json, type Path } from "../../core/base/json";
import { applyEdits } from "../../core/base/span";
import type { Language } from "../../core/base/text";
import type { HandIn, Plan } from "../hand-in/format";
import { workOn } from "../hand-in/update";
import { exerciseBefore, planOf } from "./exercise";
import type { Lesson, Step } from "./format";
import { pathsIn } from "./paths";
import { askedRound } from "./progress";
import { differences, editsToSet, valuesOf } from "./values";

export interface Revision {
  readonly plan: Plan;
  /** The lesson has changed, and not just the language. */
  readonly isCorrection: boolean;
}

/** The plan that a step should have now, unless the student already has it. */
export function revisionOf(lesson: Lesson, step: Step, handIn: HandIn, language: Language): Revision | undefined {
  const before = exerciseBefore(lesson, step);
  const previous = before && askedRound(workOn(handIn, before.id))?.text;
  const work = workOn(handIn, step.id);
  const plan = planOf(lesson, step, language, previous);
  const old = work?.plan;
  if (!plan || !old) return plan && { plan, isCorrection: false };
  if (isSameTask(old, plan)) return undefined;
  const otherForms = [
    planOf(lesson, step, language === "en" ? "zh" : "en", previous),
    // The step before may have been done only after this one was opened.
    ...(["en", "zh"] as const).map((each) => planOf(lesson, step, each)),
  ];
  const isCorrection = !otherForms.some((other) => other && isSameTask(old, other));
  // Translating a file that has been checked would hide its verdicts again.
  return isCorrection || work.rounds.length === 0 ? { plan: { ...plan, file: old.file }, isCorrection } : undefined;
}

function isSameTask(a: Plan, b: Plan): boolean {
  const task = ({ start, goal, build, request, checks, repair }: Plan): string =>
    JSON.stringify([valuesOf(start), valuesOf(goal), build, request, checks, repair]);
  return task(a) === task(b);
}

/** A student's text with the changes from one start to another. Their notes stay, and so does any value that they changed. */
export function carriedOver(text: string, from: string, to: string): string {
  if (text === from) return to;
  const [own, old, current] = [text, from, to].map(valuesOf);
  if (!own || !old || !current) return text;
  const paths = new Map([...pathsIn(own), ...pathsIn(old), ...pathsIn(current)]);
  const changed = differences(old, own).map(({ path }) => paths.get(path) ?? []);
  return differences(old, current).reduce((result, change) => {
    const path = paths.get(change.path) ?? [];
    const { before, after } = change;
    const mine = valueAt(own, path);
    if (Array.isArray(before) && Array.isArray(after) && Array.isArray(mine) && mine.length === before.length)
      return withItemsChanged(result, path, before, after);
    const isChangedByStudent = changed.some((other) => startsWith(other, ...path) || startsWith(path, ...other));
    return isChangedByStudent ? result : applyEdits(result, editsToSet(result, path, valueAt(current, path)));
  }, text);
}

/** Takes out and puts in single items, so that what the student did to the others stays. */
function withItemsChanged(text: string, list: Path, before: readonly Json[], after: readonly Json[]): string {
  const keyOf = (item: Json): string => JSON.stringify(item);
  const waiting = before.map(keyOf);
  let result = text;
  const remove = (count: number, position: number): void => {
    waiting.splice(0, count);
    for (let removed = 0; removed < count; removed++)
      result = applyEdits(result, editsToSet(result, [...list, position], undefined));
  };
  for (const [position, item] of after.entries()) {
    const found = waiting.indexOf(keyOf(item));
    if (found < 0) result = applyEdits(result, editsToSet(result, [...list, position], item, { isInserted: true }));
    else {
      remove(found, position);
      waiting.shift();
    }
  }
  remove(waiting.length, after.length);
  return result;
}
