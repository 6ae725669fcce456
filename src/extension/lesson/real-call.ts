import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import * as vscode from "vscode";
import { CheckedFile } from "../../core";
import { say, UserError } from "../../core/base/text";
import type { Services } from "../services";

/** Gives the recording's text, also after a failure. The hand-in keeps it, so no file is left behind. */
export async function callPracticeServer(services: Services, fixture: string, practice?: string): Promise<string> {
  const { planSending, practiceServer, send } = await import("../../live/index");
  const plan = planSending(new CheckedFile(fixture).outgoing());
  if ("refusal" in plan) throw new UserError(plan.refusal);
  const language = services.language.current;
  const files = practice === undefined ? undefined : [{ name: "practice", file: new CheckedFile(practice) }];
  // Without a target, the built-in material is given in the file's own language.
  const target = files && practiceServer({ language, files });
  const out = join(services.context.globalStorageUri.fsPath, "lesson", "call.mcp.jsonl");
  const title = services.language.of(say("Waiting for the Server's response…", "正在等待 Server 的响应……"));
  const sent = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title, cancellable: true },
    (_progress, token) => {
      const waiting = new AbortController();
      token.onCancellationRequested(() => waiting.abort());
      return send(plan, { target, out, language, cancel: waiting.signal });
    },
  );
  if ("refusal" in sent) throw new UserError(sent.refusal);
  return readFile(sent.path, "utf8").finally(() => rm(sent.path, { force: true }));
}
