import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { Annotation, Compartment, EditorState, Prec, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import type { DrawnMark } from "../../classroom/controller/ports";
import type { CheckedFile, FindingView } from "../../core";
import type { Edit, Span } from "../../core/base/span";
import { say, type Language, type Text } from "../../core/base/text";
import { decorations, decorationsOf, setDecorations, type Annotations } from "./decorations";
import { tooltipAt } from "./hover";
import { syntaxColours } from "./syntax-colours";

export interface EditorOptions {
  /** The text has changed, and no input method is in the middle of a word. */
  edited(): void;
  /** An edit has left nothing of the text before it. */
  replaced?(): void;
  clicked?(offset: number): void;
  moved?(offset: number): void;
  /** Shown while there is no text. */
  readonly invitation?: Text;
  /** Long lines go on in the next. It does not suit traffic, where one line is a whole message. */
  readonly wraps?: boolean;
}

const MOST_FINDINGS = 500;
/** A longer text is checked only when the typing pauses. */
const LONG_TEXT = 100_000;
const PAUSE_MS = 200;
const LABEL = say("The text of the messages", "报文的文字");

const isSilent = Annotation.define<boolean>();

/** CodeMirror, with what the core says about its text drawn in it. */
export class TextEditor {
  readonly view = new EditorView();
  private readonly settings = new Compartment();
  private annotations: Annotations = { file: undefined, findings: [], marks: [], language: "en" };
  /** The annotations are those of an earlier text. */
  private isStale = true;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly options: EditorOptions) {
    this.load("");
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get cursor(): number {
    return this.view.state.selection.main.head;
  }

  /** It holds an edit of which the listener has not been told yet. */
  get isChanging(): boolean {
    return this.timer !== undefined;
  }

  get file(): CheckedFile | undefined {
    return this.isStale ? undefined : this.annotations.file;
  }

  get findings(): readonly FindingView[] {
    return this.annotations.findings;
  }

  /** Another file. Undo cannot lead back into the one before. */
  load(text: string): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.annotations = { ...this.annotations, file: undefined, findings: [], marks: [] };
    this.isStale = true;
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions() }));
    this.view.scrollDOM.scrollTop = 0;
  }

  /** An ordinary edit, which can be undone. The listener is not told of it. */
  edit(edits: readonly Edit[]): void {
    const changes = edits.map(({ span, text }) => ({ from: span.start, to: span.end, insert: text }));
    if (changes.length > 0) this.view.dispatch({ changes, annotations: isSilent.of(true) });
  }

  /** `file` has to be that of the text as it stands. While marks are being made, a tap brings up no keyboard. */
  annotate(file: CheckedFile | undefined, language: Language, marks: readonly DrawnMark[] = []): void {
    this.annotations = { file, findings: file?.findings({}, MOST_FINDINGS) ?? [], marks, language };
    this.isStale = false;
    const { invitation } = this.options;
    const attributes = { "aria-label": LABEL[language], inputmode: file || invitation ? "text" : "none" };
    const settings = [EditorView.contentAttributes.of(attributes), invitation ? placeholder(invitation[language]) : []];
    this.view.dispatch({ effects: this.settings.reconfigure(settings) });
    this.paint();
  }

  reveal({ start, end }: Span, takesFocus = false): void {
    const [anchor = 0, head] = [start, end].map((offset) => Math.min(offset, this.view.state.doc.length));
    const { top, bottom } = this.view.scrollDOM.getBoundingClientRect();
    const at = this.view.coordsAtPos(anchor);
    const isInView = at !== null && at.top >= top && at.bottom <= bottom;
    const effects = isInView ? [] : EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor, head: takesFocus ? head : anchor }, effects });
    if (takesFocus) this.view.focus();
  }

  private extensions(): Extension {
    return [
      this.settings.of([]),
      decorations,
      // The colours go innermost, so that they do not cut the outline of a mark into pieces.
      Prec.highest(syntaxColours),
      history(),
      lineNumbers(),
      highlightSpecialChars(),
      this.options.wraps ? EditorView.lineWrapping : [],
      // Tab is left to the browser, so that the keyboard can leave the editor.
      keymap.of([...defaultKeymap, ...historyKeymap]),
      hoverTooltip((_, offset) => (this.isStale ? null : tooltipAt(offset, this.annotations)), { hideOnChange: true }),
      EditorView.updateListener.of((update) => this.onUpdate(update)),
      EditorView.domEventHandlers({
        click: ({ detail, clientX: x, clientY: y }) => {
          // The second half of a double click would take the mark back.
          if (detail === 1 && this.view.state.selection.main.empty)
            this.options.clicked?.(this.view.posAtCoords({ x, y }, false));
        },
        // The page takes dropped files, and decodes them as every other part of the product does.
        drop: ({ dataTransfer }) => dataTransfer?.types.includes("Files"),
      }),
    ];
  }

  private onUpdate({ docChanged, viewportChanged, transactions, changes }: ViewUpdate): void {
    this.isStale ||= docChanged;
    let isAnyKept = false as boolean;
    changes.iterGaps(() => (isAnyKept = true));
    if (docChanged && !isAnyKept) this.options.replaced?.();
    if (transactions.some((one) => one.docChanged && !one.annotation(isSilent))) this.tellWhenSettled();
    else if (transactions.some((one) => one.isUserEvent("select"))) this.options.moved?.(this.cursor);
    if (viewportChanged && !this.isStale) requestAnimationFrame(() => this.paint());
  }

  private tellWhenSettled(delay = this.view.state.doc.length > LONG_TEXT ? PAUSE_MS : 0): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.view.composing) this.tellWhenSettled(PAUSE_MS);
      else this.options.edited();
    }, delay);
  }

  private paint(): void {
    if (!this.isStale) this.view.dispatch({ effects: setDecorations.of(decorationsOf(this.annotations, this.view)) });
  }
}
