import * as vscode from "vscode";
import type { CheckedFile, FindingView, Severity } from "../core";
import { memoize } from "../core/base/memoize";
import { say } from "../core/base/text";
import { rulesMarkedByEditor } from "./configurations";
import { urisInTabs } from "./editors";
import { rangeOf } from "./ranges";
import type { Services } from "./services";

/** VS Code draws squiggles for 500 diagnostics a file. The last place goes to a count of the rest. */
const MOST_SHOWN = 499;

const EDITOR_SEVERITIES: Readonly<Record<Severity, vscode.DiagnosticSeverity>> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
};

export function registerDiagnostics(services: Services): void {
  const { documents, language } = services;
  const collection = vscode.languages.createDiagnosticCollection("mcp-roundtrip");

  const publish = (document: vscode.TextDocument): void => {
    const file = documents.fileOf(document);
    // The editor keeps a closed file for minutes, and an earlier step's error would be taken for this step's.
    if (!file || (documents.isGivenOut(document) && !urisInTabs().has(document.uri.toString()))) {
      collection.delete(document.uri);
      return;
    }
    const shown = shownFindings(file);
    const marked = rulesMarkedByEditor(file, document);
    const diagnostics = shown
      .filter(({ rule }) => !marked.includes(rule))
      .map((finding) => diagnosticOf(finding, document, services));
    const rest = file.summary().findingCount - shown.length;
    if (rest > 0) {
      const note = say(
        `${rest} more findings are not shown here. "mcp-roundtrip check" lists them all.`,
        `还有 ${rest} 个问题没有在这里显示。用 mcp-roundtrip check 可以列出全部。`,
      );
      diagnostics.push(new vscode.Diagnostic(new vscode.Range(0, 0, 0, 1), language.of(note), EDITOR_SEVERITIES.info));
    }
    collection.set(document.uri, diagnostics);
  };
  services.own(
    collection,
    documents.onDidCheck(publish),
    vscode.window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
      if (opened.length + closed.length > 0) documents.all.filter((one) => documents.isGivenOut(one)).forEach(publish);
    }),
    language.onDidChange(() => documents.all.forEach(publish)),
  );
}

export const shownFindings = memoize((file: CheckedFile): readonly FindingView[] => file.findings({}, MOST_SHOWN));

export function diagnosticOf(
  finding: FindingView,
  document: vscode.TextDocument,
  { language }: Services,
): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(
    rangeOf(document, finding.span),
    language.of(finding.message),
    EDITOR_SEVERITIES[finding.severity],
  );
  diagnostic.source = "MCP Roundtrip";
  diagnostic.code = finding.rule;
  diagnostic.relatedInformation = finding.related.map(
    ({ span, message }) =>
      new vscode.DiagnosticRelatedInformation(
        new vscode.Location(document.uri, rangeOf(document, span)),
        language.of(message),
      ),
  );
  return diagnostic;
}
