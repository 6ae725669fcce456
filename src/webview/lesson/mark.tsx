import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { isComplete } from "../../classroom/hand-in/answers";
import type { ShownQuestion } from "../../classroom/hand-in/format";
import type { ConversationView } from "../../classroom/lesson/conversation";
import { textOf } from "../../classroom/lesson/format";
import { signed, type FieldView, type LockedRole, type MarkingView, type Tone } from "../../classroom/lesson/mark-view";
import { say, type Text } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import { Conversation } from "./conversation";
import { act } from "./host";
import { Feedback, useArrival, Words } from "./parts";

type MarkQuestion = Extract<ShownQuestion, { kind: "mark" }>;
type Role = MarkQuestion["roles"][number];

interface MarkingProps {
  readonly step: string;
  readonly question: MarkQuestion;
  readonly marking: MarkingView;
  readonly conversation: ConversationView;
}

/** The roles to find, and the messages to find them in. A click in the file's text makes a mark too. */
export function Marking({ step, question, marking, conversation }: MarkingProps): VNode {
  const t = useText();
  const { marks, fields } = marking;
  const [opened, setOpened] = useState<string>();
  const section = useRef<HTMLElement>(null);
  const role = question.roles.find(({ id }) => id === marking.role);
  const isWhole = isComplete(question, [...marks]);
  const chooseMessage = (path: string): void => {
    if (fields) setOpened(opened === path ? undefined : path);
    act(fields ? { type: "showFile", path } : { type: "mark", path });
  };
  const chooseField = (path: string): void => {
    act({ type: "mark", path });
    if (role?.multiple) return;
    // The list of fields closes, so the keyboard goes back to its message.
    section.current?.querySelector<HTMLElement>(".message[aria-current=true]")?.focus();
    setOpened(undefined);
  };
  const fieldsIn = (message: string | undefined): VNode => (
    <Fields
      fields={fields?.filter((field) => field.message === message) ?? []}
      marking={marking}
      onChoose={chooseField}
    />
  );
  return (
    <section class="question marking pending" aria-labelledby={`question-${question.id}`} ref={section}>
      <h2 id={`question-${question.id}`}>
        <Words text={textOf(question.prompt)} />
      </h2>
      <div class="stack" role="radiogroup" aria-labelledby={`question-${question.id}`}>
        {question.roles.map((one) => (
          <RoleRow role={one} marking={marking} />
        ))}
      </div>
      <div class="row now">
        <span class="grow" role="status">
          {role && (
            <>
              <b>
                {t(say("Now mark: ", "现在标："))}
                <Words text={textOf(role.text)} />
              </b>
              <small class="faint">{t(howToMark(role))}</small>
            </>
          )}
        </span>
        <button
          class="primary"
          disabled={!isWhole}
          onClick={() => act({ type: "answer", step, question: question.id, value: [...marks] })}
        >
          {t(say("Lock my marks", "锁定标记"))}
        </button>
      </div>
      <Conversation
        view={conversation}
        current={fields && opened}
        onChoose={chooseMessage}
        under={(path) => (
          <>
            <Tags
              path={path}
              tags={question.roles.flatMap(({ id, text }) =>
                marks.flatMap((mark) =>
                  mark.role === id ? { path: mark.path, text: textOf(text), tone: "open" as const } : [],
                ),
              )}
            />
            {fields && opened === path && fieldsIn(path)}
          </>
        )}
      />
      {fields?.some(({ message }) => message === undefined) && (
        <details>
          <summary>{t(say("Fields outside the messages", "报文之外的字段"))}</summary>
          {fieldsIn(undefined)}
        </details>
      )}
    </section>
  );
}

function howToMark({ target, multiple }: Role): Text {
  const how =
    target === "message"
      ? say("Click a message, in the file or below.", "在文件里或下图中点一条报文。")
      : say("Click it in the file, or open a message below.", "在文件里点它，或者在下图中点开一条报文再选。");
  return multiple ? say(`${how.en} Mark all that apply.`, `${how.zh}有几处就标几处。`) : how;
}

function RoleRow({ role, marking }: { role: Role; marking: MarkingView }): VNode {
  const t = useText();
  const own = marking.marks.filter((mark) => mark.role === role.id);
  return (
    <div class="row card">
      <label class="choice">
        <input
          type="radio"
          name="role"
          checked={role.id === marking.role}
          onChange={() => act({ type: "chooseRole", role: role.id })}
        />
        <span>
          <Words text={textOf(role.text)} />
        </span>
      </label>
      {own.length === 0 && <span class="faint">{t(say("not marked yet", "还没有标"))}</span>}
      {own.map(({ path, label }) => (
        <span class="tag open">
          <Words text={textOf(label)} />
          <button
            class="link"
            aria-label={t(say("Remove this mark", "去掉这个标记"))}
            onClick={() => act({ type: "unmark", role: role.id, path })}
          >
            ×
          </button>
        </span>
      ))}
    </div>
  );
}

interface FieldsProps {
  readonly fields: readonly FieldView[];
  readonly marking: MarkingView;
  readonly onChoose: (path: string) => void;
}

function Fields({ fields, marking: { marks, role }, onChoose }: FieldsProps): VNode {
  return (
    <div class="fields" ref={useArrival("nearest")}>
      {fields.map(({ path, depth, text }) => (
        <button
          style={{ paddingLeft: `${depth}em` }}
          aria-pressed={marks.some((mark) => mark.role === role && mark.path === path)}
          onClick={() => onChoose(path)}
        >
          <code>{text}</code>
        </button>
      ))}
    </div>
  );
}

interface Tag {
  readonly path: string;
  readonly text: Text;
  readonly tone: Tone;
}

/** The marks that are on the message at a path, or inside it. */
export function Tags({ path, tags }: { path: string; tags: readonly Tag[] }): VNode | null {
  const own = tags.filter((tag) => tag.path === path || tag.path.startsWith(`${path}.`));
  if (own.length === 0) return null;
  return (
    <div class="row tags">
      {own.map(({ text, tone }) => (
        <span class={`tag ${tone}`}>
          ↑ <Words text={signed(tone, text)} />
        </span>
      ))}
    </div>
  );
}

export function LockedMarks({ question, roles }: { question: MarkQuestion; roles: readonly LockedRole[] }): VNode {
  const t = useText();
  return (
    <section class="question locked" ref={useArrival("nearest")} tabindex={-1}>
      <h2>
        <Words text={textOf(question.prompt)} />
      </h2>
      {roles.map(({ text, marks, feedback }) => (
        <div class="answer first">
          <b>
            <Words text={text} />
          </b>
          {marks.map(({ path, label, tone }) => (
            <button class={`place ${tone}`} onClick={() => act({ type: "showFile", path })}>
              <b>{t(signed(tone, tone === "missed" ? say("", "") : say("You marked: ", "你标的是：")))}</b>
              <Words text={label} />
            </button>
          ))}
          <Feedback texts={feedback} />
        </div>
      ))}
    </section>
  );
}
