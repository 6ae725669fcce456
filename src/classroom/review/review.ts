import { say, type Text } from "../../core/base/text";
import type { Answer, HandIn, Note, LessonOutline, Round, ShownQuestion, Work } from "../hand-in/format";
import { answersTo, workOn } from "../hand-in/update";
import { textOf, type Lesson, type Question } from "../lesson/format";
import { confusionInPrediction, confusionsInAnswer } from "./confusions";
import type { Gathered, Remark } from "./gather";
import { attendanceOf, type Attendance } from "./name-list";
import { RoundResults, type RoundResult } from "./round-results";
import { groupBy, studentsOf, type Student } from "./students";
import { byLesson, hasStep, joinOutlines, questionIn, sharesTitle, sourceOf } from "./versions";

/** What a class did. It holds counts and names, and nothing that adds up to a score. */
export interface Review {
  readonly lessons: readonly LessonReview[];
  readonly duplicates: readonly Remark[];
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

export interface Confusion {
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
  /** Those who had this step, and left no round, answer or note in it. */
  readonly absent: readonly Student[];
}

export interface RoundReview extends Round, RoundResult {
  readonly student: Student;
  /** Counted from 1 for each student and step. */
  readonly number: number;
  /** The student's first round that did as the step asks, or else their very first. The tallies use this one. */
  readonly isCounted: boolean;
  readonly confusions: readonly Text[];
}

export interface QuestionReview {
  readonly question: ShownQuestion;
  /** The question in the lesson's file, with its key. */
  readonly source: Question | undefined;
  readonly byStudent: readonly StudentAnswers[];
}

export interface StudentAnswers {
  readonly student: Student;
  /** The locked answer, then its revisions. */
  readonly answers: readonly Answer[];
  /** Words that were typed and not handed in. */
  readonly draft: Answer | undefined;
  readonly confusions: readonly Text[];
}

/** `known` are lessons from outside the folder. Those inside it come first. */
export function reviewOf(gathered: Gathered, known: readonly Lesson[], names?: readonly string[]): Review {
  const { found, lessons, unreadable, others } = gathered;
  const classes = byLesson(found).map((group) => {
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
    unreadable,
    others,
  };
}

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
    const present = new Set(works.map(({ student }) => student));
    return {
      step,
      number: index + 1,
      rounds: works.flatMap(({ student, work }) => roundsOf(student, work, results)),
      questions: (step.questions ?? []).map((question) => {
        const source = sourceOf(question, step.id, versions);
        return {
          question,
          source,
          byStudent: students.flatMap((student) => studentAnswersOf(student, step.id, question, source)),
        };
      }),
      notes: works.flatMap(({ student, work }) => work.notes.map((note) => ({ ...note, student }))),
      callers: works.filter(({ work }) => work.calls.length > 0).map(({ student }) => student),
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

function roundsOf(student: Student, { rounds, plan }: Work, results: RoundResults): RoundReview[] {
  const checked = rounds.map((round) => ({ ...round, ...results.of(round.text, plan) }));
  const counted = Math.max(
    0,
    checked.findIndex(({ isAsked }) => isAsked),
  );
  return checked.map((round, index) => {
    const { result, misplacement, prediction } = round;
    // A later prediction is made after seeing the step's result, so it shows nothing.
    const confusion = index <= counted && (misplacement ?? (result && confusionInPrediction(prediction, result)));
    return {
      ...round,
      student,
      number: index + 1,
      isCounted: index === counted,
      confusions: confusion ? [confusion] : [],
    };
  });
}

function studentAnswersOf(
  student: Student,
  stepId: string,
  question: ShownQuestion,
  source: Question | undefined,
): StudentAnswers[] {
  const own = questionIn(student.handIn.lesson, stepId, question);
  if (!own) return [];
  const work = workOn(student.handIn, stepId);
  const answers = answersTo(work, own.id);
  const draft = work?.drafts.find(
    ({ question, value }) => question === own.id && typeof value === "string" && value.trim(),
  );
  const confusions = source && answers[0] ? confusionsInAnswer(source, answers[0].value) : [];
  return answers.length > 0 || draft ? [{ student, answers, draft, confusions }] : [];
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
