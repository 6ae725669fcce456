import * as vscode from "vscode";
import { inspectLesson } from "../../classroom/lesson-check/inspect-lesson";
import { lessonSchema } from "../../classroom/lesson/format";
import { CheckedFile, LESSON_FILE, type CheckOptions } from "../../core";
import { diagnosticOf, shownFindings } from "../diagnostics";
import { severitiesFor } from "../file-options";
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

  const publish = async (document: vscode.TextDocument): Promise<void> => {
    timers.delete(document);
    const options = await lessonOptionsFor(document.uri);
    const findings = isLesson(document) ? shownFindings(new CheckedFile(document.getText(), options)) : [];
    // The editor's own JSON support has marked a syntax error already.
    const shown = findings.filter(({ rule }) => rule !== "json-syntax" || !/^jsonc?$/.test(document.languageId));
    collection.set(
      document.uri,
      shown.map((finding) => diagnosticOf(finding, document, services)),
    );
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
      // Under `if`, a schema is used for completion but raises no warning, so no mistake is reported twice.
      provideTextDocumentContent: () =>
        JSON.stringify({ allowComments: true, allowTrailingCommas: true, if: lessonSchema(language.current) }),
    }),
  );
  workspace.textDocuments.forEach(schedule);
}

export async function lessonOptionsFor(uri: vscode.Uri): Promise<CheckOptions> {
  // A faulty settings file is mentioned with the files of messages.
  const severities = await severitiesFor(uri).catch(() => undefined);
  return { name: uri.path, severities, inspectLesson };
}

export function isLesson(document: vscode.TextDocument): boolean {
  const { uri, isClosed } = document;
  if (isClosed || uri.scheme === "git" || !LESSON_FILE.test(uri.path)) return false;
  return new CheckedFile(document.getText(), { name: uri.path }).facts().kind === "lesson";
}
