import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ConversationItem, ConversationView } from "../../classroom/lesson/conversation";
import { say } from "../../core/base/text";
import { HEAD_HEIGHT, ROW_HEIGHT, SequenceHead, SequenceRows } from "../../diagram/sequence";
import { useText } from "../../diagram/theme";

interface Props {
  readonly view: ConversationView;
  /** The path of the message to outline. */
  readonly current?: string;
  readonly onChoose: (path: string) => void;
  /** What stands under a message, such as its marks. */
  readonly under?: (path: string) => ComponentChildren;
}

const NUMBER_WIDTH = 22;

/** An exercise's messages as a sequence diagram, numbered, with each message a button. */
export function Conversation({ view: { servers, evidence, items }, current, onChoose, under }: Props): VNode {
  const t = useText();
  const list = useRef<HTMLOListElement>(null);
  const [width, setWidth] = useState(480);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth((list.current?.clientWidth ?? 480) - NUMBER_WIDTH));
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);
  const stage = { width, servers, evidence };
  const drawn = ({ row, text }: ConversationItem): VNode =>
    row ? (
      <svg width={width} height={ROW_HEIGHT}>
        <SequenceRows {...stage} rows={[row]} />
      </svg>
    ) : (
      <code class="beside">{text}</code>
    );
  return (
    <div class="messages">
      <svg width={width} height={HEAD_HEIGHT} aria-hidden="true">
        <SequenceHead {...stage} />
      </svg>
      <ol ref={list} aria-label={t(say("The messages", "各条报文"))}>
        {items.map((item, index) => (
          <li key={item.path}>
            <button class="message" aria-current={item.path === current} onClick={() => onChoose(item.path)}>
              <span class="number">{index + 1}</span>
              {drawn(item)}
            </button>
            {under?.(item.path)}
          </li>
        ))}
      </ol>
    </div>
  );
}
