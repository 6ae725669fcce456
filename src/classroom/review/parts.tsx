import type { JSX } from "preact";
import { say, type Text } from "../../core/base/text";
import { useLanguage } from "../../diagram/theme";
import { nameOfPath } from "../lesson/places";
import { Prose } from "../lesson/prose";
import { describeChange, type Change } from "../lesson/values";
import type { Student } from "./students";

export function Names({ students }: { students: readonly Student[] }): JSX.Element {
  const language = useLanguage();
  return <span class="quiet">{students.map(({ name }) => name).join(say(", ", "、")[language])}</span>;
}

/** A number of students, which opens to show their names. */
export function Roll({ title, students }: { title: Text; students: readonly Student[] }): JSX.Element {
  const language = useLanguage();
  if (students.length === 0) return <></>;
  return (
    <details>
      <summary>{withHeadCount(title, students.length)[language]}</summary>
      <Names students={students} />
    </details>
  );
}

export function withHeadCount(title: Text, count: number): Text {
  return say(`${title.en} (${count})`, `${title.zh}（${count} 人）`);
}

type RowProps = { text: Text; students: readonly Student[]; of: number; isKey?: boolean };

/** A row of a tally, which opens to show who is counted in it. */
export function NamedRow({ text, students, of, isKey = false }: RowProps): JSX.Element {
  const language = useLanguage();
  const words = <Prose text={text[language]} />;
  return (
    <tr>
      <td>
        {students.length === 0 ? (
          words
        ) : (
          <details>
            <summary class="plain">{words}</summary>
            <Names students={students} />
          </details>
        )}
      </td>
      <CountCell count={students.length} of={of} isKey={isKey} />
    </tr>
  );
}

export function CountCell({ count, of, isKey }: { count: number; of: number; isKey: boolean }): JSX.Element {
  const language = useLanguage();
  return (
    <td class={isKey ? "key" : undefined}>
      <Share count={count} of={of} />
      {isKey && <span class="state pass">{say(" ✓ key", " ✓ 参考答案")[language]}</span>}
    </td>
  );
}

export function ChangesCell({ changes }: { changes: readonly Change[] }): JSX.Element {
  const language = useLanguage();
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
