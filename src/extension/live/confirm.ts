import * as vscode from "vscode";
import { say, type Text } from "../../core/base/text";
import { allTabs } from "../editors";
import type { Services } from "../services";
import type { ChosenTarget } from "./choose-target";

// A native dialog does not scroll, and what the user cannot see they cannot confirm.
const MOST_LINES = 25;
const MOST_CHARACTERS = 1500;

const SCHEME = "mcp-roundtrip-confirm";
/** The list of choices covers the top of the editor. */
const ROOM_FOR_CHOICES = "\n".repeat(4);
/** No line may run out of sight. */
const FULL_LINE = /.{90}(?=.)/gu;

/** Asks before a target is started or contacted. `purpose` is all that will be sent to it. */
export async function confirm(
  services: Services,
  { target, description }: ChosenTarget,
  purpose: Text,
): Promise<boolean> {
  const { language } = services;
  const [question, agree] =
    "url" in target
      ? [say("Contact this Server?", "要连接这个 Server 吗？"), say("Connect and Send", "连接并发送")]
      : [say("Run this Server?", "要运行这个 Server 吗？"), say("Run and Send", "运行并发送")];
  const detail = `${language.of(description)}\n\n${language.of(purpose)}`;
  if (detail.length > MOST_CHARACTERS || detail.split("\n").length > MOST_LINES)
    return confirmInEditor(services, detail, question, agree);
  const choice = language.of(agree);
  return (await vscode.window.showWarningMessage(language.of(question), { modal: true, detail }, choice)) === choice;
}

/** Shows the whole text in a read-only editor, which can be scrolled while the question stays open. */
async function confirmInEditor({ language }: Services, detail: string, question: Text, agree: Text): Promise<boolean> {
  const name = language.of(say("What will be sent", "将要发送的内容"));
  const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query: crypto.randomUUID() });
  const provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: () => ROOM_FOR_CHOICES + detail.replace(FULL_LINE, "$&\n  ↪ "),
  });
  try {
    await vscode.window.showTextDocument(uri, { preview: false, viewColumn: vscode.ViewColumn.One });
    const description = language.of(say("all that the editor below shows", "下方编辑器里列出的全部内容"));
    const yes = { label: language.of(agree), description };
    // Cancel is first, so that one Enter too many sends nothing.
    const choices = [{ label: language.of(say("Cancel", "取消")) }, yes];
    const options = { placeHolder: language.of(question), ignoreFocusOut: true };
    return (await vscode.window.showQuickPick(choices, options)) === yes;
  } finally {
    await vscode.window.tabGroups.close(
      allTabs().filter(({ input }) => input instanceof vscode.TabInputText && input.uri.query === uri.query),
    );
    provider.dispose();
  }
}
