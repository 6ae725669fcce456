import type { VNode } from "preact";
import type { Stage } from "../../classroom/lesson/progress";
import type { StepEntry } from "../../classroom/lesson/step-view";
import type { ExerciseView } from "../../classroom/lesson/view";
import { OPTIONAL } from "../../classroom/lesson/words";
import { say, type Text } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import type { LessonAction } from "../../classroom/controller/messages";
import { act } from "./host";
import { Button } from "./parts";

export const HAND_IN = say("Hand in", "交作业");

export function Steps({ steps, current }: { steps: readonly StepEntry[]; current: number }): VNode {
  const t = useText();
  // The row lies between the file and the prediction, so Tab stops on it only once. The arrow keys move along it.
  const tabStop = steps[current] ?? steps[0];
  return (
    <nav class="steps" aria-label={t(say("Steps", "步骤"))} onKeyDown={moveFocus}>
      {steps.map((step, index) => {
        const name = t(titleOf(step, index)) + (step.isDone ? t(say(", done", "，已完成")) : "");
        return (
          <button
            class={step.isDone ? "done" : undefined}
            title={name}
            aria-label={name}
            aria-current={index === current ? "step" : undefined}
            disabled={!step.isReachable}
            tabindex={step === tabStop ? 0 : -1}
            onClick={() => act({ type: "go", step: step.id })}
          >
            {index + 1}
          </button>
        );
      })}
    </nav>
  );
}

function moveFocus({ key, target }: KeyboardEvent): void {
  if (!(target instanceof Element)) return;
  const neighbour = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
  if (neighbour instanceof HTMLElement) neighbour.focus();
}

const WAITING_FOR: Readonly<Record<Exclude<Stage, "done">, Text>> = {
  "first-questions": say("Answer first", "请先回答问题"),
  check: say("Predict, then check", "先预测，再检查"),
  call: say("A real call comes next", "接下来是真实调用"),
  questions: say("A question is waiting", "还有问题要回答"),
};

interface FooterProps {
  readonly previous?: StepEntry;
  readonly next?: StepEntry;
  readonly stage?: Stage;
  readonly canSend: boolean;
  readonly exercise?: ExerciseView;
}

export function Footer({ previous, next, stage, canSend, exercise }: FooterProps): VNode {
  const t = useText();
  const onward: LessonAction = next ? { type: "go", step: next.id } : { type: "finish" };
  const showPending = (): void => {
    const pending = document.querySelector(".question.pending") ?? document.querySelector(".pending");
    pending?.scrollIntoView({ block: "center" });
    pending?.querySelector<HTMLElement>("textarea, input, button")?.focus();
  };
  return (
    <footer class="row">
      {previous && <Button label={say("← Back", "← 上一步")} action={{ type: "go", step: previous.id }} />}
      <span class="grow" />
      {stage === "done" && <Button isPrimary label={next ? say("Next step →", "下一步 →") : HAND_IN} action={onward} />}
      {stage && stage !== "done" && (
        <>
          {/* Skipping is never where Next was, so that a double click cannot pass over a step. */}
          <button class="link" onClick={() => act(onward)}>
            {t(say("Skip for now", "暂时跳过"))}
          </button>
          <button onClick={showPending}>{t(waitingFor(stage, canSend, exercise))}</button>
        </>
      )}
    </footer>
  );
}

function waitingFor(stage: keyof typeof WAITING_FOR, canSend: boolean, exercise?: ExerciseView): Text {
  if (exercise?.marking) return say("Mark, then lock", "先标记，再锁定");
  if (stage === "call" && !canSend) return say("Read the notice first", "请先看说明");
  if (stage === "check" && (exercise?.obstacle ?? exercise?.isRepair)) return say("Fix the file first", "先把文件改好");
  if (stage === "check" && exercise?.missing.length) return say("Make the change first", "先按要求改动");
  return WAITING_FOR[stage];
}

export function titleOf({ title, isOptional }: StepEntry, index: number): Text {
  const { en, zh } = isOptional ? OPTIONAL : say("", "");
  return say(`${index + 1}. ${title.en}${en}`, `${index + 1}. ${title.zh}${zh}`);
}
