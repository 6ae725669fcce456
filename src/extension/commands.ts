import * as vscode from "vscode";
import type { SavedState } from "../inspector/messages";
import type { Services } from "./services";

type Command = (services: Services, ...args: never[]) => unknown;

/** `mcpRoundtrip.NAME` is the function NAME of a file that is loaded when the command is first run. */
const COMMANDS = loadersOf({
  showDiagram: () => import("./panel"),
  explain: () => import("./panel"),
  compare: () => import("./panel"),
  exportSvg: () => import("./exports"),
  exportMermaid: () => import("./exports"),
  openExample: () => import("./examples"),
  inspect: () => import("./inspect"),
  inspectClipboard: () => import("./inspect"),
  saveMessages: () => import("./inspect"),
  addNote: () => import("./notes"),
  startLesson: () => import("./lesson"),
  newFixture: () => import("./teacher/fixtures"),
  makeVariant: () => import("./teacher/fixtures"),
  newLesson: () => import("./teacher/new-lesson"),
  saveWorksheet: () => import("./teacher/lessons"),
  saveWebPage: () => import("./teacher/lessons"),
  reviewHandIns: () => import("./teacher/review"),
  reviewAgain: () => import("./teacher/review"),
  chooseNameList: () => import("./teacher/review"),
  saveReviewPage: () => import("./teacher/review"),
  saveReviewTable: () => import("./teacher/review"),
  sendForReal: () => import("./live/send"),
  sendToServer: () => import("./live/send"),
  keepResponses: () => import("./live/send"),
  tryServer: () => import("./live/try-server"),
  tryConfigured: () => import("./live/try-server"),
});

/** The panels that come back after a reload, by their view types. */
const PANELS = {
  "mcpRoundtrip.diagram": () => import("./panel"),
  "mcpRoundtrip.lesson": () => import("./lesson"),
};

export function registerCommands(services: Services): void {
  for (const [name, load] of Object.entries(COMMANDS)) {
    const run = (...args: never[]): unknown => services.guard(async () => (await load())[name]?.(services, ...args));
    services.own(vscode.commands.registerCommand(`mcpRoundtrip.${name}`, run));
  }
  for (const [viewType, load] of Object.entries(PANELS))
    services.own(
      vscode.window.registerWebviewPanelSerializer(viewType, {
        deserializeWebviewPanel: async (view, state?: SavedState) => (await load()).restorePanel(services, view, state),
      }),
    );
}

/** Has the type checker make sure that each file exports its command. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- It ties each key to its file.
function loadersOf<Name extends string>(loaders: {
  [Each in Name]: () => Promise<Record<NoInfer<Each>, Command>>;
}): Record<string, () => Promise<Partial<Record<string, Command>>>> {
  return loaders;
}
