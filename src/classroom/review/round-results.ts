import { commentsIn } from "../../core";
import type { JsonObject } from "../../core/base/json";
import { applyEdits } from "../../core/base/span";
import type { Text } from "../../core/base/text";
import type { Prediction, Work } from "../hand-in/format";
import { checksOf, isAsked } from "../lesson/exercise";
import { differences, valuesOf, type Change } from "../lesson/values";
import { confusionInChanges } from "./confusions";

/** The results of a round's text. They do not depend on the student or the prediction. */
export interface RoundResult {
  /** Undefined if the text holds no request. */
  readonly result: Prediction | undefined;
  /** Against the step's start. Undefined where changes are not counted. */
  readonly changes: readonly Change[] | undefined;
  readonly isAsked: boolean;
  readonly misplacement: Text | undefined;
}

/** Most of a class checks the same few texts, apart from their notes, so each is worked out once. */
export class RoundResults {
  private readonly results = new Map<string, RoundResult>();
  private readonly values = new Map<string, JsonObject | undefined>();

  of(written: string, plan: Work["plan"]): RoundResult {
    const text = withoutComments(written);
    const key = [text, plan?.start, plan?.goal, plan?.build].join("\0");
    const roundResult = this.results.get(key) ?? this.workOut(text, plan);
    this.results.set(key, roundResult);
    return roundResult;
  }

  private workOut(text: string, plan: Work["plan"]): RoundResult {
    const checks = checksOf(text, plan?.request);
    const changes = plan && this.changesBetween(plan.start, text);
    const asked = plan && this.changesBetween(plan.start, plan.goal);
    return {
      result: checks && {
        structure: checks.structure.state,
        permission: checks.permission.state,
        id: checks.id.state,
        label: checks.label.state,
      },
      changes: plan?.build ? undefined : changes,
      isAsked: plan !== undefined && isAsked(plan, text),
      misplacement: changes && asked && confusionInChanges(changes, asked),
    };
  }

  private changesBetween(...texts: [string, string]): Change[] | undefined {
    for (const text of texts) if (!this.values.has(text)) this.values.set(text, valuesOf(text));
    const [before, after] = texts.map((text) => this.values.get(text));
    return before && after && differences(before, after);
  }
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
