import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { SEVERITY_WORDS, type Explanation, type FindingView } from "../../core";
import type { Edit } from "../../core/base/span";
import { say } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import { ExplanationPage } from "../../webview/shared/explanation";
import { Dialog } from "../dialog";
import type { TextEditor } from "./text-editor";

interface PaneProps {
  readonly editor: TextEditor;
  /** Those to list under the text, where they can be reached without a mouse. */
  readonly findings: readonly FindingView[];
  readonly onQuickFix: (edits: readonly Edit[]) => void;
  /** What stands above the text. */
  readonly children: ComponentChildren;
}

const MOST_LISTED = 20;

export function EditorPane({ editor, findings, onQuickFix, children }: PaneProps): VNode {
  const t = useText();
  const holder = useRef<HTMLDivElement>(null);
  const [explanation, setExplanation] = useState<Explanation>();
  const [isFolded, setFolded] = useState(false);
  useLayoutEffect(() => holder.current?.append(editor.view.dom), [editor]);
  const reveal = (offset: number): void => {
    setExplanation(undefined);
    setFolded(false);
    editor.reveal({ start: offset, end: offset });
  };
  return (
    <section class={isFolded ? "text-pane is-folded" : "text-pane"}>
      <div class="bar">
        {children}
        <button class="fold" aria-expanded={!isFolded} onClick={() => setFolded(!isFolded)}>
          {t(isFolded ? say("Show the text", "展开文字") : say("Fold away", "收起"))}
        </button>
      </div>
      <div class="holder" ref={holder} />
      <ul class="listed">
        {findings.slice(0, MOST_LISTED).map(({ index, severity, line, span, message, quickFix }) => (
          <li class={`said ${severity}`}>
            <button class="where" onClick={() => editor.reveal(span, true)}>
              {t(SEVERITY_WORDS[severity])} · {t(say(`line ${line}`, `第 ${line} 行`))}
            </button>{" "}
            {t(message)}{" "}
            <button onClick={() => setExplanation(editor.file?.explain(index))}>{t(say("Explain", "解释"))}</button>{" "}
            {quickFix && <button onClick={() => editor.file && onQuickFix(quickFix.edits)}>{t(quickFix.title)}</button>}
          </li>
        ))}
      </ul>
      {explanation && (
        <Dialog label={explanation.title} onClose={() => setExplanation(undefined)}>
          <ExplanationPage explanation={explanation} onClose={() => setExplanation(undefined)} onReveal={reveal} />
        </Dialog>
      )}
    </section>
  );
}
