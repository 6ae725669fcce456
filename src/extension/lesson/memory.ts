import { createHash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod/mini";
import type { Memory } from "../../classroom/controller/ports";
import { HAND_IN_SUFFIX, type HandIn } from "../../classroom/hand-in/format";
import { handInAt, readIfPresent, writeAtomically } from "./disk";

const savedShape = z.partial(
  z.object({
    folder: z.string(),
    lesson: z.string(),
    run: z.object({ id: z.string(), path: z.string() }),
    isLarge: z.boolean(),
  }),
);

/** What was last done on this computer. It is a file, as the editor saves its own state too late to survive a kill. */
export class MemoryFile {
  /** The folder that work was last kept in, as of the last reading. */
  lastFolder: string | undefined;

  constructor(private readonly folder: string) {}

  sparePathOf({ id }: Pick<HandIn, "id">): string {
    return join(this.folder, createHash("sha256").update(id).digest("hex").slice(0, 32) + HAND_IN_SUFFIX);
  }

  async read(): Promise<Memory> {
    const { folder, lesson, run, isLarge } = await this.saved();
    this.lastFolder = folder;
    const copies = run ? await Promise.all([run.path, this.sparePathOf(run)].map(handInAt)) : [];
    const handIn = copies.find((copy) => copy?.id === run?.id);
    return { lesson, isLarge, run: run && handIn && { handIn, path: run.path } };
  }

  async write(changes: Memory, folder: string): Promise<void> {
    const saved = await this.saved();
    const run = "run" in changes ? changes.run && { id: changes.run.handIn.id, path: changes.run.path } : saved.run;
    try {
      await mkdir(this.folder, { recursive: true });
      await writeAtomically(this.path, JSON.stringify({ ...saved, ...changes, run, folder }));
    } catch {
      // The work can still be found from its folder.
    }
  }

  private get path(): string {
    return join(this.folder, "last.json");
  }

  private async saved(): Promise<z.infer<typeof savedShape>> {
    try {
      return savedShape.parse(JSON.parse((await readIfPresent(this.path)) ?? ""));
    } catch {
      return {};
    }
  }
}
