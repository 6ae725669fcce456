import { allChecks, CHECK_NAMES, UNFINISHED, type CheckedFile, type Checks, type FindingView } from "../../core";
import type { Plan, Prediction, Round, Work } from "../hand-in/format";
import { planAt } from "../hand-in/update";
import { checkedText } from "./checked-text";
import { exchangeAt, isAsked } from "./exercise";
import { perRound } from "./progress";
import { repairStateOf, type RepairState } from "./repair";
import { shownChanges } from "./shown-changes";
import { changesBetween, type Change } from "./values";

export interface RoundView {
  readonly number: number;
  /** It is not the round that the step asks for, or not a finished repair. */
  readonly isExtra: boolean;
  readonly changes: readonly Change[];
  readonly prediction: Prediction;
  readonly checks: Checks;
  /** The errors that the predicted checks do not tell of. */
  readonly otherErrors: readonly FindingView[];
  /** Present for an attempt at a repair. */
  readonly repair?: RepairState;
}

export const MOST_FINDINGS = 20;

export function viewOfRound(plan: Plan, round: Round, index: number): RoundView {
  return { ...resultsOf(round, plan), number: index + 1 };
}

const resultsOf = perRound(({ text, prediction }, plan): Omit<RoundView, "number"> => {
  const file = checkedText(text);
  const index = exchangeAt(file, text, plan.request);
  const exchange = index === undefined ? undefined : file.exchange(index);
  const checks = exchange?.checks ?? allChecks(UNFINISHED);
  const isTold = CHECK_NAMES.every((name) => checks[name].state !== "fail" || prediction[name]);
  const own = isTold && exchange ? [exchange.request.index, exchange.response?.index ?? -1] : [];
  const errors = file.findings({}, MOST_FINDINGS).filter(({ severity }) => severity === "error");
  const hasFailed = CHECK_NAMES.some((name) => checks[name].state === "fail");
  return {
    isExtra: !isAsked(plan, text),
    changes: shownChanges(changesBetween(plan.start, text) ?? [], plan.start, text),
    prediction,
    checks,
    otherErrors: errors.filter(({ about }) => !hasFailed || about === undefined || !own.includes(about)),
    repair: plan.repair && repairStateOf(plan.start, plan.repair, text),
  };
});

/** The last round, while the file still holds its values. After a correction, a round may have to be made again. */
export function roundFor(work: Work, file: CheckedFile): Round | undefined {
  const last = work.rounds.at(-1);
  if (!last || !file.hasSameValuesAs(checkedText(last.text))) return undefined;
  const then = planAt(work, last);
  if (!then || then === work.plan) return last;
  const isSameQuestion = then.request === work.plan?.request && then.checks.join() === work.plan?.checks.join();
  return isSameQuestion && isAsked(then, last.text) ? last : undefined;
}
