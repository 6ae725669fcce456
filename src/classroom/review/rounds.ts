import type { Text } from "../../core/base/text";
import type { Round, Work } from "../hand-in/format";
import { planAt } from "../hand-in/update";
import { textOf, type Exercise } from "../lesson/format";
import { confusionInPrediction } from "./confusions";
import type { RoundResult, RoundResults } from "./round-results";
import type { Student } from "./students";

/** A checked prediction, or an attempt at a repair. */
export interface RoundReview extends Round, RoundResult {
  readonly student: Student;
  /** Counted from 1 for each student and step. */
  readonly number: number;
  /** The student's first round that did as the step asks, or else their very first. The tallies use this one. */
  readonly isCounted: boolean;
  readonly confusions: readonly Text[];
}

/** `named` are the confusions that the lesson names for this step's checks. */
export function roundsOf(
  student: Student,
  work: Work,
  named: Exercise["confusions"],
  results: RoundResults,
): RoundReview[] {
  const checked = work.rounds.map((round) => ({ ...round, ...results.of(round.text, planAt(work, round)) }));
  const asked = checked.findIndex(({ isAsked }) => isAsked);
  const counted = Math.max(asked, 0);
  return checked.map((round, index) => {
    // A later prediction is made after seeing the step's result, so it shows nothing.
    // An earlier one was meant for the file that the step asks for, so a typo is not taken for a confusion.
    const earlier = index < counted ? round.misplacement : undefined;
    const confusion = index === counted ? confusionIn(round, named) : earlier;
    return {
      ...round,
      student,
      number: index + 1,
      isCounted: index === counted,
      confusions: confusion ? [confusion] : [],
    };
  });
}

function confusionIn(round: Round & RoundResult, named: Exercise["confusions"] = {}): Text | undefined {
  const { checks, prediction, result, misplacement, isAsked } = round;
  if (misplacement) return misplacement;
  if (!result) return undefined;
  const reversed = checks.filter((check) => [prediction[check], result[check]].sort().join() === "fail,pass");
  const [own] = isAsked ? reversed.flatMap((check) => named[check] ?? []) : [];
  return own ? textOf(own) : confusionInPrediction(prediction, result);
}
