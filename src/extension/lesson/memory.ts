import * as vscode from "vscode";
import * as z from "zod/mini";
import type { Memory } from "../../classroom/controller/ports";
import { HAND_IN_SUFFIX, type HandIn } from "../../classroom/hand-in/format";
import { locationOf, uriAt } from "../host";
import { handInAt } from "./hand-in-files";
import { readVersions, replaceFile, whileLocked } from "./safe-files";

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
  lastFolder: vscode.Uri | undefined;

  constructor(private readonly folder: vscode.Uri) {}

  /** Where a hand-in's spare copy is kept. Its id comes from a file, so it is hashed to make a safe name. */
  async spareOf({ id }: Pick<HandIn, "id">): Promise<vscode.Uri> {
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(id)), 0, 16);
    const name = Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return vscode.Uri.joinPath(this.folder, name + HAND_IN_SUFFIX);
  }

  async read(): Promise<Memory> {
    const { folder, lesson, run, isLarge } = await this.saved();
    this.lastFolder = folder === undefined ? undefined : uriAt(folder);
    const copies = run ? await Promise.all([uriAt(run.path), await this.spareOf(run)].map(handInAt)) : [];
    const handIn = copies.find((copy) => copy?.id === run?.id);
    return { lesson, isLarge, run: run && handIn && { handIn, path: run.path } };
  }

  async write(changes: Memory, folder: vscode.Uri): Promise<void> {
    try {
      await whileLocked(this.file, async () => {
        const saved = await this.saved();
        const run = "run" in changes ? changes.run && { id: changes.run.handIn.id, path: changes.run.path } : saved.run;
        await replaceFile(this.file, JSON.stringify({ ...saved, ...changes, run, folder: locationOf(folder) }));
      });
    } catch {
      // The work can still be found from its folder.
    }
  }

  private get file(): vscode.Uri {
    return vscode.Uri.joinPath(this.folder, "last.json");
  }

  private async saved(): Promise<z.infer<typeof savedShape>> {
    try {
      return savedShape.parse(JSON.parse((await readVersions(this.file)).at(-1) ?? ""));
    } catch {
      return {};
    }
  }
}
