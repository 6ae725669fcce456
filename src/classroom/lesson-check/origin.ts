import { asArray, isObject, pathName, startsWith, valueAt, type Json, type Path } from "../../core/base/json";
import type { Language } from "../../core/base/text";
import { baseValuesOf, exerciseBefore, inLanguage, startValuesOf } from "../lesson/exercise";
import type { Lesson, Step } from "../lesson/format";
import { pathsIn, resolvePath, withValues } from "../lesson/values";

/** Where in the lesson a value of a step's file was written. It undoes, last to first, the edits that make the file. */
export function originOf(lesson: Lesson, step: Step, language: Language, path: Path, isSolved: boolean): Path {
  const exercise = ["steps", lesson.steps.indexOf(step), "exercise"];
  const { fixture, start, insert = {}, remove = [], change, repair } = step.exercise ?? {};
  const base = baseValuesOf(lesson, step, language);

  const solution = isSolved && setBy(repair?.answer ?? change, startValuesOf(lesson, step, language), path);
  if (solution) return [...exercise, ...(repair ? ["repair", "answer"] : ["change"]), ...solution];

  const given = start === "previous" ? undefined : start;
  const earlier = beforeRearranging(withValues(base, inLanguage(given, language)), path, insert, remove);
  if (earlier.isInserted) return [...exercise, "insert", ...earlier.path];
  const started = setBy(given, base, earlier.path);
  if (started) return [...exercise, "start", ...started];

  const previous = start === "previous" && exerciseBefore(lesson, step);
  if (previous) return originOf(lesson, previous, language, earlier.path, true);
  return [...(fixture ? exercise : []), "fixture", ...earlier.path];
}

/** The path with the language put in wherever the lesson has `{ "en", "zh" }`. */
export function throughLanguages(lesson: Lesson, path: Path, language: Language): Path {
  const enter = (reached: Path): Path => {
    const value = valueAt(lesson as Json, reached);
    return isObject(value) && Object.keys(value).sort().join() === "en,zh" ? [...reached, language] : reached;
  };
  return path.reduce<Path>((reached, step) => enter([...reached, step]), []);
}

/** The name among `values` that sets a path, followed by the rest of the path. */
function setBy(values: object | undefined, before: object, path: Path): Path | undefined {
  const known = pathsIn(before);
  for (const name of Object.keys(values ?? {}).reverse()) {
    const target = resolvePath(known, name);
    if (target && startsWith(path, ...target)) return [name, ...path.slice(target.length)];
  }
  return undefined;
}

function beforeRearranging(
  values: Json,
  path: Path,
  insert: object,
  remove: readonly string[],
): { path: Path; isInserted: boolean } {
  let reached: Path = [];
  for (const [depth, step] of path.entries()) {
    const nameOf = (index: number): string => pathName([...reached, index]);
    const length = asArray(valueAt(values, reached))?.length ?? -1;
    // An inserted item is known by its name, and a kept one by its former index.
    const items = Array.from({ length: length + 1 }, (_, index) => [
      ...(Object.hasOwn(insert, nameOf(index)) ? [nameOf(index)] : []),
      ...(index < length && !remove.includes(nameOf(index)) ? [index] : []),
    ]).flat();
    const item = typeof step === "number" ? items[step] : undefined;
    if (typeof item === "string") return { path: [item, ...path.slice(depth + 1)], isInserted: true };
    reached = [...reached, item ?? step];
  }
  return { path: reached, isInserted: false };
}
