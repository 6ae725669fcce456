import type { VNode } from "preact";
import { CHECK_NAMES, CHECK_TITLES, EVIDENCE_WORDS, maskSecrets } from "../../core";
import { say, type Language } from "../../core/base/text";
import { useLanguage, useText } from "../../diagram/theme";
import { textOf } from "../lesson/format";
import { Prose } from "../lesson/prose";
import { viewOfRound, type RoundView } from "../lesson/round-view";
import { describeChange } from "../lesson/values";
import { answerTitle, NOT_REPAIRED, PREDICTION, REPAIRED, RESULT, roundTitle, UNCHANGED } from "../lesson/words";
import { renderPage, State } from "../page";
import { answerLines } from "./answers";
import type { AnswerValue, HandIn, Note, ShownQuestion, Work } from "./format";
import { answersTo, planAt, workOn } from "./update";

/** One student's work, to read or print. Results are worked out afresh from each round's text. */
export function handInPage(handIn: HandIn, language: Language): string {
  const { student, lesson, startedAt } = handIn;
  const title = textOf(lesson.title)[language];
  const { name, meaning } = EVIDENCE_WORDS.fixed;
  return renderPage(
    { title: `${student} · ${title}`, language, handIn: handIn.id },
    <>
      <h1>{student}</h1>
      <p>{`${title} · ${timeOf(startedAt, language)}`}</p>
      <p class="quiet">{say(`Rounds: ${name.en}. ${meaning.en}`, `各轮检查都是${name.zh}：${meaning.zh}`)[language]}</p>
      {lesson.steps.map((step, index) => (
        <section>
          <h2>{`${index + 1}. ${textOf(step.title)[language]}`}</h2>
          <StepWork work={workOn(handIn, step.id)} questions={step.questions ?? []} />
        </section>
      ))}
    </>,
  );
}

function StepWork({ work, questions }: { work?: Work; questions: readonly ShownQuestion[] }): VNode {
  const [t, language] = [useText(), useLanguage()];
  if (!work) return <p class="quiet">{t(say("Not reached.", "还没有做到这一步。"))}</p>;
  const { plan, rounds, calls } = work;
  return (
    <>
      {plan && (plan.checks.length > 0 || plan.repair) && rounds.length === 0 && (
        <p class="quiet">{t(say("Not checked.", "还没有检查。"))}</p>
      )}
      {plan &&
        rounds.map((round, index) => (
          <>
            <RoundTable round={viewOfRound(planAt(work, round) ?? plan, round, index)} />
            <Source summary={`${t(say("The file", "当时的文件"))} · ${timeOf(round.at, language)}`} text={round.text} />
          </>
        ))}
      {calls.map(({ at, text }) => (
        <Source summary={`${t(EVIDENCE_WORDS.recorded.name)} · ${timeOf(at, language)}`} text={text} />
      ))}
      {questions.map((question) => (
        <Answers question={question} work={work} />
      ))}
      <Notes title={t(say("Notes", "批注"))} notes={work.notes} />
      <Notes title={t(say("Notes no longer in the file", "已不在文件里的批注"))} notes={work.removedNotes} />
    </>
  );
}

function RoundTable({ round }: { round: RoundView }): VNode {
  const t = useText();
  const { changes, prediction, checks, repair } = round;
  const names = CHECK_NAMES.filter((name) => prediction[name]);
  return (
    <>
      <h3>{t(roundTitle(round))}</h3>
      {changes.length === 0 && <p>{t(UNCHANGED)}</p>}
      {changes.map((change) => (
        <p>
          <code>{change.path}</code> {describeChange(change)}
        </p>
      ))}
      {repair && <p>{t(repair.isDone ? REPAIRED : NOT_REPAIRED)}</p>}
      <table hidden={names.length === 0}>
        <tr>
          <td />
          {names.map((name) => (
            <th scope="col">{t(CHECK_TITLES[name])}</th>
          ))}
        </tr>
        {[PREDICTION, RESULT].map((row) => (
          <tr>
            <th scope="row">{t(row)}</th>
            {names.map((name) => (
              <td>
                <State state={row === RESULT ? checks[name].state : (prediction[name] ?? "unchecked")} />
              </td>
            ))}
          </tr>
        ))}
      </table>
    </>
  );
}

function Answers({ question, work }: { question: ShownQuestion; work: Work }): VNode {
  const t = useText();
  const answers = answersTo(work, question.id);
  const draft = work.drafts.find((candidate) => candidate.question === question.id && candidate.value !== "");
  const quoted = (title: string, value: AnswerValue, isRevision: boolean): VNode => (
    <blockquote class={isRevision ? "revision" : undefined}>
      <div class="quiet">{title}</div>
      {answerLines(question, value).map((line) => (
        <div>{question.kind === "text" ? t(line) : <Prose text={t(line)} />}</div>
      ))}
    </blockquote>
  );
  return (
    <>
      <h3>
        <Prose text={t(textOf(question.prompt))} />
      </h3>
      {answers.map(({ value }, index) => quoted(t(answerTitle(index)), value, index > 0))}
      {draft && quoted(t(say("Draft, not submitted", "草稿，未提交")), draft.value, true)}
      {answers.length === 0 && !draft && <p class="quiet">{t(say("Not answered.", "还没有回答。"))}</p>}
    </>
  );
}

function Notes({ title, notes }: { title: string; notes: readonly Note[] }): VNode | null {
  if (notes.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      {notes.map(({ about, text }) => (
        <blockquote>
          {about && <code>{about}</code>} {text}
        </blockquote>
      ))}
    </>
  );
}

function Source({ summary, text }: { summary: string; text: string }): VNode {
  return (
    <details>
      <summary>{summary}</summary>
      <pre>{maskSecrets(text)}</pre>
    </details>
  );
}

function timeOf(at: string, language: Language): string {
  return new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}
