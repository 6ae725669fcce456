import * as vscode from "vscode";
import { reviewCsv } from "../../classroom/review/csv";
import { gather, noHandIns, type Folder } from "../../classroom/review/gather";
import { readNameList } from "../../classroom/review/name-list";
import { REVIEW_TITLE, reviewPage, type Action } from "../../classroom/review/page";
import { reviewOf, type Review } from "../../classroom/review/review";
import { say } from "../../core/base/text";
import { chooseFile, chooseFolder, readBytes, savedNotice, writeText } from "../files";
import { findLessons } from "../lesson/library";
import type { Services } from "../services";
import { fileNameOf } from "../uris";

const ACTIONS = {
  reviewAgain: say("Read the folder again", "重新读取文件夹"),
  chooseNameList: say("Who has not handed in?", "对照名单，看谁没交"),
  saveReviewPage: say("Save as a page", "保存为网页"),
  saveReviewTable: say("Save as CSV for Excel", "保存为 CSV 表格"),
};

/** The page runs no script. Its buttons are links to these commands, and it may follow no others. */
const LINKS: readonly Action[] = Object.entries(ACTIONS).map(([name, text]) => ({
  text,
  href: `command:mcpRoundtrip.${name}`,
}));

let shown: { panel: vscode.WebviewPanel; folder: vscode.Uri; list?: vscode.Uri; review: Review } | undefined;

export async function reviewHandIns(services: Services, folder: unknown): Promise<void> {
  const title = services.language.of(say("Which folder holds the hand-ins?", "作业放在哪个文件夹？"));
  await open(services, await chooseFolder({ title }, folder));
}

export function reviewAgain(services: Services): Promise<void> {
  return open(services, shown?.folder, shown?.list);
}

export async function chooseNameList(services: Services): Promise<void> {
  const title = services.language.of(
    say("Choose a text file with one name on each line", "选择名单：每行一个姓名的文本文件"),
  );
  const [list] = (await vscode.window.showOpenDialog({ title, defaultUri: shown?.folder })) ?? [];
  if (list) await open(services, shown?.folder, list);
}

export function saveReviewPage(services: Services): Promise<void> {
  return save(services, "html", reviewPage);
}

export function saveReviewTable(services: Services): Promise<void> {
  return save(services, "csv", reviewCsv);
}

async function open(services: Services, folder: vscode.Uri | undefined, list?: vscode.Uri): Promise<void> {
  if (!folder) return;
  const names = list && readNameList(await readBytes(list));
  const title = services.language.of(say("Reading the hand-ins", "正在读取作业"));
  const review = await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, async () =>
    reviewOf(
      await gather(folderAt(folder)),
      (await findLessons(services.context, folder)).files.map(({ lesson }) => lesson),
      names,
    ),
  );
  if (review.lessons.length + review.trials.length + review.unreadable.length === 0)
    throw noHandIns(fileNameOf(folder));
  shown = { panel: shown?.panel ?? createPanel(services), folder, list, review };
  draw(services);
  shown.panel.reveal();
}

function draw({ language }: Services): void {
  if (!shown) return;
  shown.panel.title = language.of(REVIEW_TITLE);
  shown.panel.webview.html = reviewPage(shown.review, language.current, LINKS);
}

async function save(services: Services, ending: string, write: typeof reviewCsv): Promise<void> {
  if (!shown) return;
  const { folder, review } = shown;
  const stem = services.language.of(say("class-review", "全班作业汇总"));
  const uri = await chooseFile(vscode.Uri.joinPath(folder, `${stem}.${ending}`));
  if (!uri) return;
  await writeText(uri, write(review, services.language.current));
  services.tell("information", savedNotice(uri));
}

function createPanel(services: Services): vscode.WebviewPanel {
  const panel = vscode.window.createWebviewPanel("mcpRoundtrip.review", "", vscode.ViewColumn.One, {
    enableCommandUris: Object.keys(ACTIONS).map((name) => `mcpRoundtrip.${name}`),
    enableFindWidget: true,
    localResourceRoots: [],
  });
  const listener = services.language.onDidChange(() => draw(services));
  panel.onDidDispose(() => {
    listener.dispose();
    shown = undefined;
  });
  return panel;
}

export function folderAt(root: vscode.Uri): Folder {
  const { fs } = vscode.workspace;
  const { File, Directory } = vscode.FileType;
  const at = (path: string): vscode.Uri => vscode.Uri.joinPath(root, path);
  return {
    list: async (path) =>
      (await fs.readDirectory(at(path)))
        .filter(([, type]) => type === File || type === Directory)
        .map(([name, type]) => ({ name, isFolder: type === Directory })),
    sizeOf: async (path) => (await fs.stat(at(path))).size,
    read: (path) => fs.readFile(at(path)),
  };
}
