import { say, type Text } from "../../core/base/text";
import { marksIn } from "../hand-in/answers";
import type { Mark, Work } from "../hand-in/format";
import { answersTo, planAt } from "../hand-in/update";
import { textOf, type MarkQuestion } from "./format";
import { judgeMarks } from "./marks";
import { isMarkable, Places } from "./places";

/** A field that can be marked, as one line of a list. */
export interface FieldView {
  readonly path: string;
  /** The path of its message. Undefined beside the messages. */
  readonly message?: string;
  readonly depth: number;
  readonly text: string;
}

/** A Mark question that is being answered. It holds nothing of the key. */
export interface MarkingView {
  readonly question: string;
  /** The role that the next mark is for. */
  readonly role: string;
  readonly marks: readonly Mark[];
  /** Absent while the role asks for a whole message. */
  readonly fields?: readonly FieldView[];
}

/** `open`: not locked yet. `missed`: a right place that the student did not mark. */
export type Tone = "open" | "right" | "wrong" | "missed";

const SIGNS: Readonly<Record<Tone, Text>> = {
  open: say("", ""),
  right: say("✓ ", "✓ "),
  wrong: say("✗ ", "✗ "),
  missed: say("Right place: ", "正确的位置："),
};

/** A role's name or a place's, with what became of the mark. */
export function signed(tone: Tone, { en, zh }: Text): Text {
  return say(SIGNS[tone].en + en, SIGNS[tone].zh + zh);
}

/** One role once the marks are locked: the student's marks, and then the right places that they left out. */
export interface LockedRole {
  readonly text: Text;
  readonly isRight: boolean;
  readonly marks: readonly { path: string; label: Text; tone: Exclude<Tone, "open"> }[];
  readonly feedback: readonly Text[];
}

export function fieldsOf(places: Places): FieldView[] {
  return places.all
    .filter((place) => place.path !== place.message && isMarkable(place))
    .map((place) => ({ path: place.path, message: place.message, depth: place.depth, text: places.lineOf(place) }));
}

export function lockedMarksOf(question: MarkQuestion, work: Work): LockedRole[] | undefined {
  const [answer] = answersTo(work, question.id);
  const plan = answer && planAt(work, answer);
  if (!plan) return undefined;
  return judgeMarks(question, marksIn(answer.value), new Places(plan.start)).map(({ role, key, marks, isRight }) => {
    const missed = isRight ? [] : key.filter(({ path }) => !marks.some((mark) => mark.path === path));
    const named = [...new Set(marks.flatMap(({ feedback }) => feedback ?? []))];
    const feedback = named.length > 0 || isRight ? named : [role.feedback ?? []].flat();
    return {
      text: textOf(role.text),
      isRight,
      marks: [
        ...marks.map((mark) => ({ ...mark, tone: mark.isRight ? ("right" as const) : ("wrong" as const) })),
        ...missed.map((mark) => ({ ...mark, tone: "missed" as const })),
      ].map(({ path, label, tone }) => ({ path, label: textOf(label), tone })),
      feedback: feedback.map(textOf),
    };
  });
}
