import type { Lesson, Step } from "./lesson/format";

/** The element of the built page that holds its lessons. */
export const LESSONS_ELEMENT = "lessons";

const LESSONS = new RegExp(`(?<=<script type="application/json" id="${LESSONS_ELEMENT}">)[^<]*`);

/** The offline page with these lessons in place of those that it was built with. */
export function webPageWith(builtPage: string, lessons: readonly Lesson[]): string {
  // With no "<" in it, nothing in a lesson can end the element.
  const json = JSON.stringify(lessons.map(forStudents)).replaceAll("<", "\\u003c");
  return builtPage.replace(LESSONS, () => json);
}

/** Without what is for the teacher alone. The keys of choices and marks stay, since a student sees them after answering. */
function forStudents(lesson: Lesson): Lesson {
  const steps = lesson.steps.map((step, index) => stepForStudents(step, lesson.steps.slice(index + 1)));
  return { ...lesson, practice: undefined, steps };
}

function stepForStudents(step: Step, later: readonly Step[]): Step {
  const { exercise } = step;
  // A student who skips a repair starts the next exercise from the lesson's own answer, and so sees it anyway.
  const isContinued = later.find((other) => other.exercise)?.exercise?.start === "previous";
  return {
    ...step,
    teacher: undefined,
    onPaper: undefined,
    exercise: exercise?.repair && !isContinued ? { ...exercise, repair: { ...exercise.repair, answer: {} } } : exercise,
    questions: step.questions?.map((question) =>
      question.kind === "text" ? { ...question, answer: undefined } : question,
    ),
  };
}
