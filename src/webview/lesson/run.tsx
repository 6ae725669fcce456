import type { ComponentChildren, VNode } from "preact";
import type { StepView } from "../../classroom/lesson/step-view";
import { say, type Text } from "../../core/text";
import { useText } from "../../diagram/look";
import type { PracticeScreen, RunScreen } from "../messages/lesson";
import { EvidenceBadge } from "../shared/frame";
import { Exercise } from "./exercise";
import { act } from "./host";
import { Footer, HAND_IN, Steps, titleOf } from "./navigation";
import { Button, useArrival, Words } from "./parts";
import { Question } from "./question";
import { Roles } from "./roles";
import { History } from "./rounds";

interface RunProps {
  readonly screen: RunScreen;
  readonly switches: ComponentChildren;
  readonly isLarge: boolean;
}

const SAVE_COPY = say("Save a copy to…", "把副本存到…");
const NEXT_STUDENT = say("Next student", "换下一位同学");

export function Run({ screen, switches, isLarge }: RunProps): VNode {
  const t = useText();
  const { steps, step, student, failure } = screen;
  const index = step ? steps.findIndex(({ id }) => id === step.id) : steps.length;
  const entry = steps[index];
  return (
    <>
      <header>
        <div class="row">
          <span class="student faint">{student}</span>
          <Evidence exercise={screen.exercise} />
          {isLarge ? (
            <Button label={say("Clear the trial", "清除试做结果")} action={{ type: "clear" }} />
          ) : (
            <Button label={NEXT_STUDENT} action={{ type: "leave" }} />
          )}
          {step && !isLarge && <Button label={HAND_IN} action={{ type: "finish" }} />}
          {switches}
        </div>
        <Steps steps={steps} current={index} />
        {failure && (
          <div class="callout error" role="alert">
            <b>⚠ {t(say("Your work is not saved.", "作业没有保存成功。"))}</b> {t(failure)}{" "}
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
          <Step screen={screen} step={step} title={titleOf(entry, index)} />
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
      />
    </>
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
  return <span class="grow">{exercise?.exchange && <EvidenceBadge evidence={exercise.exchange.evidence} />}</span>;
}

function Heading({ text }: { text: Text }): VNode {
  return (
    <h1 ref={useArrival<HTMLHeadingElement>("nearest")} tabindex={-1}>
      {useText()(text)}
    </h1>
  );
}

function Step({ screen, step, title }: { screen: RunScreen; step: StepView; title: Text }): VNode {
  const { exercise, history } = screen;
  const questions = (isBeforeCheck: boolean): VNode[] =>
    step.questions
      .filter((view) => view.isBeforeCheck === isBeforeCheck)
      .map((view) => <Question key={view.question.id} step={step.id} view={view} />);
  const last = history.findLastIndex((round) => round.step === step.id);
  const sequel = (
    <div key="sequel" class="sequel">
      {step.canCall && <Call count={step.callCount} />}
      {questions(false)}
      {step.takeaway && <Takeaway text={step.takeaway} hasFigure={step.hasFigure} />}
    </div>
  );
  return (
    <>
      <Heading text={title} />
      <p class="instruction">
        <Words text={step.instruction} />
      </p>
      {questions(true)}
      {exercise ? (
        <Exercise exercise={exercise} previous={history[last - 1]} isAskedDone={step.stage !== "check"}>
          {sequel}
        </Exercise>
      ) : (
        sequel
      )}
    </>
  );
}

function Call({ count }: { count: number }): VNode {
  const t = useText();
  const note =
    count === 0
      ? say(
          "The real reply opens in another tab. Then come back to “MCP Lesson”.",
          "真实的响应会在另一个标签页里打开，看完请回到“MCP 课堂”。",
        )
      : say("The record of the call is in your hand-in.", "这次调用的记录已经存进你的作业。");
  return (
    <div class="row pending">
      <Button isPrimary={count === 0} label={say("Send it for real", "真的发送一次")} action={{ type: "call" }} />
      <span class="faint">{t(note)}</span>
    </div>
  );
}

function Takeaway({ text, hasFigure }: { text: Text; hasFigure: boolean }): VNode {
  return (
    <section class="callout info takeaway" ref={useArrival("nearest")} tabindex={-1}>
      <h2>{useText()(say("What must be clear", "这一步的要点"))}</h2>
      <p>
        <Words text={text} />
      </p>
      {hasFigure && <Roles />}
    </section>
  );
}

function HandIn({ screen: { steps, path, failure } }: { screen: RunScreen }): VNode {
  const t = useText();
  const open = steps.flatMap((step, index) => (step.isDone || step.isOptional ? [] : { step, index }));
  const where = failure
    ? say(
        "This file is out of date. Save a copy somewhere else, and hand that in.",
        "这个文件不是最新的。请把副本存到别处，再交那份副本。",
      )
    : say(
        "All your work is saved in this one file. Give it to your teacher.",
        "你的全部作业都保存在这一个文件里，把它交给老师就行。",
      );
  return (
    <>
      <Heading text={HAND_IN} />
      <p class="instruction">{t(where)}</p>
      <p class="callout info">
        <code>{path}</code>
      </p>
      <div class="row big">
        <Button isPrimary label={SAVE_COPY} action={{ type: "saveCopy" }} />
        <Button label={say("Save as a readable page…", "存为便于阅读的网页…")} action={{ type: "savePage" }} />
      </div>
      {open.length > 0 && (
        <section class="stack">
          <h2>{t(say("Not finished yet", "还没做完的步骤"))}</h2>
          <div class="row">
            {open.map(({ step, index }) => (
              <button disabled={!step.isReachable} onClick={() => act({ type: "go", step: step.id })}>
                {t(titleOf(step, index))}
              </button>
            ))}
          </div>
        </section>
      )}
    </>
  );
}
