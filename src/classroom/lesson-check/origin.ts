import { asArray, pathName, startsWith, valueAt, type Json, type Path } from "../../core/base/json";
import type { Language } from "../../core/base/text";
import { baseValuesOf, exerciseBefore, inLanguage, isBilingual, startValuesOf } from "../lesson/exercise";
import type { Lesson, Step } from "../lesson/format";
import { pathsIn, resolvePath } from "../lesson/paths";
import { withValues } from "../lesson/values";

/** Tells where in the lesson each value of a step's file was written. It undoes, last to first, the edits that make the file. */
export function originsIn(lesson: Lesson, step: Step, language: Language, isSolved: boolean): (path: Path) => Path {
  const exercise = ["steps", lesson.steps.indexOf(step), "exercise"];
  const { fixture, start, insert = {}, remove = [], change, repair } = step.exercise ?? {};
  const base = baseValuesOf(lesson, step, language);
  const given = start === "previous" ? undefined : start;
  const previous = start === "previous" && exerciseBefore(lesson, step);

  const solvedBy = settersAmong(isSolved ? (repair?.answer ?? change) : {}, startValuesOf(lesson, step, language));
  const beforeRearranging = undoRearranging(withValues(base, inLanguage(given, language)), insert, remove);
  const startedBy = settersAmong(given, base);
  const inPrevious = previous && originsIn(lesson, previous, language, true);

  return (path) => {
    const solution = solvedBy(path);
    if (solution) return [...exercise, ...(repair ? ["repair", "answer"] : ["change"]), ...solution];
    const earlier = beforeRearranging(path);
    if (earlier.isInserted) return [...exercise, "insert", ...earlier.path];
    const started = startedBy(earlier.path);
    if (started) return [...exercise, "start", ...started];
    return inPrevious ? inPrevious(earlier.path) : [...(fixture ? exercise : []), "fixture", ...earlier.path];
  };
}

/** The path with the language put in wherever the lesson has `{ "en", "zh" }`. */
export function throughLanguages(lesson: Lesson, path: Path, language: Language): Path {
  const enter = (reached: Path): Path => {
    return isBilingual(valueAt(lesson as Json, reached)) ? [...reached, language] : reached;
  };
  return path.reduce<Path>((reached, step) => enter([...reached, step]), []);
}

/** Gives the name among `values` that sets a path, followed by the rest of the path. */
function settersAmong(values: object | undefined, before: object): (path: Path) => Path | undefined {
  const known = pathsIn(before);
  const setters = Object.keys(values ?? {}).map((name) => ({ name, target: resolvePath(known, name) }));
  return (path) => {
    const setter = setters.findLast(({ target }) => target && startsWith(path, ...target));
    return setter && [setter.name, ...path.slice(setter.target?.length)];
  };
}

function undoRearranging(
  values: Json,
  insert: object,
  remove: readonly string[],
): (path: Path) => { path: Path; isInserted: boolean } {
  const lists = new Map<string, Path>();
  /** An inserted item is known by its name, and a kept one by its former index. */
  const itemsOf = (list: Path): Path => {
    const nameOf = (index: number): string => pathName([...list, index]);
    const length = asArray(valueAt(values, list))?.length ?? -1;
    const items =
      lists.get(pathName(list)) ??
      Array.from({ length: length + 1 }, (_, index) => [
        ...(Object.hasOwn(insert, nameOf(index)) ? [nameOf(index)] : []),
        ...(index < length && !remove.includes(nameOf(index)) ? [index] : []),
      ]).flat();
    lists.set(pathName(list), items);
    return items;
  };
  return (path) => {
    let reached: Path = [];
    for (const [depth, step] of path.entries()) {
      const item = typeof step === "number" ? itemsOf(reached)[step] : undefined;
      if (typeof item === "string") return { path: [item, ...path.slice(depth + 1)], isInserted: true };
      reached = [...reached, item ?? step];
    }
    return { path: reached, isInserted: false };
  };
}
