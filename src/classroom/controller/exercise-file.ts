import { CheckedFile } from "../../core";
import type { Edit, Span } from "../../core/base/span";
import type { Plan, Prediction, Work } from "../hand-in/format";
import { addCall, addRound, draftPrediction, withPlan, withText } from "../hand-in/update";
import { carriedOver } from "../lesson/correction";
import { checkedText } from "../lesson/checked-text";
import { exchangeAt } from "../lesson/exercise";
import { Places } from "../lesson/places";
import { disclosureOf, type Disclosure, type Task } from "../lesson/progress";
import { roundFor } from "../lesson/round-view";
import { changesBetween, editsToSet } from "../lesson/values";
import { obstacleIn, unreadablePart, viewOfExercise, type ExerciseView } from "../lesson/view";
import type { Classroom } from "./activity";
import { Marking } from "./marking";
import type { LessonAction } from "./messages";
import type { FileContent } from "./ports";

/** Where an exercise's file and its record are. */
export interface Assignment {
  readonly step: Task;
  /** The plan at the time of opening. */
  readonly plan: Plan;
  readonly address: string;
  work(): Work;
  update(change: (work: Work) => Work): void;
  /** An ISO time that is later than all those in the record. */
  now(): string;
}

/** Ties the open exercise file to its record, and shows in the editor only what the student has earned. */
export class ExerciseFile {
  private readonly marking: Marking;
  /** Until then the editor holds another file. */
  private isOpen = false;
  private followed: string | undefined;
  /** A new plan that waits until the text can be read, since nothing can be carried over before. */
  private revised: Plan | undefined;

  constructor(
    private readonly classroom: Classroom,
    private readonly assignment: Assignment,
  ) {
    this.marking = new Marking(assignment);
  }

  /** `revised` takes the plan's place. The student's own changes and notes are carried over to it. */
  async open(revised = this.revised): Promise<void> {
    const { classroom, assignment } = this;
    this.revised = revised;
    await classroom.editor.open(assignment.address, this.plan.start, assignment.work().latest, this.disclosure());
    this.isOpen = true;
    this.follow();
    await this.revise();
    await this.arrange(this.placeOfInterest());
  }

  view(): ExerciseView {
    const view = viewOfExercise(this.plan, this.assignment.work(), this.content, this.disclosure());
    return { ...view, marking: this.marking.view() };
  }

  /** Takes in a change of the file or of the record. */
  follow(): void {
    if (!this.isOpen) return;
    const { text, isMisdecoded } = this.content;
    // A text that has not changed here must not replace a newer one from another window.
    if (!isMisdecoded && text !== this.followed)
      this.assignment.update((work) => withText(work, text, this.assignment.now()));
    this.followed = text;
    this.classroom.editor.setAppearance({ disclosure: this.disclosure(), marks: this.marking.drawnIn(text) });
  }

  async handle(action: LessonAction): Promise<void> {
    const { classroom, assignment } = this;
    // The student may have closed the file.
    if (!this.isOpen || !classroom.editor.content()) await this.open();
    await this.revise();
    const { text } = this.content;
    switch (action.type) {
      case "predict":
        assignment.update((work) => draftPrediction(work, action.prediction, assignment.now()));
        return;
      case "check":
        this.check(action.prediction);
        await this.edit([]);
        return this.arrange();
      case "permit":
        return this.edit(this.held.facts().isReadable ? editsToSet(text, ["permission"], action.permission) : []);
      case "restore":
        await this.replace(this.plan.start);
        await this.revise();
        return this.arrange(this.placeOfInterest());
      case "quickFix":
        return this.edit(unreadablePart(this.held)?.quickFix?.edits ?? []);
      case "showFile":
        return action.path === undefined
          ? classroom.editor.show(unreadablePart(this.held)?.span ?? this.cursorPlace(), true)
          : classroom.editor.show(new Places(text).named(action.path)?.span);
      case "addNote":
        await classroom.editor.show();
        classroom.editor.addNote();
        return;
      case "answer":
      case "large":
        this.follow();
        return this.arrange();
      case "chooseRole":
      case "mark":
      case "point":
      case "unmark":
        this.marking.handle(action, text);
        this.follow();
        return action.type === "mark" ? classroom.editor.show(new Places(text).named(action.path)?.span) : undefined;
      default:
    }
  }

