import type * as vscode from "vscode";
import { registerActions } from "./actions";
import { registerDiagnostics } from "./diagnostics";
import { Services } from "./services";

export function activate(context: vscode.ExtensionContext): void {
  const services = new Services(context);
  registerDiagnostics(services);
  registerActions(services);
}
