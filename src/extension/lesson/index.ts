import * as vscode from "vscode";
import type { Services } from "../services";
import { LessonPanel } from "./panel";
import { ResumeStatusItem } from "./resume-status-item";

const VIEW_TYPE = "mcpRoundtrip.lesson";

export function registerLesson(services: Services): void {
  let current: LessonPanel | undefined;
  const resumeItem = new ResumeStatusItem(services);
  const adopt = (panel: vscode.WebviewPanel): LessonPanel => {
    const lesson = new LessonPanel(services, panel);
    resumeItem.offer(false);
    panel.onDidDispose(() => {
      current = undefined;
      resumeItem.offer(lesson.controller.isUnderWay);
    });
    return (current = lesson);
  };

  services.command("startLesson", (uri?: unknown) => {
    const options = { retainContextWhenHidden: true };
    current?.comeForward();
    const panel = current ?? adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "", vscode.ViewColumn.Active, options));
    return panel.open(uri instanceof vscode.Uri ? uri : undefined);
  });
  services.own(
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(panel) {
        // A restored tab is loaded only when it is shown, and the lesson may have been started again by then.
        if (current) panel.dispose();
        else await adopt(panel).open();
      },
    }),
  );
}
