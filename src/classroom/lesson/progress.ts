import type { Plan, Round, Work } from "../hand-in/format";
import { answersTo, planAt } from "../hand-in/update";
import { isAsked } from "./exercise";
import { isBeforeCheck, type Question, type Step } from "./format";

/** The parts of a step that a student has to do. */
export type Task = Pick<Step, "exercise" | "questions">;

/** What a step is waiting for. The stages come in this order, and each opens more of the step. */
export type Stage = "first-questions" | "check" | "call" | "questions" | "done";

/** How much the editor says about an exercise. `plain`: nothing at all. `held`: colours and hints, but no verdict. */
export type Disclosure = "plain" | "held" | "shown";

export function stageOf(step: Task, work: Work | undefined): Stage {
  const open = openQuestions(step, work);
  if (step.exercise && open.some(isBeforeCheck)) return "first-questions";
  if (hasCheck(step) && !askedRound(work)) return "check";
  if (step.exercise?.realCall && !work?.calls.length && !work?.callSkippedAt) return "call";
  return open.length > 0 ? "questions" : "done";
}

/** `isChecked`: the file holds the values of the last round. */
export function disclosureOf(step: Task, work: Work, isChecked: boolean): Disclosure {
  const open = openQuestions(step, work);
  if (open.some(({ kind }) => kind === "mark")) return "plain";
  return (hasCheck(step) ? isChecked : open.length === 0) ? "shown" : "held";
}

/** The step asks for a prediction or a repair. */
export function hasCheck({ exercise }: Task): boolean {
  return exercise !== undefined && (exercise.repair !== undefined || exercise.checks?.length !== 0);
}

/** A question that follows the check may give its result away, so it stays out of sight until then. */
export function isOpen(question: Question, stage: Stage): boolean {
  return isBeforeCheck(question) || stage === "questions" || stage === "done";
}

/** The first round in which the student did what the step asks. */
export function askedRound(work: Work | undefined): Round | undefined {
  return work?.rounds.find((round) => {
    const plan = planAt(work, round);
    return plan && isAskedRound(round, plan);
  });
}

/** Works something out once for each round. The page is drawn at every keystroke, and a round never changes. */
export function perRound<Result>(workOut: (round: Round, plan: Plan) => Result): typeof workOut {
  const known = new WeakMap<Round, { plan: string; result: Result }>();
  return (round, given) => {
    const plan = JSON.stringify(given);
    const old = known.get(round);
    const result = old?.plan === plan ? old.result : workOut(round, given);
    known.set(round, { plan, result });
    return result;
  };
}

const isAskedRound = perRound(({ text }, plan) => isAsked(plan, text));

function openQuestions({ questions = [] }: Task, work: Work | undefined): Question[] {
  return questions.filter(({ id }) => answersTo(work, id).length === 0);
}
