import type { Appearance, ExerciseEditor, FileContent, Stored } from "../classroom/controller/ports";
import { workAt } from "../classroom/controller/work-at";
import type { Work } from "../classroom/hand-in/format";
import { CheckedFile } from "../core";
import type { Edit, Span } from "../core/base/span";
import { TextEditor } from "./editor/text-editor";
import type { PageServices } from "./view";

interface Listener {
  edited(address: string, content: FileContent): void;
  clicked(offset: number): void;
}

/** The lesson's exercise, in the page's own editor. There are no files: the hand-in alone holds each text. */
export class PageEditor implements ExerciseEditor {
  readonly text: TextEditor;
  isShown = false;
  isLarge = false;
  isAskingForNote = false;
  private address: string | undefined;
  private appearance: Appearance = { disclosure: "plain", marks: [] };

  constructor(
    private readonly page: PageServices,
    private readonly listener: Listener,
  ) {
    this.text = new TextEditor({
      wraps: true,
      edited: () => this.tellOfEdit(),
      clicked: (offset) => listener.clicked(offset),
    });
  }

  get fileName(): string | undefined {
    return this.address?.split("/").at(-1);
  }

  addressOf({ handIn }: Stored, file: string): string {
    return `${handIn.id}/${file}`;
  }

  open(address: string, start: string, latest: Work["latest"]): Promise<void> {
    this.address = address;
    this.appearance = { disclosure: "plain", marks: [] };

    this.text.load(latest?.text ?? start);
    return this.show();
  }

  close(): Promise<void> {
    this.address = undefined;
    this.text.load("");
    return this.hide();
  }

  content(): FileContent | undefined {
    return this.address === undefined ? undefined : { text: this.text.text };
  }

  edit(edits: readonly Edit[]): Promise<void> {
    this.text.edit(edits);
    return Promise.resolve();
  }

  /** An edit that the controller did not ask for. */
  editForStudent(edits: readonly Edit[]): void {
    this.text.edit(edits);
    this.tellOfEdit();
  }

  /** This tab's own edits go straight into the hand-in, so any other text in it is a newer one from another tab. */
  follow(stored: Stored): void {
    const latest = workAt(this.address, stored, this)?.latest;
    const { text } = this.text;
    if (!latest || latest.text === text || this.text.isChanging) return;
    this.editForStudent([{ span: { start: 0, end: text.length }, text: latest.text }]);
  }

  setAppearance(appearance = this.appearance): void {
    this.appearance = appearance;
    const { disclosure, marks } = appearance;
    const options = { name: this.fileName, holdBack: disclosure === "shown" ? undefined : "always" } as const;
    this.text.annotate(
      disclosure === "plain" ? undefined : new CheckedFile(this.text.text, options),
      this.page.language,
      marks,
    );
  }

  show(span?: Span, takesFocus = false): Promise<void> {
    this.isShown = true;
    if (span ?? takesFocus) this.page.redraw();
    if (span) this.text.reveal(span, takesFocus);
    else if (takesFocus) this.text.view.focus();
    return Promise.resolve();
  }

  hide(): Promise<void> {
    this.isShown = false;
    return Promise.resolve();
  }

  setLarge(isLarge: boolean): void {
    this.isLarge = isLarge;
  }

  addNote(): void {
    this.isAskingForNote = true;
  }

  private tellOfEdit(): void {
    if (this.address !== undefined) this.listener.edited(this.address, { text: this.text.text });
  }
}
