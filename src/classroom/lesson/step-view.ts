import type { Text } from "../../core/base/text";
import { answerLines, keyOf, optionsIn, placesIn } from "../hand-in/answers";
import { shownQuestion, type AnswerValue, type HandIn, type ShownQuestion, type Work } from "../hand-in/format";
import { answersTo, planAt, workOn } from "../hand-in/update";
import { isBeforeCheck, textOf, type Lesson, type Question, type Step, type Words } from "./format";
import { lockedMarksOf, type LockedRole } from "./mark-view";
import { hasCheck, isOpen, stageOf, type Stage } from "./progress";
import { viewOfRound, type RoundView } from "./round-view";
import type { ExerciseView } from "./view";

export interface QuestionView {
  readonly question: ShownQuestion;
  readonly isBeforeCheck: boolean;
  readonly answers: readonly AnswerValue[];
  readonly draft?: AnswerValue;
  /** The lesson's own answer to a choice or a sorting, once the step is done. */
  readonly key?: readonly Text[];
  /** What the lesson says about the mistakes in the latest answer. It comes with the key. */
  readonly feedback: readonly Text[];
  readonly lockedMarks?: readonly LockedRole[];
}

/** All that the panel gets about a step. Anything that the student may not see yet is left out. */
export interface StepView {
  readonly id: string;
  readonly instruction: Text;
  readonly stage: Stage;
  readonly questions: readonly QuestionView[];
  readonly canCall: boolean;
  readonly hasHint: boolean;
  /** Present once the student has asked for it. */
  readonly hint?: Text;
  readonly takeaway?: Text;
  readonly figure?: { readonly hasModel: boolean; readonly isAtStart: boolean };
}

export interface StepEntry {
  readonly id: string;
  readonly title: Text;
  readonly isOptional: boolean;
  readonly isDone: boolean;
  /** Steps open one after another, since a later step may give away the answer to an earlier one. */
  readonly isReachable: boolean;
}

export interface PastRound extends RoundView {
  readonly step: string;
  readonly title: Text;
}

export function viewOfStep(step: Step, work: Work, exercise?: ExerciseView): StepView {
  const stage = stageOf(step, work);
  const isDone = stage === "done";
  // The takeaway tells the result of the round that was asked for, so it goes when the file is changed or restored.
  const isConcluded = isDone && (!hasCheck(step) || exercise?.round?.isExtra === false);
  const { model = false, atStart = false } = typeof step.figure === "object" ? step.figure : {};
  const questions = step.questions?.filter((question) => isOpen(question, stage)) ?? [];
  return {
    id: step.id,
    instruction: textOf(step.instruction),
    stage,
    questions: questions.map((question) => viewOfQuestion(question, work, isDone)),
    canCall: step.exercise?.realCall === true && stage !== "check" && exercise?.round !== undefined,
    hasHint: step.hint !== undefined,
    hint: work.hintAt && step.hint ? textOf(step.hint) : undefined,
    takeaway: isConcluded && step.takeaway ? textOf(step.takeaway) : undefined,
    figure: step.figure && (atStart || isConcluded) ? { hasModel: model, isAtStart: atStart } : undefined,
  };
}

export function entriesOf({ steps }: Lesson, handIn: HandIn): StepEntry[] {
  const furthest = steps.findLastIndex(({ id }) => workOn(handIn, id));
  return steps.map((step, index) => {
    const work = workOn(handIn, step.id);
    return {
      id: step.id,
      title: textOf(step.title),
      isOptional: step.optional === true,
      isDone: work !== undefined && stageOf(step, work) === "done",
      isReachable: index <= furthest + 1,
    };
  });
}

/** Every round so far, in the lesson's order. */
export function historyOf(handIn: HandIn): PastRound[] {
  return handIn.lesson.steps.flatMap(({ id, title }) => {
    const work = workOn(handIn, id);
    return work ? roundsOf(work, textOf(title)) : [];
  });
}

export function roundsOf(work: Work, title: Text): PastRound[] {
  return work.rounds.flatMap((round, index) => {
    const plan = planAt(work, round);
    return plan ? { ...viewOfRound(plan, round, index), step: work.id, title } : [];
  });
}

function viewOfQuestion(question: Question, work: Work, isDone: boolean): QuestionView {
  const key = isDone ? keyOf(question) : undefined;
  const draft = work.drafts.find((candidate) => candidate.question === question.id)?.value;
  const answers = answersTo(work, question.id).map(({ value }) => value);
  return {
    question: shownQuestion.parse(question),
    isBeforeCheck: isBeforeCheck(question),
    answers,
    draft: draft === "" ? undefined : draft,
    key: key === undefined ? undefined : answerLines(question, key),
    feedback: isDone ? feedbackOn(question, answers.at(-1)).map(textOf) : [],
    lockedMarks: question.kind === "mark" ? lockedMarksOf(question, work) : undefined,
  };
}

function feedbackOn(question: Question, value: AnswerValue | undefined): Words[] {
  if (question.kind === "choice") {
    const wrong = optionsIn(value).filter((id) => !question.answer?.includes(id));
    return question.options.flatMap(({ id, feedback }) => (feedback && wrong.includes(id) ? feedback : []));
  }
  if (question.kind !== "sort") return [];
  return question.cards.flatMap(({ id, answer, feedback }) =>
    feedback && answer && placesIn(value).get(id) !== answer ? feedback : [],
  );
}
