import type { Text } from "../../core/base/text";
import { marksIn } from "../hand-in/answers";
import type { Mark } from "../hand-in/format";
import { answersTo, draftAnswer, planAt } from "../hand-in/update";
import { textOf, type MarkQuestion, type Role } from "../lesson/format";
import { fieldsOf, lockedMarksOf, signed, type MarkingView } from "../lesson/mark-view";
import { markOf } from "../lesson/marks";
import { markMover } from "../lesson/moved-marks";
import { Places } from "../lesson/places";
import { withoutMarkup } from "../lesson/prose";
import type { Assignment } from "./exercise-file";
import type { MarkAction } from "./messages";
import type { DrawnMark } from "./ports";

/** Collects a student's marks, wherever they are made, as the draft of the first Mark question that is not locked. */
export class Marking {
  private chosenRole: string | undefined;

  constructor(private readonly assignment: Assignment) {}

  view(): MarkingView | undefined {
    const question = this.openQuestion;
    const role = question && this.roleIn(question);
    if (!role) return undefined;
    const fields = role.target === "message" ? undefined : fieldsOf(this.startPlaces);
    return { question: question.id, role: role.id, marks: this.draftOf(question), fields };
  }

  /** `text` is the file as it stands. A place counts only if the step's start has it too. */
  handle(action: MarkAction, text: string): void {
    const question = this.openQuestion;
    const role = question && this.roleIn(question);
    if (!role) return;
    const marks = this.draftOf(question);
    if (action.type === "chooseRole" || action.type === "unmark") this.chosenRole = action.role;
    if (action.type === "unmark") this.keep(question, without(marks, action));
    if (action.type !== "mark" && action.type !== "point") return;

    const places = this.startPlaces;
    const place = places.named(action.type === "mark" ? action.path : new Places(text).clickedAt(action.offset)?.path);
    const mark = place && markOf(role, place, places);
    if (!mark) return;
    const others = role.multiple ? without(marks, mark) : marks.filter((other) => other.role !== role.id);
    const isTakenBack = role.multiple && others.length < marks.length;
    const kept = isTakenBack ? others : [...others, mark];
    const next = role.multiple ? role : firstUnmarked(question, kept);
    this.chosenRole = (next ?? role).id;
    this.keep(question, kept);
  }

  drawnIn(text: string): DrawnMark[] {
    if (this.questions.length === 0) return [];
    const places = new Places(text);
    const draw = (path: string, label: Text, tone: DrawnMark["tone"]): DrawnMark[] => {
      const span = places.named(path)?.span;
      return span ? [{ span, tone, label: signed(tone, withoutMarkup(label)) }] : [];
    };
    return this.questions.flatMap((question) => {
      const locked = lockedMarksOf(question, this.assignment.work());
      if (locked) return locked.flatMap(({ text, marks }) => marks.flatMap(({ path, tone }) => draw(path, text, tone)));
      return question.roles.flatMap(({ id, text }) =>
        this.draftOf(question).flatMap(({ role, path }) => (role === id ? draw(path, textOf(text), "open") : [])),
      );
    });
  }

  private get questions(): MarkQuestion[] {
    return this.assignment.step.questions?.filter((question) => question.kind === "mark") ?? [];
  }

  private get openQuestion(): MarkQuestion | undefined {
    return this.questions.find(({ id }) => answersTo(this.assignment.work(), id).length === 0);
  }

  private get startPlaces(): Places {
    return new Places((this.assignment.work().plan ?? this.assignment.plan).start);
  }

  private roleIn(question: MarkQuestion): Role | undefined {
    const marks = this.draftOf(question);
    const chosen = question.roles.find(({ id }) => id === this.chosenRole);
    return chosen ?? firstUnmarked(question, marks) ?? question.roles.at(-1);
  }

  private draftOf({ id }: MarkQuestion): Mark[] {
    const work = this.assignment.work();
    const draft = work.drafts.find(({ question }) => question === id);
    const plan = draft && planAt(work, draft);
    const marks = marksIn(draft?.value);
    if (!plan || plan === work.plan) return marks;
    const move = markMover(plan.start, this.startPlaces);
    return marks.flatMap((mark) => move(mark) ?? []);
  }

  private keep({ id }: MarkQuestion, value: Mark[]): void {
    this.assignment.update((work) => draftAnswer(work, { question: id, at: this.assignment.now(), value }));
  }
}

function without(marks: readonly Mark[], { role, path }: Pick<Mark, "role" | "path">): Mark[] {
  return marks.filter((mark) => mark.role !== role || mark.path !== path);
}

function firstUnmarked({ roles }: MarkQuestion, marks: readonly Mark[]): Role | undefined {
  return roles.find(({ id }) => !marks.some(({ role }) => role === id));
}
