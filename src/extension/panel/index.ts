import * as vscode from "vscode";
import type { SavedState } from "../../inspector/messages";
import { showSource } from "../editors";
import type { Services, ShownDiagram } from "../services";
import { DiagramPanel } from "./panel";

const VIEW_TYPE = "mcpRoundtrip.diagram";

/** There is one diagram panel at most, as there is one Markdown preview. */
let panel: DiagramPanel | undefined;

export async function showDiagram(services: Services, uri: unknown): Promise<void> {
  await show(services, uri);
}

export async function explain(services: Services, uri: vscode.Uri, rule: string, offset: number): Promise<void> {
  (await show(services, uri)).explain(rule, offset);
}

export async function compare(services: Services, recording: vscode.Uri, fixture: vscode.Uri): Promise<void> {
  await (await show(services, recording)).compareWith(fixture);
}

export async function restorePanel(services: Services, view: vscode.WebviewPanel, state?: SavedState): Promise<void> {
  const restored = state?.uri && (await services.reopen(vscode.Uri.parse(state.uri)));
  if (restored) adopt(services, view, restored.document).presenter.restore(state);
  else view.dispose();
}

async function show(services: Services, uri: unknown): Promise<DiagramPanel> {
  const { document } = await services.fileMeant(uri);
  const editor = await showSource(document);
  const beside = vscode.ViewColumn.Beside;
  const place = { viewColumn: beside, preserveFocus: true };
  const shown = panel ?? adopt(services, vscode.window.createWebviewPanel(VIEW_TYPE, "", place), document);
  shown.view.reveal(shown.view.viewColumn === editor.viewColumn ? beside : undefined, true);
  shown.follow(document);
  return shown;
}

function adopt(services: Services, view: vscode.WebviewPanel, document: vscode.TextDocument): DiagramPanel {
  const adopted = new DiagramPanel(view, document, services);
  panel?.view.dispose();
  view.onDidDispose(() => (panel = undefined));
  services.diagram = shownDiagram;
  return (panel = adopted);
}

function shownDiagram(): ShownDiagram | undefined {
  if (!panel?.view.visible || panel.document.isClosed) return undefined;
  return { uri: panel.document.uri, filter: panel.presenter.filter, isActive: panel.view.active };
}
