import type { VNode } from "preact";
import { SEVERITY_WORDS } from "../../core";
import { counted, say } from "../../core/base/text";
import { SEVERITY_MARKS } from "../../diagram/parts";
import { useText } from "../../diagram/theme";
import type { FindingList, ListedFinding } from "../../inspector/messages";
import { QuotedLine } from "../shared/explanation";
import { post } from "./host";

export function Findings({ list: { items, total } }: { list: FindingList }): VNode | null {
  const t = useText();
  const unlisted = total - items.length;
  if (total === 0) return null;
  return (
    <ul class="findings" aria-label={t(say("Findings", "发现的问题"))}>
      {items.map((finding) => (
        <FindingItem finding={finding} />
      ))}
      {unlisted > 0 && (
        <li class="faint">
          {t(say(`And ${unlisted} more, marked in the text.`, `还有 ${unlisted} 个，已在文本里标出。`))}
        </li>
      )}
    </ul>
  );
}

/** Whether the user has unfolded the findings about the file. Undefined until they choose. */
export type Unfolded = readonly [isOpen: boolean | undefined, set: (isOpen: boolean) => void];

/** Findings that belong to no message stand beside every selection, so they can be folded away. An error starts open. */
export function FileFindings({
  list,
  unfolded: [choice, choose],
}: {
  list: FindingList;
  unfolded: Unfolded;
}): VNode | null {
  const t = useText();
  const { items, total } = list;
  if (!items[0]) return null;
  const { severity } = items[0];
  const isOpen = choice ?? severity === "error";
  return (
    <details
      class="file-findings"
      open={isOpen}
      onToggle={({ currentTarget: { open } }) => open !== isOpen && choose(open)}
    >
      <summary>
        <b class={`mark ${severity}`}>{SEVERITY_MARKS[severity]}</b>{" "}
        {t(say(`${counted(total, "finding")} elsewhere in the file`, `文件的其他地方有 ${total} 个问题`))}
      </summary>
      <Findings list={list} />
    </details>
  );
}

function FindingItem({ finding }: { finding: ListedFinding }): VNode {
  const t = useText();
  const { rule, severity, message, offset, line, quotation, next } = finding;
  return (
    <li class={severity}>
      <b class="mark" role="img" aria-label={t(SEVERITY_WORDS[severity])}>
        {SEVERITY_MARKS[severity]}
      </b>
      <span>
        <code>{rule}</code> {t(message)}
      </span>
      {!quotation && (
        <button onClick={() => post({ type: "reveal", offset })}>{t(say(`Line ${line}`, `第 ${line} 行`))}</button>
      )}
      <button onClick={() => post({ type: "explain", rule, offset })}>{t(say("Explain", "解释"))}</button>
      {(quotation ?? next) && (
        <div class="advice">
          {quotation && <QuotedLine quotation={quotation} onClick={() => post({ type: "reveal", offset })} />}
          {next && (
            <p>
              <b>{t(say("Next: ", "下一步："))}</b>
              {t(next)}
            </p>
          )}
        </div>
      )}
    </li>
  );
}
