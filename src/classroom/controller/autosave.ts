import { say, UserError, type Text } from "../../core/base/text";
import type { HandIn } from "../hand-in/format";
import { mergeSaved } from "../hand-in/merge";
import type { LessonStorage, Stored } from "./ports";

const RETRY_AFTER = 2000;

/** Holds a hand-in and writes every change at once, one write at a time, until it succeeds. */
export class Autosave {
  /** Why the last write failed. */
  failure: Text | undefined;
  private isDue = false;
  private writing: Promise<void> | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor(
    public stored: Stored,
    private readonly storage: Pick<LessonStorage, "save">,
    /** A write failed or worked again, or the hand-in had to go to another place. */
    private readonly onChange: (event: "failed" | "recovered" | "moved") => void,
  ) {}

  update(change: (handIn: HandIn) => HandIn): void {
    this.stored = { ...this.stored, handIn: change(this.stored.handIn) };
    void this.save();
  }

  /** Resolves when everything so far has been written, or has failed to be. */
  save(): Promise<void> {
    this.isDue = true;
    return (this.writing ??= this.drain());
  }

  private async drain(): Promise<void> {
    while (this.isDue) {
      this.isDue = false;
      clearTimeout(this.retry);
      await this.write();
    }
    this.writing = undefined;
  }

  private async write(): Promise<void> {
    const [hadFailed, wanted] = [this.failure !== undefined, this.stored.path];
    try {
      const { handIn, path } = await this.storage.save(this.stored);
      this.stored = { handIn: mergeSaved(this.stored.handIn, handIn), path };
      this.failure = undefined;
    } catch (error) {
      this.failure = error instanceof UserError ? error.text : say(String(error), String(error));
      this.retry = setTimeout(() => void this.save(), RETRY_AFTER);
    }
    if (this.stored.path !== wanted) this.onChange("moved");
    else if (hadFailed !== (this.failure !== undefined)) this.onChange(hadFailed ? "recovered" : "failed");
  }
}
