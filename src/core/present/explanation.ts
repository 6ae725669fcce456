import { say, type Language, type Text } from "../base/text";
import type { Rule, RuleSource, Severity } from "../model/rule";
import type { Quotation } from "./shown/redactor";
import type { ShownFile, ShownFinding } from "./shown/shown-file";

/** What the editor, the terminal and the reference page each lay out in their own way. */
export interface Explanation {
  readonly rule: string;
  readonly severity: Severity;
  readonly title: Text;
  /** The finding and each place related to it. Empty for a rule explained on its own. */
  readonly seen: readonly { readonly message: Text; readonly offset: number; readonly quotation?: Quotation }[];
  readonly sections: readonly { readonly heading: Text; readonly text: Text }[];
  /** What to do about it, which is also the last section. */
  readonly next: Text;
  readonly source: RuleSource;
}

export const SEEN_HEADING = say("What was seen", "看到了什么");
export const SOURCE_HEADING = say("Source", "依据");

export function explainRule(rule: Rule, next = rule.next): Explanation {
  return {
    rule: rule.name,
    severity: rule.severity,
    title: rule.title,
    seen: [],
    sections: [
      { heading: say("Why it matters", "为什么重要"), text: rule.why },
      { heading: say("What it does not prove", "它不能证明什么"), text: rule.doesNotProve },
      { heading: say("What to find out next", "接下来要弄清什么"), text: next },
    ],
    next,
    source: rule.source,
  };
}

export function explainFinding(finding: ShownFinding, file: ShownFile): Explanation {
  const { message, related = [], next } = finding.wording();
  // A cause's message also holds its next step, which has a section of its own here.
  const withoutNext = (language: Language): string => message[language].replace(next?.[language] ?? "", "").trim();
  const seen = [{ message: say(withoutNext("en"), withoutNext("zh")), span: finding.span }, ...related].map(
    (place) => ({
      message: place.message,
      offset: place.span.start,
      quotation: file.quotation(place.span),
    }),
  );
  return { ...explainRule(finding.rule, next), severity: finding.severity, seen };
}
