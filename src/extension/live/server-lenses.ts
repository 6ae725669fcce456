import * as vscode from "vscode";
import { say } from "../../core/base/text";
import { diskPathOf, IS_WEB_WORKER } from "../host";
import { rangeOf } from "../ranges";
import type { Services } from "../services";

/** Try this Server, above each entry of a configuration. */
export function registerServerLenses(services: Services): void {
  const { documents, language } = services;
  const changed = new vscode.EventEmitter<void>();
  services.own(
    changed,
    language.onDidChange(() => changed.fire()),
    documents.onDidCheck((document) => documents.fileIfChecked(document)?.facts().configuration && changed.fire()),
    vscode.languages.registerCodeLensProvider(["json", "jsonc", "plaintext"], {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses: (document) => lensesFor(services, document),
    }),
  );
}

function lensesFor({ documents, language }: Services, document: vscode.TextDocument): vscode.CodeLens[] {
  if (document.isUntitled ? IS_WEB_WORKER : diskPathOf(document.uri) === undefined) return [];
  const title = language.of(say("Try this Server", "试运行这个 Server"));
  const tooltip = language.of(
    say(
      "Asks first, then lists what it offers. No tool is called.",
      "先请你确认，再列出它提供的功能。不会调用任何工具。",
    ),
  );
  return (documents.fileOf(document)?.servers() ?? []).map(
    ({ index, name, range }) =>
      new vscode.CodeLens(rangeOf(document, range.span), {
        title,
        tooltip,
        command: "mcpRoundtrip.tryConfigured",
        arguments: [document.uri, index, name],
      }),
  );
}
