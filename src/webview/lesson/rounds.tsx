import type { RefObject, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { RoundView } from "../../classroom/lesson/round-view";
import type { PastRound } from "../../classroom/lesson/step-view";
import { PREDICTION, RESULT, roundTitle } from "../../classroom/lesson/words";
import { CHECK_NAMES, CHECK_TITLES } from "../../core";
import { say } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import { Changes, Findings, State } from "./parts";
import { RepairResult } from "./repair";

/** What came of a round, whether it was a prediction or an attempt at a repair. */
export function Outcome({ round, previous }: { round: RoundView; previous?: PastRound }): VNode {
  const t = useText();
  if (round.repair) return <RepairResult state={round.repair} />;
  return (
    <>
      <Comparison round={round} previous={previous?.repair ? undefined : previous} />
      {round.otherErrors.length > 0 && (
        <div class="callout error">
          <h3>{t(say("Other errors in the file:", "文件里还有别的错误："))}</h3>
          <Findings findings={round.otherErrors} />
        </div>
      )}
    </>
  );
}

/** The prediction beside the result, and the round before beside both. A difference is a thing to think about, not a mark. */
function Comparison({ round, previous }: { round: RoundView; previous?: PastRound }): VNode {
  const t = useText();
  return (
    <table class="comparison">
      <thead>
        <tr>
          <td />
          <th scope="col">{t(PREDICTION)}</th>
          <th scope="col">{t(RESULT)}</th>
          {previous && (
            <th scope="col" title={`${t(previous.title)} · ${t(roundTitle(previous))}`}>
              {t(round.number === 1 ? say("Last exercise", "上个练习") : say("Round before", "上一轮"))}
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {CHECK_NAMES.map((name) => {
          const [{ state, reason }, predicted] = [round.checks[name], round.prediction[name]];
          if (!predicted) return null;
          return (
            <tr data-check={name} class={state}>
              <th scope="row">{t(CHECK_TITLES[name])}</th>
              <td class="predicted">
                <State state={predicted} />
                {predicted !== state && <small class="differs">≠ {t(say("differs", "和结果不同"))}</small>}
              </td>
              <td class="actual">
                <State state={state} /> <span class="reason">{t(reason)}</span>
              </td>
              {previous && (
                <td class="before">{previous.prediction[name] && <State state={previous.checks[name].state} />}</td>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

/**
 * Shows the failing check when a result arrives, since on a small screen the takeaway would push it out of view.
 * A change of width, as the projector view makes, moves everything, so the table is then shown again from its top.
 */
export function useFailureInView(result: RefObject<HTMLElement | null>, isWanted: boolean): void {
  useEffect(() => {
    const section = result.current;
    if (!section || !isWanted) return undefined;
    let width: number | undefined;
    const observer = new ResizeObserver(() => {
      const before = width;
      width = section.clientWidth;
      if (width === before || document.activeElement instanceof HTMLTextAreaElement) return;
      const failure = section.querySelector("tr.fail");
      if (before !== undefined) failure?.closest("table")?.scrollIntoView({ block: "start" });
      failure?.scrollIntoView({ block: "nearest" });
    });
    observer.observe(section);
    return () => observer.disconnect();
  }, [result, isWanted]);
}

export function History({ rounds }: { rounds: readonly PastRound[] }): VNode | null {
  const t = useText();
  const [isOpen, setOpen] = useState(false);
  if (rounds.length === 0) return null;
  return (
    <details class="history" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t(say(`All my rounds (${rounds.length})`, `回看我做过的各轮（${rounds.length}）`))}</summary>
      {isOpen &&
        rounds.map((round, index) => (
          <section class="stack">
            <h3>{`${t(round.title)} · ${t(roundTitle(round))}`}</h3>
            <Changes changes={round.changes} />
            <Outcome round={round} previous={rounds[index - 1]} />
          </section>
        ))}
    </details>
  );
}
