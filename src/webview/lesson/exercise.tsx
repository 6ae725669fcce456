import type { RenderableProps, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Prediction } from "../../classroom/hand-in/format";
import type { PastRound } from "../../classroom/lesson/step-view";
import type { ExerciseView, Obstacle, RoundView } from "../../classroom/lesson/view";
import { roundTitle } from "../../classroom/lesson/words";
import { say, type Text } from "../../core/text";
import { CHECK_NAMES, CHECK_TITLES, VERDICT_STATES, type CheckName } from "../../core/verdict";
import { useText } from "../../diagram/look";
import { Board, Completion, Notes, RoundTrip } from "../shared/exchange";
import { act } from "./host";
import { Button, State, useArrival } from "./parts";
import { Changes, Comparison } from "./rounds";

interface ExerciseProps {
  readonly exercise: ExerciseView;
  readonly previous?: PastRound;
  /** The round that the step asks for has been done. */
  readonly isAskedDone?: boolean;
}

const RESTORE = say("Restore the step's start", "恢复到本步起点");

/** The children are what follows from the check. They come before the board, so that a small screen shows them. */
export function Exercise({ exercise, previous, isAskedDone = true, children }: RenderableProps<ExerciseProps>): VNode {
  const t = useText();
  const { obstacle, round, exchange, changes, isCounted, roundCount } = exercise;
  const notes = [exchange?.request, exchange?.response].flatMap((arrow) => arrow?.notes ?? []);
  return (
    <>
      <section class="desk" aria-label={t(say("The exercise file", "练习文件"))}>
        <div class="row">
          <Permission exercise={exercise} />
          <span class="row">
            <Button label={say("Show the file", "显示文件")} action={{ type: "showFile" }} />
            <Button label={say("Add a note", "加批注")} action={{ type: "addNote" }} />
            <Button label={RESTORE} action={{ type: "restore" }} />
          </span>
        </div>
        <div role="status" class="stack">
          {obstacle ? (
            <Unreadable obstacle={obstacle} />
          ) : (
            <div class="since">
              <span class="faint">{t(say("Since the start:", "和起点相比："))}</span>
              <Changes changes={changes} />
            </div>
          )}
          {isCounted && changes.length > 1 && !round && (
            <p class="callout warning">
              ⚠{" "}
              {t(
                say(
                  `You changed ${changes.length} values. You can still check, but with one change it is easier to see what caused the result.`,
                  `你改了 ${changes.length} 处。仍然可以检查，不过每轮只改一处，才容易看清结果是谁造成的。`,
                ),
              )}
            </p>
          )}
        </div>
      </section>
      {round ? (
        <Result key={roundCount} exercise={exercise} round={round} previous={previous} isAskedDone={isAskedDone} />
      ) : (
        <Predict key={roundCount} exercise={exercise} isAskedDone={isAskedDone} />
      )}
      {exchange && <RoundTrip view={exchange} />}
      {children}
      {exchange && round && <Board view={exchange} />}
      {exchange && round && <Completion states={exchange.completion} />}
      <Notes notes={notes} />
    </>
  );
}

function Permission({ exercise: { permissions, obstacle } }: { exercise: ExerciseView }): VNode {
  const t = useText();
  // The scopes are English words, so only Chinese needs a gloss.
  const glosses = new Map([
    ["none", say("", "不允许")],
    ["read", say("", "可读取")],
  ]);
  return (
    <div class="row grow" role="radiogroup" aria-labelledby="permission">
      <b id="permission">{t(CHECK_TITLES.permission)}</b>
      {permissions.map(({ name, value, isChosen }) => (
        <label key={name} class="choice">
          <input
            type="radio"
            name="permission"
            checked={isChosen}
            disabled={obstacle !== undefined}
            onChange={() => act({ type: "permit", permission: value })}
          />
          <code>{name}</code> {t(glosses.get(name) ?? say("", ""))}
        </label>
      ))}
    </div>
  );
}

