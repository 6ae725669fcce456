import { VERDICT_MARKS, type RealDifference } from "../../core";
import { counted, say, shorten, type Language, type Text } from "../../core/base/text";
import type { Write } from "../chunks";
import { paint } from "../terminal";
import { junitCase, writeSuite } from "./junit-xml";
import { nameOf } from "./troubles";

/** What `test` found for one file. With no differences it passed, unless it was skipped. */
export interface TestResult {
  readonly path: string;
  readonly differences: readonly RealDifference[];
  readonly isSkipped?: boolean;
  /** Why it was skipped, or how much was compared. */
  readonly remark?: Text;
  readonly seconds?: number;
}

const MOST_LISTED = 30;
const STATES = { passed: "pass", failed: "fail", skipped: "unchecked" } as const;

export function statusOf({ differences, isSkipped }: TestResult): "passed" | "failed" | "skipped" {
  if (isSkipped) return "skipped";
  return differences.length > 0 ? "failed" : "passed";
}

export function resultLines(result: TestResult, language: Language): string[] {
  const { path, differences, remark } = result;
  const state = STATES[statusOf(result)];
  const title = `${paint(state, VERDICT_MARKS[state])} ${shorten(path, 500)}`;
  return [
    remark ? `${title}  ${paint("faint", remark[language])}` : title,
    ...comparisonLines(path, differences, language),
  ];
}

/** A long list is cut short, and then the breaking changes come first. */
export function comparisonLines(path: string, differences: readonly RealDifference[], language: Language): string[] {
  const more = differences.length - MOST_LISTED;
  const listed =
    more > 0
      ? differences.toSorted((a, b) => Number(b.isBreaking ?? 0) - Number(a.isBreaking ?? 0)).slice(0, MOST_LISTED)
      : differences;
  const mayVary = [...new Set(listed.flatMap((difference) => difference.path ?? []))];
  const varies = shorten(`"varies": ${JSON.stringify(mayVary)}`, Infinity);
  const closing = [
    more > 0 &&
      say(
        `…and ${counted(more, "more difference")}. test --format junit lists them all.`,
        `……还有 ${more} 处不同。用 test --format junit 可以列出全部。`,
      ),
    mayVary.length > 0 &&
      say(
        `If such a value changes with every call, list it in the file: ${varies}`,
        `如果这些值每次调用都会变，请在文件里注明：${varies}`,
      ),
  ];
  return [
    ...listed.map((difference) => lineOf(path, difference, language)),
    ...closing.flatMap((line) => (line ? paint("faint", line[language]) : [])),
  ].map((line) => `    ${line}`);
}

function lineOf(path: string, { range, exchange, message }: RealDifference, language: Language): string {
  return `${shorten(path, 500)}:${range.line}:${range.column} ${exchange ? `${nameOf(exchange)}: ` : ""}${message[language]}`;
}

/** `evidence` says whether a Server was contacted. */
export function writeAsJunit(write: Write, results: readonly TestResult[], evidence: Text, language: Language): void {
  const cases = results.map((result) => {
    const { path, differences, remark, seconds } = result;
    const type = differences.some(({ isBreaking }) => isBreaking) ? "breaking" : "difference";
    return junitCase({
      name: shorten(path, 500),
      seconds,
      status: statusOf(result),
      message: (differences[0]?.message ?? remark)?.[language] ?? "",
      failure: { type, lines: differences.map((difference) => lineOf(path, difference, language)) },
      output: [evidence, remark].flatMap((line) => line?.[language] ?? []),
    });
  });
  writeSuite(write, cases);
}
