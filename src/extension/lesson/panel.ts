import * as vscode from "vscode";
import { LessonController } from "../../classroom/controller/controller";
import type { LessonAction, LessonPage } from "../../classroom/controller/messages";
import type { Shell } from "../../classroom/controller/ports";
import { LESSON_SUFFIX } from "../../classroom/lesson/format";
import { say, type Language, type Text } from "../../core/base/text";
import { IS_WEB_WORKER } from "../host";
import { loadPage } from "../page";
import type { Services } from "../services";
import { parentOf } from "../uris";
import { EditorBeside } from "./editor";
import { handInsIn } from "./hand-in-files";
import { callPracticeServer } from "./real-call";
import { FileStorage } from "./storage";

/** The lesson's one panel. It joins the lesson's controller to the page, the editor and the files. */
export class LessonPanel implements Shell {
  readonly controller: LessonController;
  readonly call: Shell["call"] = IS_WEB_WORKER
    ? undefined
    : (fixture, practice) => callPracticeServer(this.services, fixture, practice);
  private isClosed = false;

  constructor(
    private readonly services: Services,
    private readonly panel: vscode.WebviewPanel,
  ) {
    const editor = new EditorBeside(services, panel, {
      edited: (address, content) => this.controller.edited(address, content),
      clicked: (offset) => void reported(this.controller.act({ type: "point", offset })),
    });
    this.controller = new LessonController({ storage: new FileStorage(services), editor, shell: this });
    const refresh = (): void => void reported(this.controller.refresh());
    const lessons = vscode.workspace.createFileSystemWatcher(`**/*${LESSON_SUFFIX}`);
    const listeners = vscode.Disposable.from(
      lessons,
      lessons.onDidChange(refresh),
      lessons.onDidCreate(refresh),
      services.language.onDidChange(refresh),
      panel.webview.onDidReceiveMessage((action: LessonAction) => reported(this.controller.act(action))),
    );
    panel.onDidDispose(() => {
      this.isClosed = true;
      listeners.dispose();
      void reported(this.controller.close()).then(() => editor.dispose());
    });
    loadPage(panel.webview, services.context, "lesson");
    this.setTitle();
  }

  /** `uri` is a lesson to take, or an exercise file to go on with. */
  async open(uri?: vscode.Uri): Promise<void> {
    if (!uri || uri.path.endsWith(LESSON_SUFFIX)) return reported(this.controller.open(uri?.toString()));
    const document = await vscode.workspace.openTextDocument(uri);
    const handIns = document.isUntitled ? [] : await handInsIn(parentOf(uri));
    return reported(this.controller.openExercise(uri.toString(), document.getText(), handIns));
  }

  comeForward(): void {
    this.panel.reveal();
  }

  language(): Language {
    return this.services.language.current;
  }

  chooseLanguage(language: Language): void {
    this.services.language.choose(language).catch(() => undefined);
  }

  draw(page: LessonPage): void {
    if (this.isClosed) return;
    this.setTitle();
    void this.panel.webview.postMessage(page);
  }

  tell(kind: "warning" | "error", text: Text): void {
    this.services.tell(kind, text);
  }

  alarm(text: Text): void {
    if (this.isClosed || !this.panel.visible) this.services.tell("error", text);
  }

  private setTitle(): void {
    this.panel.title = this.services.language.of(say("MCP Lesson", "MCP 课堂"));
  }
}

function reported(turn: Promise<void>): Promise<void> {
  return turn.catch((error: unknown) => void vscode.window.showErrorMessage(String(error)));
}
