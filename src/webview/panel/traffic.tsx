import type { VNode } from "preact";
import {
  CHECK_TITLES,
  ID_WORD,
  latencyOf,
  VERDICT_MARKS,
  VERDICT_WORDS,
  type Arrow,
  type ExchangeView,
  type MessageContent,
  type Outcome,
} from "../../core";
import { say, type Text } from "../../core/base/text";
import { useText } from "../../diagram/theme";

import { ObtainedText } from "../shared/exchange";
import { post } from "./host";
import { Json } from "./json";

interface Heading {
  readonly tone: "plain" | "error" | "warning";
  readonly mark: string;
  readonly words: Text;
}

/** A result gets no tick, since getting a result does not mean that it is right. */
const HEADINGS: Readonly<Record<Outcome | "unanswered" | "interim" | "probe" | "orphan" | "notification", Heading>> = {
  result: { tone: "plain", mark: "←", words: say("Result", "有结果") },
  interim: { tone: "plain", mark: "…", words: say("Not finished yet", "尚未完成") },
  error: { tone: "error", mark: "✗", words: say("Failed", "失败") },
  probe: { tone: "plain", mark: "–", words: say("Declined, which is harmless here", "未被接受，但不影响连接") },
  refused: { tone: "error", mark: "✗", words: say("Refused", "被拒绝") },
  denied: { tone: "error", mark: "✗", words: say("Permission denied", "权限不足") },
  cancelled: { tone: "plain", mark: "–", words: say("Cancelled", "已取消") },
  unanswered: { tone: "warning", mark: "?", words: say("No response", "没有响应") },
  unknown: { tone: "plain", mark: "?", words: say("Outcome unknown", "结果未知") },
  orphan: { tone: "warning", mark: "?", words: say("A response with no request", "找不到请求的响应") },
  notification: { tone: "plain", mark: "", words: say("Notification", "通知") },
};

const NEEDS_NO_RESPONSE = say("A notification gets no response.", "通知不需要响应。");

interface Props {
  readonly exchange: ExchangeView | undefined;
  readonly contents: readonly MessageContent[];
}

/** What became of the selected call, or what the selected message is. */
export function OutcomeBox({ exchange, contents }: Props): VNode | null {
  const t = useText();
  const last = contents.at(-1);
  const first = exchange?.request ?? last?.arrow;
  if (!first) return null;
  const { tone, mark, words } = exchange ? headingOf(exchange) : headingOfMessage(first);
  const obtained = exchange?.obtained ?? last?.obtained;
  const latency = exchange?.response && latencyOf(exchange.response);
  return (
    <section class={`outcome ${tone}`} aria-label={t(say("Outcome", "结果"))}>
      <h2>
        <span class="state">
          <span aria-hidden="true">{mark} </span>
          {t(words)}
        </span>
        <code>{[first.method, first.subject].filter(Boolean).join(" ")}</code>
        <span class="faint">{[first.id && `${t(ID_WORD)} ${first.id}`, latency].filter(Boolean).join(" · ")}</span>
      </h2>
      {obtained && <ObtainedText obtained={obtained} />}
      {first.kind === "notification" && <p>{t(first.preview ?? NEEDS_NO_RESPONSE)}</p>}
      {obtained?.kind === "error" && last?.errorData && (
        <p class="error-data">
          <code>
            <b>error.data</b> {last.errorData}
          </code>
        </p>
      )}
    </section>
  );
}

function headingOf({ outcome, trouble, obtained, response }: ExchangeView): Heading {
  if (trouble === "unanswered" && !response) return HEADINGS.unanswered;
  if (!trouble && (outcome === "error" || outcome === "refused")) return HEADINGS.probe;
  if (obtained.kind === "interim") return HEADINGS.interim;
  return trouble === "unanswered" ? { ...HEADINGS.unknown, tone: "warning" } : HEADINGS[outcome];
}

function headingOfMessage({ kind, trouble }: Arrow): Heading {
  if (kind !== "response") return HEADINGS[kind === "notification" ? kind : "unknown"];
  return trouble
    ? { ...HEADINGS.error, words: say("Failed; the request is not in the file", "失败（文件里没有对应的请求）") }
    : HEADINGS.orphan;
}

export function MessageJson({ content }: { content: MessageContent }): VNode {
  const t = useText();
  const { arrow, offset, line, status, json, caveat } = content;
  const route = arrow.sender === "client" ? "Client → Server" : "Server → Client";
  return (
    <section class="message" data-kind={arrow.kind}>
      <header>
        <h3>{t(nameOf(arrow))}</h3>
        <span class="faint">{status === undefined ? route : `${route} · HTTP ${status}`}</span>
        <button class="link" onClick={() => post({ type: "reveal", offset })}>
          {t(say(`Line ${line}`, `第 ${line} 行`))}
        </button>
      </header>
      {caveat && <p class="faint">{t(caveat)}</p>}
      {json.length > 0 && <Json content={content} />}
    </section>
  );
}

function nameOf({ kind, course }: Arrow): Text {
  if (kind === "request") return say("Request", "请求");
  if (kind === "notification") return HEADINGS.notification.words;
  return course === "unlinked" ? say("A response with another id", "请求编号不同的响应") : say("Response", "响应");
}

/** The verdicts, a line each. */
export function ShortVerdicts({ exchange }: { exchange: ExchangeView }): VNode {
  const t = useText();
  const { names, quietLine } = exchange.shortChecks;
  return (
    <ul class="short-verdicts" aria-label={t(say("The four checks", "四项检查"))}>
      {names.map((name) => {
        const { state, reason } = exchange.checks[name];
        const [title, word] = [CHECK_TITLES[name], VERDICT_WORDS[state]];
        return (
          <li class={state} data-check={name}>
            <b>
              <span aria-hidden="true">{VERDICT_MARKS[state]} </span>
              {t(say(`${title.en}: ${word.en}. `, `${title.zh}：${word.zh}。`))}
            </b>
            {t(reason)}
          </li>
        );
      })}
      {quietLine && <li>{t(quietLine)}</li>}
    </ul>
  );
}
