import * as vscode from "vscode";
import { accepted } from "../../core/base/refusal";
import { say } from "../../core/base/text";
import type { SendingPlan, Target } from "../../live/index";
import { showSource } from "../editors";
import { diskPathOf } from "../host";
import { loadLive, requireTrustedDisk } from "../live-requirements";
import { workspaceEditOf } from "../ranges";
import { once, storedPath, WAITING_FOR_RESPONSE, whileWaiting } from "../running";
import type { Services } from "../services";
import { fileNameOf } from "../uris";
import { chooserOf } from "./choose-target";
import { confirm } from "./confirm";

/** The commands that send resolve to the recording's Uri, also after a failure, or to undefined when nothing was started. */
export function sendForReal(services: Services, uri?: unknown): Promise<vscode.Uri | undefined> {
  return withPlan(services, uri, (document, plan) => sendAndShow(services, document, plan));
}

export function sendToServer(services: Services, uri?: unknown): Promise<vscode.Uri | undefined> {
  requireTrustedDisk();
  return withPlan(services, uri, async (document, plan) => {
    const { describeCalls } = await loadLive();
    const chosen = await chooserOf(services).choose(document.uri);
    if (!chosen || !(await confirm(services, chosen, describeCalls([plan])))) return undefined;
    return sendAndShow(services, document, plan, chosen.target);
  });
}

async function withPlan(
  services: Services,
  uri: unknown,
  send: (document: vscode.TextDocument, plan: SendingPlan) => Promise<vscode.Uri | undefined>,
): Promise<vscode.Uri | undefined> {
  const { planSending } = await loadLive();
  const { document, file } = await services.fileMeant(uri);
  const plan = accepted(planSending(file.outgoing()));
  return once(`send ${document.uri.toString()}`, () => send(document, plan));
}

async function sendAndShow(
  services: Services,
  { uri }: vscode.TextDocument,
  plan: SendingPlan,
  target?: Target,
): Promise<vscode.Uri> {
  const { recordingPathFor, send } = await loadLive();
  const fixtureName = fileNameOf(uri);
  const sentOrRefused = await whileWaiting(services, WAITING_FOR_RESPONSE, async (cancel) => {
    const options = { target, fixtureName, cancel, language: services.language.current };
    const path = diskPathOf(uri);
    const beside = path !== undefined && (await send(plan, { ...options, out: recordingPathFor(path) }));
    // A refusal means that nothing was started, so trying another folder cannot repeat a call.
    if (beside && !("refusal" in beside)) return beside;
    return send(plan, { ...options, out: recordingPathFor(storedPath(services, fixtureName)) });
  });
  const sent = accepted(sentOrRefused);

  if (sent.status !== "all-results") services.tell(sent.status === "failure" ? "error" : "warning", sent.summary);
  const recording = vscode.Uri.file(sent.path);
  await vscode.commands.executeCommand("mcpRoundtrip.compare", recording, uri);
  return recording;
}

/** The edit is left unsaved, so that the user can read it first, and undo it. */
export async function keepResponses(services: Services, recording: vscode.Uri, fixture: vscode.Uri): Promise<void> {
  const real = await services.fileMeant(recording);
  const { document, file } = await services.fileMeant(fixture);
  if (!(await vscode.workspace.applyEdit(workspaceEditOf(document, file.editsToKeepResponses(real.file))))) return;
  await showSource(document);
  services.tell(
    "information",
    say(
      'The fixture now has the real responses. Delete what does not matter, list under "varies" what changes with every call, and save. The Testing view runs it against a Server.',
      '真实的响应已存入样例。请删去无关紧要的内容，把每次调用都会变的值列在 "varies" 里，然后保存。在“测试”视图里可以用它测试 Server。',
    ),
  );
}
