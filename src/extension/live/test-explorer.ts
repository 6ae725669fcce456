import * as vscode from "vscode";
import type { CheckedFile } from "../../core";
import { MESSAGE_FILE } from "../../core/base/file-kinds";
import { say, shorten, type Text } from "../../core/base/text";
import { LANGUAGE_ID } from "../documents";
import { IS_WEB_WORKER } from "../host";
import { editorRangeOf } from "../ranges";
import type { Services } from "../services";
import { fileNameOf } from "../uris";
import type { FileItem } from "./test-runs";

const FIXTURES = { glob: "**/?*.mcp.{json,jsonl}", name: MESSAGE_FILE };

/** A file with `expect` can be tested offline, and one with a request against a Server. */
const OFFLINE = new vscode.TestTag("expect");
const LIVE = new vscode.TestTag("server");

/** Lists the workspace's tests. The folder is not searched until the Testing view asks. */
export function registerTestExplorer(services: Services): void {
  const { documents, language } = services;
  const controller = vscode.tests.createTestController("mcpRoundtrip", "MCP Roundtrip");
  const update = (uri: vscode.Uri): Promise<void> => updateItem(controller, uri);
  const discover = async (): Promise<void> => {
    const known = [...controller.items].flatMap(([, { uri }]) => uri ?? []);
    for (const uri of [...known, ...(await findFixtures())]) await update(uri);
  };

  controller.refreshHandler = discover;
  controller.resolveHandler = () => {
    const watcher = vscode.workspace.createFileSystemWatcher(FIXTURES.glob);
    // Creating, deleting or renaming a folder may be reported for the folder alone.
    const folders = vscode.workspace.createFileSystemWatcher("**/*", false, true);
    services.own(
      watcher,
      folders,
      watcher.onDidCreate(update),
      watcher.onDidChange(update),
      folders.onDidCreate(async (created) => (await fixturesUnder(created)).forEach((uri) => void update(uri))),
      folders.onDidDelete((gone) =>
        controller.items.forEach(({ uri }) => uri && `${uri.path}/`.startsWith(`${gone.path}/`) && void update(uri)),
      ),
      vscode.workspace.onDidRenameFiles(discover),
      vscode.workspace.onDidChangeWorkspaceFolders(discover),
    );
    return discover();
  };
  const addProfile = (title: Text, tag: vscode.TestTag, run: "runOffline" | "runAgainstServer"): void => {
    const onRun = async (request: vscode.TestRunRequest): Promise<void> => {
      const items = (request.include ?? [...controller.items].map(([, item]) => item)).filter(
        (item): item is FileItem => item.tags.some(({ id }) => id === tag.id) && !request.exclude?.includes(item),
      );
      const runs = await import("./test-runs");
      await services.guard(() => runs[run](services, { items, start: () => controller.createTestRun(request) }));
    };
    const profile = controller.createRunProfile(
      language.of(title),
      vscode.TestRunProfileKind.Run,
      onRun,
      tag === OFFLINE,
      tag,
    );
    services.own(language.onDidChange(() => (profile.label = language.of(title))));
  };
  addProfile(say("Compare with expect", "与 expect 比对"), OFFLINE, "runOffline");
  if (!IS_WEB_WORKER) addProfile(say("Test a Server…", "测试 Server…"), LIVE, "runAgainstServer");
  services.own(
    new vscode.Disposable(() => controller.dispose()),
    documents.onDidCheck((document) => {
      if (document.isUntitled || document.languageId !== LANGUAGE_ID) return;
      // The extension's own recordings are not the user's tests.
      if (document.uri.path.startsWith(services.context.globalStorageUri.path)) return;
      // Closing a file drops its unsaved edits, so what is on disk counts again.
      if (!document.isClosed) showItem(controller, document.uri, documents.fileOf(document));
      else if (vscode.workspace.getWorkspaceFolder(document.uri)) void update(document.uri);
      else controller.items.delete(document.uri.toString());
    }),
  );
}

/** None where the path is a file, is gone again, or belongs to a tool. */
async function fixturesUnder(path: vscode.Uri): Promise<vscode.Uri[]> {
  if (/\/(?:node_modules|\.git)(?:\/|$)/.test(path.path)) return [];
  const type = await vscode.workspace.fs.stat(path).then(
    (stat) => stat.type,
    () => undefined,
  );
  if (type !== vscode.FileType.Directory) return [];
  return findFixtures(path);
}

async function findFixtures(under?: vscode.Uri): Promise<vscode.Uri[]> {
  const { findFiles } = await import("../find-files");
  return findFiles(FIXTURES, under);
}

async function updateItem(controller: vscode.TestController, uri: vscode.Uri): Promise<void> {
  const { glanceAt } = await import("../unopened-files");
  showItem(controller, uri, await glanceAt(uri));
}

function showItem(controller: vscode.TestController, uri: vscode.Uri, file: CheckedFile | undefined): void {
  const id = uri.toString();
  const [range, facts] = [file?.expectation(), file?.facts()];
  // A file that is too broken to show its requests has to fail, rather than drop out of the run.
  const isLive =
    !IS_WEB_WORKER &&
    facts?.kind === "messages" &&
    !facts.isExercise &&
    facts.sentFixture === undefined &&
    (facts.hasRequest || !facts.isReadable);
  if ((!range && !isLive) || fileNameOf(uri).startsWith("._")) {
    controller.items.delete(id);
    return;
  }
  const item = controller.items.get(id) ?? controller.createTestItem(id, "", uri);
  item.label = vscode.workspace.asRelativePath(uri);
  item.description = shorten(facts?.title ?? "");
  item.range = range && editorRangeOf(range);
  item.tags = [...(range ? [OFFLINE] : []), ...(isLive ? [LIVE] : [])];
  controller.items.add(item);
}
