import * as vscode from "vscode";
import type { CheckedFile, CheckOptions } from "../core";
import { isConfigurationName, MARKDOWN_FILE, mayHoldMcp } from "../core/base/file-kinds";
import { UserError, type Text } from "../core/base/text";
import { checkText } from "./check-text";
import type { ExerciseDocuments } from "./exercise-documents";
import { isMisdecoded, severitiesFor } from "./file-options";
import type { InspectedDocuments } from "./inspected-documents";
import { isSameUri } from "./uris";

export const LANGUAGE_ID = "mcp-messages";

/** The files that get the language's own features, such as completion and formatting. */
export const LANGUAGE_SELECTOR: vscode.DocumentSelector = { language: LANGUAGE_ID };

interface Tracked {
  options: CheckOptions;
  checked?: { readonly version: number; readonly file: CheckedFile };
  /** For an exercise, the text whose verdicts the student has predicted, and so may see. */
  predicted?: string;
  /** How long the last check took, in milliseconds. */
  cost: number;
  timer?: ReturnType<typeof setTimeout>;
}

/** Checks each open file of messages once per edit, for every feature to share. */
export class Documents implements vscode.Disposable {
  private readonly tracked = new Map<vscode.TextDocument, Tracked>();
  /** One faulty settings file concerns many documents, and is mentioned once. */
  private readonly warned = new Set<string>();
  private readonly checked = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly subscriptions: vscode.Disposable[] = [this.checked];
  private onFirst: (() => void) | undefined;

  /** A document has been checked anew, or is checked no longer. */
  readonly onDidCheck = this.checked.event;

  constructor(
    private readonly warn: (text: Text) => void,
    private readonly inspected: InspectedDocuments,
    private readonly exercises: ExerciseDocuments,
  ) {}

  /** Looks at each document, now and as it opens. `onFirst` is called once, at the first that is to be checked. */
  start(onFirst: () => void): void {
    this.onFirst = onFirst;
    this.subscriptions.push(
      vscode.workspace.onDidOpenTextDocument((document) => this.track(document)),
      vscode.workspace.onDidChangeTextDocument((event) => this.onEdit(event)),
      vscode.workspace.onDidSaveTextDocument((document) => void this.survey(document)),
      vscode.workspace.onDidCloseTextDocument((document) => this.forget(document)),
    );
    vscode.workspace.textDocuments.forEach((document) => this.track(document));
  }

  get all(): vscode.TextDocument[] {
    return [...this.tracked.keys()];
  }

  /**
   * The text as it is now, checked, or undefined for a document that is not checked. An exercise is
   * held back until `reveal`, so a feature that draws only on this cannot leak a verdict.
   */
  fileOf(document: vscode.TextDocument): CheckedFile | undefined {
    const tracked = this.tracked.get(document);
    if (!tracked || this.isBeingMarked(document)) return undefined;
    if (tracked.checked?.version !== document.version) {
      const started = performance.now();
      tracked.checked = undefined;
      tracked.checked = {
        version: document.version,
        file: checkedFileOf(document, tracked, this.isGivenOut(document)),
      };
      tracked.cost = performance.now() - started;
    }
    const { file } = tracked.checked;
    const { kind, messageCount } = file.facts();
    // A lesson has checks of its own, and no command for messages may edit it.
    if (kind === "lesson") return undefined;
    // A file that was picked up only by a guess is ignored, unless it is a configuration or holds messages.
    return this.isWanted(document) || kind === "configuration" || messageCount > 0 ? file : undefined;
  }

  isLesson(document: vscode.TextDocument): boolean {
    return !this.fileOf(document) && this.tracked.get(document)?.checked?.file.facts().kind === "lesson";
  }

  /** As `fileOf`, unless that would take a new check. */
  fileIfChecked(document: vscode.TextDocument): CheckedFile | undefined {
    return this.tracked.get(document)?.checked?.version === document.version ? this.fileOf(document) : undefined;
  }

  /** Checks any text from now on, whatever its name or language. */
  inspect(document: vscode.TextDocument): void {
    this.inspected.add(document.uri.toString());
    this.track(document);
    this.checked.fire(document);
  }

  /** Makes a file an exercise whatever its text says, even before it is open. Undefined ends that. */
  holdBack(uri: vscode.Uri, state: "plain" | "held" | undefined): void {
    if (this.exercises.stateOf(uri) === state) return;
    this.exercises.set(uri, state);
    for (const document of this.all) if (isSameUri(document.uri, uri)) this.conceal(document);
  }

  /** A lesson gave the file out as an exercise. */
  isGivenOut(document: vscode.TextDocument): boolean {
    return this.exercises.stateOf(document.uri) !== undefined;
  }

