import type { Text } from "../../core/base/text";
import { marksIn } from "../hand-in/answers";
import type { Answer, ShownQuestion } from "../hand-in/format";
import { answersTo, planAt, workOn } from "../hand-in/update";
import { planOf } from "../lesson/exercise";
import { textOf, type Lesson, type Question } from "../lesson/format";
import { judgeMarks, type JudgedRole } from "../lesson/marks";
import { Places } from "../lesson/places";
import { confusionsInAnswer } from "./confusions";
import type { Student } from "./students";
import { questionIn, sourceOf } from "./versions";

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
  /** The first marks beside the key, for each role whose key could be found in the step's file. */
  readonly roles: readonly JudgedRole[];
  readonly confusions: readonly Text[];
}

export function reviewQuestion(
  question: ShownQuestion,
  stepId: string,
  students: readonly Student[],
  versions: readonly Lesson[],
): QuestionReview {
  const { lesson, source } = sourceOf(question, stepId, versions) ?? {};
  // Most of a class marks the same text, and many in the same way.
  const judged = new Map<string, JudgedRole[]>();
  const judge = (answer: Answer, start: string): JudgedRole[] => {
    if (!lesson || source?.kind !== "mark") return [];
    const key = JSON.stringify(answer.value) + start;
    const roles =
      judged.get(key) ?? judgeMarks(source, marksIn(answer.value), new Places(startLike(start, lesson, stepId)), start);
    judged.set(key, roles);
    return roles.filter((role) => role.key.length > 0);
  };

  const byStudent = students.flatMap((student) => {
    const work = workOn(student.handIn, stepId);
    if (!work || !questionIn(student.handIn.lesson, stepId, question)) return [];
    const answers = answersTo(work, question.id);
    const draft = work.drafts.find(
      (one) => one.question === question.id && typeof one.value === "string" && one.value.trim(),
    );
    const [first] = answers;
    const roles = first ? judge(first, planAt(work, first)?.start ?? "") : [];
    const confusions = [
      ...(source && first ? confusionsInAnswer(source, first.value) : []),
      ...roles.flatMap(({ marks }) => marks.flatMap(({ confusion }) => (confusion ? textOf(confusion) : []))),
    ];
    return (first ?? draft) ? { student, answers, draft, roles, confusions } : [];
  });
  return { question, source, byStudent };
}

/** The step's start as this version of the lesson has it, in the language of the text that a student marked. */
function startLike(markedText: string, lesson: Lesson, stepId: string): string {
  const step = lesson.steps.find(({ id }) => id === stepId);
  const language = /\p{sc=Han}/u.test(markedText) ? "zh" : "en";
  return (step && planOf(lesson, step, language)?.start) ?? markedText;
}
