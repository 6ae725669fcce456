import type { Round, Work } from "../hand-in/format";
import { answersTo } from "../hand-in/update";
import { isAsked } from "./exercise";
import type { Question, Step } from "./format";

/** What a step is waiting for. The stages come in this order, and each opens more of the step. */
export type Stage = "first-questions" | "check" | "call" | "questions" | "done";

export function stageOf({ exercise, questions = [] }: Step, work: Work | undefined): Stage {
  const open = questions.filter(({ id }) => answersTo(work, id).length === 0);
  if (exercise && open.some(({ beforeCheck }) => beforeCheck)) return "first-questions";
  if (exercise && !askedRound(work)) return "check";
  if (exercise?.realCall && !work?.calls.length) return "call";
  return open.length > 0 ? "questions" : "done";
}

/** A question that follows the check may give its result away, so it stays out of sight until then. */
export function isOpen({ beforeCheck }: Question, stage: Stage): boolean {
  return beforeCheck === true || stage === "questions" || stage === "done";
}

/** The last round in which the student did what the step asks. */
export function askedRound(work: Work | undefined): Round | undefined {
  const plan = work?.plan;
  return plan && work.rounds.findLast(({ text }) => isAsked(plan, text));
}
