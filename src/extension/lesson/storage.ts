import * as vscode from "vscode";
import type { LessonFile, LessonStorage, Memory, Stored } from "../../classroom/controller/ports";
import { HAND_IN_SUFFIX, type HandIn } from "../../classroom/hand-in/format";
import type { Lesson } from "../../classroom/lesson/format";
import { say, UserError, type Text } from "../../core/base/text";
import { chooseFile, chooseFolder, defaultFolder, writeText } from "../files";
import { homeFolder, locationOf, uriAt } from "../host";
import type { Services } from "../services";
import { fileNameOf, parentOf } from "../uris";
import { claimFolder, copyInto, folderOf, handInsUnder, inOwnFolder, store } from "./hand-in-files";
import { findLessons, loadLesson } from "./library";
import { MemoryFile } from "./memory";

const ONLY_IN_BROWSER = say(
  'No folder is open, so your work is kept only in this browser, and is lost if its data is cleared. Before you leave, use "Save a copy to…" on the hand-in page.',
  "没有打开文件夹，所以作业只保存在这个浏览器里，清除浏览器数据后就会丢失。离开前，请在交作业的页面点“把副本存到…”。",
);

/** Each student's work in a folder of its own, with a spare copy in the extension's storage folder. */
export class FileStorage implements LessonStorage {
  private readonly memory: MemoryFile;
  private chosenFolder: vscode.Uri | undefined;

  constructor(private readonly services: Services) {
    this.memory = new MemoryFile(vscode.Uri.joinPath(services.context.globalStorageUri, "lesson"));
  }

  get folder(): string {
    return locationOf(this.root);
  }

  async chooseFolder(): Promise<void> {
    const title = say("Where should your work be kept?", "把作业保存在哪里？");
    this.chosenFolder = (await this.askForFolder(title)) ?? this.chosenFolder;
  }

  async lessons(given?: string): Promise<{ files: LessonFile[]; problems: Text[] }> {
    const uri = given === undefined ? undefined : vscode.Uri.parse(given);
    const { files, problems } = await findLessons(this.services.context, this.root, uri);
    return { files: files.map(({ lesson, uri: found }) => ({ lesson, address: found.toString() })), problems };
  }

  lessonAt(address: string): Promise<Lesson | undefined> {
    return loadLesson(vscode.Uri.parse(address)).catch(() => undefined);
  }

  earlier(): Promise<Stored[]> {
    return handInsUnder(this.root);
  }

  async create(handIn: HandIn): Promise<Stored> {
    const file = await claimFolder(this.root, handIn.student);
    // A notification would show only its first words, and cover the button for the next step.
    if (this.isInOwnStorage(file) && !handIn.isTrial)
      void vscode.window.showWarningMessage(this.services.language.of(ONLY_IN_BROWSER), { modal: true });
    return { handIn, path: locationOf(file) };
  }

  async reopen(saved: Stored): Promise<Stored> {
    const stored = await inOwnFolder(saved, await this.memory.spareOf(saved.handIn));
    this.chosenFolder = parentOf(folderOf(stored));
    return stored;
  }

  async save({ handIn, path }: Stored): Promise<Stored> {
    // Only a failure to write the student's own file is reported.
    await store(handIn, await this.memory.spareOf(handIn)).catch(() => undefined);
    return store(handIn, uriAt(path));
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

  async savePage(stored: Stored, html: string): Promise<void> {
    const name = `${fileNameOf(uriAt(stored.path)).replace(HAND_IN_SUFFIX, "")}.html`;
    const uri = await chooseFile(vscode.Uri.joinPath(this.forDialog(folderOf(stored)), name));
    if (!uri) return;
    await writeText(uri, html);
    const path = locationOf(uri);
    const saved = say(`Saved as ${path}. Open it in a browser.`, `已保存为 ${path}，可以用浏览器打开。`);
    this.services.tell("information", saved);
  }

  recall(): Promise<Memory> {
    return this.memory.read();
  }

  remember(memory: Memory): Promise<void> {
    return this.memory.write(memory, this.root);
  }

  /** The folder that holds the students' folders. */
  private get root(): vscode.Uri {
    const { workspaceFolders, fs } = vscode.workspace;
    const workspace = workspaceFolders?.find(({ uri }) => fs.isWritableFileSystem(uri.scheme) !== false)?.uri;
    const fallback = vscode.Uri.joinPath(homeFolder() ?? this.services.context.globalStorageUri, "MCP Roundtrip");
    return this.chosenFolder ?? workspace ?? this.memory.lastFolder ?? fallback;
  }

  /** A browser has no home folder, so work ends up here when no folder is open. */
  private isInOwnStorage(uri: vscode.Uri): boolean {
    return uri.toString().startsWith(this.services.context.globalStorageUri.toString());
  }

  /** A dialog that starts in our own storage cannot leave it. */
  private forDialog(folder: vscode.Uri): vscode.Uri {
    return this.isInOwnStorage(folder) ? defaultFolder() : folder;
  }

  private askForFolder(title: Text): Promise<vscode.Uri | undefined> {
    const { language } = this.services;
    return chooseFolder({
      defaultUri: this.forDialog(this.root),
      title: language.of(title),
      openLabel: language.of(say("Save here", "保存在这里")),
    });
  }
}
