import type { Edit, Span } from "../../core/base/span";
import type { Language, Text } from "../../core/base/text";
import type { HandIn, Work } from "../hand-in/format";
import type { Lesson } from "../lesson/format";
import type { Tone } from "../lesson/mark-view";
import type { Disclosure } from "../lesson/progress";
import type { LessonPage } from "./messages";

// All that the lesson's controller needs from the program around it. Addresses and paths mean something only to the
// port that gave them. A port reports a failure that the user can understand by throwing a `UserError`.

export interface Ports {
  readonly storage: LessonStorage;
  readonly editor: ExerciseEditor;
  readonly shell: Shell;
}

export interface LessonFile {
  readonly lesson: Lesson;
  readonly address: string;
}

export interface Stored {
  readonly handIn: HandIn;
  /** Where it is kept, as the student is told. */
  readonly path: string;
}

/** What was last done on this computer. */
export interface Memory {
  /** The lesson's address. */
  readonly lesson?: string;
  readonly run?: Stored;
  readonly isLarge?: boolean;
}

export interface LessonStorage {
  /** The lessons on offer, and why some cannot be. `given` is the address of one that may not be among the usual ones. */
  lessons(given?: string): Promise<{ files: LessonFile[]; problems: Text[] }>;
  /** The lesson as it is now, if it can still be read. */
  lessonAt(address: string): Promise<Lesson | undefined>;
  /** Where new work goes. Both are absent where there is no choice. */
  readonly folder?: string;
  chooseFolder?(): Promise<void>;

  /** It keeps the work where the student cannot get at it, so handing in has to save a copy. */
  readonly isInBrowser?: boolean;

  earlier(): Promise<Stored[]>;
  /** Finds a place for a new hand-in that nobody else has. */
  create(handIn: HandIn): Promise<Stored>;
  /** Joins a hand-in with its other copies, in a place that nobody else has. */
  reopen(stored: Stored): Promise<Stored>;
  /** Merges a hand-in with what another window has saved. The path changes if the old place was damaged. */
  save(stored: Stored): Promise<Stored>;
  /** These two give the student a file to take away. */
  saveCopy(stored: Stored): Promise<void>;
  savePage(stored: Stored, html: string): Promise<void>;

  recall(): Promise<Memory>;
  /** Members that are not given stay as they are. */
  remember(memory: Memory): Promise<void>;
}

export interface FileContent {
  readonly text: string;
  /** It was read in the wrong encoding, so it is neither kept nor edited. */
  readonly isMisdecoded?: boolean;
}

/** A mark as it is drawn in the text. */
export interface DrawnMark {
  readonly span: Span;
  readonly label: Text;
  readonly tone: Tone;
}

export interface Appearance {
  readonly disclosure: Disclosure;
  readonly marks: readonly DrawnMark[];
}

/** It holds one exercise file at a time, and tells the controller of edits and clicks. */
export interface ExerciseEditor {
  addressOf(stored: Stored, file: string): string;
  /** Takes the place of the file that was open. The record's latest text wins over an older one in the editor. */
  open(address: string, start: string, latest: Work["latest"], disclosure: Disclosure): Promise<void>;
  /** Closes the other files of a hand-in, where several can be open. */
  closeOthers?(stored: Stored): Promise<void>;
  /** Lets go of the open file, and closes all that belong to this hand-in. */
  close(stored?: Stored): Promise<void>;
  content(): FileContent | undefined;
  /** An ordinary edit, which the student can undo. With no edits, the file is only saved. */
  edit(edits: readonly Edit[]): Promise<void>;
  setAppearance(appearance: Appearance): void;
  /** Puts the file in view, scrolled to a place. */
  show(span?: Span, takesFocus?: boolean): Promise<void>;
  /** Leaves the whole window to the page. */
  hide(): Promise<void>;
  /** Large type, from the next `show` on. */
  setLarge(isLarge: boolean): void;
  /** Asks for a note at the cursor, and returns at once. */
  addNote(): void;
}

export interface Shell {
  language(): Language;
  chooseLanguage(language: Language): void;
  draw(page: LessonPage): void;
  tell(kind: "warning" | "error", text: Text): void;
  /** Tells of an error that the page shows too, in case the page is out of sight. */
  alarm(text: Text): void;
  /** Sends a fixture's request to the practice Server, and gives the recording. Absent where no program can be started. */
  call?(fixture: string, practice: string | undefined): Promise<string>;
}
