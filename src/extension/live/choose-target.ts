import * as vscode from "vscode";
import { maskSecrets } from "../../core";
import { memoize } from "../../core/base/memoize";
import { say, shorten, type Text } from "../../core/base/text";
import type { Target } from "../../live/index";
import { defaultFolder } from "../files";
import { plainLabel } from "../pick-label";
import type { Services } from "../services";
import { findServers, serversAt, targetOfServer, type ServerInFile } from "./configured-servers";
import { loadLive, requireDiskPath } from "../live-requirements";

/** A target that the user has named, but not yet confirmed. */
export interface ChosenTarget {
  /** Empty for one that was typed. */
  readonly name: string;
  readonly target: Target;
  /** Exactly what will run or be contacted. */
  readonly description: Text;
}

interface LastTargets {
  readonly typed?: string;
  /** Absent if the typed one was used later. */
  readonly server?: { readonly uri: string; readonly name: string };
}

const STATE_KEY = "lastTargets";

export const chooserOf = memoize((services: Services): TargetChooser => new TargetChooser(services));

/** Has the user name a Server, and offers the last one first. */
class TargetChooser {
  private last: LastTargets;

  constructor(private readonly services: Services) {
    // No file or setting can write to this, so none can put a command in the box.
    this.last = services.context.workspaceState.get(STATE_KEY, {});
  }

  /** A typed command runs in the workspace folder that holds `near`. Undefined if the user backs out. */
  async choose(near?: vscode.Uri): Promise<ChosenTarget | undefined> {
    const { language } = this.services;
    const { server: last, typed } = this.last;
    const isLast = ({ uri, name }: ServerInFile): boolean => uri.toString() === last?.uri && name === last.name;
    const found = await findServers(this.services);
    const lastServer = found.find(isLast) ?? (last && (await serversAt(vscode.Uri.parse(last.uri))).find(isLast));
    if (found.length === 0 && !lastServer) return this.askForTyped(near);

    const itemOf = (server: ServerInFile): vscode.QuickPickItem & { server?: ServerInFile } => ({
      label: plainLabel(server.name) || "Server",
      description: plainLabel(vscode.workspace.asRelativePath(server.uri)),
      server,
    });
    const typing = {
      label: language.of(say("Type a command or a URL…", "输入命令或网址…")),
      description: typed && !mayHoldSecret(typed) ? plainLabel(shorten(typed, 100)) : undefined,
      server: undefined,
    };
    const others = found.filter((server) => !isLast(server)).map(itemOf);
    const servers = lastServer ? [itemOf(lastServer), ...others] : others;
    const items = typed && !lastServer ? [typing, ...servers] : [...servers, typing];
    const title = language.of(say("Which Server?", "选择哪个 Server？"));
    const chosen = await vscode.window.showQuickPick(items, { title, matchOnDescription: true });
    if (!chosen) return undefined;
    return chosen.server ? this.useServer(chosen.server) : this.askForTyped(near);
  }

  useServer(server: ServerInFile): Promise<ChosenTarget | undefined> {
    this.remember({ ...this.last, server: { uri: server.uri.toString(), name: server.name } });
    return targetOfServer(this.services, server);
  }

  private async askForTyped(near: vscode.Uri | undefined): Promise<ChosenTarget | undefined> {
    const { language } = this.services;
    const { describeTarget, parseTarget } = await loadLive();
    const typed = await vscode.window.showInputBox({
      prompt: language.of(
        say(
          'The command that starts a Server, or its URL and any --header "Name: value". No shell reads it, so $, ~ and * are not expanded.',
          '启动 Server 的命令，或者它的网址（后面可以加 --header "Name: value"）。命令不经过 shell，所以 $、~ 和 * 不会展开。',
        ),
      ),
      placeHolder: "node server.js",
      value: this.last.typed,
      ignoreFocusOut: true,
      validateInput: (line) => {
        const parsed = parseTarget(line);
        return "refusal" in parsed ? language.of(parsed.refusal) : undefined;
      },
    });
    const target = parseTarget(typed ?? "");
    if ("refusal" in target) return undefined;
    this.remember({ typed });
    const description = describeTarget(target);
    if ("url" in target) return { name: "", target, description };

    const cwd = requireDiskPath((near && vscode.workspace.getWorkspaceFolder(near)?.uri) ?? defaultFolder());
    const place = shorten(cwd, Infinity);
    return {
      name: "",
      target: { ...target, cwd },
      description: say(`${description.en}\nFolder: ${place}`, `${description.zh}\n所在文件夹：${place}`),
    };
  }

  /** A line that may hold a secret is remembered only until the window closes. */
  private remember(last: LastTargets): void {
    this.last = last;
    const typed = mayHoldSecret(last.typed ?? "") ? undefined : last.typed;
    void this.services.context.workspaceState.update(STATE_KEY, { ...last, typed });
  }
}

/** Any header may be a key, and so may any long part of an address. */
function mayHoldSecret(line: string): boolean {
  return maskSecrets(line) !== line || /^\W?https?:.*(?:[\s?@]\S|[\w-]{20})/i.test(line);
}
