import { startsWith, valueAt } from "../../core/base/json";
import { applyEdits } from "../../core/base/span";
import type { Language } from "../../core/base/text";
import type { HandIn, Plan } from "../hand-in/format";
import { workOn } from "../hand-in/update";
import { exerciseBefore, planOf } from "./exercise";
import type { Lesson, Step } from "./format";
import { askedRound } from "./progress";
import { differences, editsToSet, pathsIn, valuesOf } from "./values";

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
    const isTheirs = changed.some((other) => startsWith(other, ...path) || startsWith(path, ...other));
    return isTheirs ? result : applyEdits(result, editsToSet(result, path, valueAt(current, path)));
  }, text);
}
