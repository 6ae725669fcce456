import * as vscode from "vscode";
import { say, type Text } from "../core/base/text";
import type { Services } from "./services";

export const WAITING_FOR_RESPONSE = say("Waiting for the Server's response…", "正在等待 Server 的响应……");

const running = new Map<string, Promise<vscode.Uri | undefined>>();

/** While an action runs, asking for it again only waits for it. A double click must not send a call twice. */
export function once(key: string, action: () => Promise<vscode.Uri | undefined>): Promise<vscode.Uri | undefined> {
  const result = running.get(key) ?? action().finally(() => running.delete(key));
  running.set(key, result);
  return result;
}

export function signalOf(token: vscode.CancellationToken): AbortSignal {
  const controller = new AbortController();
  token.onCancellationRequested(() => controller.abort());
  if (token.isCancellationRequested) controller.abort();
  return controller.signal;
}

/** Shows that we are waiting, with a Cancel button. */
export function whileWaiting<T>(
  { language }: Services,
  title: Text,
  wait: (cancel: AbortSignal) => Promise<T>,
): Thenable<T> {
  const options = { location: vscode.ProgressLocation.Notification, title: language.of(title), cancellable: true };
  return vscode.window.withProgress(options, (_progress, token) => wait(signalOf(token)));
}

/** For a recording that has no place in the user's folders. */
export function storedPath({ context }: Services, name: string): string {
  // eslint-disable-next-line no-restricted-syntax -- In Node, our storage is always on this disk.
  return vscode.Uri.joinPath(context.globalStorageUri, "recordings", name).fsPath;
}
