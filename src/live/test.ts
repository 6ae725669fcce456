import type { CheckedFile, RealDifference } from "../core";
import { say, sentences, type Language, type Text } from "../core/base/text";
import type { WaitOptions } from "./caller";
import { planSending, type SendingPlan } from "./plan";
import { Recording, textOfLines } from "./recording";
import { Sender } from "./sender";
import type { Target } from "./target";

/** With no differences the file passed, unless it was skipped. */
export interface LiveTestResult {
  readonly differences: readonly RealDifference[];
  readonly isSkipped?: boolean;
  /** Why it was skipped, or how much was compared. */
  readonly remark?: Text;
}

/** One file as a test of a real Server. */
export interface LiveTest {
  /** What the user has to confirm before `run`. Undefined where nothing will be sent. */
  readonly plan: SendingPlan | undefined;
  /** Uses a connection of its own, and writes no file. */
  run(target: Target, options: WaitOptions & { readonly language: Language }): Promise<LiveTestResult>;
}

const EXERCISE = say("It is an exercise.", "它是一道练习。");
const STOPPED = say("The run was stopped before this file.", "还没测到这个文件，测试就被停止了。");
const TOP_OF_FILE = { span: { start: 0, end: 0 }, line: 1, column: 1, endLine: 1, endColumn: 1 };

export function prepareTest(file: CheckedFile): LiveTest {
  const plan = file.facts().isExercise ? { refusal: EXERCISE, isFault: false } : planSending(file.outgoing());
  if ("refusal" in plan) {
    // A broken file fails, or it would drop out of a green run.
    const result: LiveTestResult = plan.isFault
      ? { differences: [{ message: plan.refusal, range: file.findings({}, 1)[0] ?? TOP_OF_FILE }] }
      : { differences: [], isSkipped: true, remark: plan.refusal };
    return { plan: undefined, run: () => Promise.resolve(result) };
  }
  return {
    plan,
    async run(target, options) {
      if (options.cancel?.aborted) return { differences: [{ message: STOPPED, range: TOP_OF_FILE }] };
      const texts: string[] = [];
      const recording = new Recording(target, options.language, (lines) => texts.push(textOfLines(lines)));
      recording.begin({}, plan.fixture);
      const sender = new Sender(target, recording, { ...options, readsWholeLists: true });
      const stop = await sender.send(plan);
      const { differences, summary } = file.compareWithReal({
        recording: texts.join(""),
        sentAs: sender.sentAs,
        stop,
        mask: recording.mask,
      });
      return { differences, remark: sentences(summary, plan.leftOut) };
    },
  };
}
