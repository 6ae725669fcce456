import type { Round, Work } from "../hand-in/format";
import { answersTo, planAt } from "../hand-in/update";
import { isAsked } from "./exercise";
import { isBeforeCheck, type Question, type Step } from "./format";

/** What a step is waiting for. The stages come in this order, and each opens more of the step. */
export type Stage = "first-questions" | "check" | "call" | "questions" | "done";

export function stageOf({ exercise, questions = [] }: Step, work: Work | undefined): Stage {
  const open = questions.filter(({ id }) => answersTo(work, id).length === 0);
  if (exercise && open.some(isBeforeCheck)) return "first-questions";
  if (exercise && (exercise.repair ?? exercise.checks?.length !== 0) && !askedRound(work)) return "check";
  if (exercise?.realCall && !work?.calls.length) return "call";
  return open.length > 0 ? "questions" : "done";
}

/** A question that follows the check may give its result away, so it stays out of sight until then. */
export function isOpen(question: Question, stage: Stage): boolean {
  return isBeforeCheck(question) || stage === "questions" || stage === "done";
}

/** The last round in which the student did what the step asks. */
export function askedRound(work: Work | undefined): Round | undefined {
  return work?.rounds.findLast((round) => {
    const plan = planAt(work, round);
    return plan && isAsked(plan, round.text);
  });
}
