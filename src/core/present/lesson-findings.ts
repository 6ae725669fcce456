import type { Finding } from "../model/finding";
import type { Severity } from "../model/rule";
import { RULES } from "../rules";

/** A mistake in a lesson, under the name of any rule. Without a severity, it has the rule's own. */
export interface LessonFinding extends Pick<Finding, "span" | "message"> {
  readonly rule: string;
  readonly severity?: Severity;
}

/** `own` is what the core has found by itself. A lesson has no messages of its own, and that is no mistake. */
export function withLessonFindings(own: readonly Finding[], given: readonly LessonFinding[]): Finding[] {
  const added = given.map(({ rule: name, severity, span, message }): Finding => {
    const rule = RULES.get(name);
    if (!rule) throw new RangeError(`There is no rule named ${name}.`);
    return { rule, severity: severity ?? rule.severity, span, message };
  });
  return [...own.filter(({ rule }) => rule.name !== "no-messages"), ...added].sort(
    (a, b) => a.span.start - b.span.start,
  );
}
