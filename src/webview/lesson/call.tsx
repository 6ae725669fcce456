import type { VNode } from "preact";
import type { CallView } from "../../classroom/lesson/real-call";
import { CHECK_TITLES, type CheckName, type ExchangeView } from "../../core";
import type { CompletionState } from "../../core";
import { say, type Text } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import { Completion, ObtainedText } from "../shared/exchange";
import { EvidenceBadge } from "../shared/frame";
import { Button, State, useArrival } from "./parts";

/** Stands in the button's place where no program can be started. Nothing is faked. */
export function NoCall({ isWaiting }: { isWaiting: boolean }): VNode {
  const t = useText();
  const why = say(
    "This step goes on with a real call, which needs VS Code on a computer. It cannot be made in a browser, so there is no real response here. You can finish the step without it.",
    "这一步接下来是真实调用，要用电脑上的 VS Code 软件。浏览器里做不了，所以这里没有真实的响应。不做它，也能完成这一步。",
  );
  return (
    <div class={isWaiting ? "callout info stack pending" : "callout info"} ref={useArrival("nearest")} tabindex={-1}>
      <p>{t(why)}</p>
      {isWaiting && (
        <div class="row">
          <Button isPrimary label={say("Go on without it", "不做真实调用，继续")} action={{ type: "skipCall" }} />
        </div>
      )}
    </div>
  );
}

export function CallButton({ hasCalled }: { hasCalled: boolean }): VNode {
  const t = useText();

  const label = hasCalled ? say("Send it again", "再发送一次") : say("Send it for real", "真的发送一次");
  const note = hasCalled
    ? say("Every attempt is recorded in your hand-in.", "每一次尝试都会如实记在你的作业里。")
    : say("What really comes back will show here.", "真实的响应会显示在这里。");
  return (
    <div class="row pending">
      <Button isPrimary={!hasCalled} label={label} action={{ type: "call" }} />
      <span class="faint">{t(note)}</span>
    </div>
  );
}

const HEADLINES: Readonly<Record<CallView["status"], { tone: string; text: Text }>> = {
  result: { tone: "info", text: say("The Server responded with a result.", "Server 给出了结果。") },
  error: { tone: "warning", text: say("⚠ The Server responded with an error.", "⚠ Server 响应了，但给出的是错误。") },
  failure: {
    tone: "error",
    text: say("✗ The real call failed: no response came.", "✗ 真实调用失败了：没有得到响应。"),
  },
};

interface CallResultProps {
  readonly call: CallView;
  readonly fixed: ExchangeView;
  readonly checks: readonly CheckName[];
}

/** The fixed response and the real one, side by side. */
export function CallResult({ call: { status, exchange, reason }, fixed, checks }: CallResultProps): VNode {
  const t = useText();
  const { tone, text } = HEADLINES[status];
  const real = status === "failure" ? undefined : exchange;
  const sides = real ? [fixed, real] : [];
  return (
    <section class="stack real" data-status={status} ref={useArrival("start")} tabindex={-1}>
      <p class={`callout ${tone}`} role="status">
        <b>{t(text)}</b> {reason && t(reason)}
      </p>
      {real && (
        <table class="comparison sides">
          <thead>
            <tr>
              <td />
              {sides.map(({ evidence }) => (
                <th scope="col">
                  <EvidenceBadge evidence={evidence} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr>
              <th scope="row">{t(say("Obtained", "得到什么"))}</th>
              {sides.map(({ obtained }) => (
                <td>
                  <ObtainedText obtained={obtained} />
                </td>
              ))}
            </tr>
            {checks.map((name) => (
              <tr>
                <th scope="row">{t(CHECK_TITLES[name])}</th>
                {sides.map((side) => (
                  <td class="actual" title={t(side.checks[name].reason)}>
                    <State state={side.checks[name].state} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {exchange && <Completion states={exchange.completion.map(withoutDoubt)} />}
    </section>
  );
}

/** A recording's result is "according to the file", but the student saw this one arrive. */
function withoutDoubt(completion: CompletionState): CompletionState {
  return completion.state === "reached" ? { ...completion, note: undefined } : completion;
}
