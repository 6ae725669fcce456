import type { JSX } from "preact";
import { say } from "../../core/base/text";
import { marksIn } from "../hand-in/answers";
import { textOf, type Role } from "../lesson/format";
import { Prose } from "../lesson/prose";
import type { StudentAnswers } from "./answers";
import { NamedRow, withHeadCount, type Localised } from "./parts";
import { groupBy } from "./students";

type Props = Localised<{ role: Pick<Role, "id" | "text" | "multiple">; byStudent: readonly StudentAnswers[] }>;

/** A row for each thing that was really marked, the commonest first. A right place that nobody marked has a row too. */
export function MarkTally({ role, byStudent, language }: Props): JSX.Element {
  const given = byStudent.flatMap(({ student, answers: [first] }) =>
    marksIn(first?.value).flatMap((mark) =>
      mark.role === role.id ? { label: textOf(mark.label), students: [student] } : [],
    ),
  );
  const judged = byStudent.flatMap(({ roles }) => roles.filter((one) => one.role.id === role.id));
  const key = judged.flatMap((one) => one.key.map(({ label }) => ({ label: textOf(label), students: [] })));
  const right = new Set(key.map(({ label }) => label.en));
  const rows = groupBy([...given, ...key], ({ label }) => label.en)
    .map((group) => ({ label: group[0].label, students: [...new Set(group.flatMap(({ students }) => students))] }))
    .sort((a, b) => b.students.length - a.students.length);
  const complete = judged.filter(({ isRight }) => isRight).length;
  return (
    <>
      <table class="wide tally">
        <tr>
          <th>
            <Prose text={textOf(role.text)[language]} />
          </th>
          <th>{withHeadCount(say("First marks", "首次标记"), byStudent.length)[language]}</th>
        </tr>
        {rows.map(({ label, students }) => (
          <NamedRow
            text={label}
            students={students}
            of={byStudent.length}
            isKey={right.has(label.en)}
            language={language}
          />
        ))}
      </table>
      {role.multiple && judged.length > 0 && (
        <p class="quiet">
          {
            say(`${complete} marked all the right places and no other.`, `有 ${complete} 人标全了，也没有多标。`)[
              language
            ]
          }
        </p>
      )}
    </>
  );
}
