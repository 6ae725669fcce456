import { groupBy } from "../../core/base/lists";
import { say, type Text } from "../../core/base/text";
import type { HandIn, LessonOutline, Note } from "../hand-in/format";
import { workOn } from "../hand-in/update";
import { textOf, type Lesson } from "../lesson/format";
import { reviewQuestion, type QuestionReview } from "./answers";
import type { Gathered, Remark } from "./gather";
import { attendanceOf, type Attendance } from "./name-list";
import { RoundResults } from "./round-results";
import { roundsOf, type RoundReview } from "./rounds";
import { studentsOf, type Student } from "./students";
import { byLesson, hasStep, joinOutlines, sharesTitle } from "./versions";

/** What a class did. It holds counts and names, and nothing that adds up to a score. */
export interface Review {
  readonly lessons: readonly LessonReview[];
  readonly duplicates: readonly Remark[];
  readonly trials: readonly Remark[];
  readonly unreadable: readonly Remark[];
  readonly others: readonly string[];
}

export interface LessonReview {
  readonly outline: LessonOutline;
  readonly students: readonly Student[];
  /** Those whose hand-in holds no work yet. */
  readonly idle: readonly Student[];
  /** Present when the teacher gave a list of names. */
  readonly attendance: Attendance | undefined;
  readonly steps: readonly StepReview[];
  /** The commonest first. */
  readonly confusions: readonly Confusion[];
  /** Whether the lesson's own file was at hand for every question that can have a key. */
  readonly hasKeys: boolean;
}

interface Confusion {
  readonly text: Text;
  readonly students: readonly Student[];
  readonly steps: readonly StepReview[];
}

export interface StepReview {
  readonly step: LessonOutline["steps"][number];
  readonly number: number;
  readonly rounds: readonly RoundReview[];
  readonly questions: readonly QuestionReview[];
  readonly notes: readonly (Note & { student: Student })[];
  /** Those whose hand-in holds the recording of a real call, whatever came of it. */
  readonly callers: readonly Student[];
  /** Those who opened the hint. */
  readonly helped: readonly Student[];
  /** Those who had this step, and left no round, answer or note in it. */
  readonly absent: readonly Student[];
}

/** `known` are lessons from outside the folder. Those inside it come first. */
export function reviewOf(gathered: Gathered, known: readonly Lesson[], names?: readonly string[]): Review {
  const { found, lessons, unreadable, others } = gathered;
  const classes = byLesson(found.filter(({ handIn }) => !handIn.isTrial)).map((group) => {
    const { students, duplicates } = studentsOf(group);
    const outlines = group
      .map(({ handIn }) => handIn)
      .sort(latestFirst)
      .map(({ lesson }) => lesson);
    const outline = outlines.reduce(joinOutlines);
    const versions = [...lessons, ...known.filter((lesson) => outlines.some((seen) => sharesTitle(lesson, seen)))];
    const review = reviewLesson(
      outline,
      students,
      versions.filter(({ id }) => id === outline.id),
    );
    return { duplicates, lesson: { ...review, attendance: names && attendanceOf(names, students) } };
  });
  return {
    lessons: classes.map(({ lesson }) => lesson).sort((a, b) => b.students.length - a.students.length),
    duplicates: classes.flatMap(({ duplicates }) => duplicates),
    trials: found.filter(({ handIn }) => handIn.isTrial).map(({ path }) => ({ path, text: TRIAL })),
    unreadable,
    others,
  };
}

const TRIAL = say("It is a trial, so it is not counted.", "这是试做的记录，没有统计。");

function latestFirst(a: HandIn, b: HandIn): number {
  return Date.parse(b.position.at) - Date.parse(a.position.at);
}

function reviewLesson(
  outline: LessonOutline,
  students: readonly Student[],
  versions: readonly Lesson[],
): Omit<LessonReview, "attendance"> {
  const results = new RoundResults();
  const steps = outline.steps.map((step, index): StepReview => {
    const works = students.flatMap((student) => {
      const work = workOn(student.handIn, step.id);
      return work && work.rounds.length + work.answers.length + work.notes.length > 0 ? { student, work } : [];
    });
    const named = versions.flatMap(({ steps }) => steps).find(({ id }) => id === step.id)?.exercise?.confusions;
    const present = new Set(works.map(({ student }) => student));
    return {
      step,
      number: index + 1,
      rounds: works.flatMap(({ student, work }) => roundsOf(student, work, named, results)),
      questions: (step.questions ?? []).map((question) => reviewQuestion(question, step.id, students, versions)),
      notes: works.flatMap(({ student, work }) => work.notes.map((note) => ({ ...note, student }))),
      callers: works.filter(({ work }) => work.calls.length > 0).map(({ student }) => student),
      helped: students.filter(({ handIn }) => workOn(handIn, step.id)?.hintAt),
      absent: students.filter((student) => !present.has(student) && hasStep(student.handIn, step.id)),
    };
  });
  const hasKeys = steps.every(({ questions }) => questions.every((one) => one.source ?? one.question.kind === "text"));
  const active = new Set(steps.flatMap(entriesIn).map(({ student }) => student));
  const idle = students.filter((student) => !active.has(student));
  return { outline, students, idle, steps, confusions: confusionsIn(steps), hasKeys };
}

function entriesIn({ rounds, questions, notes }: StepReview): { student: Student }[] {
  return [...rounds, ...questions.flatMap(({ byStudent }) => byStudent), ...notes];
}

/** A student counts once for a confusion, however often it shows. */
function confusionsIn(steps: readonly StepReview[]): Confusion[] {
  const sightings = steps.flatMap((step) =>
    [...step.rounds, ...step.questions.flatMap(({ byStudent }) => byStudent)].flatMap(({ student, confusions }) =>
      confusions.map((text) => ({ text, student, step })),
    ),
  );
  return groupBy(sightings, ({ text }) => text.zh)
    .map((group) => ({
      text: group[0].text,
      students: [...new Set(group.map(({ student }) => student))],
      steps: [...new Set(group.map(({ step }) => step))],
    }))
    .sort((a, b) => b.students.length - a.students.length);
}

export function titleOf({ step, number }: Pick<StepReview, "step" | "number">): Text {
  const { en, zh } = textOf(step.title);
  return say(`${number}. ${en}`, `${number}. ${zh}`);
}
