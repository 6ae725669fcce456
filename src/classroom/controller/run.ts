import { quote, say, sentences, UserError } from "../../core/base/text";
import { isComplete } from "../hand-in/answers";
import { nextTimeIn } from "../hand-in/clock";
import { outlineShape, type HandIn, type Work } from "../hand-in/format";
import { handInPage } from "../hand-in/page";
import * as updates from "../hand-in/update";
import { revisionOf, type Revision } from "../lesson/correction";
import { practiceOf } from "../lesson/exercise";
import { LESSON_SUFFIX, textOf, type Step } from "../lesson/format";
import { entriesOf, historyOf, viewOfStep } from "../lesson/step-view";
import { NOT_SAVED } from "../lesson/words";
import type { Activity, Classroom } from "./activity";
import { Autosave } from "./autosave";
import { ExerciseFile } from "./exercise-file";
import type { LessonAction, RunScreen } from "./messages";
import type { FileContent, LessonFile, Stored } from "./ports";
import { workAt } from "./work-at";

const TRIAL = say("Trial", "试做");

/** One student's way through a lesson. */
export class Run implements Activity {
  private readonly autosave: Autosave;
  /** Undefined on the last page. */
  private step: Step | undefined;
  private exercise: ExerciseFile | undefined;
  private isCorrected = false;
  /** The work that was put aside for this trial. */
  private interrupted: Stored | undefined;

  private constructor(
    private readonly classroom: Classroom,
    private file: LessonFile,
    stored: Stored,
    step?: string,
  ) {
    this.step = this.stepWithId(step) ?? file.lesson.steps[0];
    this.autosave = new Autosave(stored, classroom.storage, (event) => this.onStorage(event));
  }

  static async start(classroom: Classroom, file: LessonFile, student: string): Promise<Run> {
    const handIn = updates.newHandIn(file.lesson, student.trim(), newId(), new Date().toISOString());
    return new Run(classroom, file, await classroom.storage.create(handIn));
  }

  static async startTrial(classroom: Classroom, file: LessonFile, step?: string): Promise<Run> {
    const name = TRIAL[classroom.shell.language()];
    const handIn = updates.newHandIn(file.lesson, name, newId(), new Date().toISOString());
    return new Run(classroom, file, await classroom.storage.create({ ...handIn, isTrial: true }), step);
  }

  static async resume(classroom: Classroom, saved: Stored, step?: string): Promise<Run> {
    const { handIn, path } = await classroom.storage.reopen(saved);
    const file = await lessonFor(classroom, handIn);
    const stored = { handIn: updates.withLesson(handIn, file.lesson), path };
    return new Run(classroom, file, stored, step ?? handIn.position.step);
  }

  get stored(): Stored {
    return this.autosave.stored;
  }

  get isUnderWay(): boolean {
    return this.step !== undefined;
  }

  async begin(): Promise<void> {
    await this.rememberRun();
    await this.go(this.step?.id);
  }

  screen(): RunScreen {
    const { handIn, path } = this.stored;
    const exercise = this.exercise?.view();
    return {
      kind: "run",
      handIn: handIn.id,
      student: handIn.student,
      isTrial: handIn.isTrial === true,
      interrupted: this.interrupted?.handIn.student,
      path,
      failure: this.autosave.failure,
      steps: entriesOf(this.file.lesson, handIn),
      step: this.step && viewOfStep(this.step, this.workOn(this.step.id), exercise),
      isCorrected: this.isCorrected,
      canSend: this.classroom.shell.call !== undefined,
      isDownloaded: this.classroom.storage.isInBrowser === true,
      exercise,
      history: historyOf(handIn),
    };
  }

  async handle(action: LessonAction): Promise<void> {
    const { classroom, step } = this;
    const { storage, shell } = classroom;
    switch (action.type) {
      case "go":
        return this.go(action.step);
      case "finish":
        this.autosave.update((handIn) => ({ ...handIn, handedInAt: this.now() }));
        await this.go(undefined);
        return storage.isInBrowser && !this.stored.handIn.isTrial ? storage.saveCopy(this.stored) : undefined;
      case "language":
        return this.refresh();
      case "draft":
      case "answer":
        this.answer(action);
        return this.exercise?.handle(action);
      case "hint":
        if (step) this.update(step.id, (work) => ({ ...work, hintAt: work.hintAt ?? this.now() }));
        return;
      case "call":
        return this.exercise?.call(practiceOf(this.file.lesson, shell.language()));
      case "skipCall":
        if (step && !shell.call) this.update(step.id, (work) => ({ ...work, callSkippedAt: this.now() }));
        return;
      case "retry":
        return this.autosave.save();
      case "saveCopy":
        return storage.saveCopy(this.stored);
      case "savePage":
        return storage.savePage(this.stored, handInPage(this.stored.handIn, shell.language()));
      case "newTrial": {
        const trial = await Run.startTrial(classroom, this.file, step?.id);
        await classroom.enter(trial);
        trial.interrupted = this.stored.handIn.isTrial ? this.interrupted : this.stored;
        return;
      }
      case "endTrial":
        return this.interrupted && classroom.enter(await Run.resume(classroom, this.interrupted));
      default:
        return this.exercise?.handle(action);
    }
  }

  async refresh(): Promise<void> {
    await this.reloadLesson();
    const step = this.stepWithId(this.step?.id);
    const isSame = step === this.step && !(step && this.revisionOf(step));
    if (!isSame) await this.go((step ?? this.file.lesson.steps[0])?.id);
  }

