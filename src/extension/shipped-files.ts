import * as vscode from "vscode";
import { decode } from "../core/base/decode";
import { readBytes } from "./files";

/**
 * The files in one folder of `fixtures`. On the web the extension's files come over HTTPS, where a folder cannot be
 * listed, so the build writes the lists.
 */
export async function shippedFiles({ extensionUri }: vscode.ExtensionContext, folder: string): Promise<vscode.Uri[]> {
  const { text } = decode(await readBytes(vscode.Uri.joinPath(extensionUri, "dist", "fixture-names.json")));
  const names = (JSON.parse(text) as Record<string, string[]>)[folder] ?? [];
  return names.map((name) => vscode.Uri.joinPath(extensionUri, "fixtures", folder, name));
}
