import { groupBy } from "../../core/base/lists";
import { say, shorten, type Text } from "../../core/base/text";
import { HAND_IN_SUFFIX, type HandIn } from "../hand-in/format";
import { merge } from "../hand-in/merge";
import type { Found, Remark } from "./gather";

export interface Student extends Found {
  /** The name or seat, with a number where two hand-ins give the same one. */
  readonly name: string;
}

/** Counts each hand-in once, however many copies of it there are, and says what became of each copy. */
export function studentsOf(found: readonly Found[]): { students: Student[]; duplicates: Remark[] } {
  const duplicates: Remark[] = [];
  const originals = groupBy(found, ({ handIn }) => JSON.stringify([handIn.id, handIn.student])).map((copies) => {
    const [newest, ...rest] = copies.sort(newestFirst);
    for (const copy of rest) duplicates.push({ path: copy.path, text: fateOf(copy.handIn, newest) });
    const handIn = rest.reduce((all, copy) => merge(all, copy.handIn), newest.handIn);
    return { path: newest.path, handIn, isFormat1: copies.some(({ isFormat1 }) => isFormat1) };
  });

  for (const [first, ...rest] of groupBy(originals, ({ handIn }) => handIn.id))
    for (const { path } of rest) duplicates.push({ path, text: renamedCopyOf(first) });

  const byName = groupBy(originals, ({ handIn }) => handIn.student.trim());
  const students = byName
    .map((group) => joinRestarts(group, duplicates))
    .flatMap((withSameName) =>
      withSameName.map((original, index) => {
        const name = shorten(original.handIn.student.trim() || original.path);
        const [first = original] = withSameName;
        if (index > 0) duplicates.push({ path: original.path, text: sameNameRemark(first) });
        return { ...original, name: withSameName.length > 1 ? `${name} (${index + 1})` : name };
      }),
    );
  const { compare } = new Intl.Collator("zh", { numeric: true });
  return { students: students.sort((a, b) => compare(a.name, b.name)), duplicates };
}

/**
 * In format 1, clearing a trial started another hand-in under the same name, at the step where the first one stood.
 * Nothing else started one in the middle of a lesson, so the two are one person's. A later format proves no such thing:
 * a corrected lesson may have gained a first step.
 */
function joinRestarts(withSameName: readonly Found[], duplicates: Remark[]): Found[] {
  const people: Found[] = [];
  for (const found of withSameName.toSorted((a, b) => a.handIn.startedAt.localeCompare(b.handIn.startedAt))) {
    const { steps, lesson } = found.handIn;
    const start = steps[0]?.id;
    const isRestart = found.isFormat1 && start !== lesson.steps[0]?.id;
    const index = isRestart ? people.findLastIndex((one) => one.isFormat1 && one.handIn.position.step === start) : -1;
    const earlier = people[index];
    if (!earlier) {
      people.push(found);
      continue;
    }
    people[index] = { ...earlier, handIn: merge(found.handIn, earlier.handIn) };
    duplicates.push({ path: found.path, text: restartOf(earlier) });
  }
  return people;
}

/** Of two equal copies, the one that was renamed, or had "(1)" added to its name, is the duplicate. */
function newestFirst(a: Found, b: Found): number {
  const [first, second] = [timesIn(a.handIn), timesIn(b.handIn)];
  const latest = (times: string[]): number => times.reduce((time, at) => Math.max(time, Date.parse(at)), 0);
  const oddness = ({ path }: Found): number => (path.endsWith(HAND_IN_SUFFIX) ? 0 : 1000) + path.length;
  return latest(second) - latest(first) || second.length - first.length || oddness(a) - oddness(b);
}

function timesIn({ position, steps }: HandIn): string[] {
  const dated = steps.flatMap(({ rounds, answers, drafts, calls, latest }) => [
    rounds,
    answers,
    drafts,
    calls,
    latest ?? [],
  ]);
  return [position, ...dated.flat()].map(({ at }) => at);
}

function fateOf(copy: HandIn, newest: Found): Text {
  const path = shorten(newest.path, 200);
  if (JSON.stringify(copy) === JSON.stringify(newest.handIn))
    return say(`An identical copy of ${path}. It is counted once.`, `和 ${path} 完全相同，只算一份。`);
  const size = ({ steps }: HandIn): number => steps.flatMap(({ rounds, answers }) => [...rounds, ...answers]).length;
  if (size(merge(newest.handIn, copy)) === size(newest.handIn))
    return say(`An older copy of ${path}. The newer one is counted.`, `是 ${path} 的旧版本，按较新的那份统计。`);
  return say(
    `A copy of ${path} with some work of its own. The two are joined, and counted once.`,
    `是 ${path} 的副本，但各有一些对方没有的内容。两份已合并，只算一份。`,
  );
}

function restartOf(earlier: Found): Text {
  const path = shorten(earlier.path, 200);
  return say(
    `It goes on from ${path}, after Clear the trial. The two are joined, and counted once.`,
    `是在 ${path} 里点了“清除试做结果”之后接着做的。两份已合并，只算一份。`,
  );
}

function renamedCopyOf(other: Found): Text {
  const path = shorten(other.path, 200);
  return say(
    `It began as the same file as ${path}, but gives another name. Both are counted.`,
    `和 ${path} 出自同一个文件，但姓名不同。两份都已统计。`,
  );
}

function sameNameRemark(other: Found): Text {
  const path = shorten(other.path, 200);
  return say(
    `It gives the same name as ${path}, but was started separately. Both are counted.`,
    `和 ${path} 的姓名相同，但是分别开始的。两份都已统计。`,
  );
}
