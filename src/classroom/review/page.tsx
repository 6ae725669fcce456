import type { JSX } from "preact";
import { EVIDENCE_WORDS } from "../../core";
import { groupBy } from "../../core/base/lists";
import { counted, say, sentences, shorten, type Language, type Text } from "../../core/base/text";
import { useLanguage } from "../../diagram/theme";
import { textOf } from "../lesson/format";
import { Prose } from "../lesson/prose";
import { renderPage } from "../page";
import { WhoHandedIn } from "./attendance";
import type { Remark } from "./gather";
import { Names, Share } from "./parts";
import { titleOf, type LessonReview, type Review } from "./review";
import { StepSection } from "./step";

export const REVIEW_TITLE = say("Class review", "全班作业汇总");

/** A link at the top of the page, for a viewer that can act on it. */
export interface Action {
  readonly text: Text;
  readonly href: string;
}

export function reviewPage(review: Review, language: Language, actions: readonly Action[] = []): string {
  const { lessons, duplicates, trials, unreadable, others } = review;
  return renderPage(
    { title: REVIEW_TITLE[language], language, style: STYLE },
    <>
      <header>
        <h1>{REVIEW_TITLE[language]}</h1>
        {actions.map(({ text, href }) => (
          <a class="action" href={href}>
            {text[language]}
          </a>
        ))}
      </header>
      <p>{reviewSummary(review)[language]}</p>
      <p class="quiet">{BASIS[language]}</p>
      <Remarks title={say("Files that could not be read", "无法读取的文件")} remarks={unreadable} />
      <Remarks title={say("Duplicates", "重复的文件")} remarks={duplicates} />
      <Remarks title={say("Trials", "试做的记录")} remarks={trials} />
      {others.length > 0 && <p class="quiet">{otherFiles(others)[language]}</p>}
      {lessons.map((lesson, index) => (
        <LessonSection lesson={lesson} anchor={`lesson-${index + 1}`} />
      ))}
    </>,
  );
}

export function reviewSummary({ lessons, duplicates, trials, unreadable }: Review): Text {
  const count = lessons.reduce((sum, { students }) => sum + students.length, 0);
  return sentences(
    say(`${counted(count, "hand-in")}.`, `共 ${count} 份作业。`),
    lessons.length > 1 && say(`They belong to ${lessons.length} lessons.`, `它们分属 ${lessons.length} 节课。`),
    ...lessons.map(({ outline, attendance }) => {
      const missing = attendance?.missing.length ?? 0;
      const title = textOf(outline.title);
      const where = lessons.length > 1 ? say(` “${shorten(title.en)}”`, `《${shorten(title.zh)}》`) : say("", "");
      return (
        missing > 0 &&
        say(`${missing} on the list did not hand in${where.en}.`, `名单上有 ${missing} 人未交${where.zh}。`)
      );
    }),
    duplicates.length > 0 && say(`${counted(duplicates.length, "duplicate")}.`, `${duplicates.length} 个文件有重复。`),
    trials.length > 0 &&
      say(`${counted(trials.length, "trial")} left out.`, `另有 ${trials.length} 份试做的记录，没有统计。`),
    unreadable.length > 0 &&
      say(`${counted(unreadable.length, "file")} could not be read.`, `${unreadable.length} 个文件无法读取。`),
  );
}

const BASIS = sentences(
  say(
    "There is no score. Each result was worked out again from the text that the student checked.",
    "这里不打分。每个检查结果都是按学生当时检查的文字重新算出来的。",
  ),
  say(`Evidence: ${EVIDENCE_WORDS.fixed.name.en}.`, `证据状态：${EVIDENCE_WORDS.fixed.name.zh}。`),
  EVIDENCE_WORDS.fixed.meaning,
);

function Remarks({ title, remarks }: { title: Text; remarks: readonly Remark[] }): JSX.Element {
  const language = useLanguage();
  if (remarks.length === 0) return <></>;
  return (
    <details open={remarks.length <= 5}>
      <summary>{say(`${title.en} (${remarks.length})`, `${title.zh}（${remarks.length} 个）`)[language]}</summary>
      <ul>
        {remarks.map(({ path, text }) => (
          <li>
            <code>{shorten(path, 200)}</code> {text[language]}
          </li>
        ))}
      </ul>
    </details>
  );
}

/** The file extensions show quickly whether an archive or a screenshot was handed in instead. */
function otherFiles(paths: readonly string[]): Text {
  const endingOf = (path: string): string => /(?:\.mcp)?\.\w{1,8}$/.exec(path)?.[0].toLowerCase() ?? "";
  const kinds = groupBy(paths, endingOf).map((group) =>
    group.length === 1 ? shorten(group[0]) : `*${endingOf(group[0])} × ${group.length}`,
  );
  return say(`Not hand-ins, so passed over: ${kinds.join(", ")}`, `不是作业，已略过：${kinds.join("、")}`);
}

