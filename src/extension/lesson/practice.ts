import * as vscode from "vscode";
import type { Work } from "../../classroom/hand-in/format";
import { newWork } from "../../classroom/hand-in/update";
import { textOf } from "../../classroom/lesson/format";
import { roundsOf } from "../../classroom/lesson/step-view";
import { CHECK_NAMES } from "../../core";
import type { LessonAction, PracticeScreen } from "../../webview/messages/lesson";
import { fileNameOf } from "../ranges";
import type { Activity, LessonHost } from "./activity";
import { ExerciseController } from "./exercise-controller";

/** Predict and check, for an exercise file that came without its lesson. Nothing is handed in. */
export class Practice implements Activity {
  private work: Work;
  private readonly controller: ExerciseController;
  private listener: vscode.Disposable | undefined;

  constructor(
    private readonly host: LessonHost,
    document: vscode.TextDocument,
  ) {
    const [{ uri }, start] = [document, document.getText()];
    const plan = { file: fileNameOf(uri), start, goal: start, build: false, checks: [...CHECK_NAMES] };
    this.work = newWork("practice", plan);
    this.controller = new ExerciseController(host, {
      plan,
      uri,
      open: () => vscode.workspace.openTextDocument(uri),
      isCurrent: () => true,
      work: () => this.work,
      update: (change) => (this.work = change(this.work)),
    });
  }

  async begin(): Promise<void> {
    this.listener = this.host.services.documents.onDidCheck((document) => this.controller.follow(document));
    const { document } = await this.controller.show();
    await this.host.showBeside(document);
  }

  screen(): PracticeScreen {
    const exercise = this.controller.view();
    // No change is asked for, so no round is an extra one.
    const history = roundsOf(this.work, textOf(exercise.file)).map((round) => ({ ...round, isExtra: false }));
    const round = exercise.round && history.at(-1);
    return { kind: "practice", exercise: { ...exercise, round, missing: [] }, history };
  }

  handle(action: LessonAction): Promise<void> {
    return this.controller.handle(action);
  }

  end(): void {
    this.listener?.dispose();
    this.controller.conceal();
  }
}
