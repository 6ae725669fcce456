import * as vscode from "vscode";

import type { SavedState } from "../../inspector/messages";
import { showSource } from "../ranges";
import type { Services } from "../services";
import { DiagramPanel } from "./panel";

const VIEW_TYPE = "mcpRoundtrip.diagram";

/** There is one diagram panel at most, as there is one Markdown preview. */
export function registerPanel(services: Services): void {
  let panel: DiagramPanel | undefined;

  services.diagram = () =>
    panel?.view.visible && !panel.document.isClosed
      ? { uri: panel.document.uri, filter: panel.presenter.filter, isActive: panel.view.active }
      : undefined;

  const adopt = (view: vscode.WebviewPanel, document: vscode.TextDocument): DiagramPanel => {
    const adopted = new DiagramPanel(view, document, services);
    panel?.view.dispose();
    view.onDidDispose(() => (panel = undefined));
    return (panel = adopted);
  };

  const show = async (uri: unknown): Promise<DiagramPanel> => {
    const { document } = await services.target(uri);
    const editor = await showSource(document);
    const beside = vscode.ViewColumn.Beside;
    const shown =
      panel ??
      adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "", { viewColumn: beside, preserveFocus: true }), document);
    shown.view.reveal(shown.view.viewColumn === editor.viewColumn ? beside : undefined, true);
    shown.follow(document);
    return shown;
  };

  services.command("showDiagram", async (uri: unknown) => {
    await show(uri);
  });

  services.command("explain", async (uri: vscode.Uri, rule: string, offset: number) => {
    (await show(uri)).explain(rule, offset);
  });

  services.command("compare", async (recording: vscode.Uri, fixture: vscode.Uri) => {
    await (await show(recording)).compareWith(fixture);
  });

  services.own(
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(view, state: SavedState | undefined) {
        const restored = state?.uri && (await services.reopen(vscode.Uri.parse(state.uri)));
        if (restored) adopt(view, restored.document).presenter.restore(state);
        else view.dispose();
      },
    }),
  );
}
