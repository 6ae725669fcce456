import type { JSX } from "preact";
import { say } from "../../core/base/text";
import { useLanguage } from "../../diagram/theme";
import { answerLines, keyOf, optionsIn, placesIn } from "../hand-in/answers";
import type { Answer, AnswerValue, ShownQuestion } from "../hand-in/format";
import { textOf, type Words } from "../lesson/format";
import { answerTitle } from "../lesson/words";
import { Prose } from "../lesson/prose";
import { MarkTally } from "./marks";
import { CountCell } from "./parts";
import type { QuestionReview, StudentAnswers } from "./answers";
import { hasSameWords } from "./versions";

const REWORDED = say(
  "The lesson's file words this question differently. Its key was matched by ids.",
  "课程文件里这道题的文字已有改动，参考答案是按 id 对应的。",
);

/** Written answers are shown in full. Other answers are counted, and only those that were revised are listed. */
export function QuestionSection({ review }: { review: QuestionReview }): JSX.Element {
  const language = useLanguage();
  const { question, source, byStudent } = review;
  const revised = byStudent.filter(({ answers }) => answers.length > 1);
  return (
    <>
      <h3>
        <Prose text={textOf(question.prompt)[language]} />
      </h3>
      {question.kind === "text" ? (
        <details open>
          <summary>{say(`Answers (${byStudent.length})`, `学生的回答（${byStudent.length} 人）`)[language]}</summary>
          <AnswerList question={question} byStudent={byStudent} />
        </details>
      ) : (
        <>
          <Tally review={review} />
          {source && !hasSameWords(source, question) && <p class="quiet">{REWORDED[language]}</p>}
          {revised.length > 0 && (
            <details>
              <summary>
                {say(`Revised later (${revised.length})`, `后来改了回答（${revised.length} 人）`)[language]}
              </summary>
              <AnswerList question={question} byStudent={revised} />
            </details>
          )}
        </>
      )}
    </>
  );
}

function Tally({ review: { question, source, byStudent } }: { review: QuestionReview }): JSX.Element {
  const language = useLanguage();
  const key = (source && keyOf(source)) ?? [];
  const firsts = byStudent.flatMap(({ answers: [first] }) => (typeof first?.value === "object" ? [first.value] : []));
  const cell = (isChosen: (value: AnswerValue) => boolean): JSX.Element => (
    <CountCell count={firsts.filter(isChosen).length} of={firsts.length} isKey={isChosen(key)} />
  );
  const words = ({ text }: { text: Words }): JSX.Element => <Prose text={textOf(text)[language]} />;
  const heading = say(`First answers (${firsts.length})`, `首次回答（${firsts.length} 人）`)[language];
  if (question.kind === "mark")
    return (
      <>
        {question.roles.map((role) => (
          <MarkTally role={role} byStudent={byStudent} />
        ))}
      </>
    );
  if (question.kind === "sort")
    return (
      <table class="wide">
        <tr>
          <th>{heading}</th>
          {question.places.map((place) => (
            <th>{words(place)}</th>
          ))}
        </tr>
        {question.cards.map((card) => (
          <tr>
            <td>{words(card)}</td>
            {question.places.map(({ id }) => cell((value) => placesIn(value).get(card.id) === id))}
          </tr>
        ))}
      </table>
    );
  return (
    <table>
      <tr>
        <th colSpan={2}>{heading}</th>
      </tr>
      {question.kind === "choice" &&
        question.options.map((option) => (
          <tr>
            <td>{words(option)}</td>
            {cell((value) => optionsIn(value).includes(option.id))}
          </tr>
        ))}
    </table>
  );
}

type AnswerListProps = { question: ShownQuestion; byStudent: readonly StudentAnswers[] };

function AnswerList({ question, byStudent }: AnswerListProps): JSX.Element {
  const language = useLanguage();
  const words = ({ value }: Answer): string =>
    answerLines(question, value)
      .map((line) => line[language])
      .join("\n");
  return (
    <div class="scroll" tabIndex={0}>
      <table class="wide">
        {byStudent.map(({ student, answers: [first, ...revisions], draft }) => (
          <tr>
            <td class="name">{student.name}</td>
            <td>
              {first && <blockquote>{words(first)}</blockquote>}
              {revisions.map((revision, index) => (
                <blockquote class="revision">
                  {answerTitle(index + 1)[language] + say(": ", "：")[language] + words(revision)}
                </blockquote>
              ))}
              {draft && (
                <blockquote class="draft">{say("Not handed in: ", "未提交：")[language] + words(draft)}</blockquote>
              )}
            </td>
          </tr>
        ))}
      </table>
    </div>
  );
}
