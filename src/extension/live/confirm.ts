import { homedir } from "node:os";
import * as vscode from "vscode";
import { UserError, say, shorten } from "../../core/base/text";
import type { SendingPlan, Target } from "../../live/index";
import type { Services } from "../services";

// A native dialog does not scroll, and what the user cannot see they cannot confirm.
const MOST_CALLS = 15;
const MOST_CHARACTERS = 1500;

/** Kept in memory only, so that no file or setting can ever put a command in the box. */
let lastTyped = "";

export function requireTrust(): void {
  if (vscode.workspace.isTrusted) return;
  throw new UserError(
    say(
      "Running your own Server needs a trusted workspace. Send for Real uses the practice Server, and works here.",
      "运行你自己的 Server 需要先信任工作区。内置的练习 Server 不受此限，可以直接发送。",
    ),
  );
}

/** Has the user type a command, then confirm it and every call. Undefined if they back out. */
export async function askForServer(
  { language }: Services,
  document: vscode.TextDocument,
  plan: SendingPlan,
): Promise<Target | undefined> {
  const { describeCalls, describeTarget, parseTarget } = await import("../../live/index");

  const typed = await vscode.window.showInputBox({
    prompt: language.of(
      say(
        "The command that starts a stdio Server. No shell reads it, so $, ~ and * are not expanded.",
        "启动 stdio Server 的命令。命令不经过 shell，所以 $、~ 和 * 不会展开。",
      ),
    ),
    placeHolder: "node server.js",
    value: lastTyped,
    ignoreFocusOut: true,
    validateInput: (line) => {
      const parsed = parseTarget(line);
      return "refusal" in parsed ? language.of(parsed.refusal) : undefined;
    },
  });
  const command = parseTarget(typed ?? "");
  if (!typed || "refusal" in command) return undefined;
  lastTyped = typed;

  const folder = vscode.workspace.getWorkspaceFolder(document.uri) ?? vscode.workspace.workspaceFolders?.[0];
  const cwd = folder?.uri.scheme === "file" ? folder.uri.fsPath : homedir();
  const place = shorten(cwd, Infinity);
  const detail = `${language.of(describeTarget(command))}\n\n${language.of(describeCalls([plan]))}\n\n${language.of(say(`Folder: ${place}`, `所在文件夹：${place}`))}`;
  if (plan.calls.length > MOST_CALLS || detail.length > MOST_CHARACTERS) {
    throw new UserError(
      say(
        "Nothing was sent. These calls are too long to confirm in a dialog: send fewer, or use mcp-roundtrip send.",
        "没有发送任何内容。这些调用太长，无法在对话框里逐条确认：请减少请求，或改用 mcp-roundtrip send。",
      ),
    );
  }
  const question = language.of(say("Run this command and make these calls?", "要运行这条命令并发出这些调用吗？"));
  const agree = language.of(say("Run and Send", "运行并发送"));
  const answer = await vscode.window.showWarningMessage(question, { modal: true, detail }, agree);
  return answer === agree ? { ...command, cwd } : undefined;
}
