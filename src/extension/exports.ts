import * as vscode from "vscode";
import type { Report } from "../core/check";
import { say, type Language } from "../core/text";
import { toMermaid } from "../diagram/mermaid";
import { toSvg } from "../diagram/svg";
import { fileNameOf } from "./ranges";
import type { Services } from "./services";

export function registerExports(services: Services): void {
  services.command("exportSvg", (source: unknown, target: unknown) => save(toSvg, "svg", source, target, services));
  services.command("exportMermaid", (source: unknown, target: unknown) =>
    save(toMermaid, "mmd", source, target, services),
  );
}

async function save(
  draw: (report: Report, language: Language) => string,
  extension: string,
  source: unknown,
  target: unknown,
  services: Services,
): Promise<void> {
  const { document, report } = await services.target(source);
  const name = `${fileNameOf(document.uri).replace(/(\.mcp)?\.\w+$/, "")}.${extension}`;
  const defaultUri = document.isUntitled ? undefined : vscode.Uri.joinPath(document.uri, "..", name);
  const uri =
    target instanceof vscode.Uri
      ? target
      : await vscode.window.showSaveDialog({ defaultUri, filters: { [extension]: [extension] } });
  if (!uri) return;
  await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(draw(report, services.language.current)));
  services.tell("information", say(`Saved ${fileNameOf(uri)}.`, `已保存 ${fileNameOf(uri)}。`));
}
