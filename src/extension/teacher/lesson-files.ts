import * as vscode from "vscode";
import { inspectLesson } from "../../classroom/lesson-check/inspect-lesson";
import { lessonSchema } from "../../classroom/lesson/format";
import { CheckedFile, LESSON_FILE, type CheckOptions } from "../../core";
import { languageOf } from "../../core/base/text";
import { diagnosticOf, shownFindings } from "../diagnostics";
import { severitiesFor } from "../file-options";
import type { Services } from "../services";

const JSON_LANGUAGES = new Set(["json", "jsonc", "mcp-lesson"]);

export async function diagnosticsOfLesson(
  services: Services,
  document: vscode.TextDocument,
): Promise<vscode.Diagnostic[]> {
  const options = await lessonOptionsFor(document.uri);
  const findings = isLesson(document) ? shownFindings(new CheckedFile(document.getText(), options)) : [];
  // The editor's own JSON support has marked a syntax error already, but only in the editor's language.
  const isSaid =
    JSON_LANGUAGES.has(document.languageId) && languageOf(vscode.env.language) === services.language.current;
  const shown = findings.filter(({ rule }) => rule !== "json-syntax" || !isSaid);
  return shown.map((finding) => diagnosticOf(finding, document, services));
}

/** Under `if`, a schema is used for completion but raises no warning, so no mistake is reported twice. */
export function schemaText({ language }: Services): string {
  return JSON.stringify({ allowComments: true, allowTrailingCommas: true, if: lessonSchema(language.current) });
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
