import type { JSX } from "preact";
import { EVIDENCE_WORDS } from "../../core";
import { say, type Language } from "../../core/base/text";
import { isBeforeCheck, textOf, type Lesson, type Step } from "../lesson/format";
import { Prose } from "../lesson/prose";
import { renderPage } from "../page";
import { BlankExercise, ExerciseKey, Material } from "./exercise";
import { QuestionBlock } from "./question";

/** What every part of a printed page needs to know. */
export interface Sheet {
  readonly lesson: Lesson;
  readonly language: Language;
  /** The teacher's copy. The students' copy is made without the answers, rather than with them hidden. */
  readonly isKey: boolean;
}

export interface Printout {
  readonly name: string;
  readonly html: string;
}

/** The students' worksheet and the teacher's key, as files for a browser to print. */
export function printoutsOf(lesson: Lesson, language: Language): [worksheet: Printout, key: Printout] {
  const stem = `${lesson.id}.${say("en", "zh-cn")[language]}`;
  return [
    { name: `${stem}.worksheet.html`, html: pageOf({ lesson, language, isKey: false }) },
    { name: `${stem}.key.html`, html: pageOf({ lesson, language, isKey: true }) },
  ];
}

function pageOf(sheet: Sheet): string {
  const { lesson, language, isKey } = sheet;
  const kind = (isKey ? say("Teacher's key", "教师用参考答案") : say("Worksheet", "学习单"))[language];
  const title = textOf(lesson.title)[language];
  const { name, meaning } = EVIDENCE_WORDS.fixed;
  const firstExercise = lesson.steps.find(({ exercise }) => exercise);
  return renderPage(
    { title: `${kind} · ${title}`, language, style: STYLE },
    <>
      <p class="top">
        <strong>{kind}</strong>
        {isKey ? say("Not for students", "请勿发给学生")[language] : <span class="blank">{NAME[language]}</span>}
      </p>
      <h1>{title}</h1>
      {lesson.introduction && <Paragraph text={textOf(lesson.introduction)[language]} />}
      <p class="quiet">{say(`${name.en}: ${meaning.en}`, `${name.zh}：${meaning.zh}`)[language]}</p>
      {lesson.steps.map((step) => (
        <>
          {step === firstExercise && <Material sheet={sheet} />}
          <StepSection step={step} sheet={sheet} />
        </>
      ))}
    </>,
  );
}

const NAME = say("Name or seat", "姓名或座位号");

function StepSection({ step, sheet }: { step: Step; sheet: Sheet }): JSX.Element {
  const { lesson, language, isKey } = sheet;
  const { title, instruction, exercise, questions = [], takeaway, optional } = step;
  const ask = (isEarly: boolean): JSX.Element[] =>
    questions
      .filter((question) => isBeforeCheck(question) === isEarly)
      .map((question) => <QuestionBlock question={question} sheet={sheet} />);
  // The values for building messages may give away an earlier step, so they start a new page that the teacher can hand
  // out later.
  return (
    <section class={exercise?.build && !isKey ? "new-page" : undefined}>
      <h2>
        {`${lesson.steps.indexOf(step) + 1}. ${textOf(title)[language]}`}
        {optional && say(" (optional)", "（选做）")[language]}
      </h2>
      <Paragraph text={textOf(instruction)[language]} />
      {ask(true)}
      {exercise && (isKey ? <ExerciseKey step={step} sheet={sheet} /> : <BlankExercise step={step} sheet={sheet} />)}
      {ask(false)}
      {isKey && takeaway && (
        <blockquote>
          <strong>{say("What must be clear: ", "必须弄清：")[language]}</strong>
          <Prose text={textOf(takeaway)[language]} />
        </blockquote>
      )}
    </section>
  );
}

function Paragraph({ text }: { text: string }): JSX.Element {
  return (
    <p class="lines">
      <Prose text={text} />
    </p>
  );
}

const STYLE = `
@page { margin: 12mm 14mm 15mm; @bottom-center { content: counter(page) " / " counter(pages); font: 9pt sans-serif; } }
@media print { body { font-size: 10pt; line-height: 1.4; } .new-page { break-before: page; } }
section { break-inside: avoid; }
h2 { margin-top: 1.2rem; font-size: 1.1rem; }
h3 { margin-top: .7rem; font-size: 1em; }
table { width: 100%; }
th, td { padding: .2rem .5rem; border-color: #8c959f; }
th { overflow-wrap: normal; }
pre { margin: .4rem 0; padding: .5rem .75rem; border: 1px solid #8c959f; font-size: .85em; line-height: 1.3; }
.top { display: flex; justify-content: space-between; }
.lines { white-space: pre-line; }
.blank::after { content: ""; display: inline-block; width: 14em; margin-left: .5em; border-bottom: 1px solid; }
.rule { height: 2.1em; border-bottom: 1px solid #8c959f; }
.tick { text-align: center; }
.option { margin-right: .8em; white-space: nowrap; }
.options { padding: 0; list-style: none; }
.grid { table-layout: fixed; }
.grid .option { display: inline-block; margin-right: .35em; font-size: .78em; }
.grid td { padding-right: 0; }
.grid tr > :first-child { width: 4.6em; }
.result td { height: 1.8em; }
.answer { color: #0550ae; }
.values td:first-child { width: 20em; }
`;
