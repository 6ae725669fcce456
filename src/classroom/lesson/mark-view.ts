import { say, type Text } from "../../core/base/text";
import { marksIn } from "../hand-in/answers";
import type { Mark, Work } from "../hand-in/format";
import { answersTo, planAt } from "../hand-in/update";
import { textOf, type MarkQuestion } from "./format";
import { judgeMarks, type JudgedRole } from "./marks";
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

/** `open`: not judged. `missed`: a right place that the student did not mark. */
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
  readonly marks: readonly { path: string; label: Text; tone: Tone }[];
  readonly feedback: readonly Text[];
}

export function fieldsOf(places: Places): FieldView[] {
  return places.all
    .filter((place) => place.path !== place.message && isMarkable(place))
    .map((place) => ({ path: place.path, message: place.message, depth: place.depth, text: places.lineOf(place) }));
}

export function lockedMarksOf(question: MarkQuestion, work: Work): LockedRole[] | undefined {
  const [answer] = answersTo(work, question.id);
  if (!answer || !work.plan) return undefined;
  const places = new Places(work.plan.start);
  return judgeMarks(question, marksIn(answer.value), places, planAt(work, answer)?.start).map(viewOfRole);
}

function viewOfRole({ role, key, marks, isRight }: JudgedRole): LockedRole {
  const missed = isRight ? [] : key.filter(({ path }) => !marks.some((mark) => mark.path === path));
  const feedback = new Set(marks.flatMap((mark) => mark.feedback ?? []));
  const isJudged = marks.every((mark) => mark.isRight !== undefined);
  if (feedback.size === 0 && !isRight && isJudged && role.feedback) feedback.add(role.feedback);
  const shown = ({ path, label }: Mark, tone: Tone): LockedRole["marks"][number] => ({
    path,
    label: textOf(label),
    tone,
  });
  return {
    text: textOf(role.text),
    isRight,
    marks: [...marks.map((mark) => shown(mark, toneOf(mark.isRight))), ...missed.map((mark) => shown(mark, "missed"))],
    feedback: [...feedback].map(textOf),
  };
}

function toneOf(isRight: boolean | undefined): Tone {
  if (isRight === undefined) return "open";
  return isRight ? "right" : "wrong";
}
