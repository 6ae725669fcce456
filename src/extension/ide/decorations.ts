import * as vscode from "vscode";
import { ID_KINDS, ID_WORDS, SEVERITIES, type IdKind, type Severity } from "../../core";
import type { Span } from "../../core/base/span";
import { shownFindings } from "../diagnostics";
import { rangeOf } from "../ranges";
import type { Services } from "../services";
import type { LastChecked } from "./last-checked";

const OUTLINE_COLOURS: Readonly<Record<Severity, string>> = {
  error: "editorError.foreground",
  warning: "editorWarning.foreground",
  info: "editorInfo.foreground",
};

/** As in the diagram, the two differ in shape as well as in colour. */
const CORNERS: Readonly<Record<IdKind, string>> = { requestId: "0.7em", documentId: "2px" };

/** Lines above and below the view that are painted too, so that scrolling does not uncover bare ones. */
const MARGIN = 20;

/** Gives each kind of id its colour and its word, and outlines the other end of each finding. */
export function registerDecorations(services: Services, lastChecked: LastChecked): void {
  const { documents, language } = services;
  const idStyles = ID_KINDS.map((kind) => ({ kind, style: idStyle(kind) }));
  const outlineStyles = SEVERITIES.map((severity) => ({ severity, style: outlineStyle(severity) }));

  const paint = (editor: vscode.TextEditor): void => {
    const { document } = editor;
    if (lastChecked.isBehind(document)) return;
    const file = lastChecked.of(document);

    const ids = file?.idHighlightsIn(spansInView(editor)) ?? [];
    for (const { kind, style } of idStyles) {
      const renderOptions = { after: { contentText: language.of(ID_WORDS[kind]) } };
      const marks = ids.filter((mark) => mark.kind === kind);
      editor.setDecorations(
        style,
        marks.flatMap(({ span }) => {
          const range = rangeOf(document, span);
          const place = placeForWord(document, range);
          return place ? [{ range }, { range: place, renderOptions }] : { range, renderOptions };
        }),
      );
    }
    const findings = file ? shownFindings(file) : [];
    for (const { severity, style } of outlineStyles) {
      const ends = findings.flatMap((finding) => (finding.severity === severity ? finding.related : []));
      editor.setDecorations(
        style,
        ends.map(({ span }) => rangeOf(document, span)),
      );
    }
  };
  const paintAll = (): void =>
    vscode.window.visibleTextEditors.filter(({ document }) => lastChecked.of(document)).forEach(paint);

  services.own(
    ...[...idStyles, ...outlineStyles].map(({ style }) => style),
    documents.onDidCheck((document) =>
      vscode.window.visibleTextEditors.filter((editor) => editor.document === document).forEach(paint),
    ),
    language.onDidChange(paintAll),
    vscode.window.onDidChangeVisibleTextEditors(paintAll),
    vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
      if (lastChecked.of(textEditor.document)) paint(textEditor);
    }),
  );
  paintAll();
}

/** Lines wrap without regard to the word, so in the middle of a body it would push the body's end out of view. */
function placeForWord(document: vscode.TextDocument, { end }: vscode.Range): vscode.Range | undefined {
  const line = document.lineAt(end);
  const isInLastText = /^[^"]+",?$/.test(line.text.slice(end.character));
  return isInLastText ? new vscode.Range(line.range.end, line.range.end) : undefined;
}

function spansInView({ document, visibleRanges }: vscode.TextEditor): Span[] {
  return visibleRanges.map(({ start, end }) => ({
    start: document.offsetAt(new vscode.Position(Math.max(0, start.line - MARGIN), 0)),
    end: document.offsetAt(new vscode.Position(end.line + MARGIN, 0)),
  }));
}

function idStyle(kind: IdKind): vscode.TextEditorDecorationType {
  const color = new vscode.ThemeColor(`mcpRoundtrip.${kind}`);
  return vscode.window.createTextEditorDecorationType({
    color,
    fontWeight: "bold",
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    // The frame and the small type keep the word from being taken for part of the file. The API has no option for a
    // size, but passes `textDecoration` on as CSS.
    after: {
      color,
      border: "1px solid",
      margin: "0 0.2em 0 0.5em",
      fontWeight: "normal",
      textDecoration: `none; font-size: 0.8em; padding: 0 0.4em; border-radius: ${CORNERS[kind]}`,
    },
  });
}

function outlineStyle(severity: Severity): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    outlineColor: new vscode.ThemeColor(OUTLINE_COLOURS[severity]),
    outlineStyle: "dotted",
    outlineWidth: "2px",
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
}
