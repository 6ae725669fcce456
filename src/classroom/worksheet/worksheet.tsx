import type { JSX } from "preact";
import { EVIDENCE_WORDS } from "../../core";
import { say, sentences, type Language, type Text } from "../../core/base/text";
import { isBeforeCheck, textOf, type Lesson, type Step } from "../lesson/format";
import { Prose } from "../lesson/prose";
import { OPTIONAL } from "../lesson/words";
import { renderPage } from "../page";
import { BlankExercise, CheckGuide, checksAskedIn, ExerciseKey } from "./exercise";
import { StartingFile } from "./file";
import { numberOf, Titled, type Sheet, type StepProps } from "./parts";
import { QuestionBlock } from "./question";

export interface Printout {
  readonly name: string;
  /** As at the top of the page, such as "Worksheet 1 of 2". */
  readonly kind: string;
  readonly html: string;
}

/** The students' worksheets and then the teacher's key, as files for a browser to print. */
export function printoutsOf(lesson: Lesson, language: Language): Printout[] {
  const stem = `${lesson.id}.${say("en", "zh-cn")[language]}`;
  const parts = partsOf(lesson);
  const worksheets = parts.map((steps, index) => {
    const number = index + 1;
    const kind =
      parts.length > 1
        ? say(`Worksheet ${number} of ${parts.length}`, `学习单（第 ${number} 份，共 ${parts.length} 份）`)
        : say("Worksheet", "学习单");
    return {
      name: `${stem}.worksheet${index > 0 ? `-${number}` : ""}.html`,
      kind: kind[language],
      html: pageOf(kind, { lesson, language, steps, isKey: false }),
    };
  });
  const key = pageOf(KEY, { lesson, language, steps: lesson.steps, isKey: true });
  return [...worksheets, { name: `${stem}.key.html`, kind: KEY[language], html: key }];
}

/** A step that gives an earlier one away starts another file. A new page could land on the back of the earlier one. */
function partsOf({ steps }: Lesson): Step[][] {
  const starts = steps.flatMap((step, index) => (index === 0 || (step.newSheet ?? step.exercise?.build) ? index : []));
  return starts.map((start, index) => steps.slice(start, starts[index + 1]));
}

function pageOf(kind: Text, sheet: Sheet): string {
  const { lesson, language, isKey, steps } = sheet;
  const title = textOf(lesson.title)[language];
  const { name, meaning } = EVIDENCE_WORDS.fixed;
  const firstPrediction = steps.find((step) => checksAskedIn({ step, sheet }).length > 0);
  return renderPage(
    { title: `${kind[language]} · ${title}`, language, style: STYLE },
    <>
      <p class="top">
        <strong>{kind[language]}</strong>
        {isKey ? say("Not for students", "请勿发给学生")[language] : <span class="blank">{NAME[language]}</span>}
      </p>
      <h1>{title}</h1>
      {lesson.introduction && steps[0] === lesson.steps[0] && (
        <Paragraph text={textOf(lesson.introduction)[language]} />
      )}
      <p class="quiet">{say(`${name.en}: ${meaning.en}`, `${name.zh}：${meaning.zh}`)[language]}</p>
      {isKey && <p>{planningOf(lesson)[language]}</p>}
      {steps.map((step) => (
        <StepSection step={step} sheet={sheet} hasGuide={step === firstPrediction && !isKey} />
      ))}
    </>,
  );
}

const KEY = say("Teacher's key", "教师用参考答案");
const NAME = say("Name or seat", "姓名或座位号");

/** Whom the lesson is for, how long it takes, and when to hand out each later worksheet. */
function planningOf(lesson: Lesson): Text {
  const audience = lesson.audience === undefined ? undefined : textOf(lesson.audience);
  const minutesOf = (isOptional: boolean): number =>
    lesson.steps
      .filter(({ optional = false }) => optional === isOptional)
      .reduce((sum, { teacher }) => sum + (teacher?.minutes ?? 0), 0);
  const [required, optional] = [minutesOf(false), minutesOf(true)];
  const handOuts = partsOf(lesson).map(([first], index) => {
    const before = lesson.steps.findIndex((step) => step === first);
    return (
      index > 0 &&
      say(
        `Hand out worksheet ${index + 1} only after step ${before}.`,
        `第 ${index + 1} 份学习单请在做完第 ${before} 步之后再发。`,
      )
    );
  });
  return sentences(
    audience && say(`For: ${audience.en}.`, `适合：${audience.zh}。`),
    required > 0 && say(`About ${required} minutes.`, `大约 ${required} 分钟。`),
    optional > 0 && say(`The optional steps take ${optional} more.`, `选做的步骤另需 ${optional} 分钟。`),
    ...handOuts,
  );
}