  /** Sends the one request that was predicted, exactly as it was checked. */
  async call(practice: string | undefined): Promise<void> {
    const { classroom, assignment } = this;
    const round = roundFor(assignment.work(), this.held);
    if (!round || !classroom.shell.call) return;
    const file = checkedText(round.text);
    const recording = await classroom.shell.call(
      file.fixtureFrom(exchangeAt(file, round.text, this.plan.request) ?? 0),
      practice,
    );
    assignment.update((work) => addCall(work, recording, assignment.now()));
  }

  private get plan(): Plan {
    return this.assignment.work().plan ?? this.assignment.plan;
  }

  private get content(): FileContent {
    const open = this.isOpen ? this.classroom.editor.content() : undefined;
    return open ?? { text: this.assignment.work().latest?.text ?? this.plan.start };
  }

  private get held(): CheckedFile {
    const { text, isMisdecoded } = this.content;
    return new CheckedFile(text, { isMisdecoded, holdBack: "always" });
  }

  private disclosure(): Disclosure {
    const work = this.assignment.work();
    return disclosureOf(this.assignment.step, work, roundFor(work, this.held) !== undefined);
  }

  private async revise(): Promise<void> {
    const { assignment, revised } = this;
    if (!revised || !this.held.facts().isReadable) return;
    const text = carriedOver(this.content.text, this.plan.start, revised.start);
    this.revised = undefined;
    assignment.update((work) => withPlan(work, revised, assignment.now()));
    await this.replace(text);
  }

  private check(given: Prediction): void {
    const { held, plan, assignment } = this;
    const { text } = this.content;
    const isWhole = plan.checks.every((name) => given[name]);
    if (!isWhole || obstacleIn(held, text, plan) || roundFor(assignment.work(), held)) return;
    const prediction = Object.fromEntries(plan.checks.map((name) => [name, given[name]]));
    assignment.update((work) => addRound(work, { at: this.assignment.now(), text, prediction }));
  }

  private replace(text: string): Promise<void> {
    const old = this.content.text;
    return this.edit(text === old ? [] : [{ span: { start: 0, end: old.length }, text }]);
  }

  private async edit(edits: readonly Edit[]): Promise<void> {
    await this.classroom.editor.edit(edits);
    this.follow();
  }

  /** A projector has no room for both, so there the file is in view only while the step needs it. */
  private async arrange(span?: Span): Promise<void> {
    const { editor, isLarge } = this.classroom;
    const isNeeded = (): boolean => {
      const { marking, obstacle, missing, round } = this.view();
      const isUnrepaired = this.plan.repair !== undefined && !round?.repair?.isDone;
      const needsTyping = !round && missing.some(({ path }) => !path.startsWith("permission"));
      return marking !== undefined || obstacle !== undefined || isUnrepaired || needsTyping;
    };
    await (isLarge && !isNeeded() ? editor.hide() : editor.show(span));
  }

  /** In a long conversation, the message that the student has to change or to predict. */
  private placeOfInterest(): Span | undefined {
    const places = new Places(this.content.text);
    return places.messages.length <= 2 ? undefined : this.placeOfTask(places);
  }

  /** Where the work is. Nothing is selected, since the next key would replace it. */
  private cursorPlace(): Span | undefined {
    const span = this.placeOfTask(new Places(this.content.text));
    return span && { start: span.start, end: span.start };
  }

  private placeOfTask(places: Places): Span | undefined {
    const { start, goal, request } = this.plan;
    if (this.marking.view()) return undefined;
    const changed = changesBetween(start, goal)?.[0]?.path;
    return (places.named(changed) ?? places.named(request))?.span;
  }
}
