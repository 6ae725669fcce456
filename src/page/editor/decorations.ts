import { StateEffect, StateField, type Range, type Text as Document } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";
import type { DrawnMark } from "../../classroom/controller/ports";
import { ID_WORDS, type CheckedFile, type FindingView } from "../../core";
import type { Span } from "../../core/base/span";
import { shorten, type Language } from "../../core/base/text";

/** What is known about the text as it stands. Without a `file`, nothing is said about it. */
export interface Annotations {
  readonly file: CheckedFile | undefined;
  readonly findings: readonly FindingView[];
  readonly marks: readonly DrawnMark[];
  readonly language: Language;
}

export const setDecorations = StateEffect.define<DecorationSet>();

/** Between two checks, the decorations move with the text. */
export const decorations = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(setDecorations))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function decorationsOf({ file, findings, marks, language }: Annotations, view: EditorView): DecorationSet {
  const { doc } = view.state;
  const inView = view.visibleRanges.map(({ from, to }) => ({ start: from, end: to }));
  const ranges = [
    ...(file?.idHighlightsIn(inView) ?? []).flatMap(({ kind, span }) => [
      ...marked(doc, span, `id ${kind}`),
      wordAt(span.end, ID_WORDS[kind][language], `id ${kind}`),
    ]),
    ...findings.flatMap(({ severity, span, related }) => [
      ...marked(doc, span, `squiggle ${severity}`),
      ...related.flatMap((other) => marked(doc, other.span, `other-end ${severity}`)),
    ]),
    ...marks.flatMap((mark) => drawn(doc, mark, language)),
  ];
  return Decoration.set(ranges, true);
}

/** A place with no width, such as that of a missing comma, takes the character before it. */
function marked(doc: Document, { start, end }: Span, className: string): Range<Decoration>[] {
  const to = Math.min(Math.max(end, 1), doc.length);
  const from = Math.min(start, to - 1);
  if (from < 0) return [];
  return [Decoration.mark({ class: className }).range(from, to)];
}

function wordAt(offset: number, word: string, className: string): Range<Decoration> {
  return Decoration.widget({ widget: new Word(word, className), side: 1 }).range(offset);
}

function drawn(doc: Document, { span, tone, label }: DrawnMark, language: Language): Range<Decoration>[] {
  const [first, last] = [doc.lineAt(span.start), doc.lineAt(span.end)];
  const lines = Array.from({ length: last.number - first.number }, (_, index) => doc.line(first.number + index + 1));
  return [
    ...marked(doc, { start: span.start, end: Math.min(span.end, first.to) }, `drawn ${tone}`),
    // At the line's end, a name does not move the text that the student is about to click.
    wordAt(first.to, shorten(label[language], 40), `drawn ${tone}`),
    ...lines.map(({ from }) => Decoration.line({ class: `drawn-line ${tone}` }).range(from)),
  ];
}

/** The style sheet draws the word, so that it can be neither selected nor copied. */
class Word extends WidgetType {
  constructor(
    private readonly word: string,
    private readonly className: string,
  ) {
    super();
  }

  override eq(other: Word): boolean {
    return other.word === this.word && other.className === this.className;
  }

  toDOM(): HTMLElement {
    const element = document.createElement("span");
    element.className = `word ${this.className}`;
    element.dataset.word = this.word;
    return element;
  }
}
