import * as vscode from "vscode";
import type { Suggestion, Typing } from "../../core";
import { LANGUAGE_SELECTOR } from "../documents";
import type { LanguageSetting } from "../language";
import { rangeOf, textEditsOf } from "../ranges";
import type { Services } from "../services";
import { labelOf, pageOf } from "./labels";
import type { LastChecked } from "./last-checked";

const ITEM_KINDS: Readonly<Record<Suggestion["kind"], vscode.CompletionItemKind>> = {
  key: vscode.CompletionItemKind.Property,
  value: vscode.CompletionItemKind.Value,
  snippet: vscode.CompletionItemKind.Snippet,
};

const SUGGEST_AGAIN: vscode.Command = { title: "", command: "editor.action.triggerSuggest" };

export function registerCompletionAndFormatting(services: Services, lastChecked: LastChecked): void {
  const { documents, language } = services;
  const completion: vscode.CompletionItemProvider = {
    provideCompletionItems(document, position) {
      const file = lastChecked.of(document);
      const typing: Typing = {
        offset: document.offsetAt(position),
        hasSeveralCursors: (vscode.window.activeTextEditor?.selections.length ?? 0) > 1,
        unchangedUpTo: lastChecked.unchangedUpTo(document),
        textIn: (span) => document.getText(rangeOf(document, span)),
      };
      const found = file?.completionAt(typing, isJsonLines(document));
      if (!found) return undefined;
      const range = rangeOf(document, found.span);
      return found.suggestions.map((suggestion, rank) => itemOf(suggestion, rank, range, language));
    },
  };
  services.own(
    vscode.languages.registerCompletionItemProvider(LANGUAGE_SELECTOR, completion, '"'),
    vscode.languages.registerDocumentFormattingEditProvider(LANGUAGE_SELECTOR, {
      provideDocumentFormattingEdits(document, { tabSize, insertSpaces }) {
        const file = documents.fileOf(document);
        const eol = document.eol === vscode.EndOfLine.CRLF ? "\r\n" : "\n";
        const options = { tabSize, insertSpaces, eol, isJsonLines: isJsonLines(document) };
        return file && textEditsOf(document, file.formatEdits(options));
      },
    }),
  );
}

function itemOf(
  suggestion: Suggestion,
  rank: number,
  range: vscode.Range,
  language: LanguageSetting,
): vscode.CompletionItem {
  const { kind, label, card, filter, snippet, leadsOn } = suggestion;
  const item = new vscode.CompletionItem(labelOf(label, language), ITEM_KINDS[kind]);
  item.documentation = pageOf(card, language);
  item.range = range;
  item.filterText = filter;
  item.sortText = String(rank).padStart(5, "0");
  item.insertText = new vscode.SnippetString(snippet);
  item.command = leadsOn ? SUGGEST_AGAIN : undefined;
  return item;
}

function isJsonLines({ uri }: vscode.TextDocument): boolean {
  return uri.path.toLowerCase().endsWith(".jsonl");
}
