import type { JSX } from "preact";
import { say } from "../../core/base/text";
import { textOf, type Question, type Words } from "../lesson/format";
import { Prose } from "../lesson/prose";
import type { Sheet } from "./worksheet";

interface Props {
  readonly question: Question;
  readonly sheet: Sheet;
}

export function QuestionBlock({ question, sheet }: Props): JSX.Element {
  const isMultiple = question.kind === "choice" && question.multiple;
  return (
    <>
      <h3>
        <Prose text={textOf(question.prompt)[sheet.language]} />
        {isMultiple && say(" (Tick all that apply.)", "（可多选）")[sheet.language]}
      </h3>
      <AnswerSpace question={question} sheet={sheet} />
    </>
  );
}

function AnswerSpace({ question, sheet: { language, isKey } }: Props): JSX.Element {
  const prose = (words: Words): JSX.Element => <Prose text={textOf(words)[language]} />;
  const box = (isRight: boolean | undefined): string => (isKey && isRight ? "☑" : "☐");
  switch (question.kind) {
    case "text":
      if (isKey) return <p class="answer">{prose(question.answer ?? say("Answers vary.", "答案不唯一。"))}</p>;
      return (
        <>
          <div class="rule" />
          <div class="rule" />
        </>
      );
    case "choice":
      return (
        <ul class="options">
          {question.options.map(({ id, text, confusion }) => (
            <li>
              {box(question.answer?.includes(id))} {prose(text)}
              {isKey && confusion && <span class="quiet"> · {prose(confusion)}</span>}
            </li>
          ))}
        </ul>
      );
    case "mark":
      return <></>;
    case "sort":
      return (
        <table>
          <tr>
            <th />
            {question.places.map(({ text }) => (
              <th class="tick">{prose(text)}</th>
            ))}
          </tr>
          {question.cards.map(({ text, answer }) => (
            <tr>
              <td>{prose(text)}</td>
              {question.places.map(({ id }) => (
                <td class="tick">{box(id === answer)}</td>
              ))}
            </tr>
          ))}
        </table>
      );
  }
}
