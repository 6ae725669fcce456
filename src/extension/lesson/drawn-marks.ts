import { visit } from "jsonc-parser";
import * as vscode from "vscode";
import type { Appearance, DrawnMark } from "../../classroom/controller/ports";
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
      }),
      label: vscode.window.createTextEditorDecorationType({
        after: { color, fontWeight: "bold", margin: "0 0 0 0.6em" },
      }),
      otherLines: vscode.window.createTextEditorDecorationType({
        ...frame,
        borderWidth: "0 0 0 3px",
        isWholeLine: true,
      }),
    };
  });

  /** The grammar gives the two ids colours of their own. While they are being looked for, all values look alike. */
  private readonly plainValue = vscode.window.createTextEditorDecorationType({
    color: new vscode.ThemeColor("editor.foreground"),
    fontWeight: "normal",
  });

  paint(editor: vscode.TextEditor, { disclosure, marks }: Appearance, language: Language): void {
    const { document } = editor;
    const values: vscode.Range[] = [];
    const onLiteralValue = (_value: unknown, start: number, length: number): void =>
      void values.push(rangeOf(document, { start, end: start + length }));
    if (disclosure === "plain") visit(document.getText(), { onLiteralValue });
    editor.setDecorations(this.plainValue, values);
    for (const { tone, firstLine, label, otherLines } of this.styles) {
      const own = marks.flatMap((mark) => (mark.tone === tone ? { ...mark, range: rangeOf(document, mark.span) } : []));
      editor.setDecorations(
        firstLine,
        own.map(({ range }) => range.intersection(document.lineAt(range.start).range) ?? range),
      );
      // At the line's end a name cannot push the file's own text out of view.
      editor.setDecorations(
        label,
        own.map((mark) => {
          const { end } = document.lineAt(mark.range.start).range;
          const contentText = shorten(mark.label[language], 40);
          return { range: new vscode.Range(end, end), renderOptions: { after: { contentText } } };
        }),
      );
      editor.setDecorations(
        otherLines,
        own.flatMap(({ range }) => (range.isSingleLine ? [] : range)),
      );
    }
  }

  dispose(): void {
    this.plainValue.dispose();
    for (const { firstLine, label, otherLines } of this.styles)
      vscode.Disposable.from(firstLine, label, otherLines).dispose();
  }
}
