import type { RenderableProps, VNode } from "preact";
import type { RoundView } from "../../classroom/lesson/round-view";
import type { PastRound } from "../../classroom/lesson/step-view";
import type { ExerciseView } from "../../classroom/lesson/view";
import { roundTitle } from "../../classroom/lesson/words";
import { say } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import { Board, Completion, Notes, RoundTrip } from "../shared/exchange";
import { Conversation } from "./conversation";
import { FileBar, Restore } from "./file-bar";
import { act } from "./host";
import { Changes, Findings, useArrival } from "./parts";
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
