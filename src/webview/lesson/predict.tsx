import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Prediction } from "../../classroom/hand-in/format";
import type { ExerciseView } from "../../classroom/lesson/view";
import { CHECK_TITLES, VERDICT_STATES, type CheckName } from "../../core";
import { say, type Text } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import { act } from "./host";
import { State, useArrival, Words } from "./parts";

export interface PredictProps {
  readonly exercise: ExerciseView;
  /** The round that the step asks for has been done. */
  readonly isAskedDone?: boolean;
  /** Questions stand above it, and would push it off a small screen. */
  readonly followsQuestions?: boolean;
}

const CHECK_QUESTIONS: Readonly<Record<CheckName, Text>> = {
  structure: say("Are the fields right?", "字段写对了吗？"),
  permission: say("Is the call allowed?", "这次调用被允许吗？"),
  id: say("Is it this request's response?", "响应属于这个请求吗？"),
  label: say("Is it the document asked for?", "返回的是要的那份文档吗？"),
};

export function Predict({ exercise, isAskedDone, followsQuestions }: PredictProps): VNode {
  const t = useText();
  const arrival = useArrival("nearest");
  const [prediction, setPrediction] = useState(exercise.prediction);
  const isWhole = exercise.checks.every((name) => prediction[name]);
  const choose = (chosen: Prediction): void => {
    setPrediction(chosen);
    act({ type: "predict", prediction: chosen });
  };
  const shortfall = isAskedDone ? undefined : shortfallOf(exercise);
  const hint = shortfall ?? (!isWhole && say("Choose one in each row first.", "每一行都选好，才能检查。"));
  return (
    <section
      class="predict pending"
      aria-labelledby="predict"
      ref={followsQuestions ? arrival : undefined}
      tabindex={-1}
    >
      <div class="row">
        <h2 id="predict">{t(say("Your prediction", "先预测"))}</h2>
        <span class="grow faint">
          {t(say("“Unchecked” means that the check cannot be made.", "“未检查”指这一项没法查，或者轮不到查。"))}
        </span>
      </div>
      {exercise.request && <Predicted request={exercise.request} />}
      {exercise.checks.map((name) => (
        <div class="row" role="radiogroup" aria-labelledby={`predict-${name}`} data-predict={name}>
          <span class="grow" id={`predict-${name}`}>
            <b>{t(CHECK_TITLES[name])}</b> <span class="faint">{t(CHECK_QUESTIONS[name])}</span>
          </span>
          {VERDICT_STATES.map((state) => (
            <label class="choice">
              <input
                type="radio"
                name={`predict-${name}`}
                value={state}
                checked={prediction[name] === state}
                onChange={() => choose({ ...prediction, [name]: state })}
              />
              <State state={state} />
            </label>
          ))}
        </div>
      ))}
      <div class="row">
        <button
          class="primary big"
          disabled={!isWhole || exercise.obstacle !== undefined}
          onClick={() => act({ type: "check", prediction })}
        >
          {t(say("Check the messages and their pairing", "检查报文与对应关系"))}
        </button>
        <span class={shortfall ? "hint differs" : "hint faint"}>{hint && t(hint)}</span>
      </div>
    </section>
  );
}

/** Names the request that is meant, where the file has several. */
export function Predicted({ request: { path, label } }: { request: NonNullable<ExerciseView["request"]> }): VNode {
  return (
    <button class="place" onClick={() => act({ type: "showFile", path })}>
      {useText()(say("The request meant: ", "看的是这条请求："))}
      <Words text={label} />
    </button>
  );
}

function shortfallOf({ obstacle, changes, missing }: ExerciseView): Text | undefined {
  if (obstacle || missing.length === 0) return undefined;
  return changes.length === 0
    ? say("You have not made this step's change yet.", "这一步要求的改动还没有做。")
    : say(
        "The file is not yet as this step asks. A check now is an extra round.",
        "文件和这一步的要求还不一样，现在检查会算作额外的一轮。",
      );
}
