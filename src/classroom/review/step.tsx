import type { JSX } from "preact";
import { CHECK_NAMES, CHECK_TITLES, VERDICT_STATES, VERDICT_WORDS, type CheckName } from "../../core";
import { groupBy } from "../../core/base/lists";
import { say } from "../../core/base/text";
import { useLanguage } from "../../diagram/theme";
import { OPTIONAL, roundTitle } from "../lesson/words";
import { State } from "../page";
import { ChangesCell, Names, Roll, Share } from "./parts";
import { QuestionSection } from "./question";
import { Repairs } from "./repairs";
import { titleOf, type StepReview } from "./review";
import type { RoundReview } from "./rounds";

export const OPENED_HINT = say("Opened the hint", "看了线索");

export function StepSection({ review, anchor }: { review: StepReview; anchor: string }): JSX.Element {
  const language = useLanguage();
  const { step, questions, notes, callers, helped, absent } = review;
  const attempts = review.rounds.filter(({ obstacles }) => obstacles);
  const rounds = review.rounds.filter(({ obstacles }) => !obstacles);
  const first = rounds.filter(({ isCounted }) => isCounted);
  const offTask = first.filter(({ isAsked }) => !isAsked).map(({ student }) => student);
  return (
    <section id={anchor}>
      <h2>
        {titleOf(review)[language]}
        {step.optional && <span class="quiet">{OPTIONAL[language]}</span>}
      </h2>
      {first.length > 0 && <Predictions rounds={first} />}
      <Roll title={say("Never checked what the step asks for", "没有检查过题目要求的内容")} students={offTask} />
      <ManyChanges rounds={rounds.filter(({ changes = [] }) => changes.length > 1)} />
      {attempts.length > 0 && <Repairs rounds={attempts} />}
      <Roll title={say("Tried a real call", "尝试了真实调用")} students={callers} />
      {questions.map((question) => question.byStudent.length > 0 && <QuestionSection review={question} />)}
      <Roll title={OPENED_HINT} students={helped} />
      {notes.length > 0 && (
        <>
          <h3>{say("Notes", "批注")[language]}</h3>
          <table class="wide">
            {notes.map(({ student, about, text }) => (
              <tr>
                <td class="name">{student.name}</td>
                <td>{about && <code>{about}</code>}</td>
                <td>
                  <blockquote>{text}</blockquote>
                </td>
              </tr>
            ))}
          </table>
        </>
      )}
      <Roll title={say("Nothing handed in for this step", "这一步没有提交内容")} students={absent} />
    </section>
  );
}

type RoundsProps = { rounds: readonly RoundReview[] };

function Predictions({ rounds }: RoundsProps): JSX.Element {
  const language = useLanguage();
  const headings = [
    say("Check", "检查项"),
    say("Result", "检查结果"),
    ...VERDICT_STATES.map((state) => say(`Predicted ${VERDICT_WORDS[state].en}`, `预测${VERDICT_WORDS[state].zh}`)),
    say("Differs from own result", "与本人的结果不同"),
  ];
  return (
    <>
      <h3>{say(`First predictions (${rounds.length})`, `首次预测（${rounds.length} 人）`)[language]}</h3>
      <table class="wide">
        <tr>
          {headings.map((heading) => (
            <th>{heading[language]}</th>
          ))}
        </tr>
        {CHECK_NAMES.filter((check) => rounds.some(({ checks }) => checks.includes(check))).map((check) => (
          <CheckRow check={check} rounds={rounds} />
        ))}
      </table>
    </>
  );
}

/** Students who changed something else got other results, so a check may have several. */
function CheckRow({ check, rounds }: RoundsProps & { check: CheckName }): JSX.Element {
  const language = useLanguage();
  const states = rounds.flatMap(({ result }) => result?.[check] ?? []);
  const results = groupBy(states, String).sort((a, b) => b.length - a.length);
  const differing = rounds.filter(({ prediction, result }) => result?.[check] && prediction[check] !== result[check]);
  return (
    <tr>
      <th>{CHECK_TITLES[check][language]}</th>
      <td>
        {results.map((group) => (
          <div>
            <State state={group[0]} />
            {group.length < rounds.length && <span class="quiet">{`\u00a0×\u00a0${group.length}`}</span>}
          </div>
        ))}
      </td>
      {VERDICT_STATES.map((state) => (
        <td>
          <Share count={rounds.filter(({ prediction }) => prediction[check] === state).length} of={rounds.length} />
        </td>
      ))}
      <td>
        {differing.length === 0 ? (
          0
        ) : (
          <details>
            <summary class="plain">{differing.length}</summary>
            <Names students={differing.map(({ student }) => student)} />
          </details>
        )}
      </td>
    </tr>
  );
}

function ManyChanges({ rounds }: RoundsProps): JSX.Element {
  const language = useLanguage();
  if (rounds.length === 0) return <></>;
  return (
    <>
      <h3>{say("Changed more than one thing", "一轮里改了不止一处")[language]}</h3>
      <table class="wide">
        {rounds.map(({ student, number, changes = [] }) => (
          <tr>
            <td class="name">{student.name}</td>
            <td class="name">{roundTitle({ number, isExtra: false })[language]}</td>
            <ChangesCell changes={changes} />
          </tr>
        ))}
      </table>
    </>
  );
}
