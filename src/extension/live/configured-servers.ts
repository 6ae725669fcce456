import * as vscode from "vscode";
import type { CheckedFile, ConfiguredServer } from "../../core";
import { say, shorten, UserError } from "../../core/base/text";
import type { Need } from "../../live/index";
import { findFiles } from "../find-files";
import type { Services } from "../services";
import { glanceAt } from "../unopened-files";
import type { ChosenTarget } from "./choose-target";
import { loadLive, requireDiskPath } from "../live-requirements";

export interface ServerInFile extends ConfiguredServer {
  readonly uri: vscode.Uri;
  readonly file: CheckedFile;
}

const CONFIGURATIONS = { glob: "**/{.mcp.json,mcp.json}", name: /^\.?mcp\.json$/ };
const MOST_FILES = 30;

/** What the user typed for each variable, to offer again. It may be a secret, so it is kept in memory only. */
const typedValues = new Map<string, string>();

/** The Servers of the open configurations, and of those in the workspace. */
export async function findServers({ documents }: Services): Promise<ServerInFile[]> {
  const open = documents.all.filter((document) => documents.fileIfChecked(document)?.facts().kind === "configuration");
  const found = await findFiles(CONFIGURATIONS, undefined, MOST_FILES);
  const uris = new Map([...open.map(({ uri }) => uri), ...found].map((uri) => [uri.toString(), uri]));
  return (await Promise.all([...uris.values()].map(serversAt))).flat();
}

export async function serversAt(uri: vscode.Uri): Promise<ServerInFile[]> {
  const file = await glanceAt(uri);
  return file?.servers().map((server) => ({ ...server, uri, file })) ?? [];
}

/** Fills in an entry's variables, and asks for those that have no value. Undefined if the user backs out. */
export async function targetOfServer(services: Services, server: ServerInFile): Promise<ChosenTarget | undefined> {
  const { resolveConfigured, thisComputer } = await loadLive();
  const { uri, file, index, name } = server;
  const settings = file.settingsOfServer(index);
  const folder = vscode.workspace.getWorkspaceFolder(uri) ?? vscode.workspace.workspaceFolders?.[0];
  const given = new Map<string, string>();
  const surroundings = {
    ...thisComputer(),
    file: uri.scheme === "untitled" ? undefined : requireDiskPath(uri),
    workspaceFolder: folder && requireDiskPath(folder.uri),
    given,
  };

  let resolution = resolveConfigured(settings, surroundings);
  for (const need of "needs" in resolution ? resolution.needs : []) {
    const key = JSON.stringify([uri.toString(), name, need.written]);
    const value = await askFor(services, need, typedValues.get(key));
    if (value === undefined) return undefined;
    typedValues.set(key, value);
    given.set(need.written, value);
  }
  if (given.size > 0) resolution = resolveConfigured(settings, surroundings);
  if ("refusal" in resolution) throw new UserError(resolution.refusal);

  const { target, lines } = resolution;
  const lead =
    "url" in target
      ? say("This address will be contacted.", "将连接这个地址。")
      : say("This command will run under your user account.", "将以你的身份运行这条命令。");
  const all = [lead, ...lines];
  const description = say(all.map(({ en }) => en).join("\n"), all.map(({ zh }) => zh).join("\n"));
  return { name, target, description };
}

function askFor({ language }: Services, need: Need, earlier: string | undefined): Thenable<string | undefined> {
  const { kind, options, isPassword } = need;
  const name = shorten(need.name);
  const title = language.of(
    kind === "input"
      ? say(`The configuration asks for ${name}`, `这份配置需要你输入 ${name}`)
      : say(
          `${name} is not set in the editor's environment. Give it a value`,
          `编辑器的环境里没有 ${name}，请给出它的值`,
        ),
  );
  // A placeholder is plain text, whereas a prompt would turn the file's words into links.
  const placeHolder = shorten(need.description ?? "", 200);
  if (options.length > 0) return vscode.window.showQuickPick(options, { title, placeHolder, ignoreFocusOut: true });
  const value = earlier ?? need.default;
  return vscode.window.showInputBox({ title, placeHolder, value, password: isPassword, ignoreFocusOut: true });
}
