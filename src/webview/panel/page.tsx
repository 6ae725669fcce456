import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { EVIDENCE_WORDS, type ExchangeView, type Obtained } from "../../core";
import { say, type Text } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import type { Action, FindingList, PanelView } from "../../inspector/messages";
import { Board, Completion, Notes, ObtainedText, RoundTrip, Verdicts } from "../shared/exchange";
import { EvidenceBadge, LanguageSwitch, LargeTypeSwitch } from "../shared/frame";
import { CataloguePage, Tabs } from "./catalogue";
import { Conversation } from "./conversation";
import { ExplanationPage } from "../shared/explanation";
import { FileFindings, Findings, type Unfolded } from "./findings";
import { post, save, savedState } from "./host";
import { MessageJson, OutcomeBox, ShortVerdicts } from "./traffic";

const ACTION_NAMES: Readonly<Record<Action, Text>> = {
  startLesson: say("Predict and check", "去预测并检查"),
  openExample: say("Open an example", "打开示例"),
  sendForReal: say("Send for real", "真实发送"),
  sendToServer: say("Send to another Server…", "发送到其他 Server…"),
  keepResponses: say("Keep in the fixture, as a test", "存入样例，作为测试"),
  saveMessages: say("Save as .mcp.jsonl", "另存为 .mcp.jsonl"),
  exportSvg: say("Export SVG", "导出 SVG"),
  exportMermaid: say("Export Mermaid", "导出 Mermaid"),
};

export function Page({ view }: { view: PanelView }): VNode {
  const t = useText();
  const [isLarge, setLarge] = useState(savedState().isLarge ?? false);
  const unfolded = useState<boolean>();
  const { title, evidence, summary, tab, catalogue, sequence, exchange, selected, explanation } = view;
  const changeSize = (isLarge: boolean): void => {
    save({ isLarge });
    setLarge(isLarge);
  };
  return (
    <main class={`panel ${isLarge ? "is-large" : ""} ${sequence ? "has-sequence" : ""}`}>
      <header>
        <h1 title={title}>{title}</h1>
        {evidence && <EvidenceBadge evidence={evidence} />}
        <LargeTypeSwitch isLarge={isLarge} onChange={changeSize} />
        <LanguageSwitch onChoose={(language) => post({ type: "language", language })} />
      </header>
      <div class="status">
        {tab && <Tabs current={tab} />}
        <p class="faint" role="status">
          {(sequence ?? catalogue ?? !exchange) && <b>{t(summary)} </b>}
          {evidence && t(EVIDENCE_WORDS[evidence].meaning)}
        </p>
      </div>
      {sequence && evidence && <Conversation sequence={sequence} evidence={evidence} selected={selected} />}
      {!sequence && !catalogue && exchange && (
        <RoundTrip view={exchange} selected={selected} onSelect={(index) => post({ type: "select", index })} />
      )}
      {/* It stays while an explanation is read, so that what was unfolded stays so. */}
      {catalogue && <CataloguePage view={catalogue} isHidden={explanation !== undefined} />}
      {/* A new key scrolls the details of another exchange back to their top. */}
      <div class="details" key={explanation?.rule ?? exchange?.request.index ?? selected}>
        {explanation ? (
          <ExplanationPage
            explanation={explanation}
            onClose={() => post({ type: "close-explanation" })}
            onReveal={(offset) => post({ type: "reveal", offset })}
          />
        ) : (
          !catalogue && <Details view={view} unfolded={unfolded} />
        )}
      </div>
    </main>
  );
}

interface DetailsProps {
  readonly view: PanelView;
  readonly unfolded: Unfolded;
}

function Details({ view, unfolded }: DetailsProps): VNode {
  const { exchange, notes, actions } = view;
  return (
    <>
      {exchange?.isForClass ? (
        <LessonDetails view={view} exchange={exchange} />
      ) : (
        <TrafficDetails view={view} unfolded={unfolded} />
      )}
      <Notes notes={notes} />
      <footer>{actions.map((action) => action !== nextActionOf(view) && <ActionButton action={action} />)}</footer>
    </>
  );
}

/** The next step stands beside what it is about, since the footer may be far down. */
function nextActionOf({ actions, exchange }: PanelView): Action | undefined {
  if (actions.includes("keepResponses")) return "keepResponses";
  const isUnsent = exchange && !exchange.response && !exchange.isForClass;
  return isUnsent && actions.includes("sendToServer") ? "sendToServer" : undefined;
}

function ActionButton({ action }: { action: Action }): VNode {
  const t = useText();
  return (
    <button
      class={action === "startLesson" ? "primary" : undefined}
      // The second click of a double click would send a call again.
      onClick={({ detail }) => detail < 2 && post({ type: "action", action })}
    >
      {t(ACTION_NAMES[action])}
    </button>
  );
}

function LessonDetails({ view, exchange }: { view: PanelView; exchange: ExchangeView }): VNode {
  const { sequence, fixedResponse } = view;
  const all = allFindingsOf(view);
  // Under a sequence there is little room, and what went wrong would be out of sight.
  return (
    <>
      {sequence && exchange.trouble === "failed" && !fixedResponse && <OutcomeBox exchange={exchange} contents={[]} />}
      {sequence && <Findings list={all} />}
      {fixedResponse && <Comparison fixed={fixedResponse} real={exchange.obtained} actions={view.actions} />}
      {!exchange.isHeldBack && <Verdicts checks={exchange.checks} />}
      <Board view={exchange} />
      {!exchange.isHeldBack && <Completion states={exchange.completion} />}
      {!sequence && <Findings list={all} />}
    </>
  );
}

function allFindingsOf({ findings, fileFindings }: PanelView): FindingList {
  return { items: [...findings.items, ...fileFindings.items], total: findings.total + fileFindings.total };
}

function TrafficDetails({ view, unfolded }: DetailsProps): VNode {
  const t = useText();
  const { exchange, fixedResponse, contents, findings, fileFindings } = view;
  if (contents.length === 0) return <Findings list={allFindingsOf(view)} />;
  return (
    <>
      <OutcomeBox exchange={exchange} contents={contents} />
      <Findings list={findings} />
      {nextActionOf(view) === "sendToServer" && (
        <p>
          <ActionButton action="sendToServer" />
        </p>
      )}
      <FileFindings list={fileFindings} unfolded={unfolded} />
      {exchange && fixedResponse && (
        <Comparison fixed={fixedResponse} real={exchange.obtained} actions={view.actions} />
      )}
      {exchange?.task && <p class="faint">{t(say(`User's goal: ${exchange.task}`, `用户的目标：${exchange.task}`))}</p>}
      {contents.map((content) => (
        <MessageJson key={content.arrow.index} content={content} />
      ))}
      {exchange && <ShortVerdicts exchange={exchange} />}
    </>
  );
}

interface ComparisonProps {
  readonly fixed: Obtained;
  readonly real: Obtained;
  readonly actions: readonly Action[];
}

function Comparison({ fixed, real, actions }: ComparisonProps): VNode {
  const t = useText();
  return (
    <dl class="board comparison">
      <div>
        <dt>{t(say("Fixed response", "固定的响应"))}</dt>
        <dd>
          <ObtainedText obtained={fixed} />
        </dd>
      </div>
      <div>
        <dt>{t(say("Real response", "真实的响应"))}</dt>
        <dd>
          <ObtainedText obtained={real} />
          {actions.includes("keepResponses") && <ActionButton action="keepResponses" />}
        </dd>
      </div>
    </dl>
  );
}
