import {
  CHECK_NAMES,
  CHECK_TITLES,
  COMPLETION_WORDS,
  evidenceSentence,
  VERDICT_MARKS,
  VERDICT_STATES,
  VERDICT_WORDS,
  type CheckedFile,
  type ExchangeItem,
  type ExchangeView,
  type FileRange,
  type Summary,
} from "../../core";
import { say, shorten, type Language, type Text } from "../../core/base/text";
import { separated } from "../chunks";
import { caretLines, findingLine, pad, paint } from "../terminal";
import { findingsOf, type Format } from "./format";
import { nameOf, troubleLines } from "./troubles";

/** A file with more exchanges gets totals instead of each one's verdicts. */
const SHORT_FILE = 5;
const TITLE_WIDTH = 16;

const OUTCOME_TITLE = say("Outcome", "结果");

export const text: Format = (write, language) => {
  const writeBlock = separated(write, "\n");
  return {
    add(path, file) {
      for (const lines of blocksOf(path, file, language)) if (lines.length > 0) writeBlock(`${lines.join("\n")}\n`);
    },
    end: () => undefined,
  };
};

function* blocksOf(path: string, file: CheckedFile, language: Language): Generator<string[]> {
  const [name, summary] = [shorten(path, 500), file.summary()];
  const place = ({ line, column }: FileRange): string => `${name}:${line}:${column}`;
  for (const finding of findingsOf(file)) {
    const { severity, span, related } = finding;
    const quotation = file.quotation(span);
    yield [
      `${place(finding)} ${findingLine(finding, language)}`,
      ...(quotation ? caretLines(quotation, severity) : []),
      ...related.map((other) => `      ${paint("faint", "=")} ${place(other)} ${other.message[language]}`),
    ];
  }
  if (summary.exchangeCount > SHORT_FILE) yield totalLines(summary, language);
  else yield* file.exchanges().map((item) => exchangeLines(item, file.exchange(item.index), language));
  yield troubleLines(path, file, language);
  yield closingLines(path, file, language);
}

function exchangeLines(item: ExchangeItem, view: ExchangeView, language: Language): string[] {
  const { checks, obtained, completion } = view;
  const { summary, body } = obtained;
  const titled = (title: Text, rest: string): string => `  ${pad(title[language], TITLE_WIDTH)}${rest}`;
  const { names, quietLine } = view.shortChecks;
  const states = completion.map(({ title, state }) =>
    say(`${title.en}: ${COMPLETION_WORDS[state].en}`, `${title.zh}：${COMPLETION_WORDS[state].zh}`),
  );
  return [
    paint("strong", nameOf(item)),
    titled(OUTCOME_TITLE, `${summary[language]}${body === undefined ? "" : ` ${shorten(body, 200)}`}`),
    ...names.map((name) => {
      const { state, reason } = checks[name];
      const verdict = paint(state, `${VERDICT_MARKS[state]} ${pad(VERDICT_WORDS[state][language], 10)}`);
      return titled(CHECK_TITLES[name], `${verdict} ${reason[language]}`);
    }),
    ...(quietLine ? [`  ${paint("faint", quietLine[language])}`] : []),
    `  ${paint("faint", states.map((state) => state[language]).join(" · "))}`,
  ];
}

export function totalLines({ totals }: Summary, language: Language): string[] {
  return CHECK_NAMES.map((name) => {
    const counts = VERDICT_STATES.map((state) => pad(`${totals[name][state]} ${VERDICT_WORDS[state][language]}`, 14));
    return `  ${pad(CHECK_TITLES[name][language], TITLE_WIDTH)}${counts.join("").trimEnd()}`;
  });
}

/** Whatever else is printed about a file, it ends with its counts and its evidence state. */
export function closingLines(path: string | undefined, file: CheckedFile, language: Language): string[] {
  const { kind, evidence } = file.facts();
  const name = path === undefined ? "" : `${paint("strong", shorten(path, 500))}: `;
  const summary = `${name}${file.summary().text[language]}`;
  return kind === "configuration" ? [summary] : [summary, evidenceSentence(evidence)[language]];
}
