import * as vscode from "vscode";
import { SETTINGS_FILE } from "../core";
import { registerActions } from "./actions";
import { registerDiagnostics } from "./diagnostics";
import { registerIde } from "./ide";
import { registerServerLenses } from "./live/server-lenses";
import type { Services } from "./services";
import { registerUnwrapping } from "./unwrapping";

/** All that the editor shows of a checked document. None of it is loaded until there is one. */
export function registerChecking(services: Services): void {
  registerDiagnostics(services);
  registerActions(services);
  registerIde(services);
  registerServerLenses(services);
  registerUnwrapping(services);

  const settings = vscode.workspace.createFileSystemWatcher(`**/${SETTINGS_FILE}`);
  const surveyAll = (): void => services.documents.surveyAll();
  services.own(
    settings,
    settings.onDidCreate(surveyAll),
    settings.onDidChange(surveyAll),
    settings.onDidDelete(surveyAll),
  );
}
