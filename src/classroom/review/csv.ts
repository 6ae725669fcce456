import { unparse } from "papaparse/papaparse.min.js";
import { CHECK_TITLES, VERDICT_WORDS } from "../../core";
import { say, showInvisible, type Language, type Text } from "../../core/base/text";
import { answerLines } from "../hand-in/answers";
import type { Answer } from "../hand-in/format";
import { textOf } from "../lesson/format";
import { withoutMarkup } from "../lesson/prose";
import { describeChange } from "../lesson/values";
import { NOT_REPAIRED, REPAIRED } from "../lesson/words";
import type { QuestionReview } from "./answers";
import { EMPTY_HAND_IN, NOT_HANDED_IN, UNLISTED } from "./attendance";
import { titleOf, type LessonReview, type Review, type StepReview } from "./review";
import type { RoundReview } from "./rounds";
import { OPENED_HINT } from "./step";
import type { Student } from "./students";

const COLUMNS = {
  lesson: say("Lesson", "课程"),
  student: say("Student", "学生"),
  step: say("Step", "步骤"),
  kind: say("Kind", "类别"),
  number: say("Attempt", "第几次"),
  item: say("Check or question", "检查项或问题"),
  given: say("Prediction or answer", "预测或回答"),
  result: say("Result", "检查结果"),
  changes: say("Values changed", "改动的值"),
  confusion: say("Confusion", "混淆"),
  at: say("Time (UTC)", "时间（UTC）"),
  file: say("File", "文件"),
};

type Cell = string | Text | readonly Text[] | undefined;
type Row = Partial<Record<keyof typeof COLUMNS, Cell>>;
type WorkRow = Row & { readonly by: Student };

/** A row for each predicted check, repair attempt, answer and note, which suits a spreadsheet's filters. Then the files left out. */
export function reviewCsv({ lessons, duplicates, trials, unreadable }: Review, language: Language): string {
  const rows: Row[] = [
    COLUMNS,
    ...lessons.flatMap((lesson) =>
      [...lesson.steps.flatMap(stepRows), ...attendanceRows(lesson)].map((row) => ({
        ...row,
        lesson: textOf(lesson.outline.title),
      })),
    ),
    ...duplicates.map(({ path, text }) => ({ kind: say("Duplicate", "重复的文件"), item: text, file: path })),
    ...trials.map(({ path, text }) => ({ kind: say("Trial", "试做的记录"), item: text, file: path })),
    ...unreadable.map(({ path, text }) => ({ kind: say("Unreadable", "无法读取的文件"), item: text, file: path })),
  ];
  const keys = Object.keys(COLUMNS) as (keyof Row)[];
  const table = rows.map((row) => keys.map((key) => cellText(row[key], language) || null));
  // Without the BOM, Excel reads the file in the system's own encoding.
  return `\uFEFF${unparse(table, { quotes: true, escapeFormulae: FORMULA })}\r\n`;
}

/** A spreadsheet takes the full-width signs too. */
const FORMULA = /^[=+\-@＝＋－＠]/;

function attendanceRows({ idle, attendance }: LessonReview): Row[] {
  const rowsOf = (kind: Text, students: readonly Student[] = []): Row[] =>
    students.map(({ name, path }) => ({ kind, student: name, file: path }));
  return [
    ...rowsOf(EMPTY_HAND_IN, idle),
    ...rowsOf(UNLISTED, attendance?.unlisted),
    ...(attendance?.missing ?? []).map((name) => ({ kind: NOT_HANDED_IN, student: name })),
  ];
}

function stepRows(step: StepReview): Row[] {
  const rows: WorkRow[] = [
    ...step.rounds.flatMap((round) => (round.obstacles ? attemptRow(round) : roundRows(round))),
    ...step.questions.flatMap(answerRows),
    ...step.helped.map((student) => ({ by: student, kind: OPENED_HINT })),
    ...step.notes.map(({ student, about, text }) => ({
      by: student,
      kind: say("Note", "批注"),
      item: about,
      given: text,
    })),
  ];
  const title = titleOf(step);
  return rows.map((row) => ({ ...row, step: title, student: row.by.name, file: row.by.path }));
}

const PREDICTION = say("Prediction", "预测");

function roundRows({ student, number, checks, prediction, result, changes, confusions, at }: RoundReview): WorkRow[] {
  const changed = changesCell(changes);
  return checks.map((check) => ({
    by: student,
    kind: PREDICTION,
    number: String(number),
    item: CHECK_TITLES[check],
    given: prediction[check] && VERDICT_WORDS[prediction[check]],
    result: result?.[check] && VERDICT_WORDS[result[check]],
    changes: changed,
    confusion: confusions,
    at,
  }));
}

function attemptRow({ student, number, isAsked, obstacles, changes, at }: RoundReview): WorkRow {
  return {
    by: student,
    kind: say("Repair attempt", "修改报文"),
    number: String(number),
    result: isAsked ? REPAIRED : [NOT_REPAIRED, ...(obstacles ?? []).map(withoutMarkup)],
    changes: changesCell(changes),
    at,
  };
}

function changesCell(changes: RoundReview["changes"]): Cell {
  return changes?.map((change) => `${change.path} ${describeChange(change)}`).join("\n");
}

function answerRows({ question, byStudent }: QuestionReview): WorkRow[] {
  const item = withoutMarkup(textOf(question.prompt));
  const common = ({ value, at }: Answer): Row => ({
    item,
    given: typeof value === "string" ? value : answerLines(question, value).map(withoutMarkup),
    at,
  });
  return byStudent.flatMap(({ student, answers, draft, confusions }) => [
    ...answers.map((answer, index) => ({
      ...common(answer),
      by: student,
      kind: index === 0 ? say("First answer", "首次回答") : say("Revision", "修改后的回答"),
      number: String(index + 1),
      confusion: index === 0 ? confusions.map(withoutMarkup) : undefined,
    })),
    ...(draft ? [{ ...common(draft), by: student, kind: say("Draft", "未提交的草稿") }] : []),
  ]);
}

/** Excel would make a date of the seat `3-12`, drop the zero of `07`, and round a long student number. */
const RESHAPED_BY_EXCEL = /^(?![1-9]\d{0,9}$)\d[\d.,:/ eE%-]*$/;

function cellText(cell: Cell = "", language: Language): string {
  // After trimming, a formula's sign is the first character, so it gets escaped.
  const text = showInvisible(wordsOf(cell, language).trim());
  return RESHAPED_BY_EXCEL.test(text) ? `${text}\t` : text;
}

function wordsOf(cell: NonNullable<Cell>, language: Language): string {
  if (typeof cell === "string") return cell;
  return "en" in cell ? cell[language] : [...new Set(cell.map((text) => text[language]))].join("\n");
}
