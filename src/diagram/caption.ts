import {
  CHECK_NAMES,
  CHECK_TITLES,
  evidenceSentence,
  PREDICT_FIRST,
  SEVERITY_WORDS,
  titleOf,
  TROUBLE_MARKS,
  VERDICT_MARKS,
  VERDICT_WORDS,
  type DiagramView,
  type ExchangeView,
} from "../core";
import { counted, say, sentences, shorten, verbatim, type Text } from "../core/base/text";
import type { Abridged } from "./abridge";
import { SEVERITY_MARKS } from "./parts";

export interface Caption {
  readonly text: Text;
  readonly tone: "title" | "ink" | "faint" | "pass" | "error" | "warning" | "info";
}

const MOST_LISTED = 40;

/** The words around an exported picture, which has to make sense far from the editor. */
export function captionOf(view: Abridged, mostListed = Infinity): { above: Caption[]; below: Caption[] } {
  const { title, evidence, exchange, summary, filtered, leftOut } = view;
  const limit = Math.min(mostListed, MOST_LISTED);
  return {
    above: [
      ...captions("title", title ? verbatim(title) : undefined),
      ...captions("faint", evidence && evidenceSentence(evidence)),
      ...captions("ink", filtered, leftOut),
    ],
    below: [
      ...(exchange ? verdictsOf(exchange) : []),
      ...captions("ink", !exchange || summary.findingCount > 0 ? summary.text : undefined),
      ...findingsIn(view, limit),
      ...notesIn(view, limit),
    ],
  };
}

function captions(tone: Caption["tone"], ...texts: (Text | undefined)[]): Caption[] {
  return texts.flatMap((text) => (text ? { text, tone } : []));
}

function verdictsOf(exchange: ExchangeView): Caption[] {
  const { isHeldBack, isForClass, checks, obtained, trouble } = exchange;
  if (isHeldBack) return [{ text: PREDICT_FIRST, tone: "ink" }];
  const { names, quietLine } = exchange.shortChecks;
  const verdicts = (isForClass ? CHECK_NAMES : names).map((name): Caption => {
    const { state, reason } = checks[name];
    const [mark, title, word] = [VERDICT_MARKS[state], CHECK_TITLES[name], VERDICT_WORDS[state]];
    const verdict = say(`${mark} ${title.en}: ${word.en}.`, `${mark} ${title.zh}：${word.zh}。`);
    return {
      text: sentences(verdict, reason),
      tone: ({ pass: "pass", fail: "error", unchecked: "faint" } as const)[state],
    };
  });
  const text = sentences(obtained.summary, verbatim(shorten(obtained.body ?? "", 400)));
  if (isForClass) return [...verdicts, { text, tone: "ink" }];
  const mark = trouble ? `${TROUBLE_MARKS[trouble]} ` : "";
  const outcome = captions(trouble === "failed" ? "error" : "ink", say(mark + text.en, mark + text.zh));
  return [...outcome, ...verdicts, ...captions("faint", quietLine)];
}

function findingsIn({ findings, findingCount, exchange }: DiagramView, limit: number): Caption[] {
  const reasons = Object.values(exchange?.checks ?? {}).map(({ reason }) => reason.en);
  const listed = findings.slice(0, limit);
  const rest = findingCount - listed.length;
  return [
    ...listed
      .filter(({ message }) => !reasons.includes(message.en))
      .map(({ severity, rule, line, message }): Caption => {
        const [mark, word] = [SEVERITY_MARKS[severity], SEVERITY_WORDS[severity]];
        const lead = say(`${mark} Line ${line}, ${word.en} ${rule}:`, `${mark} 第 ${line} 行，${word.zh} ${rule}：`);
        return { text: sentences(lead, message), tone: severity };
      }),
    ...captions("faint", rest > 0 ? say(`And ${counted(rest, "more finding")}.`, `还有 ${rest} 个问题。`) : undefined),
  ];
}

function notesIn({ notes, rows }: DiagramView, limit: number): Caption[] {
  const onMessages = rows.flatMap((row) =>
    row.kind === "event"
      ? []
      : row.notes.map((note) => say(`✎ ${titleOf(row, "en")} — ${note}`, `✎ ${titleOf(row, "zh")} — ${note}`)),
  );
  const all = [...notes.map((note) => verbatim(`✎ ${note}`)), ...onMessages];
  const rest = all.length - limit;
  const more = rest > 0 ? say(`And ${counted(rest, "more note")}.`, `还有 ${rest} 条批注。`) : undefined;
  return captions("faint", ...all.slice(0, limit), more);
}
