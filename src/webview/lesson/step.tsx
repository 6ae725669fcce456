import type { VNode } from "preact";
import type { RunScreen } from "../../classroom/controller/messages";
import type { QuestionView, StepView } from "../../classroom/lesson/step-view";
import { say, type Text } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import { CallButton, CallResult, NoCall } from "./call";
import { Exercise, Messages } from "./exercise";
import { FileBar } from "./file-bar";
import { act } from "./host";
import { LockedMarks, Marking, Tags } from "./mark";
import { Heading, useArrival, Words } from "./parts";
import { Question } from "./question";
import { Roles } from "./roles";

const CORRECTED = say(
  "Your teacher has corrected this step's file. Your rounds, answers, notes and own changes are kept.",
  "老师更正了这一步的文件。你做过的各轮、回答、批注和自己改的值都还在。",
);

export function StepPage({ screen, step, title }: { screen: RunScreen; step: StepView; title: Text }): VNode {
  const t = useText();
  const { exercise, history } = screen;
  const { figure, takeaway } = step;
  const ask = (view: QuestionView): VNode | null => {
    const { question, lockedMarks } = view;
    if (question.kind !== "mark") return <Question key={question.id} step={step.id} view={view} />;
    if (lockedMarks) return <LockedMarks key={question.id} question={question} roles={lockedMarks} />;
    if (exercise?.marking?.question !== question.id) return null;
    const { marking, conversation } = exercise;
    return (
      <Marking key={question.id} step={step.id} question={question} marking={marking} conversation={conversation} />
    );
  };
  const [first, later] = [true, false].map((isFirst) =>
    step.questions.filter((view) => view.isBeforeCheck === isFirst),
  );
  const last = history.findLastIndex((round) => round.step === step.id);
  const tags = step.questions
    .flatMap(({ lockedMarks = [] }) => lockedMarks)
    .flatMap(({ text, marks }) => marks.map(({ path, tone }) => ({ path, text, tone })));
  const under = (path: string): VNode => <Tags path={path} tags={tags} />;
  const isChecked = exercise && (exercise.isRepair || exercise.checks.length > 0) && step.stage !== "first-questions";
  const isWaiting = step.stage === "call";
  const sequel = (
    <div key="sequel" class="sequel">
      {exercise?.call && exercise.exchange && (
        <CallResult call={exercise.call} fixed={exercise.exchange} checks={exercise.checks} />
      )}
      {step.canCall && screen.canSend && <CallButton hasCalled={exercise?.call !== undefined} />}
      {step.canCall && !screen.canSend && !exercise?.call && <NoCall key={String(isWaiting)} isWaiting={isWaiting} />}
      {later?.map(ask)}
      {takeaway && <Takeaway text={takeaway} />}
      {figure && !figure.isAtStart && <Roles hasModel={figure.hasModel} />}
    </div>
  );
  return (
    <>
      <Heading text={title} />
      {screen.isCorrected && <p class="callout info corrected">{t(CORRECTED)}</p>}
      <p class="instruction">
        <Words text={step.instruction} />
      </p>
      {figure?.isAtStart && <Roles hasModel={figure.hasModel} />}
      {step.hasHint && (step.hint ?? step.stage !== "done") && <Hint text={step.hint} />}
      {exercise && !isChecked && (exercise.obstacle ?? exercise.changes.length > 0) && <FileBar exercise={exercise} />}
      {first?.map(ask)}
      {isChecked ? (
        <Exercise
          exercise={exercise}
          previous={history[last - 1]}
          isAskedDone={step.stage !== "check"}
          followsQuestions={first?.some(({ question }) => question.kind !== "mark")}
          under={under}
        >
          {sequel}
        </Exercise>
      ) : (
        sequel
      )}
      {exercise && !isChecked && !exercise.marking && <Messages exercise={exercise} under={under} />}
    </>
  );
}

function Hint({ text }: { text?: Text }): VNode {
  const t = useText();
  return (
    <div role="status">
      {text ? (
        <p class="callout info clue">
          <b>{t(say("Hint: ", "线索："))}</b>
          <Words text={text} />
        </p>
      ) : (
        <button class="link" onClick={() => act({ type: "hint" })}>
          {t(say("Give me a hint", "给我一点线索"))}
        </button>
      )}
    </div>
  );
}

function Takeaway({ text }: { text: Text }): VNode {
  return (
    <section class="callout info takeaway" ref={useArrival("nearest")} tabindex={-1}>
      <h2>{useText()(say("The point of this step", "这一步的要点"))}</h2>
      <p>
        <Words text={text} />
      </p>
    </section>
  );
}
