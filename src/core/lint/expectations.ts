import { append } from "../base/lists";
import { didYouMean, nearMiss } from "../base/near-miss";
import { lastAtOrBefore, touches, type Span } from "../base/span";
import { quote, say, sentences } from "../base/text";
import type { Finding } from "../model/finding";
import { CONVENTION, type Rule } from "../model/rule";
import type { Expectation } from "../model/transcript";
import type { RuleFamily } from "./family";

export const expectedErrorMissing: Rule = {
  name: "expected-error-missing",
  severity: "error",
  source: CONVENTION,
  title: say("An example lacks the error that it expects", "示例没有出现它预期的错误"),
  why: say(
    "A Markdown code block that is wrong on purpose names its error with expect=. Without that error, the example no longer teaches what the page says.",
    "Markdown 里故意写错的代码块，可以用 expect= 写明预期的错误。这个错误没有出现，示例就和正文讲的对不上了。",
  ),
  doesNotProve: say("It does not show that the example is right.", "它不能说明这个示例是正确的。"),
  next: say(
    "Was the example corrected by accident? If it is meant to be right, remove expect=.",
    "示例是不是被不小心改对了？如果它本来就该是对的，请删去 expect=。",
  ),
};

/** Leaves out the findings that a code block expects, and adds a finding for each expected error that is missing. */
export function applyExpectations(
  findings: readonly Finding[],
  expectations: readonly Expectation[],
  families: readonly RuleFamily[],
): Finding[] {
  if (expectations.length === 0) return [...findings];
  const byRule = new Map<string, Expectation[]>();
  for (const expectation of expectations) append(byRule, expectation.rule, expectation);
  const blockAround = (rule: string, { start }: Span): Span | undefined => {
    const candidates = byRule.get(rule) ?? [];
    const block = candidates[lastAtOrBefore(candidates, start, ({ block }) => block.start)]?.block;
    return block && touches(block, start) ? block : undefined;
  };

  const met = new Set<string>();
  const unexpected = findings.filter(({ rule, span, about }) => {
    // A mismatch has two ends, so the request's block may be the one that expects it.
    const places = [span, about?.exchange?.request.source.extent ?? span];
    const blocks = places.flatMap((place) => blockAround(rule.name, place) ?? []);
    for (const { start } of blocks) met.add(`${rule.name} ${start}`);
    return blocks.length === 0;
  });
  const names = families.flatMap(({ rules }) => rules.map(({ name }) => name));
  const missed = expectations.flatMap(({ rule, span, block }) =>
    span && !met.has(`${rule} ${block.start}`) ? findingOf(rule, span, names) : [],
  );
  return [...unexpected, ...missed];
}

function findingOf(rule: string, span: Span, names: readonly string[]): Finding {
  const name = quote(rule);
  const message = names.includes(rule)
    ? say(`This example expects ${name}, but does not have that error.`, `这个示例预期出现 ${name}，但它没有这个错误。`)
    : sentences(say(`There is no rule ${name}.`, `没有名为 ${name} 的规则。`), didYouMean(nearMiss(rule, names)));
  return { rule: expectedErrorMissing, severity: "error", span, message };
}