  /** Colours, hints and findings would show a student what to mark, so such a file counts as not checked. */
  isBeingMarked(document: vscode.TextDocument): boolean {
    return this.exercises.stateOf(document.uri) === "plain";
  }

  isMisdecoded(document: vscode.TextDocument): boolean {
    return this.tracked.get(document)?.options.isMisdecoded === true && document.getText().includes("\uFFFD");
  }

  /** Shows an exercise's verdicts until one of its values changes. */
  reveal(document: vscode.TextDocument): void {
    this.recheck(document, { predicted: document.getText() });
  }

  /** Holds an exercise's verdicts back again. */
  conceal(document: vscode.TextDocument): void {
    this.recheck(document, { predicted: undefined });
  }

  /** For when a settings file has changed. */
  surveyAll(): void {
    this.all.forEach((document) => void this.survey(document));
  }

  dispose(): void {
    for (const { timer } of this.tracked.values()) clearTimeout(timer);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private isWanted(document: vscode.TextDocument): boolean {
    return document.languageId === LANGUAGE_ID || this.inspected.has(document.uri.toString());
  }

  private track(document: vscode.TextDocument): void {
    const isOurs =
      this.isWanted(document) ||
      isConfigurationName(document.uri.path) ||
      (isMarkdown(document) && mayHoldMcp(document.getText()));
    // The left side of a diff shows an old version, which should get no findings.
    if (!isOurs || document.uri.scheme === "git" || this.tracked.has(document)) return;
    this.tracked.set(document, { options: {}, cost: 0 });
    void this.survey(document);
    this.onFirst?.();
    this.onFirst = undefined;
  }

  private forget(document: vscode.TextDocument): void {
    clearTimeout(this.tracked.get(document)?.timer);
    // Changing the language closes and reopens a document, which should stay inspected.
    if (document.isClosed) this.inspected.delete(document.uri.toString());
    if (this.tracked.delete(document)) this.checked.fire(document);
  }

  private onEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const tracked = this.tracked.get(document);
    if (!tracked && isMarkdown(document) && contentChanges.some((change) => mayBringMcp(change, document)))
      this.track(document);
    if (!tracked || contentChanges.length === 0) return;
    clearTimeout(tracked.timer);
    // Reopening in another encoding arrives as an edit.
    const update = (): void =>
      tracked.options.isMisdecoded ? void this.survey(document) : this.checked.fire(document);
    tracked.timer = setTimeout(update, pauseAfter(tracked.cost));
  }

  /** Finds out what the text alone cannot tell, and announces the result. */
  private async survey(document: vscode.TextDocument): Promise<void> {
    if (!this.tracked.has(document)) return;
    const severities = severitiesFor(document.uri).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      if (!this.warned.has(error.message)) this.warn(error.text);
      this.warned.add(error.message);
      return undefined;
    });
    const options = { isMisdecoded: await isMisdecoded(document), severities: await severities };
    const before = this.tracked.get(document)?.options;
    if (before?.severities || options.severities || Boolean(before?.isMisdecoded) !== options.isMisdecoded)
      this.recheck(document, { options });
    else this.checked.fire(document);
  }

  private recheck(document: vscode.TextDocument, changes: Partial<Tracked>): void {
    const tracked = this.tracked.get(document);
    if (!tracked) return;
    Object.assign(tracked, changes, { checked: undefined });
    this.checked.fire(document);
  }
}

/** A slow check waits for a pause in the typing, so that checks never pile up. A quick one would only be later for it. */
function pauseAfter(cost: number): number {
  return cost < 250 ? 0 : Math.min(cost / 4, 500);
}

function isMarkdown({ languageId, uri, isUntitled }: vscode.TextDocument): boolean {
  return MARKDOWN_FILE.test(uri.path) || (isUntitled && languageId === "markdown");
}

/** Looks only at the line that changed, so that typing in other Markdown costs next to nothing. */
function mayBringMcp({ text, range }: vscode.TextDocumentContentChangeEvent, document: vscode.TextDocument): boolean {
  return mayHoldMcp(text) || mayHoldMcp(document.lineAt(Math.min(range.start.line, document.lineCount - 1)).text);
}

function checkedFileOf(document: vscode.TextDocument, tracked: Tracked, isExercise: boolean): CheckedFile {
  const file = checkText(document.getText(), {
    ...tracked.options,
    name: document.isUntitled && isMarkdown(document) ? `${document.uri.path}.md` : document.uri.path,
    isExercise,
    holdBack: "exercise",
    predicted: tracked.predicted,
  });
  // Changing a value back does not show the verdicts again.
  if (file.summary().isHeldBack) tracked.predicted = undefined;
  return file;
}
