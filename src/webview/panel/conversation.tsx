import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Evidence } from "../../core";
import { say } from "../../core/base/text";
import { HEAD_HEIGHT, ROW_HEIGHT, SequenceHead, SequenceRows } from "../../diagram/sequence";
import { useText } from "../../diagram/theme";
import type { SequenceView } from "../../inspector/messages";
import { Filters } from "./filters";
import { post } from "./host";

/** Rows kept ready on either side of those in view, so that scrolling does not outrun the extension. */
const SPARE_ROWS = 16;

const KEY_MOVES = new Map(
  Object.entries({ ArrowUp: -1, ArrowDown: 1, PageUp: -8, PageDown: 8, Home: -1e9, End: 1e9, Enter: 0 }),
);

interface Props {
  readonly sequence: SequenceView;
  readonly evidence: Evidence;
  readonly selected: number | undefined;
}

/** The sequence diagram, as a list of which only the rows in view exist. */
export function Conversation({ sequence, evidence, selected }: Props): VNode {
  const t = useText();
  const { servers, total, first, rows, selectedRow, filter, filterResets, unfilteredTotal, hasMessages } = sequence;
  const list = useRef<HTMLDivElement>(null);
  const asked = useRef("");
  const isAtEnd = useRef(false);
  const [width, setWidth] = useState(600);

  const askForRows = (): void => {
    if (!list.current) return;
    const { scrollTop, clientHeight, scrollHeight } = list.current;
    isAtEnd.current = scrollTop > 0 && scrollTop + clientHeight > scrollHeight - 4;
    // Moving a few rows at a time avoids a message to the extension for every pixel.
    const first = Math.max(0, 4 * Math.floor(scrollTop / ROW_HEIGHT / 4) - SPARE_ROWS);
    const count = Math.ceil(clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
    if (asked.current !== `${first}+${count}`) post({ type: "scroll", first, count });
    asked.current = `${first}+${count}`;
  };

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      setWidth(list.current?.clientWidth ?? 0);
      askForRows();
    });
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);

  // A recording that grows stays in view, as long as the user was looking at its end.
  useLayoutEffect(() => {
    if (isAtEnd.current) list.current?.scrollTo({ top: total * ROW_HEIGHT });
  }, [total]);

  useLayoutEffect(() => {
    if (!list.current || selectedRow === undefined) return;
    const { scrollTop, clientHeight } = list.current;
    const top = selectedRow * ROW_HEIGHT;
    if (top < scrollTop || top + ROW_HEIGHT > scrollTop + clientHeight)
      list.current.scrollTop = top - (clientHeight - ROW_HEIGHT) / 2;
  }, [selectedRow, JSON.stringify(filter)]);

  const stage = { width, servers, evidence };
  return (
    <section class="conversation" style={{ "--rows-height": `${unfilteredTotal * ROW_HEIGHT}px` }}>
      {hasMessages && <Filters key={filterResets} sequence={sequence} />}
      <svg class="cast" width={width} height={HEAD_HEIGHT} aria-hidden="true">
        <SequenceHead {...stage} />
      </svg>
      <div
        ref={list}
        class="rows"
        role="listbox"
        tabindex={0}
        aria-label={t(say("Messages between Client and Server", "Client 与 Server 之间的报文"))}
        aria-activedescendant={selectedRow === undefined ? undefined : `message-${selected ?? ""}`}
        onScroll={askForRows}
        onKeyDown={(event) => {
          const rows = KEY_MOVES.get(event.key);
          if (rows === undefined) return;
          event.preventDefault();
          post({ type: "move", rows });
        }}
      >
        <div style={{ height: `${total * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
          <svg width={width} height={rows.length * ROW_HEIGHT} role="presentation">
            <SequenceRows
              {...stage}
              rows={rows}
              selected={selected}
              list={{ first, total, onSelect: (index) => post({ type: "select", index }) }}
            />
          </svg>
        </div>
        {total === 0 && <p class="faint empty">{t(say("No message matches.", "没有符合条件的报文。"))}</p>}
      </div>
    </section>
  );
}
