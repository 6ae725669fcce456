import type { JSX } from "preact";
import { say } from "../../core/base/text";
import { startValuesOf, textOfFixture } from "../lesson/exercise";
import { textOf, type MarkQuestion, type Question, type Words } from "../lesson/format";
import { judgeMarks } from "../lesson/marks";
import { Places } from "../lesson/places";
import { Prose } from "../lesson/prose";
import { Misreading, numberOf, WritingLines, type StepProps } from "./parts";

export function QuestionBlock({ question, step, sheet }: StepProps & { question: Question }): JSX.Element {
  const isMultiple = question.kind === "choice" && question.multiple;
  return (
    <div class="together">
      <h3>
        <Prose text={textOf(question.prompt)[sheet.language]} />
        {isMultiple && say(" (Tick all that apply.)", "（可多选）")[sheet.language]}
      </h3>
      <AnswerSpace question={question} step={step} sheet={sheet} />
    </div>
  );
}

function AnswerSpace({ question, step, sheet }: StepProps & { question: Question }): JSX.Element {
  const { language, isKey } = sheet;
  const prose = (words: Words): JSX.Element => <Prose text={textOf(words)[language]} />;
  const box = (isRight: boolean | undefined): string => (isKey && isRight ? "☑" : "☐");
  switch (question.kind) {
    case "text":
      if (!isKey) return <WritingLines count={2} />;
      return <p class="answer">{prose(question.answer ?? say("Answers vary.", "答案不唯一。"))}</p>;
    case "choice":
      return (
        <ul class="options">
          {question.options.map(({ id, text, confusion, feedback }) => (
            <li>
              {box(question.answer?.includes(id))} {prose(text)}
              {isKey && <Misreading confusion={confusion} feedback={feedback} sheet={sheet} />}
            </li>
          ))}
        </ul>
      );
    case "mark":
      return isKey ? (
        <MarkKey question={question} step={step} sheet={sheet} />
      ) : (
        <Circling question={question} step={step} sheet={sheet} />
      );
    case "sort":
      return (
        <table>
          <tr>
            <th />
            {question.places.map(({ text }) => (
              <th class="tick">{prose(text)}</th>
            ))}
          </tr>
          {question.cards.map(({ text, answer, confusion, feedback }) => (
            <tr>
              <td>
                {prose(text)}
                {isKey && <Misreading confusion={confusion} feedback={feedback} sheet={sheet} />}
              </td>
              {question.places.map(({ id }) => (
                <td class="tick">{box(id === answer)}</td>
              ))}
            </tr>
          ))}
        </table>
      );
  }
}

type MarkProps = StepProps & { question: MarkQuestion };

/** Such as `2A`. Several steps and questions may draw their circles in one file. */
function tagOf(role: MarkQuestion["roles"][number], props: StepProps): string {
  const roles = props.step.questions?.flatMap((question) => (question.kind === "mark" ? question.roles : [])) ?? [];
  // In base 36 the digits from 10 on are the letters.
  return `${numberOf(props)}${(roles.indexOf(role) + 10).toString(36).toUpperCase()}`;
}

function Circling({ question, step, sheet }: MarkProps): JSX.Element {
  const { language } = sheet;
  return (
    <>
      <p class="quiet">
        {
          say(
            "Circle each in the file, and write its tag beside the circle.",
            "在文件里圈出来，并在圈旁写上下面的记号。",
          )[language]
        }
      </p>
      <ul class="options">
        {question.roles.map((role) => (
          <li>
            <strong>{tagOf(role, { step, sheet })}</strong> <Prose text={textOf(role.text)[language]} />
            {role.target === "message" && say(" (circle the whole message)", "（圈整条报文）")[language]}
            {role.multiple && say(" (circle each one)", "（每一处都要圈）")[language]}
          </li>
        ))}
      </ul>
    </>
  );
}

function MarkKey({ question, step, sheet }: MarkProps): JSX.Element {
  const { lesson, language } = sheet;
  const places = new Places(textOfFixture(startValuesOf(lesson, step, language)));
  return (
    <ul class="options">
      {judgeMarks(question, [], places).map(({ role, key }) => (
        <li>
          <strong>{tagOf(role, { step, sheet })}</strong> <Prose text={textOf(role.text)[language]} />
          {key.map(({ label }, index) => (
            <div class="answer">
              {index > 0 && (role.multiple ? say("and ", "以及 ") : say("or ", "或者 "))[language]}
              <Prose text={textOf(label)[language]} />
            </div>
          ))}
          {role.wrong?.map(
            ({ confusion, feedback }) =>
              confusion && <Misreading confusion={confusion} feedback={feedback} sheet={sheet} />,
          )}
        </li>
      ))}
    </ul>
  );
}
