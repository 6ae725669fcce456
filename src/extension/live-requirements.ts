import * as vscode from "vscode";
import { UserError, say } from "../core/base/text";
import type * as Live from "../live/index";
import { diskPathOf, IS_WEB_WORKER } from "./host";

const IN_BROWSER = say(
  "Nothing was started or contacted: an extension that runs in a browser cannot do that. Open the file in VS Code on your computer, or in a Codespace.",
  "没有启动或连接 Server：扩展在浏览器里运行时做不到这一点。请在电脑上安装的 VS Code 或 Codespaces 里打开这个文件。",
);
const NOT_ON_DISK = say(
  "Nothing was started or contacted: these files are not on the disk of the computer that would run the Server. Copy them to a folder there, and open that folder.",
  "没有启动或连接 Server：这些文件不在要运行 Server 的那台电脑的磁盘上。请把它们复制到那台电脑的文件夹里，再打开那个文件夹。",
);
const NOT_TRUSTED = say(
  "Nothing was started or contacted: that needs a trusted workspace. To trust this one, click Restricted Mode in the status bar. Send for Real uses the practice Server, and works without.",
  "没有启动或连接 Server：这需要先信任工作区。点击状态栏里的“受限模式”（Restricted Mode）即可信任。“真实发送”（Send for Real）用的是内置的练习 Server，不受此限。",
);

/** The only way to the code that starts or contacts a Server. It needs Node, and is loaded when it is first used. */
export function loadLive(): Promise<typeof Live> {
  requireNode();
  // eslint-disable-next-line no-restricted-syntax -- This is loadLive.
  return import("../live/index");
}

/** All that even the practice Server needs. */
function requireNode(): void {
  if (IS_WEB_WORKER) throw new UserError(IN_BROWSER);
}

/** What any other Server needs, checked before the user is asked for one. */
export function requireTrustedDisk(): void {
  requireNode();
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length > 0 && !folders.some(({ uri }) => diskPathOf(uri))) throw new UserError(NOT_ON_DISK);
  if (!vscode.workspace.isTrusted) throw new UserError(NOT_TRUSTED);
}

/** The same path on this disk would be another file, so a file from elsewhere is refused. */
export function requireDiskPath(uri: vscode.Uri): string {
  const path = diskPathOf(uri);
  if (path === undefined) throw new UserError(NOT_ON_DISK);
  return path;
}
