import * as vscode from "vscode";
import { MESSAGE_FILE } from "../core/base/file-kinds";
import { say, type Text } from "../core/base/text";
import type { Services } from "./services";
import { fileNameOf, isSameUri } from "./uris";

/** VS Code shows a file past this size, but hands none of it to extensions. */
const LARGEST_FILE = 50 * 1024 * 1024;

/** Without this, such a file would show no findings and look clean. */
export function registerLargeFiles(services: Services): void {
  const warnAbout = async ({ input }: vscode.Tab): Promise<void> => {
    if (!(input instanceof vscode.TabInputText) || !MESSAGE_FILE.test(input.uri.path)) return;
    const isChecked = services.documents.all.some(({ uri }) => isSameUri(uri, input.uri));
    const advice = isChecked ? undefined : await adviceIfTooLarge(input.uri);
    if (advice) services.tell("warning", advice);
  };
  const { tabGroups } = vscode.window;
  for (const { activeTab } of tabGroups.all) if (activeTab) void warnAbout(activeTab);
  services.own(tabGroups.onDidChangeTabs(({ opened }) => opened.forEach((tab) => void warnAbout(tab))));
}

export async function adviceIfTooLarge(uri: vscode.Uri): Promise<Text | undefined> {
  const size = await vscode.workspace.fs.stat(uri).then(
    (stat) => stat.size,
    () => 0,
  );
  if (size <= LARGEST_FILE) return undefined;
  const name = fileNameOf(uri);
  return say(
    `${name} is over 50 MB, too large to be checked in the editor. In a terminal, run "mcp-roundtrip check" on it.`,
    `${name} 超过 50 MB，无法在编辑器里检查。请在终端里用 mcp-roundtrip check 检查它。`,
  );
}
