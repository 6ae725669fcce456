import type { JSX } from "preact";
import { groupBy } from "../../core/base/lists";
import { counted, say } from "../../core/base/text";
import { useLanguage } from "../../diagram/theme";
import { ChangesCell, NamedRow, withHeadCount } from "./parts";
import { NOT_REPAIRED, REPAIRED } from "../lesson/words";
import type { RoundReview } from "./rounds";

/** How the repairs ended, what held them up, and what each student wrote. */
export function Repairs({ rounds }: { rounds: readonly RoundReview[] }): JSX.Element {
  const language = useLanguage();
  // Checking the unchanged file is how a student gets to see the errors, so it is no attempt.
  const isAttempt = ({ changes }: RoundReview): boolean => changes?.length !== 0;
  const attempts = rounds.filter(isAttempt);
  const endings = groupBy(rounds, ({ student }) => student.path).map((own) => {
    const last = own.find(({ isAsked }) => isAsked) ?? own.at(-1) ?? own[0];
    return { ...last, number: own.slice(0, last.number).filter(isAttempt).length };
  });
  const outcomes = [
    {
      text: say("Repaired at the first attempt", "一次就修好了"),
      ended: endings.filter((one) => one.isAsked && one.number === 1),
    },
    {
      text: say("Repaired at a later attempt", "试了几次才修好"),
      ended: endings.filter((one) => one.isAsked && one.number > 1),
    },
    { text: NOT_REPAIRED, ended: endings.filter(({ isAsked }) => !isAsked) },
  ];
  const met = attempts.flatMap(({ student, obstacles = [] }) => obstacles.map((text) => ({ text, student })));
  const obstacles = groupBy(met, ({ text }) => text.en)
    .map((group) => ({ text: group[0].text, students: [...new Set(group.map(({ student }) => student))] }))
    .sort((a, b) => b.students.length - a.students.length);
  return (
    <>
      <h3>{withHeadCount(say("Repairs", "修改报文"), endings.length)[language]}</h3>
      <table class="wide tally">
        {outcomes.map(({ text, ended }) => (
          <NamedRow text={text} students={ended.map(({ student }) => student)} of={endings.length} />
        ))}
      </table>
      {obstacles.length > 0 && (
        <>
          <h3>{say("What held an attempt up", "没修好的那几次，卡在哪里")[language]}</h3>
          <table class="wide tally">
            {obstacles.map((obstacle) => (
              <NamedRow {...obstacle} of={endings.length} />
            ))}
          </table>
        </>
      )}
      <details>
        <summary>{say("What each student changed", "每位学生改了什么")[language]}</summary>
        <table class="wide">
          {endings.map(({ student, number, isAsked, changes = [] }) => (
            <tr>
              <td class="name">{student.name}</td>
              <td class="name">
                <div>{(isAsked ? REPAIRED : NOT_REPAIRED)[language]}</div>
                <div class="quiet">{say(counted(number, "attempt"), `试了 ${number} 次`)[language]}</div>
              </td>
              <ChangesCell changes={changes} />
            </tr>
          ))}
        </table>
      </details>
    </>
  );
}
