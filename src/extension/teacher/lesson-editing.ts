import * as vscode from "vscode";
import { LESSON_SUFFIX, lessonSchema } from "../../classroom/lesson/format";
import { readLesson } from "../../classroom/lesson/read";
import { rangeOf } from "../ranges";
import type { Services } from "../services";

/** The address that package.json gives the editor's JSON support for `*.lesson.json`. */
const SCHEMA = vscode.Uri.parse("mcp-roundtrip-schema://schemas/lesson.json");

/** Completion and hovers in a lesson's file come from its schema, and errors from the reader that Start Lesson uses. */
export function registerLessonEditing(services: Services): void {
  const { workspace } = vscode;
  const { language } = services;
  const collection = vscode.languages.createDiagnosticCollection("mcp-roundtrip-lessons");
  const publish = (document: vscode.TextDocument): void => {
    if (!document.uri.path.endsWith(LESSON_SUFFIX)) return;
    const problems = isLesson(document) ? (readLesson(document.getText()).problems ?? []) : [];
    // The editor's own JSON support has marked a syntax error already.
    const diagnostics = problems
      .filter(({ isSyntax }) => !isSyntax)
      .map(({ span, message }) =>
        Object.assign(new vscode.Diagnostic(rangeOf(document, span), language.of(message)), {
          source: "MCP Roundtrip",
        }),
      );
    collection.set(document.uri, diagnostics);
  };

  services.own(
    new vscode.Disposable(() => collection.dispose()),
    workspace.onDidOpenTextDocument(publish),
    workspace.onDidChangeTextDocument(({ document }) => publish(document)),
    workspace.onDidCloseTextDocument(({ uri }) => collection.delete(uri)),
    language.onDidChange(() => workspace.textDocuments.forEach(publish)),
    workspace.registerTextDocumentContentProvider(SCHEMA.scheme, {
      // Under `if`, a schema is used for completion but raises no warning, so no mistake is reported twice.
      provideTextDocumentContent: () =>
        JSON.stringify({ allowComments: true, allowTrailingCommas: true, if: lessonSchema(language.current) }),
    }),
  );
  workspace.textDocuments.forEach(publish);
}

/** Other programs have lessons too. */
export function isLesson(document: vscode.TextDocument): boolean {
  const { uri, isClosed } = document;
  return (
    !isClosed &&
    uri.scheme !== "git" &&
    uri.path.endsWith(LESSON_SUFFIX) &&
    /lessonFormat|"fixture"/i.test(document.getText())
  );
}
