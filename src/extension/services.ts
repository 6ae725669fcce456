import * as vscode from "vscode";
import type { CheckedFile, Filter } from "../core";
import { say, UserError, type Text } from "../core/base/text";
import { widthOf } from "../core/base/width";
import { Documents } from "./documents";
import { ExerciseDocuments } from "./exercise-documents";
import { InspectedDocuments } from "./inspected-documents";
import { LanguageSetting } from "./language";
import { adviceIfTooLarge } from "./large-files";

export interface Checked {
  readonly document: vscode.TextDocument;
  readonly file: CheckedFile;
}

export interface ShownDiagram {
  readonly uri: vscode.Uri;
  readonly filter: Filter;
  /** The panel has the focus. */
  readonly isActive: boolean;
}

/** About how many columns fit on one line of a notification. */
const NOTIFICATION_WIDTH = 52;

/** What every feature of the extension shares. */
export class Services {
  readonly language = new LanguageSetting();
  readonly documents: Documents;
  /** What the diagram panel shows, while it is in view. */
  diagram: () => ShownDiagram | undefined = () => undefined;
  /** A panel takes the focus from the editor, yet its buttons still mean the file beside it. */
  private lastActive = vscode.window.activeTextEditor?.document;

  constructor(readonly context: vscode.ExtensionContext) {
    this.documents = new Documents(
      (text) => this.tell("warning", text),
      new InspectedDocuments(context.workspaceState),
      new ExerciseDocuments(context.globalState),
    );
    this.own(
      this.language,
      this.documents,
      vscode.window.onDidChangeActiveTextEditor((editor) => (this.lastActive = editor?.document ?? this.lastActive)),
    );
  }

  /** Disposes of these when the extension stops. */
  own(...disposables: vscode.Disposable[]): void {
    this.context.subscriptions.push(...disposables);
  }

  /** Runs an action. A `UserError` that it throws is shown in the user's language. */
  async guard<T>(action: () => T): Promise<Awaited<T> | undefined> {
    try {
      return await action();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.tell("error", error.text);
      return undefined;
    }
  }

  tell(kind: "information" | "warning" | "error", text: Text): void {
    const { showInformationMessage, showWarningMessage, showErrorMessage } = vscode.window;
    const show = { information: showInformationMessage, warning: showWarningMessage, error: showErrorMessage }[kind];
    // A notification turns `[text](command:…)` into a link, and the text may quote a file.
    const message = this.language.of(text).replaceAll("](", "]\u200b(");
    if (widthOf(message) <= NOTIFICATION_WIDTH) return void show(message);
    // The editor cuts a notification to one line, unless it has a button. An error with a button would never go away by
    // itself, and it covers the lesson's Next step.
    void (kind === "error" ? showWarningMessage : show)(message, this.language.of(say("OK", "知道了")));
  }

  /** The file that a command means, checked: the one passed to it, the one in the focused diagram, or the one last edited. */
  async fileMeant(given?: unknown): Promise<Checked> {
    const diagram = this.diagram();
    const uri = given instanceof vscode.Uri || !diagram?.isActive ? given : diagram.uri;
    const tooLarge = uri instanceof vscode.Uri && (await adviceIfTooLarge(uri));
    if (tooLarge) throw new UserError(tooLarge);
    const document = uri instanceof vscode.Uri ? await vscode.workspace.openTextDocument(uri) : this.lastActive;
    if (document && this.documents.isBeingMarked(document))
      throw new UserError(say("Lock your marks in the lesson's panel first.", "请先在课堂面板里锁定你的标记。"));
    if (document && !document.isClosed && !this.documents.fileOf(document)) this.documents.inspect(document);
    const file = document && this.documents.fileOf(document);
    if (document && this.documents.isLesson(document))
      throw new UserError(
        say(
          "This is a lesson, and the command is for a file of messages. Start Lesson shows each step's messages.",
          "这是课程文件，而这个命令用于报文文件。用“开始上课”（Start Lesson）可以看到每一步的报文。",
        ),
      );
    if (!file)
      throw new UserError(
        say(
          "Open a file of MCP messages first, or try Open Example.",
          "请先打开一个 MCP 报文文件，或者试试“打开示例”（Open Example）。",
        ),
      );
    return { document, file };
  }

  /** Like `fileMeant`, for a file that may have been deleted since. */
  reopen(uri: vscode.Uri): Promise<Checked | undefined> {
    return this.fileMeant(uri).catch(() => undefined);
  }
}
