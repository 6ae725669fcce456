import * as vscode from "vscode";
import { CheckedFile } from "../../core";
import { decode } from "../../core/base/decode";
import { accepted } from "../../core/base/refusal";
import { readBytes } from "../files";
import { loadLive } from "../live-requirements";
import { storedPath, WAITING_FOR_RESPONSE, whileWaiting } from "../running";
import type { Services } from "../services";

/** Gives the recording's text, also after a failure. The hand-in keeps it, so no file is left behind. */
export async function callPracticeServer(services: Services, fixture: string, practice?: string): Promise<string> {
  const { planSending, practiceServer, send } = await loadLive();
  const plan = accepted(planSending(new CheckedFile(fixture).outgoing()));
  const language = services.language.current;
  const files = practice === undefined ? undefined : [{ name: "practice", file: new CheckedFile(practice) }];
  // Without a target, the built-in material is given in the file's own language.
  const target = files && practiceServer({ language, files });
  const out = storedPath(services, "lesson-call.mcp.jsonl");
  const sent = accepted(
    await whileWaiting(services, WAITING_FOR_RESPONSE, (cancel) => send(plan, { target, out, language, cancel })),
  );
  const recording = vscode.Uri.file(sent.path);
  const { text } = decode(await readBytes(recording));
  await vscode.workspace.fs.delete(recording).then(undefined, () => undefined);
  return text;
}
