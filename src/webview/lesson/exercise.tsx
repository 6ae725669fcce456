import type { RenderableProps, VNode } from "preact";
import type { PastRound } from "../../classroom/lesson/step-view";
import type { ExerciseView, Obstacle, RoundView } from "../../classroom/lesson/view";
import { roundTitle } from "../../classroom/lesson/words";
import { CHECK_TITLES } from "../../core";
import { counted, say } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import { Board, Completion, Notes, RoundTrip } from "../shared/exchange";
import { Conversation } from "./conversation";
import { act } from "./host";
import { Button, CarefulButton, Changes, Findings, useArrival } from "./parts";
import { Predict, Predicted, type PredictProps } from "./predict";
import { TryRepair } from "./repair";
import { Outcome, useFailureInView } from "./rounds";

interface MessagesProps {
  readonly exercise: ExerciseView;
  /** What stands under a message of the diagram. */
  readonly under?: (path: string) => VNode;
}

interface ExerciseProps extends PredictProps, MessagesProps {
  readonly previous?: PastRound;
}

/** The children are what follows from the check. They come before the board, so that a small screen shows them. */
export function Exercise(props: RenderableProps<ExerciseProps>): VNode {
  const { exercise, previous, isAskedDone = true, followsQuestions, under, children } = props;
  const { obstacle, round, exchange, request, call, missing, isRepair, roundCount } = exercise;
  const needsEdit = !isAskedDone && !round && (obstacle !== undefined || missing.length > 0);
  // A real call is shown beside the fixed response, in the board's place.
  const hasBoard = exchange && round && !call;
  const isOneExchange = exchange && !request;
  return (
    <>
      <FileBar exercise={exercise} needsEdit={needsEdit} />
      {round && (
        <Result key={roundCount} exercise={exercise} round={round} previous={previous} isAskedDone={isAskedDone} />
      )}
      {!round && isRepair && <TryRepair exercise={exercise} />}
      {!round && !isRepair && (
        <Predict key={roundCount} exercise={exercise} isAskedDone={isAskedDone} followsQuestions={followsQuestions} />
      )}
      {exchange && (!request || round) && <RoundTrip view={exchange} />}
      {children}
      {hasBoard && <Board view={exchange} />}
      {hasBoard && <Completion states={exchange.completion} />}
      {!isOneExchange && !obstacle && <Messages exercise={exercise} under={under} />}
      <Notes notes={exercise.notes} />
    </>
  );
}

/** The whole conversation. A click on a message shows it in the file. */
export function Messages({ exercise: { conversation, request, findings }, under }: MessagesProps): VNode {
  return (
    <>
      {findings.length > 0 && <Findings findings={findings} />}
      <Conversation
        view={conversation}
        current={request?.path}
        onChoose={(path) => act({ type: "showFile", path })}
        under={under}
      />
    </>
  );
}

export function FileBar({ exercise, needsEdit }: { exercise: ExerciseView; needsEdit?: boolean }): VNode {
  const t = useText();
  const { obstacle, round, changes, isCounted, marking, checks } = exercise;
  return (
    <section
      class={needsEdit ? "exercise-file pending" : "exercise-file"}
      aria-label={t(say("The exercise file", "练习文件"))}
    >
      <div class="row">
        {exercise.permissions.length > 0 && !marking && <Permission exercise={exercise} />}
        <span class="row">
          <Button label={say("Show the file", "显示文件")} action={{ type: "showFile" }} />
          {!marking && <Button label={say("Add a note", "加批注")} action={{ type: "addNote" }} />}
          <Restore exercise={exercise} />
        </span>
      </div>
      <div role="status" class="stack">
        {obstacle ? (
          <Unreadable exercise={exercise} obstacle={obstacle} />
        ) : (
          <div class="since">
            <span class="faint">{t(say("Since the start:", "和起点相比："))}</span>
            <Changes changes={changes} />
          </div>
        )}
        {isCounted && checks.length > 0 && changes.length > 1 && !round && (
          <p class="callout warning">
            ⚠{" "}
            {t(
              say(
                `You changed ${changes.length} values. You can still check, but with one change it is easier to see what caused the result.`,
                `你改了 ${changes.length} 处。仍然可以检查，不过每轮只改一处，才容易看清结果是哪一处造成的。`,
              ),
            )}
          </p>
        )}
      </div>
    </section>
  );
}

function Restore({ exercise: { noteCount } }: { exercise: ExerciseView }): VNode {
  const warning = say(
    `Restoring also takes your ${counted(noteCount, "note")} out of the file. Your hand-in keeps every note and round.`,
    `恢复之后，文件里你写的 ${noteCount} 条批注也会去掉。批注和做过的各轮都仍然留在你的作业里。`,
  );
  return (
    <CarefulButton
      label={say("Restore the step's start", "恢复到本步起点")}
      warning={noteCount > 0 ? warning : undefined}
      action={{ type: "restore" }}
    />
  );
}

function Permission({ exercise: { permissions, obstacle } }: { exercise: ExerciseView }): VNode {
  const t = useText();
  // The scopes are English words, so only Chinese needs a gloss.
  const glosses = new Map([
    ["none", say("", "不允许")],
    ["read", say("", "可读取")],
    ["write", say("", "可写入")],
    ["read + write", say("", "可读写")],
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

function Unreadable({ exercise, obstacle }: { exercise: ExerciseView; obstacle: Obstacle }): VNode {
  const { message, line, quickFix } = obstacle;
  const t = useText();
  return (
    <div class="callout warning">
      <b>
        ⚠ {t(say("The file cannot be checked yet. ", "文件暂时没法检查。"))}
        {exercise.checks.length > 0 && t(say("Your prediction is kept.", "你的预测会保留。"))}
      </b>
      <p>
        {line !== undefined && t(say(`Line ${line}: `, `第 ${line} 行：`))}
        {t(message)}
      </p>
      <div class="row">
        {line !== undefined && (
          <Button label={say(`Go to line ${line}`, `去第 ${line} 行`)} action={{ type: "showFile" }} />
        )}
        {quickFix && <Button label={quickFix} action={{ type: "quickFix" }} />}
      </div>
      <div class="row">
        {t(say("Too mixed up to fix?", "改乱了，修不回来？"))}
        <Restore exercise={exercise} />
      </div>
    </div>
  );
}

function Result({ exercise, round, previous, isAskedDone }: ExerciseProps & { round: RoundView }): VNode {
  const t = useText();
  const { missing, isCounted } = exercise;
  const count = round.changes.length;
  const section = useArrival(round.isExtra ? "nearest" : "start");
  useFailureInView(section, !round.isExtra);
  return (
    <section
      class={round.repair?.isDone === false ? "result pending" : "result"}
      aria-labelledby="result"
      ref={section}
      tabindex={-1}
    >
      <div class="row">
        <h2 id="result">{t(roundTitle(round))}</h2>
        <span class="grow faint">
          {isCounted && count > 1 && t(say(`${count} values changed at once`, `一次改了 ${count} 处`))}
        </span>
      </div>
      {exercise.request && <Predicted request={exercise.request} />}
      {round.isExtra && !isAskedDone && !round.repair && (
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
          {isCounted && count > 0 && <Restore exercise={exercise} />}
        </div>
      )}
      <Outcome round={round} previous={previous} />
    </section>
  );
}
