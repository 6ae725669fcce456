import * as vscode from "vscode";
import { CheckedFile, MESSAGE_FILE } from "../core";
import { decode } from "../core/base/decode";
import { say, type Text } from "../core/base/text";
import { LANGUAGE_ID } from "./documents";
import { showSource } from "./editors";
import { readBytes } from "./files";
import type { Services } from "./services";
import { shippedFiles } from "./shipped-files";
import { fileNameOf } from "./uris";

/** Folders of `fixtures`. The lesson's words are part of its messages, so it has a folder for each language. */
const COLLECTIONS: readonly { readonly folder: Text; readonly title: Text }[] = [
  { folder: say("lesson-en", "lesson"), title: say("The lesson", "课堂示例") },
  ...Object.entries({
    "course-material": say("Course material", "课程资料"),
    "incident-bridge": say("Incident bridge", "故障处置"),
    "leave-balance": say("Leave balance", "假期余额"),
    orders: say("Orders", "订单"),
  }).map(([folder, title]) => ({ folder: say(folder, folder), title })),
];

interface Example extends vscode.QuickPickItem {
  readonly content?: string;
}

export async function openExample(services: Services): Promise<void> {
  const placeHolder = services.language.of(
    say("Choose an example. You get a copy to edit.", "选择一个示例，会打开一份可以随意修改的副本。"),
  );
  const examples = Promise.all(COLLECTIONS.map((collection) => examplesIn(collection, services))).then((lists) =>
    lists.flat(),
  );
  const chosen = await vscode.window.showQuickPick(examples, { placeHolder, matchOnDescription: true });
  if (!chosen) return;
  const document = await vscode.workspace.openTextDocument({ language: LANGUAGE_ID, content: chosen.content });
  await showSource(document);
  await vscode.commands.executeCommand("mcpRoundtrip.showDiagram", document.uri);
}

async function examplesIn(
  { folder, title }: (typeof COLLECTIONS)[number],
  { context, language }: Services,
): Promise<Example[]> {
  // With the endings off, `round` sorts before `round-2-…`.
  const stem = (uri: vscode.Uri): string => fileNameOf(uri).replace(MESSAGE_FILE, "");
  const examples = (await shippedFiles(context, language.of(folder)))
    .sort((a, b) => (stem(a) < stem(b) ? -1 : 1))
    .map(async (uri) => {
      const content = decode(await readBytes(uri)).text;
      return { label: new CheckedFile(content).facts().title ?? fileNameOf(uri), description: stem(uri), content };
    });
  return [{ label: language.of(title), kind: vscode.QuickPickItemKind.Separator }, ...(await Promise.all(examples))];
}
