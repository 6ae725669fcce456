import * as vscode from "vscode";
import type { Services } from "../services";
import { LessonPanel } from "./panel";
import { ResumeStatusItem } from "./resume-status-item";

const VIEW_TYPE = "mcpRoundtrip.lesson";

let current: LessonPanel | undefined;
let resumeItem: ResumeStatusItem | undefined;

export function startLesson(services: Services, uri?: unknown): Promise<void> {
  const options = { retainContextWhenHidden: true };
  current?.comeForward();
  const lesson =
    current ?? adopt(services, vscode.window.createWebviewPanel(VIEW_TYPE, "", vscode.ViewColumn.Active, options));
  return lesson.open(uri instanceof vscode.Uri ? uri : undefined);
}

export async function restorePanel(services: Services, panel: vscode.WebviewPanel): Promise<void> {
  // A restored tab is loaded only when it is shown, and the lesson may have been started again by then.
  if (current) panel.dispose();
  else await adopt(services, panel).open();
}

function adopt(services: Services, panel: vscode.WebviewPanel): LessonPanel {
  const lesson = new LessonPanel(services, panel);
  const item = (resumeItem ??= new ResumeStatusItem(services));
  item.offer(false);
  panel.onDidDispose(() => {
    current = undefined;
    item.offer(lesson.controller.isUnderWay);
  });
  return (current = lesson);
}
