import type * as vscode from "vscode";
import type { Report } from "../../core/check";
import type { Services } from "../services";

/**
 * The report that was last announced for each document. Asking `Documents` would check a large file afresh at every
 * key, which nothing that follows the cursor or the keyboard can wait for.
 */
export class LastReports {
  private readonly last = new WeakMap<vscode.TextDocument, { version: number; report: Report | undefined }>();

  constructor(private readonly services: Services) {
    services.own(services.documents.onDidCheck((document) => this.remember(document)));
  }

  /** It may be a few keys behind the text. */
  of(document: vscode.TextDocument): Report | undefined {
    if (!this.last.has(document)) this.remember(document);
    return this.last.get(document)?.report;
  }

  /** The text has changed since, so another report is about to be announced. */
  isBehind(document: vscode.TextDocument): boolean {
    const last = this.last.get(document);
    return last?.report !== undefined && last.version !== document.version;
  }

  private remember(document: vscode.TextDocument): void {
    this.last.set(document, { version: document.version, report: this.services.documents.reportOf(document) });
  }
}
