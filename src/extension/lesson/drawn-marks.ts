import * as vscode from "vscode";
import type { DrawnMark } from "../../classroom/controller/ports";
import { shorten, type Language } from "../../core/base/text";
import { rangeOf } from "../ranges";

const LOOKS: Readonly<Record<DrawnMark["tone"], { colour: string; line: string }>> = {
  open: { colour: "textLink.foreground", line: "solid" },
  right: { colour: "charts.green", line: "solid" },
  wrong: { colour: "editorError.foreground", line: "solid" },
  missed: { colour: "charts.green", line: "dashed" },
};

/** Draws a student's marks in the text: a frame, and the name of the role after its first line. */
export class DrawnMarks implements vscode.Disposable {
  private readonly styles = Object.entries(LOOKS).map(([tone, { colour, line }]) => {
    const color = new vscode.ThemeColor(colour);
    const frame = { borderColor: color, borderStyle: line, borderWidth: "2px", borderRadius: "3px" };
    return {
      tone,
      firstLine: vscode.window.createTextEditorDecorationType({
        ...frame,
        overviewRulerColor: color,
        after: { color, fontWeight: "bold", margin: "0 0.3em 0 0.6em" },
      }),
      otherLines: vscode.window.createTextEditorDecorationType({
        ...frame,
        borderWidth: "0 0 0 3px",
        isWholeLine: true,
      }),
    };
  });

  paint(editor: vscode.TextEditor, marks: readonly DrawnMark[], language: Language): void {
    const { document } = editor;
    for (const { tone, firstLine, otherLines } of this.styles) {
      const own = marks.flatMap((mark) => (mark.tone === tone ? { ...mark, range: rangeOf(document, mark.span) } : []));
      editor.setDecorations(
        firstLine,
        own.map(({ range, label }) => ({
          range: range.intersection(document.lineAt(range.start).range) ?? range,
          renderOptions: { after: { contentText: shorten(label[language], 40) } },
        })),
      );
      editor.setDecorations(
        otherLines,
        own.flatMap(({ range }) => (range.isSingleLine ? [] : range)),
      );
    }
  }

  dispose(): void {
    for (const { firstLine, otherLines } of this.styles) vscode.Disposable.from(firstLine, otherLines).dispose();
  }
}
