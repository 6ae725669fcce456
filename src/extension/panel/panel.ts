import * as vscode from "vscode";
import type { CheckedFile, MessageView } from "../../core";
import { say, shorten } from "../../core/base/text";
import { ACTIONS, type PageMessage, type PanelView } from "../../inspector/messages";
import { Presenter } from "../../inspector/presenter";
import { showSource } from "../editors";
import { loadPage } from "../page";
import type { Services } from "../services";
import { newFixtureForTool } from "../teacher/fixtures";
import { fileNameOf, isSameUri } from "../uris";

const NOTHING_OPEN = {
  summary: say("Open a file of messages to see its diagram.", "打开一个报文文件，这里就会显示它的往返图。"),
  contents: [],
  findings: { items: [], total: 0 },
  fileFindings: { items: [], total: 0 },
  notes: [],
  actions: ["openExample"],
} as const;

/** The diagram beside the editor. It follows the active file, its edits and its cursor. */
export class DiagramPanel {
  presenter = new Presenter();
  /** The file that was sent, where this is its recording. */
  private fixture: vscode.Uri | undefined;
  private isClosed = false;

  constructor(
    readonly view: vscode.WebviewPanel,
    public document: vscode.TextDocument,
    private readonly services: Services,
  ) {
    const { documents, language, context } = services;
    const listeners = vscode.Disposable.from(
      view.webview.onDidReceiveMessage((message: PageMessage) => services.guard(() => this.onMessage(message))),
      documents.onDidCheck((checked) => this.onCheck(checked)),
      language.onDidChange(() => this.update()),
      vscode.window.onDidChangeActiveTextEditor(
        (editor) => editor && documents.fileOf(editor.document) && this.follow(editor.document),
      ),
      vscode.window.onDidChangeTextEditorSelection((event) => this.onCursor(event)),
    );
    view.onDidDispose(() => {
      this.isClosed = true;
      listeners.dispose();
    });
    loadPage(view.webview, context, "panel");
    void this.findFixture();
  }

  follow(document: vscode.TextDocument): void {
    const isOther = !isSameUri(document.uri, this.document.uri);
    this.document = document;
    if (isOther) {
      this.presenter = new Presenter();
      void this.findFixture();
    }
    this.update();
  }

  /** Shows each real response of this recording beside the fixture's own. */
  async compareWith(fixture: vscode.Uri): Promise<void> {
    const { presenter, file } = this;
    this.fixture = fixture;
    const sent = await this.services.reopen(fixture);
    if (sent && file) presenter.compareWith(sent.file, file);
    this.update();
  }

  explain(rule: string, offset: number): void {
    if (this.file) this.presenter.explain(this.file, rule, offset);
    this.update();
  }

  /** A hidden page does not exist. It asks for the view again when it comes back. */
  update(): void {
    const { document, view, services } = this;
    if (this.isClosed || !view.visible) return;
    const { file } = this;
    const name = fileNameOf(document.uri);
    view.title = services.language.of(say(`Diagram: ${name}`, `往返图：${name}`));
    void view.webview.postMessage({
      ...(file ? this.presenter.present(file) : NOTHING_OPEN),
      uri: document.uri.toString(),
      language: services.language.current,
      title: shorten(file?.facts().title ?? name, 200),
    } satisfies PanelView);
  }

  private get file(): CheckedFile | undefined {
    return this.services.documents.fileOf(this.document);
  }

  /** A recording names the fixture that was sent. Only a file of messages in the same folder is looked for. */
  private async findFixture(): Promise<void> {
    const name = this.file?.facts().sentFixture;
    if (name && /^[^/\\]+\.mcp\.jsonl?$/.test(name))
      await this.compareWith(vscode.Uri.joinPath(this.document.uri, "..", name));
  }

  private onCheck(document: vscode.TextDocument): void {
    if (!isSameUri(document.uri, this.document.uri)) return;
    this.document = document;
    // The editor sends the diagnostics to the window only after this turn, and they should not wait for the diagram.
    setTimeout(() => this.update());
  }

  private onCursor({ textEditor: { document }, selections: [selection] }: vscode.TextEditorSelectionChangeEvent): void {
    if (document !== this.document || !selection) return;
    // Typing moves the cursor too, and must not force a check that is waiting for a pause.
    const file = this.services.documents.fileIfChecked(document);
    if (file && this.presenter.followCursor(file, document.offsetAt(selection.active))) this.update();
  }

  private async onMessage(message: PageMessage): Promise<void> {
    const { presenter, file } = this;
    switch (message.type) {
      case "select":
        return this.select(file?.message(message.index));
      case "move":
        return this.select(file && presenter.neighbour(file, message.rows));
      case "reveal":
        return this.reveal(message.offset);
      case "language":
        return this.services.language.choose(message.language);
      case "action":
        if (message.action === "keepResponses")
          await vscode.commands.executeCommand("mcpRoundtrip.keepResponses", this.document.uri, this.fixture);
        else if (ACTIONS.includes(message.action))
          await vscode.commands.executeCommand(`mcpRoundtrip.${message.action}`, this.document.uri);
        return;
      case "new-fixture":
        return file && newFixtureForTool({ document: this.document, file }, message.place, message.name);
      default:
        if (file) presenter.take(file, message);
    }
    this.update();
  }

  private async select(message: MessageView | undefined): Promise<void> {
    if (!message || !this.file) return;
    this.presenter.select(this.file, message);
    this.update();
    await this.reveal(message.offset);
  }

  /** The focus stays in the panel, so that the arrow keys go on working there. */
  private async reveal(offset: number): Promise<void> {
    const position = this.document.positionAt(offset);
    const selection = new vscode.Range(position, position);
    const editor = await showSource(this.document, { selection, preserveFocus: true });
    editor.revealRange(selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }
}
