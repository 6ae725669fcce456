import * as vscode from "vscode";
import type { CheckedFile } from "../../core";
import { say } from "../../core/base/text";
import { diskPathOf, IS_WEB_WORKER } from "../host";
import { rangeOf } from "../ranges";
import type { Services } from "../services";

/** Try this Server, above each entry of a configuration. */
export function registerServerLenses(services: Services): void {
  const { documents, language } = services;
  const changed = new vscode.EventEmitter<void>();
  // The editor asks again after each edit. A needless redraw would swallow a click, so only a late start asks for one.
  const passedOver = new WeakSet<vscode.TextDocument>();
  services.own(
    changed,
    language.onDidChange(() => changed.fire()),
    documents.onDidCheck((document) => {
      if (documents.fileIfChecked(document)?.facts().configuration && passedOver.delete(document)) changed.fire();
    }),
    vscode.languages.registerCodeLensProvider(["json", "jsonc", "plaintext"], {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses(document) {
        const file = documents.fileOf(document);
        if (!file) passedOver.add(document);
        return file && lensesFor(services, document, file);
      },
    }),
  );
}

function lensesFor({ language }: Services, document: vscode.TextDocument, file: CheckedFile): vscode.CodeLens[] {
  if (document.isUntitled ? IS_WEB_WORKER : diskPathOf(document.uri) === undefined) return [];
  const title = language.of(say("Try this Server", "试运行这个 Server"));
  const tooltip = language.of(
    say(
      "Asks first, then lists what it offers. No tool is called.",
      "先请你确认，再列出它提供的功能。不会调用任何工具。",
    ),
  );
  return file.servers().map(
    ({ index, name, range }) =>
      new vscode.CodeLens(rangeOf(document, range.span), {
        title,
        tooltip,
        command: "mcpRoundtrip.tryConfigured",
        arguments: [document.uri, index, name],
      }),
  );
}
