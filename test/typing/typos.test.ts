import { describe, expect, it } from "vitest";
import { check, type Checked } from "../support/check";
import { FORMS, lostLinesIn, typosIn, type Typo } from "./forms";

/** A typo is found at its place if few tokens lie between them, or if it is on the next line of an indented file. */
function isFoundNear({ findings, transcript: { lines } }: Checked, { text, offset }: Typo): boolean {
  return findings
    .flatMap(({ span, related = [] }) => [span, ...related.map((other) => other.span)])
    .some(({ start, end }) => {
      const between = offset < start ? text.slice(offset, start) : text.slice(end, offset);
      const isNextLine = lines.lineAt(Infinity) >= 10 && Math.abs(lines.lineAt(start) - lines.lineAt(offset)) <= 1;
      return isNextLine || (between.match(/"[^"]*"|\w+|\S/g) ?? []).length <= 4;
    });
}

/** Whatever is wrong with the findings on one typo. */
function faultsOf(typo: Typo, originals: readonly string[]): string[] {
  const checked = check(typo.text);
  // A mark typed inside a string leaves valid JSON.
  if (checked.transcript.flaws.length === 0) return [];
  const whole = checked.messages
    .filter(({ condition }) => condition === "whole")
    .map(({ value }) => JSON.stringify(value));
  return [
    checked.findings.length !== 1 && "not one finding",
    !isFoundNear(checked, typo) && "found elsewhere",
    whole.length < originals.length - 1 && "hid another message",
    whole.some((message) => !originals.includes(message)) && "checked a misread message",
  ].filter((fault) => fault !== false);
}

describe.each(Object.entries(FORMS))("%s", (_, clean) => {
  const { findings, transcript } = check(clean);
  const originals = transcript.messages.map(({ value }) => JSON.stringify(value));
  const judged = [...typosIn(clean)].map((typo) => ({ ...typo, faults: faultsOf(typo, originals) }));
  const having = (fault: string) => judged.filter(({ faults }) => faults.includes(fault));

  it("is clean to begin with", () => {
    expect(findings).toEqual([]);
  });

  it("gets one finding for any mark left out or typed full-width, and hides no other message", () => {
    const common = judged.filter(({ name }) => /^(?:delete|look-alike)/.test(name));
    expect(common.filter(({ faults }) => faults.some((fault) => fault !== "found elsewhere"))).toEqual([]);
  });

  it("never checks a message that was misread", () => {
    expect(having("checked a misread message")).toEqual([]);
  });

  // Without indentation, a bracket too many and one too few can be the same text.
  it("gets one finding at the place for 98 in 100 of all typos", () => {
    expect(judged.filter(({ faults }) => faults.length > 0).length / judged.length).toBeLessThan(0.02);
  });

  it("gets one finding for a lost line of brackets", () => {
    const lost = [...lostLinesIn(clean)].filter(({ offset }) => /^\s*[{}[\]],?\r?\n/.test(clean.slice(offset)));
    const counts = lost.map(({ text }) => check(text).findings.filter(({ severity }) => severity === "error").length);
    expect(counts).toEqual(lost.map(() => 1));
  });
});
