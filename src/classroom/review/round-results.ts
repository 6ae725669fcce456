import { CHECK_NAMES, commentsIn, ruleNamed, type CheckName } from "../../core";
import { applyEdits } from "../../core/base/span";
import { say, sentences, shorten, type Text } from "../../core/base/text";
import type { Plan, Prediction } from "../hand-in/format";
import { checksOf, isAsked } from "../lesson/exercise";
import { textOf } from "../lesson/format";
import { nameOfPath, Places } from "../lesson/places";
import { repairStateOf, type RepairState } from "../lesson/repair";
import { shownChanges } from "../lesson/shown-changes";
import { changesBetween, type Change } from "../lesson/values";
import { confusionInChanges } from "./confusions";

/** The results of a round's text. They do not depend on the student or the prediction. */
export interface RoundResult {
  /** The checks that were predicted. None in a repair. */
  readonly checks: readonly CheckName[];
  /** The verdicts of those checks. Undefined if the text does not hold the request. */
  readonly result: Prediction | undefined;
  /** Against the step's start. Undefined where changes are not counted. */
  readonly changes: readonly Change[] | undefined;
  readonly isAsked: boolean;
  readonly misplacement: Text | undefined;
  /** Only in a repair: why the attempt is not finished. */
  readonly obstacles?: readonly Text[];
}

/** Most of a class checks the same few texts, apart from their notes, so each is worked out once. */
export class RoundResults {
  private readonly results = new Map<string, RoundResult>();

  of(written: string, plan: Plan | undefined): RoundResult {
    const text = withoutComments(written);
    const key = [text, plan?.start, plan?.goal, JSON.stringify({ ...plan, start: "", goal: "" })].join("\0");
    const roundResult = this.results.get(key) ?? this.workOut(text, plan);
    this.results.set(key, roundResult);
    return roundResult;
  }

  private workOut(text: string, plan: Plan | undefined): RoundResult {
    const made = plan && changesBetween(plan.start, text);
    const changes = made && shownChanges(made, plan.start, text);
    if (plan?.repair) {
      const state = repairStateOf(plan.start, plan.repair, text);
      const obstacles = obstaclesIn(state, plan.start);
      return { checks: [], result: undefined, changes, isAsked: state.isDone, misplacement: undefined, obstacles };
    }
    const checks = plan?.checks ?? CHECK_NAMES;
    const verdicts = checksOf(text, plan?.request);
    const asked = plan && changesBetween(plan.start, plan.goal);
    return {
      checks,
      result: verdicts && Object.fromEntries(checks.map((check) => [check, verdicts[check].state])),
      changes: plan?.build ? undefined : changes,
      isAsked: plan !== undefined && isAsked(plan, text),
      misplacement: made && asked && confusionInChanges(made, asked),
    };
  }
}

function obstaclesIn({ errors, missing, locked, outside }: RepairState, start: string): Text[] {
  const changed = (what: Text, changes: readonly Change[]): Text[] =>
    changes.map(({ path }) => sentences(what, nameOfPath(path)));
  return [
    ...errors.map(({ message }) => message),
    ...missing.map((error) => notReported(error, new Places(start))),
    ...changed(say("Changed a locked value:", "改动了锁定的值："), locked),
    ...changed(say("Changed a value outside the task:", "改动了题目范围之外的值："), outside),
  ];
}

function notReported(error: RepairState["missing"][number], places: Places): Text {
  const title = ruleNamed(error.rule)?.title ?? textOf(shorten(error.rule));
  const place = places.named(error.in);
  const { en, zh } = place ? places.labelOf(place) : say("the file", "文件");
  return say(
    `The repair lets ${en} through. It should still be rejected: ${title.en}`,
    `修改之后放过了${zh.replace(/^`/, " `")}，它本该仍被拒绝：${title.zh}`,
  );
}

/** Each comment is removed with the space before it, which restores the text from before the note. */
function withoutComments(text: string): string {
  if (!/\/[/*]/.test(text)) return text;
  const edits = commentsIn(text).map(({ start, end }) => ({
    span: { start: text.slice(0, start).trimEnd().length, end },
    text: "",
  }));
  return applyEdits(text, edits);
}
