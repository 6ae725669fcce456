import { existsSync } from "node:fs";
import {
  ruleFamilies,
  ruleNamed,
  SEEN_HEADING,
  SEVERITY_WORDS,
  SOURCE_HEADING,
  unknownRule,
  type Explanation,
  type RuleView,
} from "../../core";
import { say, type Language } from "../../core/base/text";
import { separated } from "../chunks";
import { checkWithProgress } from "../files";
import { closingLines } from "../formats/text";
import { troubleLines } from "../formats/troubles";
import { runJob } from "../long-job";
import { printAll } from "../output";
import { progressOf } from "../progress";
import { caretLines, pad, paint } from "../terminal";
import { EXIT, type Verb } from "../verb";

export const verb: Verb = {
  usage: "[RULE | FILE]…",
  summary: say(
    "Explain a rule, or each finding in a file with its own values. With neither, list the rules.",
    "解释一条规则，或结合文件里的值解释每个问题。不带参数则列出所有规则。",
  ),
  options: {},
  run({ operands, language }) {
    const paths = operands.filter((subject) => !ruleNamed(subject));
    const unknown = paths.find((path) => /^[a-z][a-z-]*$/.test(path) && !existsSync(path));
    if (unknown !== undefined) throw unknownRule(unknown);
    return runJob(paths, language, () => {
      printAll(language, (write) => {
        const writeBlock = separated(write, "\n\n");
        if (operands.length === 0) listRules(language).forEach((block) => writeBlock(block));
        for (const subject of operands) for (const block of explain(subject, language)) writeBlock(block);
        write("\n");
      });
      return EXIT.clean;
    });
  },
};

function* explain(operand: string, language: Language): Generator<string> {
  const rule = ruleNamed(operand);
  if (rule) {
    yield* [...layOut(rule.explanation, language), ...examplesOf(rule, language)];
    return;
  }
  const file = checkWithProgress(operand, progressOf(operand, language));
  for (let index = 0; index < file.summary().findingCount; index++) yield* layOut(file.explain(index), language);
  yield [...troubleLines(operand, file, language), ...closingLines(operand, file, language)].join("\n");
}

function layOut({ rule, severity, title, seen, sections, source }: Explanation, language: Language): string[] {
  const sightings = seen.flatMap(({ message, quotation }) => [
    message[language],
    ...(quotation ? caretLines(quotation, severity) : []),
  ]);
  return [
    `${paint("strong", rule)} (${paint(severity, SEVERITY_WORDS[severity][language])}): ${title[language]}`,
    ...(seen.length > 0 ? [section(SEEN_HEADING[language], sightings)] : []),
    ...sections.map(({ heading, text }) => section(heading[language], [text[language]])),
    section(SOURCE_HEADING[language], [source.name[language], ...(source.url ? [source.url] : [])]),
  ];
}

function examplesOf({ examples }: RuleView, language: Language): string[] {
  if (!examples) return [];
  return [
    section(say("Reported", "会报告")[language], examples.wrong.split("\n")),
    section(say("Not reported", "不会报告")[language], examples.right.split("\n")),
  ];
}

function listRules(language: Language): string[] {
  return ruleFamilies().map(({ title, rules }) =>
    section(
      title[language],
      rules.map(
        (rule) => `${pad(rule.name, 32)}${pad(SEVERITY_WORDS[rule.severity][language], 9)}${rule.title[language]}`,
      ),
    ),
  );
}

function section(heading: string, lines: readonly string[]): string {
  return [paint("strong", heading), ...lines.map((line) => `  ${line}`)].join("\n");
}
