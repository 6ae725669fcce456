import * as vscode from "vscode";
import { UserError, say } from "../../core/base/text";
import { stemFor } from "../files";
import { diskPathOf, IS_WEB_WORKER } from "../host";
import { rangeOf } from "../ranges";
import type { Services } from "../services";
import type { ChosenTarget, TargetChooser } from "./choose-target";
import { serversAt } from "./configured-servers";
import { confirm } from "./confirm";
import { loadLive, requireTrustedDisk } from "../live-requirements";
import { once, storedPath, whileWaiting } from "../running";

const GONE = say(
  "The configuration has changed, and no longer has this Server.",
  "配置已经改动，里面没有这个 Server 了。",
);

/** Try this Server above each entry of a configuration, and Try a Server for any other. */
export function registerTrying(services: Services, chooser: TargetChooser): void {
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

  const tryTarget = (key: string, choose: () => Promise<ChosenTarget | undefined>): Promise<vscode.Uri | undefined> => {
    requireTrustedDisk();
    return once(`try ${key}`, async () => {
      const chosen = await choose();
      return chosen && probeAndShow(services, chosen);
    });
  };
  services.command("tryServer", () => tryTarget("", () => chooser.choose()));
  services.command("tryConfigured", (uri: vscode.Uri, index: number, name: string) =>
    tryTarget(`${index} ${uri.toString()}`, async () => {
      const server = (await serversAt(uri))[index];
      if (server?.name !== name) throw new UserError(GONE);
      return chooser.useServer(server);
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

/** Shows the catalogue, or else the connection with the cause of its failure. */
async function probeAndShow(services: Services, chosen: ChosenTarget): Promise<vscode.Uri | undefined> {
  const { probe, WHAT_PROBE_SENDS } = await loadLive();
  if (!(await confirm(services, chosen, WHAT_PROBE_SENDS))) return undefined;
  const out = storedPath(services, `${stemFor(chosen.name) ?? "server"}.probe.mcp.jsonl`);
  const probed = await whileWaiting(services, say("Trying the Server…", "正在试运行 Server……"), (cancel) =>
    probe(chosen.target, { out, cancel, language: services.language.current }),
  );
  if ("refusal" in probed) throw new UserError(probed.refusal);
  const { status, summary, path = out } = probed;
  if (status !== "listed") services.tell(status === "cancel" ? "warning" : "error", summary);
  const recording = vscode.Uri.file(path);
  await vscode.commands.executeCommand("mcpRoundtrip.showDiagram", recording);
  return recording;
}
