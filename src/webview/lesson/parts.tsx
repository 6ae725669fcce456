import type { RefObject, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Prose } from "../../classroom/lesson/prose";
import { changesRequestId, describeChange, type Change } from "../../classroom/lesson/values";
import { UNCHANGED } from "../../classroom/lesson/words";
import { SEVERITY_WORDS, VERDICT_MARKS, VERDICT_WORDS, type FindingView, type VerdictState } from "../../core";
import { say, type Text } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import type { LessonAction } from "../../classroom/controller/messages";
import { act } from "./host";

export function Button({
  label,
  action,
  isPrimary,
}: {
  label: Text;
  action: LessonAction;
  isPrimary?: boolean;
}): VNode {
  return (
    <button type="button" class={isPrimary ? "primary" : undefined} onClick={() => act(action)}>
      {useText()(label)}
    </button>
  );
}

/** A button that says what it will do, and asks, before it acts. With no `warning` it acts at once. */
export function CarefulButton({
  label,
  warning,
  action,
}: {
  label: Text;
  warning?: Text;
  action: LessonAction;
}): VNode {
  const t = useText();
  const dialog = useRef<HTMLDialogElement>(null);
  const [isAsking, setAsking] = useState(false);
  useEffect(() => dialog.current?.showModal(), [isAsking]);
  const confirm = (): void => {
    dialog.current?.close();
    act(action);
  };
  return (
    <>
      <button type="button" onClick={() => (warning ? setAsking(true) : act(action))}>
        {t(label)}
      </button>
      {isAsking && warning && (
        <dialog ref={dialog} aria-label={t(label)} onClose={() => setAsking(false)}>
          <p>{t(warning)}</p>
          <div class="row big">
            <button onClick={() => dialog.current?.close()}>{t(say("Cancel", "取消"))}</button>
            <button class="primary" onClick={confirm}>
              {t(label)}
            </button>
          </div>
        </dialog>
      )}
    </>
  );
}

export function Changes({ changes }: { changes: readonly Change[] }): VNode {
  const t = useText();
  return (
    <ul class="changes">
      {changes.length === 0 && <li class="faint">{t(UNCHANGED)}</li>}
      {changes.map((change) => (
        <li>
          <code>{change.path}</code>{" "}
          <b class={changesRequestId(change) ? "request-id" : undefined}>{describeChange(change)}</b>
        </li>
      ))}
    </ul>
  );
}

export function Findings({ findings }: { findings: readonly FindingView[] }): VNode {
  const t = useText();
  return (
    <ul class="found">
      {findings.map(({ line, severity, message }) => (
        <li class={severity}>
          <b>
            {t(
              say(`Line ${line}, ${SEVERITY_WORDS[severity].en}: `, `第 ${line} 行，${SEVERITY_WORDS[severity].zh}：`),
            )}
          </b>
          {t(message)}
        </li>
      ))}
    </ul>
  );
}

/** What the lesson says about a wrong answer. */
export function Feedback({ texts }: { texts: readonly Text[] }): VNode {
  return (
    <>
      {texts.map((text) => (
        <p class="callout warning feedback">
          <Words text={text} />
        </p>
      ))}
    </>
  );
}

export function Heading({ text }: { text: Text }): VNode {
  return (
    <h1 ref={useArrival<HTMLHeadingElement>("nearest")} tabindex={-1}>
      {useText()(text)}
    </h1>
  );
}

/** A lesson's own text. */
export function Words({ text }: { text: Text }): VNode {
  return <Prose text={useText()(text)} />;
}

export function State({ state }: { state: VerdictState }): VNode {
  return (
    <span class={`state ${state}`}>
      <span aria-hidden="true">{VERDICT_MARKS[state]} </span>
      {useText()(VERDICT_WORDS[state])}
    </span>
  );
}

/**
 * Brings an element into view when it appears. It takes the focus only if the control that had it has just gone,
 * so never from the editor or from a field that is being typed in.
 */
export function useArrival<Element extends HTMLElement>(block: ScrollLogicalPosition): RefObject<Element | null> {
  const element = useRef<Element>(null);
  useEffect(() => {
    if (document.activeElement instanceof HTMLTextAreaElement && document.hasFocus()) return;
    element.current?.scrollIntoView({ block });
    if (document.hasFocus() && document.activeElement === document.body)
      element.current?.focus({ preventScroll: true });
  }, [block]);
  return element;
}
