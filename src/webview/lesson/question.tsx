import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { answerLines, isComplete, optionsIn, placesIn } from "../../classroom/hand-in/answers";
import type { AnswerValue, ShownQuestion } from "../../classroom/hand-in/format";
import { textOf } from "../../classroom/lesson/format";
import type { QuestionView } from "../../classroom/lesson/step-view";
import { answerTitle } from "../../classroom/lesson/words";
import { say, type Text } from "../../core/base/text";
import { useText } from "../../diagram/theme";
import { act } from "./host";
import { Feedback, Words } from "./parts";

export function Question({ step, view }: { step: string; view: QuestionView }): VNode {
  const t = useText();
  const { question, answers, draft, key, feedback } = view;
  // While the form is open the page owns its value, so nothing that the extension sends can disturb typing.
  const [value, setValue] = useState<AnswerValue | undefined>(draft ?? (answers.length === 0 ? "" : undefined));
  const section = useRef<HTMLElement>(null);
  const ownDrafts = useRef(new Set([JSON.stringify(draft)]));
  const [takenOver, setTakenOver] = useState(0);
  // A draft that this page never told of was written in another tab, and is the newer one.
  useLayoutEffect(() => {
    if (draft === undefined || ownDrafts.current.has(JSON.stringify(draft))) return;
    ownDrafts.current.add(JSON.stringify(draft));
    setValue(draft);
    setTakenOver(takenOver + 1);
  }, [JSON.stringify(draft)]);
  const tell = (type: "draft" | "answer", told: AnswerValue): void => {
    ownDrafts.current.add(JSON.stringify(told));
    act({ type, step, question: question.id, value: told });
  };
  const close = (type: "draft" | "answer", told: AnswerValue): void => {
    tell(type, told);
    setValue(undefined);
    section.current?.focus({ preventScroll: true });
  };
  const change = (changed: AnswerValue): void => {
    setValue(changed);
    tell("draft", changed);
  };
  const isFirst = answers.length === 0;
  const labelId = `question-${question.id}`;
  return (
    <section class={isFirst ? "question pending" : "question"} aria-labelledby={labelId} ref={section} tabindex={-1}>
      <h2 id={labelId}>
        <Words text={textOf(question.prompt)} />
        {question.kind === "choice" && question.multiple && t(say(" (choose all that apply)", "（可多选）"))}
      </h2>
      <div class="answers" role="status">
        {answers.map((answer, index) => (
          <Answer title={answerTitle(index)} kind={index === 0 ? "first" : "revision"}>
            {question.kind === "text" ? (
              <p>{typeof answer === "string" && answer}</p>
            ) : (
              <Lines lines={answerLines(question, answer)} expected={key} />
            )}
          </Answer>
        ))}
        {key && (
          <Answer title={say("The lesson's answer", "参考答案")} kind="key">
            <Lines lines={key} />
          </Answer>
        )}
      </div>
      <Feedback texts={feedback} />
      {value === undefined ? (
        <button class="link" onClick={() => setValue(answers.at(-1) ?? "")}>
          {t(say("Revise my answer", "修改我的回答"))}
        </button>
      ) : (
        <>
          <Input key={takenOver} question={question} labelId={labelId} value={value} onChange={change} />
          <div class="row">
            <button class="primary" disabled={!isComplete(question, value)} onClick={() => close("answer", value)}>
              {t(isFirst ? say("Submit", "提交回答") : say("Submit the revision", "提交修改"))}
            </button>
            {!isFirst && <button onClick={() => close("draft", "")}>{t(say("Cancel", "取消"))}</button>}
            {isFirst && (
              <span class="faint">
                {t(say("Your first answer is kept. You can add a revision.", "提交后会锁定，之后还可以补写修改。"))}
              </span>
            )}
          </div>
        </>
      )}
    </section>
  );
}

function Answer({ title, kind, children }: { title: Text; kind: string; children: ComponentChildren }): VNode {
  return (
    <div class={`answer ${kind}`}>
      <small>{useText()(title)}</small>
      {children}
    </div>
  );
}

function Lines({ lines, expected = lines }: { lines: readonly Text[]; expected?: readonly Text[] }): VNode {
  const t = useText();
  return (
    <ul>
      {lines.map((line) => (
        <li>
          <Words text={line} />
          {!expected.some(({ en }) => en === line.en) && (
            <>
              {" "}
              <small class="differs">≠ {t(say("differs", "和参考答案不同"))}</small>
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

interface InputProps {
  readonly question: ShownQuestion;
  readonly labelId: string;
  readonly value: AnswerValue;
  readonly onChange: (value: AnswerValue) => void;
}

function Input(props: InputProps): VNode {
  const { question, labelId, value, onChange } = props;
  if (question.kind !== "choice" && question.kind !== "sort") return <Writing {...props} />;
  const chosen = optionsIn(value);
  if (question.kind === "choice") {
    const { options, multiple } = question;
    const toggled = (id: string): string[] =>
      options.map((option) => option.id).filter((other) => chosen.includes(other) !== (other === id));
    return (
      <div class="options" role={multiple ? "group" : "radiogroup"} aria-labelledby={labelId}>
        {options.map(({ id, text }) => (
          <label class="choice">
            <input
              type={multiple ? "checkbox" : "radio"}
              name={labelId}
              checked={chosen.includes(id)}
              onChange={() => onChange(multiple ? toggled(id) : [id])}
            />
            <span>
              <Words text={textOf(text)} />
            </span>
          </label>
        ))}
      </div>
    );
  }
  const places = placesIn(value);
  return (
    <>
      {question.cards.map((card) => (
        <div class="row card" role="radiogroup" aria-labelledby={`${labelId}_${card.id}`}>
          <span class="grow" id={`${labelId}_${card.id}`}>
            <Words text={textOf(card.text)} />
          </span>
          <span class="row">
            {question.places.map(({ id, text }) => (
              <label class="choice">
                <input
                  type="radio"
                  name={`${labelId}_${card.id}`}
                  checked={places.get(card.id) === id}
                  onChange={() => onChange({ ...Object.fromEntries(places), [card.id]: id })}
                />
                <Words text={textOf(text)} />
              </label>
            ))}
          </span>
        </div>
      ))}
    </>
  );
}

/** Its text is set once and never again, which would end an input method's composition. Enter only makes a new line. */
function Writing({ labelId, value, onChange }: InputProps): VNode {
  const area = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (area.current) area.current.value = typeof value === "string" ? value : "";
  }, []);
  return (
    <textarea ref={area} rows={2} aria-labelledby={labelId} onInput={(event) => onChange(event.currentTarget.value)} />
  );
}
