import type { Json } from "../../core/base/json";
import type { Language, Text } from "../../core/base/text";
import type { AnswerValue, Prediction } from "../hand-in/format";
import type { PastRound, StepEntry, StepView } from "../lesson/step-view";
import type { ExerciseView } from "../lesson/view";

/** The controller gives the whole page after every change, and after `ready`. It is plain data. */
export interface LessonPage {
  readonly language: Language;
  readonly isLarge: boolean;
  readonly screen: StartScreen | ReturnScreen | RunScreen | PracticeScreen;
}

export interface OfferedLesson {
  readonly title: Text;
  readonly listedTitle: Text;
  readonly audience?: Text;
  readonly introduction?: Text;
  /** Given only where two lessons have the same title. */
  readonly place?: string;
}

export interface EarlierWork {
  readonly student: string;
  readonly title: Text;
  readonly startedAt: string;
  /** It is offered only to someone who types its owner's name. */
  readonly isHandedIn: boolean;
}

export interface StartScreen {
  readonly kind: "start";
  readonly lessons: readonly OfferedLesson[];
  readonly selected: number;
  /** Why some lesson files cannot be offered. */
  readonly problems: readonly Text[];
  /** The name of a student who comes from another lesson. */
  readonly student: string;
  readonly folder?: string;
  readonly earlier: readonly EarlierWork[];
}

/** Asks who is at the keyboard before any earlier work is shown. */
export interface ReturnScreen {
  readonly kind: "return";
  readonly student: string;
  readonly title: Text;
}

export interface RunScreen {
  readonly kind: "run";
  readonly handIn: string;
  readonly student: string;
  readonly isTrial: boolean;
  /** The student whose work was put aside for this trial. */
  readonly interrupted?: string;
  readonly path: string;
  /** Why the hand-in cannot be written just now. */
  readonly failure?: Text;
  readonly steps: readonly StepEntry[];
  /** Absent on the last page, where the work is handed in. */
  readonly step?: StepView;
  /** The lesson was corrected after the student had opened this step. */
  readonly isCorrected: boolean;
  readonly canSend: boolean;
  /** The work is kept in a browser, and handing in downloads it under the name `path`. */
  readonly isDownloaded: boolean;
  readonly exercise?: ExerciseView;
  readonly history: readonly PastRound[];
}

/** An exercise file that belongs to no hand-in. */
export interface PracticeScreen {
  readonly kind: "practice";
  readonly exercise: ExerciseView;
  readonly history: readonly PastRound[];
}

type ExerciseAction =
  | { readonly type: "predict" | "check"; readonly prediction: Prediction }
  | { readonly type: "permit"; readonly permission: Json }
  | { readonly type: "showFile"; readonly path?: string }
  | { readonly type: "restore" | "quickFix" | "addNote" };

/** `mark` sets a mark for the chosen role, and `point` does so for a click in the text. */
export type MarkAction =
  | { readonly type: "chooseRole"; readonly role: string }
  | { readonly type: "mark"; readonly path: string }
  | { readonly type: "point"; readonly offset: number }
  | { readonly type: "unmark"; readonly role: string; readonly path: string };

type RunAction =
  | { readonly type: "go"; readonly step: string }
  | { readonly type: "draft" | "answer"; readonly step: string; readonly question: string; readonly value: AnswerValue }
  | { readonly type: "hint" | "call" | "skipCall" | "finish" | "retry" | "saveCopy" | "savePage" }
  | { readonly type: "newTrial" | "endTrial" | "nextLesson" };

type StartAction =
  | { readonly type: "selectLesson" | "continueEarlier"; readonly index: number }
  | { readonly type: "start"; readonly student: string }
  | { readonly type: "chooseFolder" | "continue" };

export type LessonAction =
  | ExerciseAction
  | MarkAction
  | RunAction
  | StartAction
  | { readonly type: "language"; readonly language: Language }
  | { readonly type: "large"; readonly isLarge: boolean }
  | { readonly type: "ready" | "leave" };