function Unreadable({ obstacle: { message, line, repair } }: { obstacle: Obstacle }): VNode {
  const t = useText();
  return (
    <div class="callout warning">
      <b>
        ⚠ {t(say("The file cannot be checked yet. Your prediction is kept.", "文件暂时没法检查，你的预测会保留。"))}
      </b>
      <p>
        {line !== undefined && t(say(`Line ${line}: `, `第 ${line} 行：`))}
        {t(message)}
      </p>
      <div class="row">
        {line !== undefined && (
          <Button label={say(`Go to line ${line}`, `去第 ${line} 行`)} action={{ type: "showFile" }} />
        )}
        {repair && <Button label={repair} action={{ type: "repair" }} />}
      </div>
    </div>
  );
}

const CHECK_QUESTIONS: Readonly<Record<CheckName, Text>> = {
  structure: say("Are the fields right?", "字段写对了吗？"),
  permission: say("Is the call allowed?", "这次调用被允许吗？"),
  id: say("Is it this request's reply?", "响应属于这个请求吗？"),
  label: say("Is it the document asked for?", "返回的是要的那份文档吗？"),
};

function Predict({ exercise, isAskedDone }: Omit<ExerciseProps, "previous">): VNode {
  const t = useText();
  const { obstacle, changes, missing } = exercise;
  const [prediction, setPrediction] = useState(exercise.prediction);
  const isWhole = (value: Partial<Prediction>): value is Prediction => CHECK_NAMES.every((name) => value[name]);
  const choose = (chosen: Partial<Prediction>): void => {
    setPrediction(chosen);
    act({ type: "predict", prediction: chosen });
  };
  const isUntouched = !isAskedDone && !obstacle && changes.length === 0 && missing.length > 0;
  const hint = isUntouched
    ? say("You have not made this step's change yet.", "这一步要求的改动还没有做。")
    : !isWhole(prediction) && say("Choose one in each row first.", "四行都选好，才能检查。");
  return (
    <section class="predict pending" aria-labelledby="predict">
      <div class="row">
        <h2 id="predict">{t(say("Your prediction", "先预测"))}</h2>
        <span class="grow faint">
          {t(say("“Unchecked” means that the check cannot be made.", "“未检查”指这一项没法查，或者轮不到查。"))}
        </span>
      </div>
      {CHECK_NAMES.map((name) => (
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
          disabled={!isWhole(prediction) || obstacle !== undefined}
          onClick={() => isWhole(prediction) && act({ type: "check", prediction })}
        >
          {t(say("Check the messages and their pairing", "检查报文与对应关系"))}
        </button>
        <span class="faint">{hint && t(hint)}</span>
      </div>
    </section>
  );
}

function Result({ exercise, round, previous, isAskedDone }: ExerciseProps & { round: RoundView }): VNode {
  const t = useText();
  const { missing, isCounted } = exercise;
  const count = round.changes.length;
  return (
    <section
      class="result"
      aria-labelledby="result"
      ref={useArrival(round.isExtra ? "nearest" : "start")}
      tabindex={-1}
    >
      <div class="row">
        <h2 id="result">{t(roundTitle(round))}</h2>
        <span class="grow faint">
          {isCounted && count > 1 && t(say(`${count} values changed at once`, `一次改了 ${count} 处`))}
        </span>
      </div>
      {round.isExtra && !isAskedDone && (
        <div class="callout info pending">
          <p>
            {t(
              say(
                "This round is kept as an extra one. To finish the step, change this and predict again:",
                "这一轮已记为额外的一轮。要完成这一步，请这样改好，再预测一次：",
              ),
            )}
          </p>
          <Changes changes={missing} />
          {isCounted && count > 0 && <Button label={RESTORE} action={{ type: "restore" }} />}
        </div>
      )}
      <Comparison round={round} previous={previous} />
    </section>
  );
}
