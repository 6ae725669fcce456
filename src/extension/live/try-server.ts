import * as vscode from "vscode";
import { accepted } from "../../core/base/refusal";
import { say, UserError } from "../../core/base/text";
import { stemFor } from "../files";
import { loadLive, requireTrustedDisk } from "../live-requirements";
import { once, storedPath, whileWaiting } from "../running";
import type { Services } from "../services";
import { chooserOf, type ChosenTarget } from "./choose-target";
import { serversAt } from "./configured-servers";
import { confirm } from "./confirm";

const GONE = say(
  "The configuration has changed, and no longer has this Server.",
  "配置已经改动，里面没有这个 Server 了。",
);

export function tryServer(services: Services): Promise<vscode.Uri | undefined> {
  return tryTarget(services, "", () => chooserOf(services).choose());
}

/** Run by the code lens above an entry of a configuration. */
export function tryConfigured(
  services: Services,
  uri: vscode.Uri,
  index: number,
  name: string,
): Promise<vscode.Uri | undefined> {
  return tryTarget(services, `${index} ${uri.toString()}`, async () => {
    const server = (await serversAt(uri))[index];
    if (server?.name !== name) throw new UserError(GONE);
    return chooserOf(services).useServer(server);
  });
}

function tryTarget(
  services: Services,
  key: string,
  choose: () => Promise<ChosenTarget | undefined>,
): Promise<vscode.Uri | undefined> {
  requireTrustedDisk();
  return once(`try ${key}`, async () => {
    const chosen = await choose();
    return chosen && probeAndShow(services, chosen);
  });
}

/** Shows the catalogue, or else the connection with the cause of its failure. */
async function probeAndShow(services: Services, chosen: ChosenTarget): Promise<vscode.Uri | undefined> {
  const { probe, WHAT_PROBE_SENDS } = await loadLive();
  if (!(await confirm(services, chosen, WHAT_PROBE_SENDS))) return undefined;
  const out = storedPath(services, `${stemFor(chosen.name) ?? "server"}.probe.mcp.jsonl`);
  const probed = accepted(
    await whileWaiting(services, say("Trying the Server…", "正在试运行 Server……"), (cancel) =>
      probe(chosen.target, { out, cancel, language: services.language.current }),
    ),
  );
  const { status, summary, path = out } = probed;
  if (status !== "listed") services.tell(status === "cancel" ? "warning" : "error", summary);
  const recording = vscode.Uri.file(path);
  await vscode.commands.executeCommand("mcpRoundtrip.showDiagram", recording);
  return recording;
}
