// A teacher may edit a lesson while a class is taking it, so hand-ins and keys are matched by ids, and not by wording.
import { groupBy } from "../../core/base/lists";
import { shownQuestion, type HandIn, type LessonOutline, type ShownQuestion } from "../hand-in/format";
import { textOf, type Lesson, type Question } from "../lesson/format";
import type { Found } from "./gather";

type Titled = Pick<LessonOutline, "title">;

/**
 * The hand-ins of each lesson. Under one id, another title in both languages means a copy that became another lesson,
 * unless one student's work carries both titles.
 */
export function byLesson(found: readonly Found[]): Found[][] {
  return groupBy(found, ({ handIn }) => handIn.lesson.id).flatMap((withSameId) => {
    let groups: { signs: Set<string>; members: Found[] }[] = [];
    for (const members of groupBy(withSameId, ({ handIn }) => titlesOf(handIn.lesson).join())) {
      const own = members.flatMap(({ handIn }) => [handIn.id, ...titlesOf(handIn.lesson)]);
      const linked = groups.filter(({ signs }) => own.some((sign) => signs.has(sign)));
      const joined = {
        signs: new Set([...own, ...linked.flatMap(({ signs }) => [...signs])]),
        members: [...linked.flatMap((group) => group.members), ...members],
      };
      groups = [...groups.filter((group) => !linked.includes(group)), joined];
    }
    return groups.map(({ members }) => members);
  });
}

export function sharesTitle(one: Titled, other: Titled): boolean {
  return titlesOf(one).some((title) => titlesOf(other).includes(title));
}

function titlesOf({ title }: Titled): string[] {
  return Object.values(textOf(title));
}

/** Every step, question and option that any of the students saw, in the words of the first outline that has it. */
export function joinOutlines(first: LessonOutline, other: LessonOutline): LessonOutline {
  const steps = joinById(first.steps, other.steps, (step, { questions = [] }) => ({
    ...step,
    questions: joinById(step.questions ?? [], questions, joinQuestions),
  }));
  return { ...first, steps };
}

function joinQuestions(first: ShownQuestion, other: ShownQuestion): ShownQuestion {
  if (first.kind === "choice" && other.kind === "choice")
    return { ...first, options: joinById(first.options, other.options) };
  if (first.kind === "sort" && other.kind === "sort")
    return { ...first, cards: joinById(first.cards, other.cards), places: joinById(first.places, other.places) };
  return first;
}

type Identified = Readonly<{ id: string; kind?: string }>;

/** An item that only `others` has goes after the item that it follows there. */
function joinById<Item extends Identified>(
  items: readonly Item[],
  others: readonly Item[],
  join: (item: Item, other: Item) => Item = (item) => item,
): Item[] {
  const known = new Set(items.map(identityOf));
  const counterparts = new Map(others.map((other) => [identityOf(other), other]));
  const start: Item[] = [];
  const followers = new Map<string, Item[]>();
  let run = start;
  for (const other of others) {
    if (known.has(identityOf(other))) followers.set(identityOf(other), (run = []));
    else run.push(other);
  }
  return start.concat(
    items.flatMap((item) => {
      const other = counterparts.get(identityOf(item));
      return [other ? join(item, other) : item, ...(followers.get(identityOf(item)) ?? [])];
    }),
  );
}

/** A question that became another kind is another question, since its answers have another form. */
function identityOf({ id, kind = "" }: Identified): string {
  return `${id} ${kind}`;
}

/** One version's form of a question. */
export function questionIn<Kind extends Identified>(
  { steps }: { steps: readonly { id: string; questions?: readonly Kind[] }[] },
  stepId: string,
  question: Identified,
): Kind | undefined {
  return steps.find(({ id }) => id === stepId)?.questions?.find((one) => identityOf(one) === identityOf(question));
}

/** The question with its key, and the version that holds it. One in the very words that the students saw is preferred. */
export function sourceOf(
  question: ShownQuestion,
  stepId: string,
  versions: readonly Lesson[],
): { lesson: Lesson; source: Question } | undefined {
  const sources = versions.flatMap((lesson) => {
    const source = questionIn(lesson, stepId, question);
    return source ? { lesson, source } : [];
  });
  return sources.find(({ source }) => hasSameWords(source, question)) ?? sources[0];
}

export function hasSameWords(source: Question, question: ShownQuestion): boolean {
  return JSON.stringify(shownQuestion.parse(source)) === JSON.stringify(question);
}

export function hasStep({ lesson }: HandIn, stepId: string): boolean {
  return lesson.steps.some(({ id }) => id === stepId);
}
