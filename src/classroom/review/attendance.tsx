import type { JSX } from "preact";
import { say, shorten, type Text } from "../../core/base/text";
import { useLanguage } from "../../diagram/theme";
import type { Attendance } from "./name-list";
import { Roll, withHeadCount } from "./parts";
import type { LessonReview } from "./review";

export const NOT_HANDED_IN = say("Not handed in", "未交作业");
export const EMPTY_HAND_IN = say("Handed in with no work", "交了作业，但没有内容");
export const UNLISTED = say("Not found on the list of names", "在名单上对不上号");

export function WhoHandedIn({ lesson }: { lesson: LessonReview }): JSX.Element {
  const language = useLanguage();
  const { students, idle, attendance } = lesson;
  const lines = new Map(attendance?.inexact.map(({ student, line }) => [student, line]));
  return (
    <>
      {attendance && <Missing attendance={attendance} />}
      <Roll title={EMPTY_HAND_IN} students={idle} />
      <details>
        <summary>{withHeadCount(say("Who handed in", "已交作业的学生"), students.length)[language]}</summary>
        <ul>
          {students.map((student) => (
            <li>
              {student.name}
              {listedAs(lines.get(student))?.[language]} <code>{shorten(student.path, 200)}</code>
            </li>
          ))}
        </ul>
      </details>
    </>
  );
}

function listedAs(line: string | undefined): Text | undefined {
  return line === undefined ? undefined : say(` (on the list: ${line})`, `（名单上是：${line}）`);
}

/** A name that fits no line is shown beside the missing ones, since it is often one of them, typed another way. */
function Missing({ attendance: { missing, unlisted } }: { attendance: Attendance }): JSX.Element {
  const language = useLanguage();
  const line = (title: Text, names: readonly string[]): JSX.Element | false =>
    names.length > 0 && (
      <p class="missing">
        <strong>{withHeadCount(title, names.length)[language]}</strong> {names.join(say(", ", "、")[language])}
      </p>
    );
  return (
    <>
      {line(NOT_HANDED_IN, missing) || (
        <p>{say("Everyone on the list has handed in.", "名单上的学生都交了。")[language]}</p>
      )}
      {line(
        UNLISTED,
        unlisted.map(({ name }) => name),
      )}
    </>
  );
}
