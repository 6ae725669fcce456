import type { LessonAction, LessonPage } from "./messages";
import type { FileContent, Ports } from "./ports";

/** One thing that the page can be doing, such as asking for a name or leading through the steps. */
export interface Activity {
  screen(): LessonPage["screen"];
  /** An action meant for a screen that has since gone is ignored. */
  handle(action: LessonAction): Promise<void>;
  begin?(): Promise<void>;
  end?(): Promise<void>;
  /** The lesson's file or the language may have changed. */
  refresh?(): Promise<void>;
  edited?(address: string, content: FileContent): void;
}

/** What an activity may ask of the controller. */
export interface Classroom extends Ports {
  /** The projector view is on. */
  readonly isLarge: boolean;
  enter(activity: Activity): Promise<void>;
  redraw(): void;
}
