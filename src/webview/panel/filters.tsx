import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Filter } from "../../core";
import { say, shorten } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import type { SequenceView } from "../../inspector/messages";
import { post } from "./host";

export function Filters({ sequence: { servers, methods, filter: initial } }: { sequence: SequenceView }): VNode {
  const t = useText();
  // The page owns the filter, so a view that arrives late cannot undo what the user typed.
  const [filter, setFilter] = useState(initial);
  const change = (changes: Filter): void => {
    setFilter({ ...filter, ...changes });
    post({ type: "filter", filter: { ...filter, ...changes } });
  };
  const search = t(say("Search", "搜索"));
  return (
    <div class="filters" role="search">
      <input
        type="search"
        placeholder={search}
        aria-label={search}
        defaultValue={filter.search}
        onInput={({ currentTarget }) => change({ search: currentTarget.value })}
      />
      {servers.length > 1 && (
        <select
          aria-label="Server"
          value={filter.connection ?? ""}
          onChange={({ currentTarget: { value } }) => change({ connection: value === "" ? undefined : Number(value) })}
        >
          <option value="">{t(say("All Servers", "全部 Server"))}</option>
          {servers.map((name, index) => (
            <option value={index}>{name || `Server ${index + 1}`}</option>
          ))}
        </select>
      )}
      <select
        aria-label={t(say("Method", "方法"))}
        value={filter.method ?? ""}
        onChange={({ currentTarget: { value } }) => change({ method: value || undefined })}
      >
        <option value="">{t(say("All methods", "全部方法"))}</option>
        {methods.map((method) => (
          <option value={method}>{shorten(method)}</option>
        ))}
      </select>
      <button
        aria-pressed={filter.problemsOnly ?? false}
        onClick={() => change({ problemsOnly: !filter.problemsOnly })}
      >
        {t(say("Problems only", "只看问题"))}
      </button>
    </div>
  );
}
