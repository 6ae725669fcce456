import { read, type ReadOptions } from "../formats/read";
import { lint, type Judgement } from "../lint/runner";
import { applySettings, type Severities } from "../lint/settings";
import type { Conversation } from "../model/conversation";
import type { Finding } from "../model/finding";
import type { Transcript } from "../model/transcript";
import { pair } from "../pairing/pair";
import { FAMILIES } from "../rules";
import { withLessonFindings, type LessonFinding } from "./lesson-findings";
import { analyseWritingOnly, haveSameValues } from "./shown/hold-back";

export interface CheckOptions extends ReadOptions {
  readonly severities?: Severities;
  /** Which files have their verdicts held back: none (the default), a lesson's exercises, or all. */
  readonly holdBack?: "exercise" | "always";
  /** A text whose verdicts the student has predicted. An exercise with the same values is not held back. */
  readonly predicted?: string;
  /** Finds the mistakes in a lesson. Without it, a lesson is a file with nothing to check. */
  readonly inspectLesson?: (text: string) => readonly LessonFinding[];
}

/** All that is known about a file, with nothing masked or withheld. It never leaves the core. */
export interface Analysis extends Conversation, Judgement {
  /** As the rules gave them, before any setting changed a severity or switched a rule off. */
  readonly unadjusted: readonly Finding[];
  readonly isHeldBack: boolean;
}

/** The pipeline from messages to findings. */
export function analyse(transcript: Transcript, options: CheckOptions = {}): Analysis {
  const { severities, holdBack, predicted, inspectLesson } = options;
  const isUnpredicted = (): boolean => predicted === undefined || !haveSameValues(read(predicted), transcript);
  if (holdBack === "always" || (holdBack === "exercise" && transcript.isExercise && isUnpredicted()))
    return analyseWritingOnly(transcript);
  const conversation = pair(transcript);
  const { findings: own, checks } = lint(conversation, FAMILIES);
  const findings =
    transcript.kind === "lesson" && inspectLesson ? withLessonFindings(own, inspectLesson(transcript.text)) : own;
  return {
    ...conversation,
    checks,
    findings: applySettings(findings, severities),
    unadjusted: findings,
    isHeldBack: false,
  };
}
