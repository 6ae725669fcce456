import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import * as vscode from "vscode";
import type { LessonFile, LessonStorage, Memory, Stored } from "../../classroom/controller/ports";
import { HAND_IN_SUFFIX, type HandIn } from "../../classroom/hand-in/format";
import type { Lesson } from "../../classroom/lesson/format";
import { say, UserError, type Text } from "../../core/base/text";
import { chooseFile, chooseFolder, writeText } from "../files";
import type { Services } from "../services";
import { claimFolder, copyInto, inOwnFolder, runsUnder, store } from "./disk";
import { findLessons, loadLesson } from "./library";
import { MemoryFile } from "./memory";

/** Each student's work in a folder of its own, with a spare copy in the extension's storage folder. */
export class DiskStorage implements LessonStorage {
  private readonly memory: MemoryFile;
  private chosenFolder: string | undefined;

  constructor(private readonly services: Services) {
    this.memory = new MemoryFile(join(services.context.globalStorageUri.fsPath, "lesson"));
  }

  get folder(): string {
    const workspace = vscode.workspace.workspaceFolders?.find(({ uri }) => uri.scheme === "file")?.uri.fsPath;
    return this.chosenFolder ?? workspace ?? this.memory.lastFolder ?? join(homedir(), "MCP Roundtrip");
  }

  async chooseFolder(): Promise<void> {
    const title = say("Where should your work be kept?", "把作业保存在哪里？");
    this.chosenFolder = (await this.askForFolder(title)) ?? this.chosenFolder;
  }

  async lessons(given?: string): Promise<{ files: LessonFile[]; problems: Text[] }> {
    const uri = given === undefined ? undefined : vscode.Uri.parse(given);
    const { files, problems } = await findLessons(this.services.context, this.folder, uri);
    return { files: files.map(({ lesson, uri: found }) => ({ lesson, address: found.toString() })), problems };
  }

  lessonAt(address: string): Promise<Lesson | undefined> {
    return loadLesson(vscode.Uri.parse(address)).catch(() => undefined);
  }

  earlier(): Promise<Stored[]> {
    return runsUnder(this.folder);
  }

  async create(handIn: HandIn): Promise<Stored> {
    return { handIn, path: await claimFolder(this.folder, handIn.student) };
  }

  async reopen(saved: Stored): Promise<Stored> {
    const stored = await inOwnFolder(saved, this.memory.sparePathOf(saved.handIn));
    this.chosenFolder = dirname(dirname(stored.path));
    return stored;
  }

  async save({ handIn, path }: Stored): Promise<Stored> {
    // Only a failure to write the student's own file is reported.
    await store(handIn, this.memory.sparePathOf(handIn)).catch(() => undefined);
    return store(handIn, path);
  }

  async saveCopy(original: Stored): Promise<void> {
    const folder = await this.askForFolder(say("Where should the copy go?", "把副本保存到哪里？"));
    if (folder === undefined) return;
    const path = await copyInto(folder, original);
    if (path === undefined)
      throw new UserError(
        say(
          "No copy was made: your hand-in is already in that folder. Choose another, such as a USB stick.",
          "没有生成副本：你的作业本来就在这个文件夹里。请另选一个位置，比如 U 盘。",
        ),
      );
    this.services.tell("information", say(`A copy is saved as ${path}.`, `副本已保存为 ${path}。`));
  }

  async savePage({ path }: Stored, html: string): Promise<void> {
    const uri = await chooseFile(vscode.Uri.file(join(dirname(path), `${basename(path, HAND_IN_SUFFIX)}.html`)));
    if (!uri) return;
    await writeText(uri, html);
    const saved = say(`Saved as ${uri.fsPath}. Open it in a browser.`, `已保存为 ${uri.fsPath}，可以用浏览器打开。`);
    this.services.tell("information", saved);
  }

  recall(): Promise<Memory> {
    return this.memory.read();
  }

  remember(memory: Memory): Promise<void> {
    return this.memory.write(memory, this.folder);
  }

  private async askForFolder(title: Text): Promise<string | undefined> {
    const { language } = this.services;
    const chosen = await chooseFolder({
      defaultUri: vscode.Uri.file(this.folder),
      title: language.of(title),
      openLabel: language.of(say("Save here", "保存在这里")),
    });
    return chosen?.fsPath;
  }
}
