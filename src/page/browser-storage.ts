import type { LessonFile, LessonStorage, Memory, Stored } from "../classroom/controller/ports";
import { fileNameFor } from "../classroom/hand-in/file-names";
import { HAND_IN_SUFFIX, readHandIn, writeHandIn, type HandIn } from "../classroom/hand-in/format";
import { merge, mergeSaved } from "../classroom/hand-in/merge";
import type { Lesson } from "../classroom/lesson/format";
import { asObject, asString } from "../core/base/json";
import { say, UserError, type Text } from "../core/base/text";
import type { Database } from "./database";
import { download } from "./files";

const NOT_STORED = say(
  "The browser would not store it. The disk may be full.",
  "浏览器没能把它存下来，可能是磁盘已满。",
);

/** Keeps each hand-in in the browser's database, as the text of its file. */
export class BrowserStorage implements LessonStorage {
  readonly isInBrowser = true;

  constructor(
    private readonly database: Database,
    private readonly offered: readonly Lesson[],
    /** A hand-in has just been merged with what other tabs have saved. */
    private readonly onSaved: () => void,
  ) {}

  lessons(given?: string): Promise<{ files: LessonFile[]; problems: Text[] }> {
    const files = this.offered.map((lesson, index) => ({ lesson, address: addressOf(lesson, index) }));
    const isGiven = ({ address }: LessonFile): number => Number(address === given);
    return Promise.resolve({ files: files.sort((a, b) => isGiven(b) - isGiven(a)), problems: [] });
  }

  lessonAt(address: string): Promise<Lesson | undefined> {
    return Promise.resolve(this.offered.find((lesson, index) => addressOf(lesson, index) === address));
  }

  async earlier(): Promise<Stored[]> {
    return (await this.database.values()).flatMap((value) => this.storedFrom(value) ?? []);
  }

  create(handIn: HandIn): Promise<Stored> {
    return Promise.resolve(placed(handIn));
  }

  async reopen({ handIn }: Stored): Promise<Stored> {
    const kept = handInFrom(await this.database.get(keyOf(handIn.id)));
    return placed(merge(handIn, kept ?? handIn));
  }

  async save(stored: Stored): Promise<Stored> {
    let { handIn } = stored;
    const mergeWith = (kept: unknown): string =>
      JSON.stringify((handIn = mergeSaved(handIn, handInFrom(kept) ?? handIn)));
    await this.database.update(keyOf(handIn.id), mergeWith).catch(() => {
      throw new UserError(NOT_STORED);
    });
    this.onSaved();
    return { ...stored, handIn };
  }

  /** It holds what other tabs have done, too. */
  async saveCopy(stored: Stored): Promise<void> {
    const { handIn, path } = await this.reopen(stored).catch(() => stored);
    download(path, writeHandIn(handIn));
  }

  savePage({ path }: Stored, html: string): Promise<void> {
    download(path.replace(HAND_IN_SUFFIX, ".html"), html);
    return Promise.resolve();
  }

  async recall(): Promise<Memory> {
    const { lesson, run, isLarge } = asObject(await this.database.get("memory")) ?? {};
    const kept = typeof run === "string" ? await this.database.get(keyOf(run)) : undefined;
    return { lesson: asString(lesson), run: this.storedFrom(kept), isLarge: isLarge === true };
  }

  /** A failure here loses no work, and the next save reports it. */
  remember(memory: Memory): Promise<void> {
    const run = "run" in memory ? { run: memory.run?.handIn.id } : {};
    return this.database.update("memory", (old) => ({ ...asObject(old), ...memory, ...run })).catch(() => undefined);
  }

  /** Undefined also for work on a lesson that another page holds. */
  private storedFrom(value: unknown): Stored | undefined {
    const handIn = handInFrom(value);
    return handIn && this.offered.some(({ id }) => id === handIn.lesson.id) ? placed(handIn) : undefined;
  }
}

export function placed(handIn: HandIn): Stored {
  return { handIn, path: `${fileNameFor(handIn.student)}-${handIn.lesson.id}${HAND_IN_SUFFIX}` };
}

function addressOf({ id }: Lesson, index: number): string {
  return `${index + 1}. ${id}`;
}

function keyOf(id: string): string {
  return `hand-in ${id}`;
}

function handInFrom(value: unknown): HandIn | undefined {
  return typeof value === "string" ? readHandIn(value).value : undefined;
}
