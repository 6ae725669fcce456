import { without } from "../../base/lists";
import { nearMiss } from "../../base/near-miss";
import type { Span } from "../../base/span";
import { quote, say, sentences, type Text } from "../../base/text";
import type { Finding } from "../../model/finding";
import type { Fixture } from "../../model/fixture";
import { fileRangeOf, type FileRange } from "../../present/finding-view";
import { unknownRule } from "../../present/rule-catalogue";
import type { Layout, ShownFile, ShownFinding } from "../../present/shown/shown-file";
import { RULES } from "../../rules";

/** How a fixture's errors compare with its `expect`. With no differences, it passes. */
export interface Comparison {
  /** Rule names in alphabetical order, once for each error. */
  readonly expected: readonly string[];
  readonly actual: readonly string[];
  readonly differences: readonly Difference[];
}

export interface Difference {
  readonly message: Text;
  readonly range: FileRange;
}

/**
 * Where a file's `expect` stands. One that is misspelt, or lost in broken JSON, counts too, or its test would silently
 * disappear. An exercise is not a test.
 */
export function expectationOf(fixture: Fixture, layout: Layout): FileRange | undefined {
  if (layout.isExercise) return undefined;
  const key = fixture.settings.has("expect") ? "expect" : [...fixture.settings.keys()].find(resemblesExpect);
  const span = key === undefined ? lostExpectIn(layout) : fixture.settings.get(key)?.keySpan;
  return span && fileRangeOf(span, layout.lines);
}

function lostExpectIn({ text, kind, isReadable }: Layout): Span | undefined {
  const match = kind === "messages" && !isReadable ? /"expect"|\bexpect(?=\W{0,6}[[【])/.exec(text) : null;
  return match ? { start: match.index, end: match.index + match[0].length } : undefined;
}

/** Undefined for a file that is no test. */
export function compareWithExpected(file: ShownFile): Comparison | undefined {
  const { fixture, layout, messages, findings, refusal } = file;
  // A file that was not read may be a test, so it is not passed over.
  if (refusal) {
    const differences = [{ message: refusal, range: fileRangeOf({ start: 0, end: 0 }, layout.lines) }];
    return { expected: [], actual: errorNames(findings), differences };
  }
  const range = expectationOf(fixture, layout);
  if (!range) return undefined;
  const [expected, actual] = [fixture.expect?.toSorted() ?? [], errorNames(findings)];
  const errors = findings.filter(({ severity }) => severity === "error");
  if (!fixture.expect) {
    const damage = layout.isReadable ? undefined : errors[0];
    const difference = damage
      ? { message: sentences(UNREADABLE, damage.wording().message), range: fileRangeOf(damage.span, layout.lines) }
      : { message: UNUSABLE, range };
    return { expected, actual, differences: [difference] };
  }

  const missing = without(expected, actual, String).map((name) => ({ message: whyMissing(name, findings), range }));
  const extra = without(errors, expected, ({ rule }) => rule.name).map((error) => ({
    message: whyExtra(error, expected),
    range: fileRangeOf(error.span, layout.lines),
  }));
  const isEmpty = messages.length === 0 && actual.length === 0;
  return { expected, actual, differences: [...missing, ...extra, ...(isEmpty ? [{ message: EMPTY, range }] : [])] };
}

/** What `expect` has to hold for these findings. */
export function errorNames(findings: readonly Pick<Finding, "rule" | "severity">[]): string[] {
  return findings.flatMap(({ rule, severity }) => (severity === "error" ? rule.name : [])).sort();
}

const UNUSABLE = say(
  'A test needs one "expect", spelt just so, with a list of rule names such as ["id-mismatch"].',
  '测试需要恰好一个拼写正确的 "expect"，它的值是规则名称的列表，例如 ["id-mismatch"]。',
);
const UNREADABLE = say('The JSON is broken, so "expect" cannot be read.', 'JSON 读不通，所以读不到 "expect"。');
const EMPTY = say("The fixture holds no messages, so nothing was tested.", "样例里没有报文，所以什么都没有测试。");

function resemblesExpect(key: string): boolean {
  return key === "expected" || nearMiss(key, ["expect"]) !== undefined;
}

function whyMissing(name: string, findings: readonly ShownFinding[]): Text {
  if (!RULES.has(name)) return unknownRule(name).text;
  const found = findings.filter(({ rule }) => rule.name === name);
  const rule = quote(name);
  if (found.length === 0) return say(`${rule} was expected, but not found.`, `预期会出现 ${rule}，实际没有。`);
  if (found.some(({ severity }) => severity === "error"))
    return say(`${rule} was found fewer times than it is listed.`, `${rule} 实际出现的次数比列出的少。`);
  return say(
    `${rule} was found, but it is not an error, and "expect" lists errors only.`,
    `${rule} 出现了，但它不是错误，而 "expect" 只列错误。`,
  );
}

function whyExtra(error: ShownFinding, expected: readonly string[]): Text {
  const { rule } = error;
  const name = quote(rule.name);
  const lead = expected.includes(rule.name)
    ? say(`${name} was found again; list it once for each error.`, `${name} 又出现了一次；出现几次就要列几次。`)
    : say(`${name} was not expected.`, `出现了预期之外的 ${name}。`);
  return sentences(lead, error.wording().message);
}
