import * as vscode from "vscode";
import { LESSON_FILE } from "../../core/base/file-kinds";
import type { Services } from "../services";

/** The address that package.json gives the editor's JSON support for `*.lesson.json`. */
const SCHEMA = vscode.Uri.parse("mcp-roundtrip-schema://schemas/lesson.json");

/** Taking a whole lesson is too slow for every keystroke. */
const PAUSE = 300;

/** Completion and hovers in a lesson's file come from its schema, and findings from the checks that `check` makes. */
export function registerLessonEditing(services: Services): void {
  const { workspace } = vscode;
  const { language } = services;
  const collection = vscode.languages.createDiagnosticCollection("mcp-roundtrip-lessons");
  const timers = new Map<vscode.TextDocument, ReturnType<typeof setTimeout>>();
  let jsonSupport: Thenable<unknown> | undefined;

  const publish = async (document: vscode.TextDocument): Promise<void> => {
    timers.delete(document);
    // The editor's JSON support serves our language too, but only a document in JSON starts it.
    jsonSupport ??= workspace.openTextDocument(SCHEMA);
    const { diagnosticsOfLesson } = await import("./lesson-files");
    collection.set(document.uri, await diagnosticsOfLesson(services, document));
  };
  const schedule = (document: vscode.TextDocument): void => {
    if (!LESSON_FILE.test(document.uri.path)) return;
    clearTimeout(timers.get(document));
    timers.set(
      document,
      setTimeout(() => void publish(document), PAUSE),
    );
  };

  services.own(
    new vscode.Disposable(() => {
      timers.forEach((timer) => clearTimeout(timer));
      collection.dispose();
    }),
    workspace.onDidOpenTextDocument(schedule),
    workspace.onDidChangeTextDocument(({ document }) => schedule(document)),
    workspace.onDidCloseTextDocument((document) => {
      clearTimeout(timers.get(document));
      timers.delete(document);
      collection.delete(document.uri);
    }),
    language.onDidChange(() => workspace.textDocuments.forEach(schedule)),
    workspace.registerTextDocumentContentProvider(SCHEMA.scheme, {
      provideTextDocumentContent: async () => (await import("./lesson-files")).schemaText(services),
    }),
  );
  workspace.textDocuments.forEach(schedule);
}
