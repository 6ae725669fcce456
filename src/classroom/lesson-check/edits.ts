import { asArray, asObject, isObject, valueAt, type Json, type JsonObject, type Path } from "../../core/base/json";
import { didYouMean, nearMiss } from "../../core/base/near-miss";
import { listOf, quote, say } from "../../core/base/text";
import { baseValuesOf, inLanguage, startValuesOf } from "../lesson/exercise";
import type { Exercise, Lesson, Step } from "../lesson/format";
import { pathsIn, resolvePath } from "../lesson/paths";
import { differences, withValues } from "../lesson/values";
import { invalid, keyToken, likelyMistake, nothingAt, unsolvable, valueToken, type LessonFault } from "./fault";
import { mentions } from "./wording";

/** Whether each edit of an exercise names a real place, and does something there. */
export function editFaults(lesson: Lesson, step: Step, exercise: Exercise, at: Path): LessonFault[] {
  const { start, insert = {}, remove = [], change, repair } = exercise;
  const given = start === "previous" ? undefined : start;
  const base = withValues(baseValuesOf(lesson, step, "en"), inLanguage(given, "en"));
  const known = pathsIn(base);
  const isPosition = (name: string): boolean => {
    const [, list = "", index] = /^(.*)\[(0|[1-9]\d*)\]$/.exec(name) ?? [];
    return Number(index) <= (asArray(valueAt(base, known.get(list) ?? []))?.length ?? -1);
  };
  const faultsInValues = (values: object | undefined, before: typeof baseValuesOf, ...path: Path): LessonFault[] =>
    Object.keys(values ?? {}).flatMap((name) => {
      const trials = (["en", "zh"] as const).map((language) => ({
        fixture: before(lesson, step, language),
        value: inLanguage(values, language)[name],
      }));
      return faultInValue(step, name, trials, [...at, ...path, name]) ?? [];
    });

  return [
    ...conflicts(exercise, at),
    ...faultsInValues(given, baseValuesOf, "start"),
    ...faultsInValues(change, startValuesOf, "change"),
    ...faultsInValues(repair?.answer, startValuesOf, "repair", "answer"),
    ...remove.flatMap((name, index) =>
      known.has(name) ? [] : invalid(valueToken(...at, "remove", index), nothingAt(name, known.keys())),
    ),
    ...Object.keys(insert)
      .filter((name) => !isPosition(name))
      .map((name) =>
        invalid(
          keyToken(...at, "insert", name),
          say(
            `${quote(name)} is no position in a list of the fixture. "messages[0]" is before the first message.`,
            `${quote(name)} 不是样例里某个列表中的位置。"messages[0]" 表示第一条报文之前。`,
          ),
        ),
      ),
  ];
}

interface Trial {
  readonly fixture: JsonObject;
  readonly value: Json | undefined;
}

/** `trials` holds the fixture and the value in each language. */
function faultInValue(step: Step, name: string, trials: readonly Trial[], at: Path): LessonFault | undefined {
  const [, , , field] = at;
  const isAsked = field === "change";
  const fixture = trials[0]?.fixture;
  const known = pathsIn(fixture);
  const path = resolvePath(known, name);
  const parent = path && valueAt(fixture, path.slice(0, -1));
  if (!path || !(known.has(name) || isObject(parent))) return invalid(keyToken(...at), nothingAt(name, known.keys()));

  if (known.has(name)) {
    const same = trials.filter((trial) => differences(valueAt(trial.fixture, path), trial.value).length === 0);
    if (isAsked && same.length > 0 && !step.exercise?.build) return unsolvable(valueToken(...at), NOTHING_TO_CHANGE);
    return field === "start" && same.length === trials.length ? likelyMistake(valueToken(...at), NO_EFFECT) : undefined;
  }
  // A step may add a field on purpose, but then it tells the student so.
  const [key, beside] = [String(path.at(-1)), Object.keys(asObject(parent) ?? {})];
  const meant = nearMiss(key, beside);
  if (mentions(step, key) || (!isAsked && meant === undefined)) return undefined;
  const { en, zh } = listOf(beside.map(quote), "and");
  return (isAsked ? unsolvable : likelyMistake)(
    keyToken(...at),
    say(
      `The file has no ${quote(key)} there, and the step's text does not speak of adding one.`,
      `文件的这个位置没有 ${quote(key)}，这一步的文字也没有说要添加它。`,
    ),
    didYouMean(meant) ?? (beside.length > 0 && say(`It has ${en}.`, `那里有 ${zh}。`)),
  );
}

const NOTHING_TO_CHANGE = say(
  "The file starts with this value, so the student has nothing to change.",
  "文件一开始就是这个值，学生没有什么可改的。",
);
const NO_EFFECT = say("The file has this value already.", "文件里本来就是这个值。");

/** Fields that another field of the exercise switches off. */
function conflicts(exercise: Exercise, at: Path): LessonFault[] {
  const { start, repair, checks, change } = exercise;
  const ignored = (keys: readonly (keyof Exercise)[], en: string, zh: string): LessonFault[] =>
    keys
      .filter((key) => exercise[key] && asArray(exercise[key] as Json)?.length !== 0)
      .map((key) =>
        likelyMistake(keyToken(...at, key), say(`"${key}" has no effect ${en}.`, `${zh}，"${key}" 不起作用。`)),
      );
  return [
    ...(start === "previous" ? ignored(["fixture"], 'with "start": "previous"', '写了 "start": "previous" 时') : []),
    ...(repair ? ignored(["change", "checks", "build", "realCall"], "in a repair", '写了 "repair" 时') : []),
    ...(checks?.length === 0
      ? ignored(["change", "realCall"], "where no check is predicted", "不预测任何一项检查时")
      : []),
    ...(change ? [] : ignored(["build"], 'without "change"', '没有 "change" 时')),
  ];
}
