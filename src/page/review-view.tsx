import type { VNode } from "preact";
import type { Lesson } from "../classroom/lesson/format";
import { reviewCsv } from "../classroom/review/csv";
import { gather, type Folder, type Gathered } from "../classroom/review/gather";
import { readNameList } from "../classroom/review/name-list";
import { REVIEW_TITLE, reviewPage } from "../classroom/review/page";
import { reviewOf, type Review } from "../classroom/review/review";
import { firstFreeName, namesToTry } from "../core/base/file-names";
import { say, type Language, type Text } from "../core/base/text";
import { FileButton } from "./file-button";
import { bytesOf, download, type GivenFile } from "./files";
import type { PageServices, View } from "./view";

const INVITATION = [
  say(
    "For the teacher: drop the class's hand-ins here, or the folder that holds them. Nothing leaves this page.",
    "教师专用：把全班的作业文件，或者存放它们的文件夹，拖到这里。内容不会离开这个网页。",
  ),
  say(
    "For a lesson that this page does not hold, drop its .lesson.json file too. The answers are then compared with its key.",
    "如果上的课不在这个网页里，请把它的 .lesson.json 文件也拖进来，这样才能和参考答案比对。",
  ),
];

/** The review of the hand-ins that have been dropped so far. */
export class ReviewView implements View {
  readonly name = say("Class review", "全班汇总");
  readonly opens = say("Add hand-ins…", "添加作业文件…");
  readonly style = "panel";
  readonly hasLanguageSwitch = false;
  private readonly files = new Map<string, File>();
  private gathered: Gathered | undefined;
  private names: readonly string[] | undefined;
  private review: Review | undefined;
  private drawn: { review: Review; language: Language; html: string } | undefined;

  constructor(
    private readonly page: PageServices,
    private readonly lessons: readonly Lesson[],
  ) {}

  async take(given: readonly GivenFile[]): Promise<void> {
    for (const { path, file } of given) {
      // Two students may have given their files one name.
      const [, stem = path, ending = ""] = /^(.*?)((?:\.[\w-]+)*)$/.exec(path) ?? [];
      const isFree = (name: string): boolean => {
        const { size, lastModified } = this.files.get(name) ?? file;
        return size === file.size && lastModified === file.lastModified;
      };
      this.files.set(await firstFreeName(namesToTry({ stem, ending }), (name) => Promise.resolve(isFree(name))), file);
    }
    this.gathered = await gather(folderOf(this.files));
    this.update();
  }

  render(): VNode {
    const { review, page } = this;
    const { language } = page;
    if (!review) {
      return (
        <div class="invitation">
          {INVITATION.map((paragraph) => (
            <p>{paragraph[language]}</p>
          ))}
          <FileButton label={this.opens} isMultiple onChoose={(files) => page.attempt(this.take(files))} />
        </div>
      );
    }
    if (this.drawn?.review !== review || this.drawn.language !== language)
      this.drawn = { review, language, html: reviewPage(review, language) };
    const { html } = this.drawn;
    const stem = say("class-review", "全班作业汇总")[language];
    const button = (label: Text, onClick: () => void): VNode => <button onClick={onClick}>{label[language]}</button>;
    return (
      <div class="review">
        <div class="bar">
          <FileButton
            label={say("Who has not handed in?", "对照名单，看谁没交")}
            onChoose={(files) => page.attempt(this.takeNames(files))}
          />
          {button(say("Save as a page", "保存为网页"), () => download(`${stem}.html`, html))}
          {button(say("Save as CSV for Excel", "保存为 CSV 表格"), () =>
            download(`${stem}.csv`, reviewCsv(review, language)),
          )}
          {button(say("Close this class", "清空，换一个班"), () => this.clear())}
        </div>
        <iframe
          title={REVIEW_TITLE[language]}
          sandbox="allow-same-origin"
          srcdoc={html}
          onLoad={({ currentTarget }) => this.adopt(currentTarget)}
        />
      </div>
    );
  }

  private async takeNames([given]: readonly GivenFile[]): Promise<void> {
    if (given) this.names = readNameList(await bytesOf(given.file));
    this.update();
  }

  private clear(): void {
    this.files.clear();
    this.gathered = this.names = undefined;
    this.update();
  }

  private update(): void {
    this.review = this.gathered && reviewOf(this.gathered, this.lessons, this.names);
    this.page.redraw();
  }

  /** The frame runs no script. Left alone, its links would load this page into it, and a dropped file would replace it. */
  private adopt({ contentDocument: frame }: HTMLIFrameElement): void {
    if (!frame) return;
    this.page.acceptDrops(frame);
    for (const link of Array.from(frame.links)) {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        frame.getElementById(link.hash.slice(1))?.scrollIntoView();
      });
    }
  }
}

function folderOf(files: ReadonlyMap<string, File>): Folder {
  const fileAt = (path: string): File => files.get(path) ?? new File([], path);
  return {
    list(parent) {
      const inside = [...files.keys()]
        .filter((path) => path.startsWith(parent))
        .map((path) => path.slice(parent.length).split("/"));
      return [...new Map(inside.map(([name = "", ...rest]) => [name, { name, isFolder: rest.length > 0 }])).values()];
    },
    sizeOf: (path) => fileAt(path).size,
    read: (path) => bytesOf(fileAt(path)),
  };
}
