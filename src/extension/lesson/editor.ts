import * as vscode from "vscode";
import type { Appearance, ExerciseEditor, FileContent, Stored } from "../../classroom/controller/ports";
import type { Work } from "../../classroom/hand-in/format";
import type { Disclosure } from "../../classroom/lesson/progress";
import type { Edit, Span } from "../../core/base/span";
import { openDocumentAt } from "../editors";
import { rangeOf, workspaceEditOf } from "../ranges";
import type { Services } from "../services";
import { DrawnMarks } from "./drawn-marks";
import { openExercise, save, saveFilesIn } from "./files";
import { folderOf } from "./hand-in-files";

interface Listener {
  edited(address: string, content: FileContent): void;
  clicked(offset: number): void;
}

/** Each step makes the editor's type a tenth larger. */
const ZOOM_STEPS = 5;
const UNMARKED: Appearance = { disclosure: "held", marks: [] };

/** The exercise file, in the editor's first column, with the lesson's panel beside it. */
export class EditorBeside implements ExerciseEditor, vscode.Disposable {
  private uri: vscode.Uri | undefined;
  private appearance = UNMARKED;
  private readonly drawnMarks = new DrawnMarks();
  private readonly listeners: vscode.Disposable;
  private isClosed = false;
  /** A tab was opened after the panel had closed. Tidying up is slow on some drives, and must not take that tab away. */
  private hasMovedOn = false;
  private hasMadeRoom = false;
  private isLarge = false;
  private isZoomed = false;

  constructor(
    private readonly services: Services,
    private readonly panel: vscode.WebviewPanel,
    listener: Listener,
  ) {
    this.listeners = vscode.Disposable.from(
      this.drawnMarks,
      panel.onDidDispose(() => (this.isClosed = true)),
      vscode.window.tabGroups.onDidChangeTabs(({ opened }) => (this.hasMovedOn ||= this.isClosed && opened.length > 0)),
      services.documents.onDidCheck((document) => {
        // A restored tab may show a text that is older than the record.
        if (document === this.document || document.isDirty)
          listener.edited(document.uri.toString(), this.contentOf(document));
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => this.paint()),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor: { document, selection }, kind }) => {
        // A double click or a drag begins with an empty selection, and counts once.
        if (document === this.document && kind === vscode.TextEditorSelectionChangeKind.Mouse && selection.isEmpty)
          listener.clicked(document.offsetAt(selection.active));
      }),
    );
  }

  addressOf(stored: Stored, file: string): string {
    return vscode.Uri.joinPath(folderOf(stored), file).toString();
  }

  async open(address: string, start: string, latest: Work["latest"], disclosure: Disclosure): Promise<void> {
    this.leave();
    const uri = vscode.Uri.parse(address);
    this.services.documents.holdBack(uri, disclosure === "plain" ? "plain" : "held");
    const document = await openExercise(uri, start, latest);
    if (!this.services.documents.all.includes(document)) this.services.documents.inspect(document);
    this.uri = uri;
    await this.makeRoom();
    await this.show();
  }

  async closeOthers(stored: Stored): Promise<void> {
    const tabs = await saveFilesIn(this.services, folderOf(stored), this.uri);
    if (!this.hasMovedOn) await vscode.window.tabGroups.close(tabs, true);
  }

  async close(stored?: Stored): Promise<void> {
    // Zooming may itself have opened the file again.
    if (await this.zoom(false)) this.hasMovedOn = false;
    // A file that belongs to no hand-in is an exercise only for as long as its text says so.
    if (!stored && this.uri) this.services.documents.holdBack(this.uri, undefined);
    this.leave();
    if (stored) await this.closeOthers(stored);
  }

  content(): FileContent | undefined {
    return this.document && this.contentOf(this.document);
  }

  async edit(edits: readonly Edit[]): Promise<void> {
    const { document } = this;
    if (!document) return;
    if (edits.length > 0) await vscode.workspace.applyEdit(workspaceEditOf(document, edits));
    await save(this.services, document);
  }

  setAppearance(appearance: Appearance): void {
    const { disclosure } = appearance;
    const { document, services } = this;
    if (!document) return;
    this.appearance = appearance;
    this.paint();
    services.documents.holdBack(document.uri, disclosure === "plain" ? "plain" : "held");
    const isHeldBack = services.documents.fileOf(document)?.summary().isHeldBack;
    if (disclosure === "shown" && isHeldBack) services.documents.reveal(document);
    else if (disclosure !== "shown" && isHeldBack === false) services.documents.conceal(document);
  }

  async show(span?: Span, takesFocus = false): Promise<void> {
    const { document, panel } = this;
    if (!document || this.isClosed) return;
    const { One, Two } = vscode.ViewColumn;
    const mustMove = panel.viewColumn === One;
    const hasZoomed = await this.zoom(this.isLarge);
    const range = span && rangeOf(document, span);
    const options = { viewColumn: One, preview: false, preserveFocus: !takesFocus };
    const visible = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
    const editor = (!takesFocus && visible) || (await vscode.window.showTextDocument(document, options));
    if (range && takesFocus) editor.selection = new vscode.Selection(range.start, range.end);
    if (range) editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    if (mustMove) await this.movePanel(Two);
    else if (hasZoomed && !takesFocus) panel.reveal();
  }

  async hide(): Promise<void> {
    if (!this.isClosed && this.panel.viewColumn !== vscode.ViewColumn.One) await this.movePanel(vscode.ViewColumn.One);
  }

  setLarge(isLarge: boolean): void {
    this.isLarge = isLarge;
  }

  addNote(): void {
    void vscode.commands.executeCommand("mcpRoundtrip.addNote", this.uri);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private get document(): vscode.TextDocument | undefined {
    return this.uri && openDocumentAt(this.uri);
  }

  private contentOf(document: vscode.TextDocument): FileContent {
    return { text: document.getText(), isMisdecoded: this.services.documents.isMisdecoded(document) };
  }

  /** The Problems list would go on showing the verdicts of a file that has been left. */
  private leave(): void {
    const { document } = this;
    this.appearance = UNMARKED;
    this.paint();
    this.uri = undefined;
    if (document) this.services.documents.conceal(document);
  }

  private paint(): void {
    for (const editor of vscode.window.visibleTextEditors)
      if (editor.document === this.document)
        this.drawnMarks.paint(editor, this.appearance, this.services.language.current);
  }

  /** The editor's zoom commands work only while a text has the focus. Says whether the focus had to be taken. */
  private async zoom(isZoomed: boolean): Promise<boolean> {
    if (isZoomed === this.isZoomed || !this.document) return false;
    this.isZoomed = isZoomed;
    await vscode.window.showTextDocument(this.document, { viewColumn: vscode.ViewColumn.One, preview: false });
    const commands = ["fontZoomReset", ...Array<string>(isZoomed ? ZOOM_STEPS : 0).fill("fontZoomIn")];
    for (const command of commands) await vscode.commands.executeCommand(`editor.action.${command}`);
    return true;
  }

  /** A small screen has room only for the file and the panel. */
  private async makeRoom(): Promise<void> {
    if (this.hasMadeRoom) return;
    this.hasMadeRoom = true;
    for (const part of ["closeSidebar", "closeAuxiliaryBar"])
      await vscode.commands.executeCommand(`workbench.action.${part}`);
  }

  private async movePanel(column: vscode.ViewColumn): Promise<void> {
    this.panel.reveal(column);
    // A moved panel becomes a preview tab, which the next file to be opened would replace.
    await vscode.commands.executeCommand("workbench.action.keepEditor");
  }
}
