import type { JSX } from "preact";
import { asArray, type Json, type JsonObject } from "../../core/base/json";
import { memoize } from "../../core/base/memoize";
import { say } from "../../core/base/text";
import { exerciseBefore, startValuesOf } from "../lesson/exercise";
import type { Step } from "../lesson/format";
import { differences, type Change } from "../lesson/values";
import { denseJson } from "./dense-json";
import { numberOf, PlaceName, type Sheet, type StepProps } from "./parts";

/** An earlier step's printed file that another step can use, with the values in which they differ. */
interface Reuse {
  readonly step: Step;
  readonly changes: readonly Change[];
}

/** With more differences than this, the whole file is easier to read. */
const MOST_DIFFERENCES = 2;

/** The step's file as it starts. To save paper, it may point to one that is already on the sheet. */
export function StartingFile({ step, sheet }: StepProps): JSX.Element {
  const { language } = sheet;
  const reuse = reusesOn(sheet).get(step);
  if (!reuse) return <WholeFile values={startValuesOf(sheet.lesson, step, language)} />;
  const number = numberOf({ step: reuse.step, sheet });
  const pointer =
    step.exercise?.start === "previous"
      ? say(`Use the file as you left it in step ${number}.`, `请接着用第 ${number} 步改好的文件。`)
      : reuse.changes.length === 0
        ? say(`Use the file as it is printed in step ${number}.`, `请用第 ${number} 步印出的文件。`)
        : say(
            `Use the file printed in step ${number}, but with these values:`,
            `请用第 ${number} 步印出的文件，但下面的值不同：`,
          );
  return (
    <>
      <p class="quiet">{pointer[language]}</p>
      {reuse.changes.map(({ path, after }) => (
        <p>
          <PlaceName path={path} sheet={sheet} /> = <code>{JSON.stringify(after)}</code>
        </p>
      ))}
    </>
  );
}

const reusesOn = memoize(({ lesson, language, steps }: Sheet): Map<Step, Reuse> => {
  const reuses = new Map<Step, Reuse>();
  const printed: { step: Step; values: JsonObject }[] = [];
  for (const step of steps.filter(({ exercise }) => exercise)) {
    const values = startValuesOf(lesson, step, language);
    const before = step.exercise?.start === "previous" && exerciseBefore(lesson, step);
    const candidates = before
      ? steps.filter((one) => one === before).map((one) => ({ step: one, changes: [] }))
      : printed.map((earlier) => ({ step: earlier.step, changes: differences(earlier.values, values) }));
    const [best] = candidates
      .filter(({ changes }) => isBrief(changes))
      .sort((a, b) => a.changes.length - b.changes.length);
    if (best && !needsOwnFile(step, best)) reuses.set(step, best);
    else printed.push({ step, values });
  }
  return reuses;
});

function isBrief(changes: readonly Change[]): boolean {
  return (
    changes.length <= MOST_DIFFERENCES && changes.every(({ after }) => after !== undefined && typeof after !== "object")
  );
}

/** Circles can go on an earlier step's file, but only if it is printed exactly as this step needs it. */
function needsOwnFile({ exercise, questions = [] }: Step, { changes }: Reuse): boolean {
  if (exercise?.build || exercise?.repair) return true;
  return questions.some(({ kind }) => kind === "mark") && (changes.length > 0 || exercise?.start === "previous");
}

/** A row for each message, numbered as the key numbers them, and for each of the file's settings. */
function WholeFile({ values }: { values: JsonObject }): JSX.Element {
  const rows = Object.entries(values).flatMap(([key, value]): [string, Json | undefined][] => {
    const messages = key === "messages" ? asArray(value) : undefined;
    return messages?.map((message, index) => [String(index + 1), message]) ?? [[key, value]];
  });
  const settings = rows.filter(([name, value]) => typeof value !== "object" || name === "permission");
  return (
    <table class="file">
      {settings.length > 0 && (
        <tr>
          <td colSpan={2} class="settings">
            {settings.map(([name, value]) => (
              <span>{`${name}: ${JSON.stringify(value)}`}</span>
            ))}
          </td>
        </tr>
      )}
      {rows
        .filter((row) => !settings.includes(row))
        .map(([name, value]) => (
          <tr>
            <th>{name}</th>
            <td>{denseJson(value)}</td>
          </tr>
        ))}
    </table>
  );
}
