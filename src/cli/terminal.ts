import { styleText } from "node:util";
import { SEVERITY_WORDS, type FindingView, type Quotation, type Severity, type VerdictState } from "../core";
import type { Language } from "../core/base/text";
import { widthOf } from "../core/base/width";

const STYLES = {
  error: "red",
  warning: "yellow",
  info: "blue",
  pass: "green",
  fail: "red",
  unchecked: "dim",
  strong: "bold",
  faint: "dim",
} as const;

/** Node leaves the text plain where the output is no terminal, or NO_COLOR is set. */
export function paint(style: Severity | VerdictState | "strong" | "faint", text: string): string {
  return process.stdout.isTTY ? styleText(STYLES[style], text) : text;
}

export function findingLine({ severity, rule, message }: FindingView, language: Language): string {
  return `${paint(severity, SEVERITY_WORDS[severity][language])} ${paint("strong", rule)}: ${message[language]}`;
}

export function pad(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - widthOf(text)));
}

/** The source line, and a caret under the marked part. */
export function caretLines({ line, before, marked, after }: Quotation, severity: Severity): string[] {
  const gutter = String(line).padStart(5);
  const carets = paint(severity, "^".repeat(Math.max(1, widthOf(marked))));
  return [
    `${paint("faint", `${gutter} |`)} ${before}${marked}${after}`,
    `${paint("faint", `${" ".repeat(gutter.length)} |`)} ${" ".repeat(widthOf(before))}${carets}`,
  ];
}
