import type { JSX } from "preact";
import { say, type Language, type Text } from "../../core/base/text";
import { nameOfPath } from "../lesson/places";
import { Prose } from "../lesson/prose";
import { describeChange, type Change } from "../lesson/values";
import type { Student } from "./students";

export type Localised<Props> = Readonly<Props & { language: Language }>;

export function Names({ students, language }: Localised<{ students: readonly Student[] }>): JSX.Element {
  return <span class="quiet">{students.map(({ name }) => name).join(say(", ", "、")[language])}</span>;
}

/** A number of students, which opens to show their names. */
export function Roll({
  title,
  students,
  language,
}: Localised<{ title: Text; students: readonly Student[] }>): JSX.Element {
  if (students.length === 0) return <></>;
  return (
    <details>
      <summary>{withHeadCount(title, students.length)[language]}</summary>
      <Names students={students} language={language} />
    </details>
  );
}

export function withHeadCount(title: Text, count: number): Text {
  return say(`${title.en} (${count})`, `${title.zh}（${count} 人）`);
}

type RowProps = Localised<{ text: Text; students: readonly Student[]; of: number; isKey?: boolean }>;

/** A row of a tally, which opens to show who is counted in it. */
export function NamedRow({ text, students, of, isKey = false, language }: RowProps): JSX.Element {
  const words = <Prose text={text[language]} />;
  return (
    <tr>
      <td>
        {students.length === 0 ? (
          words
        ) : (
          <details>
            <summary class="plain">{words}</summary>
            <Names students={students} language={language} />
          </details>
        )}
      </td>
      <CountCell count={students.length} of={of} isKey={isKey} language={language} />
    </tr>
  );
}

export function CountCell({
  count,
  of,
  isKey,
  language,
}: Localised<{ count: number; of: number; isKey: boolean }>): JSX.Element {
  return (
    <td class={isKey ? "key" : undefined}>
      <Share count={count} of={of} />
      {isKey && <span class="state pass">{say(" ✓ key", " ✓ 参考答案")[language]}</span>}
    </td>
  );
}

export function ChangesCell({ changes, language }: Localised<{ changes: readonly Change[] }>): JSX.Element {
  return (
    <td>
      {changes.map((change) => (
        <div>
          <Prose text={nameOfPath(change.path)[language]} /> {describeChange(change)}
        </div>
      ))}
    </td>
  );
}

const FULL_BAR_EM = 4;

/** A count, with a bar for its part of the whole. */
export function Share({ count, of }: { count: number; of: number }): JSX.Element {
  return (
    <span class="share">
      <b>{count}</b>
      {count > 0 && <i style={{ width: `${((FULL_BAR_EM * count) / of).toFixed(2)}em` }} />}
    </span>
  );
}
