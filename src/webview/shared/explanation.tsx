import type { VNode } from "preact";
import { SEEN_HEADING, SOURCE_HEADING, type Explanation, type Quotation } from "../../core";
import { say } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import "./explanation.css";

interface ExplanationProps {
  readonly explanation: Explanation;
  readonly onClose: () => void;
  readonly onReveal: (offset: number) => void;
}

export function ExplanationPage({ explanation, onClose, onReveal }: ExplanationProps): VNode {
  const t = useText();
  const { rule, severity, title, seen, sections, source } = explanation;
  return (
    <article class={`explanation ${severity}`} aria-live="polite">
      <header>
        <h2>
          {t(title)} <code class="faint">{rule}</code>
        </h2>
        <button onClick={onClose}>{t(say("Back", "返回"))}</button>
      </header>
      <h3>{t(SEEN_HEADING)}</h3>
      {seen.map(({ message, offset, quotation }) => (
        <div>
          <p>{t(message)}</p>
          {quotation && <QuotedLine quotation={quotation} onClick={() => onReveal(offset)} />}
        </div>
      ))}
      {sections.map(({ heading, text }) => (
        <>
          <h3>{t(heading)}</h3>
          <p>{t(text)}</p>
        </>
      ))}
      <h3>{t(SOURCE_HEADING)}</h3>
      <p>
        {source.url ? (
          <a href={source.url} target="_blank" rel="noreferrer">
            {t(source.name)}
          </a>
        ) : (
          t(source.name)
        )}
      </p>
    </article>
  );
}

export function QuotedLine({ quotation, onClick }: { quotation: Quotation; onClick: () => void }): VNode {
  const t = useText();
  const { line, before, marked, after } = quotation;
  return (
    <button class="quotation" onClick={onClick}>
      <span class="faint">{t(say(`Line ${line}`, `第 ${line} 行`))}</span>
      <code>
        {before}
        <mark>{marked}</mark>
        {after}
      </code>
    </button>
  );
}
