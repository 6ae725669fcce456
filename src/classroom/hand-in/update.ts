import { CheckedFile } from "../../core";
import type { Lesson } from "../lesson/format";
import {
  HAND_IN_FORMAT,
  outlineShape,
  type Answer,
  type HandIn,
  type Plan,
  type Prediction,
  type Round,
  type Work,
} from "./format";
import { withNotes } from "./notes";

// Each function returns a new hand-in, and none removes a round, an answer or a note. Times are ISO strings.

export function newHandIn(lesson: Lesson, student: string, id: string, at: string): HandIn {
  return {
    handInFormat: HAND_IN_FORMAT,
    id,
    student,
    startedAt: at,
    position: { at, step: lesson.steps[0]?.id ?? "" },
    lesson: outlineShape.parse(lesson),
    steps: [],
  };
}

/**
 * Updates a hand-in after the teacher has edited the lesson. A deleted step or question is kept, so its answers are not
 * lost.
 */
export function withLesson(handIn: HandIn, lesson: Lesson): HandIn {
  const outline = outlineShape.parse(lesson);
  const keeping = <Item extends { id: string }>(current: Item[], old: Item[] = []): Item[] => [
    ...current,
    ...old.filter((item) => !current.some(({ id }) => id === item.id)),
  ];
  const steps = outline.steps.map((step) => {
    const old = handIn.lesson.steps.find(({ id }) => id === step.id)?.questions;
    return old ? { ...step, questions: keeping(step.questions ?? [], old) } : step;
  });
  return { ...handIn, lesson: { ...outline, steps: keeping(steps, handIn.lesson.steps) } };
}

export function workOn(handIn: HandIn, step: string): Work | undefined {
  return handIn.steps.find(({ id }) => id === step);
}

/** The plan under which a round or an answer was made. */
export function planAt({ plan, formerPlans }: Work, { at }: { at: string }): Plan | undefined {
  return formerPlans?.find(({ until }) => at < until)?.plan ?? plan;
}

export function newWork(id: string, plan?: Plan): Work {
  return { id, plan, rounds: [], answers: [], drafts: [], notes: [], removedNotes: [], calls: [] };
}

/** Replaces an exercise's plan. The rounds and marks made so far stay tied to the old one. */
export function withPlan(work: Work, plan: Plan, at: string): Work {
  const formerPlans = work.plan && [...(work.formerPlans ?? []), { until: at, plan: work.plan }];
  return { ...work, plan, formerPlans };
}

/** It was handed in, and the student has not gone back to any step since. */
export function isFinished({ handedInAt, position }: HandIn): boolean {
  return handedInAt !== undefined && handedInAt >= position.at;
}

/** Goes to a step. Its exercise is set on the first visit. */
export function openStep(handIn: HandIn, step: string, plan: Plan | undefined, at: string): HandIn {
  const steps = workOn(handIn, step) ? handIn.steps : [...handIn.steps, newWork(step, plan)];
  return updateWork({ ...handIn, position: { at, step }, steps }, step, (work) => ({
    ...work,
    plan: work.plan ?? plan,
  }));
}

export function updateWork(handIn: HandIn, step: string, update: (work: Work) => Work): HandIn {
  return { ...handIn, steps: handIn.steps.map((work) => (work.id === step ? update(work) : work)) };
}

export function addRound(work: Work, round: Round): Work {
  const noted = withText(work, round.text, round.at);
  return draftPrediction({ ...noted, rounds: [...work.rounds, round] }, {}, round.at);
}

export function addAnswer(work: Work, answer: Answer): Work {
  const isRepeat = JSON.stringify(answersTo(work, answer.question).at(-1)?.value) === JSON.stringify(answer.value);
  const answers = isRepeat ? work.answers : [...work.answers, answer];
  return draftAnswer({ ...work, answers }, { ...answer, value: "" });
}

/** An emptied draft is kept, so that merging with an older copy cannot bring its text back. */
export function draftAnswer(work: Work, draft: Answer): Work {
  return { ...work, drafts: [...work.drafts.filter(({ question }) => question !== draft.question), draft] };
}

export function draftPrediction(work: Work, value: Prediction, at: string): Work {
  return { ...work, draftPrediction: { at, value } };
}

/** Stores the current text of the exercise file, and its comments as notes. */
export function withText(work: Work, text: string, at: string): Work {
  if (text === (work.latest?.text ?? work.plan?.start)) return work;
  // With the verdicts held back, no call counts as denied, so none of the student's notes is withheld.
  const notes = new CheckedFile(text, { holdBack: "always" }).notes().map((note) => ({
    about: [note.about, note.field].filter(Boolean).join("."),
    text: note.text,
  }));
  return withNotes({ ...work, latest: { at, text } }, notes);
}

export function addCall(work: Work, text: string, at: string): Work {
  return { ...work, calls: [...work.calls, { at, text }] };
}

/** The locked answer first, then its revisions. */
export function answersTo(work: Work | undefined, question: string): Answer[] {
  return work?.answers.filter((answer) => answer.question === question) ?? [];
}
