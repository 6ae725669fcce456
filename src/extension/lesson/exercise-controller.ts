import { modify } from "jsonc-parser";
import * as vscode from "vscode";
import type { Plan, Prediction, Work } from "../../classroom/hand-in/format";
import { addCall, addRound, draftPrediction, noteText } from "../../classroom/hand-in/update";
import { obstacleIn, roundFor, unreadablePart, viewOfExercise, type ExerciseView } from "../../classroom/lesson/view";
import { decode } from "../../core/base/decode";
import type { Json } from "../../core/base/json";
import type { LessonAction } from "../../webview/messages/lesson";
import { rangeOf } from "../ranges";
import type { Checked } from "../services";
import { now, type LessonHost } from "./activity";
import { edit, isMisread, replaceText, save } from "./files";

/** Where an exercise's file and its record are. */
export interface Assignment {
  readonly plan: Plan;
  readonly uri: vscode.Uri;
  open(): Thenable<vscode.TextDocument>;
  /** The Problems list would go on showing the verdicts of a step that has been left. */
  isCurrent(): boolean;
  work(): Work;
  update(change: (work: Work) => Work): void;
}

/** Ties one exercise file to its rounds: verdicts show exactly while the file holds the values last predicted. */
export class ExerciseController {
  /** Until it has been opened here, a restored tab may show a text that is older than the record. */
  private hasOpened = false;

  constructor(
    private readonly host: LessonHost,
    private readonly assignment: Assignment,
  ) {}

  view(): ExerciseView {
    const { document, assignment } = this;
    const work = assignment.work();
    const text = document?.getText() ?? work.latest?.text ?? assignment.plan.start;
    const isMisdecoded = document && isMisread(this.host.services, document);
    return viewOfExercise(assignment.plan, work, text, isMisdecoded);
  }

  async show(): Promise<Checked> {
    const { services } = this.host;
    if (!this.hasOpened || !this.document) await this.assignment.open();
    this.hasOpened = true;
    const { document } = await services.target(this.assignment.uri);
    if (!vscode.window.visibleTextEditors.some((editor) => editor.document === document))
      await this.host.showBeside(document);
    this.follow(document);
    return services.target(document.uri);
  }

  /** Takes in a change of the file, if the document is this controller's. */
  follow(document: vscode.TextDocument): void {
    const { documents } = this.host.services;
    const file = document === this.document && documents.fileOf(document);
    if (!file) return;
    const { isHeldBack } = file.summary();
    const work = this.assignment.work();
    const note = (current: Work): Work => noteText(current, document.getText(), now());
    const isTrusted = (this.hasOpened || document.isDirty) && !isMisread(this.host.services, document);
    if (isTrusted && note(work) !== work) this.assignment.update(note);
    const isEarned = this.assignment.isCurrent() && roundFor(work, file) !== undefined;
    if (isEarned && isHeldBack) documents.reveal(document);
    else if (!isEarned && !isHeldBack && file.facts().isExercise) documents.conceal(document);
    this.host.redraw();
  }

  conceal(): void {
    if (this.document) this.host.services.documents.conceal(this.document);
  }

  async handle(action: LessonAction): Promise<void> {
    switch (action.type) {
      case "predict":
        this.assignment.update((work) => draftPrediction(work, action.prediction, now()));
        return;
      case "check":
        return this.change((checked) => this.check(checked, action.prediction));
      case "permit":
        return this.change((checked) => permit(checked, action.permission));
      case "restore":
        return this.change(({ document }) => replaceText(document, this.assignment.plan.start));
      case "repair":
        return this.change(({ document, file }) => edit(document, unreadablePart(file)?.quickFix?.edits ?? []));
      case "showFile":
        return this.point(await this.show());
      case "addNote":
        // The input box may stay open for long, and the panel has to go on answering meanwhile.
        void vscode.commands.executeCommand("mcpRoundtrip.addNote", (await this.show()).document.uri);
        return;
      case "call":
        return this.call(await this.show());
      default:
    }
  }

  private get document(): vscode.TextDocument | undefined {
    const address = this.assignment.uri.toString();
    return vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === address);
  }

  private async change(action: (checked: Checked) => unknown): Promise<void> {
    const checked = await this.show();
    await action(checked);
    this.follow(checked.document);
    await save(this.host.services, checked.document);
  }

  private check({ document, file }: Checked, prediction: Prediction): void {
    if (obstacleIn(file) ?? roundFor(this.assignment.work(), file)) return;
    this.assignment.update((work) => addRound(work, { at: now(), text: document.getText(), prediction }));
  }

  private point({ document, file }: Checked): Promise<void> {
    const span = unreadablePart(file)?.span;
    return this.host.showBeside(document, { preserveFocus: false, selection: span && rangeOf(document, span) });
  }

  private async call({ document }: Checked): Promise<void> {
    const recording = await vscode.commands.executeCommand("mcpRoundtrip.sendForReal", document.uri);
    if (!(recording instanceof vscode.Uri)) return;
    const text = decode(await vscode.workspace.fs.readFile(recording)).text;
    this.assignment.update((work) => addCall(work, text, now()));
    // The recording and its diagram have covered the file and the panel, where the step goes on.
    await this.host.showBeside(document);
    this.host.comeForward();
  }
}

async function permit({ document, file }: Checked, permission: Json): Promise<void> {
  if (!file.facts().isReadable) return;
  const edits = modify(document.getText(), ["permission"], permission, {}).map(({ offset, length, content }) => ({
    span: { start: offset, end: offset + length },
    text: content,
  }));
  await edit(document, edits);
}
