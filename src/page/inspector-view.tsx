import type { VNode } from "preact";
import exampleInEnglish from "../../fixtures/lesson-en/round-2-request-id.mcp.json?text";
import exampleInChinese from "../../fixtures/lesson/round-2-request-id.mcp.json?text";
import { CheckedFile, type MessageView } from "../core";
import { decode } from "../core/base/decode";
import { describeRefusal } from "../core/base/limit-words";
import { EDITOR_LIMITS } from "../core/base/limits";
import type { Edit } from "../core/base/span";
import { say, shorten, UserError } from "../core/base/text";
import { toMermaid } from "../diagram/mermaid";
import { toSvg } from "../diagram/svg";
import type { Action, PageMessage, SavedState } from "../inspector/messages";
import { Presenter } from "../inspector/presenter";
import { connectPanel } from "../webview/panel/host";
import { Page } from "../webview/panel/page";
import { EditorPane } from "./editor/editor-pane";
import { TextEditor } from "./editor/text-editor";
import { bytesOf, download, type GivenFile } from "./files";
import type { PageServices, View } from "./view";

const INVITATION = say(
  "Paste MCP messages, a log, an error or a Host's configuration into the text box, or drop a file.",
  "把 MCP 报文、日志、报错或 Host 的配置粘贴到文本框里，也可以把文件拖进来。",
);
const STAYS_HERE = say("Nothing leaves this page, and nothing is stored.", "内容不会离开这个网页，也不会被保存。");
const PASTED = say("Pasted text", "粘贴的文字");
/** The page has no Server to send to, and opening an example would replace what was pasted. */
const NOT_HERE: readonly Action[] = ["sendForReal", "sendToServer", "keepResponses", "openExample"];

/** Any text, with its findings, its diagram and its details. */
export class InspectorView implements View {
  readonly name = say("Inspect", "检查报文");
  readonly opens = say("Open a file…", "打开文件…");
  readonly style = "panel";
  private readonly editor: TextEditor;
  private presenter = new Presenter();
  private file = new CheckedFile("");
  /** The file that the text came from. Its name may tell what kind of text it is. */
  private origin: { readonly name: string; readonly isMisdecoded: boolean } | undefined;
  private generation = 0;

  constructor(
    private readonly page: PageServices,
    private readonly practise: (exercise: string) => Promise<void>,
  ) {
    this.editor = new TextEditor({
      invitation: say("Paste here", "在这里粘贴"),
      edited: () => this.check(),
      replaced: () => this.forget(),
      moved: (offset) => this.editor.file && this.presenter.followCursor(this.file, offset) && page.redraw(),
    });
    let state: SavedState | undefined;
    connectPanel({
      // As in the editor, the panel hears back only after it has finished drawing.
      postMessage: (message) => page.attempt(Promise.resolve(message).then((posted) => this.onMessage(posted))),
      getState: () => state,
      setState: (changed) => (state = changed),
    });
    this.translate();
  }

  get hasLanguageSwitch(): boolean {
    return !this.isEmpty;
  }

  async take([given]: readonly GivenFile[]): Promise<void> {
    if (!given) return;
    if (given.file.size > EDITOR_LIMITS.length)
      throw new UserError(describeRefusal("too-long", EDITOR_LIMITS)).about(given.path);
    const { text, isMisdecoded } = decode(await bytesOf(given.file));
    this.load(text, { name: given.path, isMisdecoded });
  }

  translate(): void {
    this.editor.annotate(this.isEmpty ? undefined : this.file, this.page.language);
  }

  render(): VNode {
    const { editor, file, page } = this;
    const { language } = page;
    const quickFix = (edits: readonly Edit[]): void => {
      editor.edit(edits);
      this.check();
    };
    const view = this.presenter.present(file);
    const title = shorten(file.facts().title ?? this.origin?.name ?? PASTED[language], 200);
    const actions = view.actions.filter((action) => !NOT_HERE.includes(action));
    return (
      <div class="panes">
        <EditorPane
          editor={editor}
          findings={editor.findings.filter((finding) => finding.quickFix)}
          onQuickFix={quickFix}
        >
          <span class="file-name faint">{STAYS_HERE[language]}</span>
        </EditorPane>
        <div class="pane">
          {this.isEmpty ? (
            <div class="invitation">
              <p>{INVITATION[language]}</p>
              <button onClick={() => this.loadExample()}>{say("Open an example", "打开示例")[language]}</button>
            </div>
          ) : (
            <Page key={this.generation} view={{ ...view, actions, title, language, uri: "" }} />
          )}
        </div>
      </div>
    );
  }

  private get isEmpty(): boolean {
    return this.editor.view.state.doc.length === 0;
  }

  private loadExample(): void {
    this.load(say(exampleInEnglish, exampleInChinese)[this.page.language], undefined);
  }

  private load(text: string, origin: InspectorView["origin"]): void {
    this.forget();
    this.origin = origin;
    this.editor.load(text);
    this.check();
  }

  /** Another text has taken this one's place, and is not to be read by the old one's name. */
  private forget(): void {
    this.origin = undefined;
    this.presenter = new Presenter();
    this.generation++;
  }

  private check(): void {
    this.file = new CheckedFile(this.editor.text, { ...this.origin, holdBack: "exercise" });
    this.translate();
    this.page.redraw();
  }

  private async onMessage(message: PageMessage): Promise<void> {
    const { presenter, file } = this;
    if (message.type === "select") this.select(file.message(message.index));
    else if (message.type === "move") this.select(presenter.neighbour(file, message.rows));
    else if (message.type === "reveal") this.editor.reveal({ start: message.offset, end: message.offset });
    else if (message.type === "language") this.page.chooseLanguage(message.language);
    else if (message.type === "new-fixture") download(`${message.name}.mcp.json`, file.fixtureForTool(message.place));
    else if (message.type === "action") await this.run(message.action);
    else presenter.take(file, message);
    this.page.redraw();
  }

  private select(message: MessageView | undefined): void {
    if (!message) return;
    this.presenter.select(this.file, message);
    this.editor.reveal({ start: message.offset, end: message.offset });
  }

  private async run(action: Action): Promise<void> {
    const { file, page } = this;
    const stem = this.origin?.name.replace(/^.*\/|(?:\.mcp)?\.\w+$/g, "") ?? "messages";
    if (action === "exportSvg") download(`${stem}.svg`, toSvg(file.diagram(this.presenter.filter), page.language));
    if (action === "exportMermaid")
      download(`${stem}.mmd`, toMermaid(file.diagram(this.presenter.filter), page.language));
    if (action === "startLesson") await this.practise(this.editor.text);
    if (action !== "saveMessages") return;
    const { text, warning } = file.savedCopy();
    download(`${stem}.mcp.jsonl`, text);
    if (warning) page.tell("warning", warning);
  }
}
