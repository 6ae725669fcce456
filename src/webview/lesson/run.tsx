import type { ComponentChildren, VNode } from "preact";
import { NOT_SAVED } from "../../classroom/lesson/words";
import { say } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import type { PracticeScreen, RunScreen } from "../../classroom/controller/messages";
import { EvidenceBadge } from "../shared/frame";
import { Exercise } from "./exercise";
import { HandIn, SAVE_COPY } from "./hand-in";
import { act } from "./host";
import { Footer, HAND_IN, Steps, titleOf } from "./navigation";
import { Button, CarefulButton, Heading } from "./parts";
import { History } from "./rounds";
import { StepPage } from "./step";

interface RunProps {
  readonly screen: RunScreen;
  readonly switches: ComponentChildren;
  readonly isLarge: boolean;
}

export function Run({ screen, switches, isLarge }: RunProps): VNode {
  const t = useText();
  const { steps, step, student, failure } = screen;
  const index = step ? steps.findIndex(({ id }) => id === step.id) : steps.length;
  const entry = steps[index];
  return (
    <>
      <header>
        <div class="row">
          <span class={screen.isTrial ? "student trial" : "student faint"}>{student}</span>
          <Evidence exercise={screen.exercise} />
          <Switching screen={screen} isLarge={isLarge} />
          {!isLarge && !screen.isTrial && (
            <button disabled={!step} onClick={() => act({ type: "finish" })}>
              {t(HAND_IN)}
            </button>
          )}
          {switches}
        </div>
        <Steps steps={steps} current={index} />
        {failure && (
          <div class="callout error" role="alert">
            <b>⚠ {t(NOT_SAVED)}</b> {t(failure)}{" "}
            {t(say("Go on working: it is tried again every few seconds.", "你可以继续做，每隔几秒会自动重试。"))}
            <div class="row">
              <Button label={say("Try now", "立即重试")} action={{ type: "retry" }} />
              <Button label={SAVE_COPY} action={{ type: "saveCopy" }} />
            </div>
          </div>
        )}
      </header>
      <main key={step?.id ?? ""}>
        {step && entry ? (
          <StepPage screen={screen} step={step} title={titleOf(entry, index)} />
        ) : (
          <HandIn screen={screen} />
        )}
        <History rounds={screen.history} />
      </main>
      <Footer
        key={`footer ${index}`}
        previous={steps.findLast((other, at) => at < index && other.isReachable)}
        next={steps[index + 1]}
        stage={step?.stage}
        canSend={screen.canSend}
        exercise={screen.exercise}
      />
    </>
  );
}

/** The ways from this record to another. None of them leaves a student's work without asking. */
function Switching({ screen: { student, isTrial, interrupted }, isLarge }: Omit<RunProps, "switches">): VNode {
  if (isTrial)
    return (
      <>
        <Button label={say("Clear the trial", "清除试做结果")} action={{ type: "newTrial" }} />
        {interrupted !== undefined && (
          <Button label={say(`Back to ${interrupted}`, `回到“${interrupted}”`)} action={{ type: "endTrial" }} />
        )}
        {interrupted === undefined && !isLarge && (
          <Button label={say("End the trial", "结束试做")} action={{ type: "leave" }} />
        )}
      </>
    );
  const trial = say(
    `This puts the work of ${student} aside, and shows this step blank, as a teacher's trial. Nothing done in a trial is handed in.`,
    `“${student}”的作业会先收起来，换成一份空白的教师试做。试做的内容不算作业。`,
  );
  const leaving = say(
    `The work of ${student} is kept and closed, and the next student starts afresh.`,
    `“${student}”的作业会保存并关闭，下一位同学从头开始。`,
  );
  return isLarge ? (
    <CarefulButton label={say("Start a trial", "开始试做")} warning={trial} action={{ type: "newTrial" }} />
  ) : (
    <CarefulButton label={say("Next student", "换下一位同学")} warning={leaving} action={{ type: "leave" }} />
  );
}

export function Practice({ screen, switches }: { screen: PracticeScreen; switches: ComponentChildren }): VNode {
  const t = useText();
  const note = say(
    "This file came without its lesson, so these rounds go into no hand-in.",
    "这个文件不属于任何一份作业，所以这里的各轮检查不会保存。",
  );
  return (
    <>
      <header class="row">
        <Evidence exercise={screen.exercise} />
        <Button label={say("Take a whole lesson", "去上完整的课")} action={{ type: "leave" }} />
        {switches}
      </header>
      <main>
        <Heading text={say("Predict, then check", "先预测，再检查")} />
        <p class="faint">{t(note)}</p>
        <Exercise exercise={screen.exercise} previous={screen.history.at(-2)} />
        <History rounds={screen.history} />
      </main>
    </>
  );
}

function Evidence({ exercise }: Pick<RunScreen, "exercise">): VNode {
  return <span class="grow">{exercise && <EvidenceBadge evidence={exercise.conversation.evidence} />}</span>;
}