type LessonProps = { lesson: LessonReview; anchor: string };

function LessonSection({ lesson, anchor }: LessonProps): JSX.Element {
  const language = useLanguage();
  const { outline, steps, hasKeys } = lesson;
  return (
    <article>
      <h2 class="lesson">{textOf(outline.title)[language]}</h2>
      <WhoHandedIn lesson={lesson} />
      <Confusions lesson={lesson} anchor={anchor} />
      {!hasKeys && <p class="quiet">{NO_KEYS[language]}</p>}
      <nav>
        {steps.map((step) => (
          <a href={`#${anchor}-${step.number}`}>{titleOf(step)[language]}</a>
        ))}
      </nav>
      {steps.map((step) => (
        <StepSection review={step} anchor={`${anchor}-${step.number}`} />
      ))}
    </article>
  );
}

const NO_KEYS = say(
  "Some answers are not compared with a key. Put the lesson's file into the folder of hand-ins and review again.",
  "有些回答没有和答案比对。请把课程文件放进作业文件夹，再汇总一次。",
);
const NO_CONFUSION = say(
  "The first predictions and answers show no known confusion.",
  "首次预测和回答里没有看到已知的混淆。",
);
const INFERRED = say(
  "These are inferred from first marks, predictions and answers. The students' own words are below.",
  "这些是根据首次标记、预测和回答推断的，学生自己的解释见下文。",
);

/** If more confusions than this are equally common, only the table lists them. */
const MOST_HEADLINES = 3;

function Confusions({ lesson: { confusions, students }, anchor }: LessonProps): JSX.Element {
  const language = useLanguage();
  const most = confusions[0]?.students.length;
  if (most === undefined) return <p class="commonest">{NO_CONFUSION[language]}</p>;
  const commonest = confusions.filter((confusion) => confusion.students.length === most);
  const tie = say(`${commonest.length} confusions are equally common`, `有 ${commonest.length} 种混淆并列，见下表`);
  const headlines = commonest.length > MOST_HEADLINES ? [tie] : commonest.map(({ text }) => text);
  const share = say(`${most} of ${counted(students.length, "student")}`, `${students.length} 人中有 ${most} 人`);
  return (
    <>
      <div class="commonest">
        {say("The most common confusion", "最常见的混淆")[language]} · {share[language]}
        {headlines.map((text) => (
          <strong>
            <Prose text={text[language]} />
          </strong>
        ))}
      </div>
      <table class="wide">
        <tr>
          {[say("Confusion", "混淆"), say("Students", "人数"), say("Seen in", "出现在")].map((heading) => (
            <th>{heading[language]}</th>
          ))}
        </tr>
        {confusions.map((confusion) => (
          <tr>
            <td>
              <details>
                <summary class="plain">
                  <Prose text={confusion.text[language]} />
                </summary>
                <Names students={confusion.students} />
              </details>
            </td>
            <td>
              <Share count={confusion.students.length} of={students.length} />
            </td>
            <td class="links">
              {confusion.steps.map((step) => (
                <a href={`#${anchor}-${step.number}`}>{titleOf(step)[language]}</a>
              ))}
            </td>
          </tr>
        ))}
      </table>
      <p class="quiet">{INFERRED[language]}</p>
    </>
  );
}

// An editor's webview adds colours of its own theme to code, links and quotations, which would not suit a white page.
const STYLE = `
code { color: inherit; }
blockquote { background: none; }
a, a:hover { color: #0969da; }
header { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; }
header h1 { flex: 1; white-space: nowrap; }
a.action { padding: .35rem .9rem; border-radius: 6px; color: #fff; background: #0969da; text-decoration: none; }
h2.lesson { border-bottom: 2px solid #1f2328; font-size: 1.45rem; }
nav, .links { line-height: 1.8; }
nav a, .links a { display: inline-block; margin-right: 1rem; }
.commonest { margin: 1rem 0; padding: .7rem 1rem; border-left: 4px solid #bf8700; background: #fff8c5; }
.missing { padding: .4rem 1rem; border-left: 4px solid #cf222e; background: #ffebe9; }
.commonest strong { display: block; font-size: 1.25rem; }
.tally tr > :last-child { width: 12rem; }
table.wide { width: 100%; }
th, .name { overflow-wrap: normal; }
td.name { width: 8rem; overflow-wrap: anywhere; }
@media screen { .scroll { max-height: 24rem; overflow-y: auto; } }
td blockquote { margin: .15rem 0; padding-block: 0; }
blockquote.draft { border-left-style: dotted; color: #59636e; }
summary.plain { color: inherit; }
.share { white-space: nowrap; font-variant-numeric: tabular-nums; }
.share b { display: inline-block; min-width: 2em; font-weight: inherit; }
.share i { display: inline-block; height: .7em; background: #8c959f; print-color-adjust: exact; }
.key { background: #dafbe1; }
.key .share i { background: #1a7f37; }
`;
