import type { LessonAction } from "../../classroom/controller/messages";

let listener: ((action: LessonAction) => void) | undefined;

/** Says where the page's actions go. The entry point calls this once, before anything is drawn. */
export function sendActionsTo(receive: (action: LessonAction) => void): void {
  listener = receive;
}

export function act(action: LessonAction): void {
  listener?.(action);
}
