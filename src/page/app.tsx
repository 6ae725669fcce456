import { render, type VNode } from "preact";
import { isHandInName } from "../classroom/hand-in/file-names";
import type { Lesson } from "../classroom/lesson/format";
import { causeOfFileError } from "../core/base/file-errors";
import { asObject } from "../core/base/json";
import { languageOf, say, type Language, type Text } from "../core/base/text";
import { Frame, LanguageSwitch } from "../webview/shared/frame";
import type { Database } from "./database";
import { FileButton } from "./file-button";
import { droppedFiles, type GivenFile } from "./files";
import { InspectorView } from "./inspector-view";
import { LessonView } from "./lesson-view";
import { ReviewView } from "./review-view";
import type { PageServices, View } from "./view";

const NOT_LASTING = say(
  "This browser will not store your work, so it is lost when this page is closed or reloaded. Press Hand in before you leave: the file that you get can be continued later.",
  "这个浏览器不允许保存作业，关闭或刷新网页后就会丢失。离开之前请点“交作业”：下载到的文件以后还可以接着做。",
);

/** The page as a whole: its three views, its language and its colours. */
export class App implements PageServices {
  private readonly lesson: LessonView;
  private readonly inspector: InspectorView;
  private readonly review: ReviewView;
  private readonly views: ReadonlyMap<string, View>;
  private notice: { readonly kind: string; readonly text: Text } | undefined;

  static async start(root: HTMLElement, lessons: readonly Lesson[], database: Database): Promise<void> {
    const { language, isDark } = asObject(await database.get("look")) ?? {};
    const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const chosen = languageOf(typeof language === "string" ? language : navigator.language);
    const app = new App(root, lessons, database, chosen, typeof isDark === "boolean" ? isDark : prefersDark);
    await app.lesson.controller.open();
  }

  private constructor(
    private readonly root: HTMLElement,
    lessons: readonly Lesson[],
    private readonly database: Database,
    public language: Language,
    private isDark: boolean,
  ) {
    this.lesson = new LessonView(this, lessons, database);
    this.inspector = new InspectorView(this, (exercise) => {
      this.show(this.lesson);
      return this.lesson.controller.openExercise("exercise.mcp.json", exercise, []);
    });
    this.review = new ReviewView(this, lessons);
    this.views = new Map<string, View>(
      Object.entries({ "#lesson": this.lesson, "#inspect": this.inspector, "#review": this.review }),
    );
    this.acceptDrops(document);
    window.addEventListener("hashchange", () => this.redraw());
    window.addEventListener("beforeunload", (event) => this.lesson.hasUnsavedWork && event.preventDefault());
  }

  chooseLanguage(language: Language): void {
    this.language = language;
    this.remember({ language });
    this.inspector.translate();
    this.attempt(this.lesson.translate());
  }

  tell(kind: "warning" | "error", text: Text): void {
    this.notice = { kind, text };
    this.redraw();
  }

  attempt(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.tell("error", causeOfFileError(error)));
  }

  acceptDrops(target: Document): void {
    target.addEventListener(
      "dragover",
      (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    );
    target.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.attempt(droppedFiles(event.dataTransfer).then((files) => this.give(files, this.viewFor(files))));
    });
  }

  redraw(): void {
    const { current } = this;
    document.body.classList.toggle("vscode-dark", this.isDark);
    for (const style of ["lesson", "panel"])
      document.getElementById(`${style}-style`)?.setAttribute("media", style === current.style ? "all" : "not all");
    render(
      <Frame language={this.language}>
        {this.topBar()}
        {this.notices()}
        <div class="view" key={current.name.en}>
          {current.render()}
        </div>
      </Frame>,
      this.root,
    );
  }

  /** The address says which view is shown, so a link can lead to one, and a reload stays there. */
  private get current(): View {
    return this.views.get(location.hash) ?? this.lesson;
  }

  private show(view: View): void {
    for (const [hash, other] of this.views) if (other === view && view !== this.current) location.hash = hash;
  }

  private viewFor(files: readonly GivenFile[]): View {
    const handIns = files.filter(({ path }) => isHandInName(path)).length;
    if (this.current === this.review || (handIns > 0 && files.length > 1)) return this.review;
    return handIns > 0 ? this.lesson : this.inspector;
  }

  private async give(files: readonly GivenFile[], view: View): Promise<void> {
    this.notice = undefined;
    this.show(view);
    await view.take(files);
    if (files.length > 1 && view !== this.review)
      this.tell("warning", say("Only the first of those files was opened.", "这些文件里只打开了第一个。"));
  }

  private remember(look: { language?: Language; isDark?: boolean }): void {
    this.database.update("look", (old) => ({ ...asObject(old), ...look })).catch(() => undefined);
  }

  private topBar(): VNode {
    const { current, language, isDark } = this;
    const switchColours = (): void => {
      this.isDark = !isDark;
      this.remember({ isDark: this.isDark });
      this.redraw();
    };
    return (
      <div class="top bar">
        <nav aria-label="MCP Roundtrip">
          {Array.from(this.views, ([hash, view]) => (
            <a href={hash} aria-current={view === current ? "page" : undefined}>
              {view.name[language]}
            </a>
          ))}
        </nav>
        <FileButton
          label={current.opens}
          isMultiple={current === this.review}
          onChoose={(files) => this.attempt(this.give(files, current))}
        />
        <button onClick={switchColours}>{(isDark ? say("Light", "浅色") : say("Dark", "深色"))[language]}</button>
        {!current.hasLanguageSwitch && <LanguageSwitch onChoose={(chosen) => this.chooseLanguage(chosen)} />}
      </div>
    );
  }

  private notices(): VNode {
    const { notice, language } = this;
    const close = (): void => {
      this.notice = undefined;
      this.redraw();
    };
    return (
      <div role="alert">
        {!this.database.isLasting && this.current === this.lesson && (
          <p class="notice warning">⚠ {NOT_LASTING[language]}</p>
        )}
        {notice && (
          <p class={`notice ${notice.kind}`}>
            ⚠ {notice.text[language]} <button onClick={close}>{say("Close", "关闭")[language]}</button>
          </p>
        )}
      </div>
    );
  }
}