function StepSection({ step, sheet, hasGuide }: StepProps & { hasGuide: boolean }): JSX.Element {
  const { language, isKey } = sheet;
  const { title, instruction, onPaper, exercise, questions = [], optional, teacher } = step;
  const ask = (isEarly: boolean): JSX.Element[] =>
    questions
      .filter((question) => isBeforeCheck(question) === isEarly)
      .map((question) => <QuestionBlock question={question} step={step} sheet={sheet} />);
  const minutes = isKey && teacher?.minutes;
  return (
    <section class={isKey ? undefined : "together"}>
      <div class="opening">
        <h2 class="top">
          {`${numberOf({ step, sheet })}. ${textOf(title)[language]}`}
          {optional && OPTIONAL[language]}
          {minutes && <span class="quiet">{say(`${minutes} min`, `${minutes} 分钟`)[language]}</span>}
        </h2>
        <Paragraph text={textOf(onPaper ?? instruction)[language]} />
        {exercise && !isKey && <StartingFile step={step} sheet={sheet} />}
        {ask(true)}
      </div>
      {hasGuide && <CheckGuide sheet={sheet} />}
      {exercise && (isKey ? <ExerciseKey step={step} sheet={sheet} /> : <BlankExercise step={step} sheet={sheet} />)}
      {ask(false)}
      {isKey && <TeachingNotes step={step} sheet={sheet} />}
    </section>
  );
}

function TeachingNotes({ step: { hint, takeaway, teacher }, sheet }: StepProps): JSX.Element {
  const notes = [
    { title: say("Hint, if they are stuck", "学生卡住时的线索"), words: hint },
    ...(teacher?.prompts ?? []).map((words) => ({ title: say("In class", "课堂引导"), words })),
    { title: say("What must be clear", "必须弄清"), words: takeaway },
  ].flatMap(({ title, words }) => (words ? { title, words } : []));
  if (notes.length === 0) return <></>;
  return (
    <blockquote>
      {notes.map((note) => (
        <div>
          <Titled {...note} sheet={sheet} />
        </div>
      ))}
    </blockquote>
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
@media print { body { font-size: 10pt; line-height: 1.4; } }
.together, .opening, .guide, .findings { break-inside: avoid; }
.opening:not(:last-child) { break-after: avoid; }
h2 { margin-top: 1.1rem; font-size: 1.1rem; }
h2 .quiet { font-size: .85em; font-weight: normal; }
h3 { margin-top: .6rem; font-size: 1em; }
table { width: 100%; }
th, td { padding: .2rem .5rem; border-color: #8c959f; }
th { overflow-wrap: normal; }
.top { display: flex; justify-content: space-between; }
.lines { white-space: pre-line; }
.blank::after { content: ""; display: inline-block; width: 14em; margin-left: .5em; border-bottom: 1px solid; }
.rule { height: 2.1em; border-bottom: 1px solid #8c959f; }
.tick { text-align: center; word-break: keep-all; }
.options { padding: 0; list-style: none; }
.options div { margin-left: 1.3em; }
.file { font: .82em/1.5 ui-monospace, Consolas, monospace; }
.file th { width: 1%; white-space: nowrap; }
.file td { white-space: pre-wrap; }
.settings span { display: inline-block; margin-right: 2em; }
.guide { margin: .5rem 0; padding: .3rem .6rem; border: 1px dashed #8c959f; font-size: .92em; }
.findings ul { margin-top: 0; }
.grid { table-layout: fixed; }
.grid .option { display: inline-block; margin-right: .35em; font-size: .78em; white-space: nowrap; }
.grid td { padding-right: 0; }
.grid tr > :first-child { width: 5.2em; }
.result td, .values td { height: 1.8em; }
.verdicts { break-inside: avoid; }
.verdicts th { width: 8.5em; }
.verdicts th + td { width: 6.5em; }
.answer { color: #0550ae; }
.misreading { color: #59636e; font-size: .92em; }
.values td:first-child { width: 20em; }
`;
