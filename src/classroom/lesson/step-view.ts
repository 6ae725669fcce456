import type { Text } from "../../core/base/text";
import { answerLines, keyOf } from "../hand-in/answers";
import { shownQuestion, type AnswerValue, type HandIn, type ShownQuestion, type Work } from "../hand-in/format";
import { answersTo, workOn } from "../hand-in/update";
import { isBeforeCheck, textOf, type Lesson, type Question, type Step } from "./format";
import { isOpen, stageOf, type Stage } from "./progress";
import { viewOfRound, type RoundView } from "./view";

export interface QuestionView {
  readonly question: ShownQuestion;
  readonly isBeforeCheck: boolean;
  readonly answers: readonly AnswerValue[];
  readonly draft?: AnswerValue;
  /** The lesson's own answer to a choice or a sorting, once the step is done. */
  readonly key?: readonly Text[];
}

/** All that the panel gets about a step. Anything that the student may not see yet is left out. */
export interface StepView {
  readonly id: string;
  readonly instruction: Text;
  readonly stage: Stage;
  readonly questions: readonly QuestionView[];
  readonly canCall: boolean;
  readonly hasCalled: boolean;
  readonly takeaway?: Text;
  readonly hasFigure: boolean;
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

export function viewOfStep(step: Step, work: Work): StepView {
  const stage = stageOf(step, work);
  const isDone = stage === "done";
  const questions = step.questions?.filter((question) => isOpen(question, stage)) ?? [];
  return {
    id: step.id,
    instruction: textOf(step.instruction),
    stage,
    questions: questions.map((question) => viewOfQuestion(question, work, isDone)),
    canCall: step.exercise?.realCall === true && stage !== "first-questions" && stage !== "check",
    hasCalled: work.calls.length > 0,
    takeaway: isDone && step.takeaway ? textOf(step.takeaway) : undefined,
    hasFigure: isDone && step.figure === true,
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

export function roundsOf({ id, plan, rounds }: Work, title: Text): PastRound[] {
  return plan ? rounds.map((round, index) => ({ ...viewOfRound(plan, round, index), step: id, title })) : [];
}

function viewOfQuestion(question: Question, work: Work, isDone: boolean): QuestionView {
  const key = isDone ? keyOf(question) : undefined;
  const draft = work.drafts.find((candidate) => candidate.question === question.id)?.value;
  return {
    question: shownQuestion.parse(question),
    isBeforeCheck: isBeforeCheck(question),
    answers: answersTo(work, question.id).map(({ value }) => value),
    draft: draft === "" ? undefined : draft,
    key: key === undefined ? undefined : answerLines(question, key),
  };
}
