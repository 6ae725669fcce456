// Checks one value against one schema, by reading the schema. No code is made from it.
import { isObject, type Json, type JsonObject } from "../base/json";
import { isMasked, MASKED } from "../base/mask";
import type { Text } from "../base/text";
import { Budget, OverBudget } from "./budget";
import { DynamicScope } from "./dynamic-scope";
import { Evaluation } from "./evaluation";
import type { Context } from "./keywords/check";
import { PatternMatcher } from "./patterns";
import type { PreparedSchema } from "./prepared-schema";
import { CIRCULAR, TOO_LARGE, unclear } from "./unchecked-reasons";

/** Subschemas inside one another, references included. The stack has room for several times as many. */
const DEEPEST = 600;

export class Evaluator implements Context {
  readonly budget: Budget;
  private scope = new DynamicScope();
  private depth = 0;
  private patternMatcher: PatternMatcher | undefined;
  private circular: Evaluation | undefined;

  constructor(
    private readonly prepared: PreparedSchema,
    private readonly value: Json,
  ) {
    this.budget = new Budget(value);
  }

  get patterns(): PatternMatcher {
    return (this.patternMatcher ??= new PatternMatcher(this.budget));
  }

  run(): Evaluation {
    const evaluation = this.start();
    try {
      this.apply(this.prepared.index.root, this.value, evaluation);
    } catch (error) {
      // A RangeError comes from comparing or measuring a value that is too deep for the stack.
      if (!(error instanceof OverBudget || error instanceof RangeError)) throw error;
      evaluation.leaveUnchecked(TOO_LARGE);
    }
    return evaluation;
  }

  evaluate(schema: Json | undefined, value: Json): Evaluation {
    this.budget.spend(1);
    const evaluation = this.start();
    if (isObject(schema)) this.apply(schema, value, evaluation);
    else if (schema === true) return evaluation;
    else if (isMasked(schema) || isMasked(value)) evaluation.leaveUnchecked(MASKED);
    else if (schema === false) evaluation.fail({ kind: "forbidden", path: [] });
    else evaluation.leaveUnchecked(unclear(schema));
    return evaluation;
  }

  /** A target judges each value only once, so references that double or recur take linear time. */
  follow(target: JsonObject | boolean, value: Json): Evaluation {
    this.budget.spend(1);
    const known = this.scope.evaluationsOf(target);
    let evaluation = known.get(value);
    if (evaluation) return evaluation;
    // Only a reference that comes back here before the target has finished will see this.
    known.set(value, (this.circular ??= this.undecided(CIRCULAR)));
    evaluation = this.evaluate(target, value);
    known.set(value, evaluation);
    return evaluation;
  }

  dynamicTarget(anchor: string): JsonObject | undefined {
    return this.scope.targetOf(anchor);
  }

  private apply(schema: JsonObject, value: Json, evaluation: Evaluation): void {
    const { checks, resource } = this.prepared.partOf(schema);
    if (checks.length === 0) return;
    if (typeof value === "string") this.budget.spendOnCharacters(value.length);
    const doubt = isMasked(value) ? MASKED : this.depth === DEEPEST ? TOO_LARGE : undefined;
    if (doubt) {
      evaluation.leaveUnchecked(doubt);
      return;
    }
    const outerScope = this.scope;
    this.scope = outerScope.enter(resource, this.budget);
    this.depth++;
    for (let index = 0; index < checks.length; index++) checks[index]?.(value, evaluation, this);
    this.depth--;
    this.scope = outerScope;
  }

  private start(): Evaluation {
    return new Evaluation(this.budget, this.prepared.tracksEvaluated);
  }

  private undecided(reason: Text): Evaluation {
    const evaluation = this.start();
    evaluation.leaveUnchecked(reason);
    return evaluation;
  }
}
