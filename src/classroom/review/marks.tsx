import type { JSX } from "preact";
import { groupBy } from "../../core/base/lists";
import { say, type Language } from "../../core/base/text";
import { useLanguage } from "../../diagram/theme";
import { marksIn } from "../hand-in/answers";
import type { Mark } from "../hand-in/format";
import { textOf, type Role } from "../lesson/format";
import { Prose } from "../lesson/prose";
import type { StudentAnswers } from "./answers";
import { NamedRow, withHeadCount } from "./parts";

type Props = { role: Pick<Role, "id" | "text" | "multiple">; byStudent: readonly StudentAnswers[] };

/** A row for each thing that was really marked, the commonest first. A right place that nobody marked has a row too. */
export function MarkTally({ role, byStudent }: Props): JSX.Element {
  const language = useLanguage();
  const given = byStudent.flatMap(({ student, roles, answers: [first] }) => {
    // A judged mark has been moved to its place in the lesson as it is now.
    const marks = roles.find((one) => one.role.id === role.id)?.marks ?? marksIn(first?.value);
    return marks.flatMap((mark) => (mark.role === role.id ? { mark, students: [student] } : []));
  });
  const judged = byStudent.flatMap(({ roles }) => roles.filter((one) => one.role.id === role.id));
  const key = judged.flatMap((one) => one.key.map((mark) => ({ mark, students: [] })));
  const right = new Set(key.map(({ mark }) => placeOf(mark)));
  const rows = groupBy([...given, ...key], ({ mark }) => placeOf(mark))
    .map((group) => ({
      label: textOf((group.find(({ mark }) => languageOf(mark) === language) ?? group[0]).mark.label),
      isKey: right.has(placeOf(group[0].mark)),
      students: [...new Set(group.flatMap(({ students }) => students))],
    }))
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
        {rows.map(({ label, isKey, students }) => (
          <NamedRow text={label} students={students} of={byStudent.length} isKey={isKey} />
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

/**
 * The same for a place in either language, so it leaves out the label's text value and the names after its method. The
 * rest of the label stays, since a corrected lesson may have another message at the same path.
 */
function placeOf({ path, label }: Mark): string {
  return `${path} ${textOf(label).en.replace(/: ".*`(?= in (?:the re|no\. ))|: ".*`$|, [^`]*`$/gs, "`")}`;
}

/** The language of the file that was marked, as far as the label shows it. */
function languageOf({ label }: Mark): Language {
  return /\p{sc=Han}/u.test(textOf(label).en) ? "zh" : "en";
}