  /** A note counts even in the file of a step that is not the current one. */
  edited(address: string, { text, isMisdecoded }: FileContent): void {
    const work = workAt(address, this.stored, this.classroom.editor);
    if (work?.id === this.step?.id) this.exercise?.follow();
    else if (work && !isMisdecoded) this.update(work.id, (old) => updates.withText(old, text, this.now()));
    if (work) this.classroom.redraw();
  }

  async goToFile(address: string): Promise<boolean> {
    const step = this.stepWithId(workAt(address, this.stored, this.classroom.editor)?.id);
    if (step) await this.go(step.id);
    return step !== undefined;
  }

  async end(): Promise<void> {
    this.exercise?.follow();
    this.exercise = undefined;
    await this.autosave.save();
    await this.classroom.editor.close(this.stored);
  }

  private async go(id: string | undefined): Promise<void> {
    const { classroom } = this;
    await this.reloadLesson();
    this.exercise?.follow();
    const step = this.stepWithId(id);
    const revision = step && this.revisionOf(step);
    const replacement = step && this.workOn(step.id).plan && revision?.plan;
    this.isCorrected = revision?.isCorrection === true || (this.isCorrected && id === this.step?.id);
    this.step = step;
    this.exercise = undefined;
    if (step) this.autosave.update((handIn) => updates.openStep(handIn, step.id, revision?.plan, this.now()));
    const plan = step?.exercise && this.workOn(step.id).plan;
    if (!plan) return classroom.editor.close(this.stored);
    this.exercise = new ExerciseFile(classroom, {
      step,
      plan,
      address: classroom.editor.addressOf(this.stored, plan.file),
      work: () => this.workOn(step.id),
      update: (change) => this.update(step.id, change),
      now: () => this.now(),
    });
    // The new file opens before the old one closes, so that the page keeps its place.
    await this.exercise.open(replacement);
    await classroom.editor.closeOthers?.(this.stored);
  }

  private stepWithId(wanted: string | undefined): Step | undefined {
    return this.file.lesson.steps.find(({ id }) => id === wanted);
  }

  private revisionOf(step: Step): Revision | undefined {
    return revisionOf(this.file.lesson, step, this.stored.handIn, this.classroom.shell.language());
  }

  /** A lesson that can no longer be read, or that has become another lesson, goes on as it was. */
  private async reloadLesson(): Promise<void> {
    const lesson = await this.classroom.storage.lessonAt(this.file.address);
    if (lesson?.id !== this.file.lesson.id || JSON.stringify(lesson) === JSON.stringify(this.file.lesson)) return;
    this.file = { ...this.file, lesson };
    this.autosave.update((handIn) => updates.withLesson(handIn, lesson));
  }

  private answer({ type, step, question, value }: Extract<LessonAction, { question: string }>): void {
    const asked = this.stepWithId(step)?.questions?.find(({ id }) => id === question);
    if (!asked || (type === "answer" && !isComplete(asked, value))) return;
    const record = type === "draft" ? updates.draftAnswer : updates.addAnswer;
    this.update(step, (work) => record(work, { question, value, at: this.now() }));
  }

  private now(): string {
    return nextTimeIn(this.stored.handIn);
  }

  private workOn(step: string): Work {
    return updates.workOn(this.stored.handIn, step) ?? updates.newWork(step);
  }

  private update(step: string, change: (work: Work) => Work): void {
    const work = this.workOn(step);
    const changed = change(work);
    if (changed !== work) this.autosave.update((handIn) => updates.updateWork(handIn, step, () => changed));
  }

  private rememberRun(): Promise<void> {
    return this.classroom.storage.remember({ lesson: this.file.address, run: this.stored });
  }

  private onStorage(event: "failed" | "recovered" | "moved"): void {
    const { shell } = this.classroom;
    const { path } = this.stored;
    this.classroom.redraw();
    if (event === "failed") shell.alarm(sentences(NOT_SAVED, this.autosave.failure));
    if (event !== "moved") return;
    void this.rememberRun();
    shell.tell(
      "warning",
      say(
        `The hand-in was damaged or replaced, and has been left as it is. All your work is now in ${path}.`,
        `原来的作业文件已损坏或被替换，我们没有动它。你的全部作业现在保存在 ${path} 里。`,
      ),
    );
  }
}

/** `crypto.randomUUID` is missing from a page that a school serves over plain HTTP. */
function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A hand-in holds no instructions, so going on with it takes the lesson's own file. */
async function lessonFor({ storage }: Classroom, handIn: HandIn): Promise<LessonFile> {
  const { files } = await storage.lessons((await storage.recall()).lesson);
  const named = files.filter(({ lesson }) => lesson.id === handIn.lesson.id);
  const outline = JSON.stringify(handIn.lesson);
  const file = named.find(({ lesson }) => JSON.stringify(outlineShape.parse(lesson)) === outline) ?? named[0];
  if (file) return file;
  const { en, zh } = textOf(handIn.lesson.title);
  const { folder } = storage;
  throw new UserError(
    sentences(
      say(`The lesson ${quote(en)} was not found.`, `找不到课程 ${quote(zh)}。`),
      folder !== undefined &&
        say(`Put its ${LESSON_SUFFIX} file into ${folder}.`, `请把它的 ${LESSON_SUFFIX} 文件放到 ${folder} 里。`),
    ),
  );
}
