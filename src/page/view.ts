import type { VNode } from "preact";
import type { Language, Text } from "../core/base/text";
import type { GivenFile } from "./files";

/** What the page offers to each of its views. */
export interface PageServices {
  readonly language: Language;
  chooseLanguage(language: Language): void;
  redraw(): void;
  /** Shows a sentence until the user closes it. */
  tell(kind: "warning" | "error", text: Text): void;
  /** Files that are dropped on this document go to the view that can use them. */
  acceptDrops(target: Document): void;
  /** Tells the user if the work fails. */
  attempt(work: Promise<unknown>): void;
}

/** One of the page's three parts. It keeps its state while another is shown. */
export interface View {
  readonly name: Text;
  /** The label of the button that chooses files for it. */
  readonly opens: Text;
  /** The lesson's and the panel's style sheets were each written for a window of their own, so only one is in force. */
  readonly style: "lesson" | "panel";
  /** It draws a language switch of its own. */
  readonly hasLanguageSwitch: boolean;
  take(files: readonly GivenFile[]): Promise<void>;
  render(): VNode;
}
