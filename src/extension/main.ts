// The editor runs this for any JSON, Markdown or text, so all that it imports is small. The rest is loaded when needed.
import type * as vscode from "vscode";
import { registerChecking } from "./checking";
import { registerCommands } from "./commands";
import { registerLargeFiles } from "./large-files";
import { registerTestExplorer } from "./live/test-explorer";
import { Services } from "./services";
import { registerLessonEditing } from "./teacher/lesson-editing";

export function activate(context: vscode.ExtensionContext): void {
  const services = new Services(context);
  services.documents.start(() => registerChecking(services));
  registerCommands(services);
  registerLargeFiles(services);
  registerLessonEditing(services);
  registerTestExplorer(services);
}
