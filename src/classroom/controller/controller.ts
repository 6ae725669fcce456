import { UserError } from "../../core/base/text";
import { isFinished } from "../hand-in/update";
import type { Activity, Classroom } from "./activity";
import type { LessonAction } from "./messages";
import type { ExerciseEditor, FileContent, LessonStorage, Ports, Shell, Stored } from "./ports";
import { Practice } from "./practice";
import { Run } from "./run";
import { Return, Start } from "./start";
import { workAt } from "./work-at";

/** The lesson's one controller. It shows one activity at a time, and takes whatever happens in order. */
export class LessonController implements Classroom {
  readonly storage: LessonStorage;
  readonly editor: ExerciseEditor;
  readonly shell: Shell;
  isLarge = false;
  private activity: Activity | undefined;
  private queue: Promise<unknown>;

  constructor({ storage, editor, shell }: Ports) {
    this.storage = storage;
    this.editor = editor;
    this.shell = shell;
    this.queue = storage.recall().then(({ isLarge }) => this.setLarge(isLarge === true));
  }

  /** A student is on one of the steps, and has not gone on to hand in. */
  get isUnderWay(): boolean {
    return this.activity instanceof Run && this.activity.isUnderWay;
  }

  /** The work that is open, with what other windows have saved of it. */
  get stored(): Stored | undefined {
    return this.activity instanceof Run ? this.activity.stored : undefined;
  }

  /** Offers the lesson at an address. Without one, it goes on with what was last done. */
  open(lesson?: string): Promise<void> {
    return this.inTurn(async () => {
      if (lesson !== undefined) return this.enter(await Start.create(this, { lesson }));
      if (this.activity && !(this.activity instanceof Practice)) return;
      return this.welcome((await this.storage.recall()).run);
    });
  }

  /** Goes to an exercise file's step, if one of these hand-ins has it. Otherwise the file is checked alone. */
  openExercise(address: string, text: string, handIns: readonly Stored[]): Promise<void> {
    return this.inTurn(async () => {
      if (this.activity instanceof Run && (await this.activity.goToFile(address))) return;
      for (const stored of handIns) {
        const work = workAt(address, stored, this.editor);
        if (work) return this.welcome(stored, work.id);
      }
      return this.enter(new Practice(this, address, text));
    });
  }

  /** Goes on with a hand-in that the student has brought, once they have said that it is theirs. */
  openHandIn(stored: Stored): Promise<void> {
    return this.inTurn(() => this.enter(new Return(this, stored)));
  }

  act(action: LessonAction): Promise<void> {
    return this.inTurn(async () => {
      if (action.type === "language") this.shell.chooseLanguage(action.language);
      if (action.type === "large") {
        this.setLarge(action.isLarge);
        await this.storage.remember({ isLarge: action.isLarge });
      }
      if (action.type === "leave" || action.type === "nextLesson") return this.leave(action.type);
      await this.activity?.handle(action);
    });
  }

  /** For when the lesson's file or the language has changed. */
  refresh(): Promise<void> {
    return this.inTurn(() => this.activity?.refresh?.());
  }

  /** For when the text of an exercise file has changed, whether it is the open one or not. */
  edited(address: string, content: FileContent): void {
    this.activity?.edited?.(address, content);
  }

  /** Resolves when the work is saved and its files are closed. */
  close(): Promise<void> {
    return this.inTurn(async () => {
      await this.activity?.end?.();
      this.activity = undefined;
    });
  }

  async enter(activity: Activity): Promise<void> {
    await this.activity?.end?.();
    this.activity = activity;
    await activity.begin?.();
  }

  redraw(): void {
    if (this.activity)
      this.shell.draw({ language: this.shell.language(), isLarge: this.isLarge, screen: this.activity.screen() });
  }

  /** Whoever sits down after a hand-in is taken for the next student. */
  private async welcome(stored: Stored | undefined, step?: string): Promise<void> {
    if (stored && !isFinished(stored.handIn)) return this.enter(new Return(this, stored, step));
    await this.enter(await Start.create(this));
    if (stored) await this.editor.close(stored);
  }

  private async leave(reason: "leave" | "nextLesson"): Promise<void> {
    const { activity } = this;
    const owner = activity instanceof Run || activity instanceof Return ? activity.stored : undefined;
    // The last answers have to be saved before the earlier work is listed.
    await activity?.end?.();
    if (owner) await this.editor.close(owner);
    await this.storage.remember({ run: undefined });
    const { lesson } = await this.storage.recall();
    const goesOn = reason === "nextLesson" && owner !== undefined;
    const student = goesOn && !owner.handIn.isTrial ? owner.handIn.student : "";
    this.activity = await Start.create(this, { lesson, student, selectsNext: goesOn });
  }

  private setLarge(isLarge: boolean): void {
    this.isLarge = isLarge;
    this.editor.setLarge(isLarge);
  }

  /** Rejects only for a fault in the program, which does not stop what follows. */
  private inTurn(work: () => Promise<void> | undefined): Promise<void> {
    const turn = this.queue
      .catch(() => undefined)
      .then(work)
      .catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        this.shell.tell("error", error.text);
      })
      .finally(() => this.redraw());
    return (this.queue = turn);
  }
}
