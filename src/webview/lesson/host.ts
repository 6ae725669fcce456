import type { LessonAction } from "../messages/lesson";

const host = acquireVsCodeApi();

export function act(action: LessonAction): void {
  host.postMessage(action);
}
