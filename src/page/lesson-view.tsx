import type { VNode } from "preact";
import { LessonController } from "../classroom/controller/controller";
import type { LessonAction, LessonPage } from "../classroom/controller/messages";
import type { Shell } from "../classroom/controller/ports";
import { readHandIn } from "../classroom/hand-in/format";
import type { Lesson } from "../classroom/lesson/format";
import { describeProblem } from "../classroom/lesson/versioned-json";
import { decode } from "../core/base/decode";
import type { Edit } from "../core/base/span";
import { say, UserError } from "../core/base/text";
import { sendActionsTo } from "../webview/lesson/host";
import { Page } from "../webview/lesson/page";
import { BrowserStorage, placed } from "./browser-storage";
import type { Database } from "./database";
import { EditorPane } from "./editor/editor-pane";
import { PageEditor } from "./exercise-editor";
import { bytesOf, type GivenFile } from "./files";
import { NoteDialog } from "./note-dialog";
import type { PageServices, View } from "./view";

const MISDECODED = say(
  "It was saved in another encoding than UTF-8, so some of its words cannot be read.",
  "它被另存成了 UTF-8 以外的编码，有些文字读不出来。",
);

/** Joins the lesson's controller to the page's editor and to the browser's database. */
export class LessonView implements View {
  readonly name = say("Lesson", "上课");
  readonly opens = say("Continue from a file…", "从作业文件继续…");
  readonly style = "lesson";
  readonly hasLanguageSwitch = true;
  readonly controller: LessonController;
  private readonly editor: PageEditor;
  private drawn: LessonPage | undefined;

  constructor(
    private readonly page: PageServices,
    lessons: readonly Lesson[],
    private readonly database: Database,
  ) {
    const editor = (this.editor = new PageEditor(page, {
      edited: (address, content) => this.controller.edited(address, content),
      clicked: (offset) => this.drawn && isMarking(this.drawn) && this.act({ type: "point", offset }),
    }));
    const shell: Shell = {
      language: () => page.language,
      chooseLanguage: (language) => page.chooseLanguage(language),
      draw: (drawn) => {
        this.drawn = drawn;
        page.redraw();
      },
      tell: (kind, text) => page.tell(kind, text),
      // The lesson's own warning is always in sight while its work can change.
      alarm: () => undefined,
    };
    const followOtherTabs = (): void => this.controller.stored && editor.follow(this.controller.stored);
    const storage = new BrowserStorage(database, lessons, () => setTimeout(followOtherTabs));
    this.controller = new LessonController({ storage, editor, shell });
    sendActionsTo((action) => this.act(action));
    // Saving merges in whatever another tab has done meanwhile.
    window.addEventListener("focus", () => this.drawn?.screen.kind === "run" && this.act({ type: "retry" }));
  }

  /** Closing the tab now would lose work. */
  get hasUnsavedWork(): boolean {
    const screen = this.drawn?.screen;
    return (
      screen?.kind === "run" && screen.step !== undefined && (!this.database.isLasting || screen.failure !== undefined)
    );
  }

  async take([given]: readonly GivenFile[]): Promise<void> {
    if (!given) return;
    const { text, isMisdecoded } = decode(await bytesOf(given.file));
    if (isMisdecoded) throw new UserError(MISDECODED).about(given.path);
    const { value, problems } = readHandIn(text);
    if (!value) throw new UserError(describeProblem(given.path, problems[0]));
    await this.controller.openHandIn(placed(value));
  }

  async translate(): Promise<void> {
    await this.controller.refresh();
    this.editor.setAppearance();
  }

  render(): VNode {
    const { editor, drawn } = this;
    const { text } = editor;
    const edit = (edits: readonly Edit[]): void => {
      editor.isAskingForNote = false;
      editor.editForStudent(edits);
    };
    return (
      <div class={editor.isLarge ? "panes has-large-text" : "panes"}>
        {editor.isShown && (
          <EditorPane editor={text} findings={text.findings} onQuickFix={edit}>
            <code class="file-name">{editor.fileName}</code>
          </EditorPane>
        )}
        <div class="pane" key="lesson">
          {drawn && <Page {...drawn} />}
        </div>
        {editor.isAskingForNote && <NoteDialog text={text.text} cursor={text.cursor} onDone={edit} />}
      </div>
    );
  }

  private act(action: LessonAction): void {
    this.page.attempt(this.controller.act(action));
  }
}

function isMarking({ screen }: LessonPage): boolean {
  return screen.kind === "run" && screen.exercise?.marking !== undefined;
}
