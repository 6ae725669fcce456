import * as vscode from "vscode";
import type { RealDifference } from "../../core";
import { say, sentences, shorten, UserError, type Text } from "../../core/base/text";
import type { LiveTest } from "../../live/index";
import { chooserOf } from "./choose-target";
import { confirm } from "./confirm";
import { loadLive, requireTrustedDisk } from "../live-requirements";
import { signalOf } from "../running";
import { IS_WEB_WORKER } from "../host";
import { editorRangeOf } from "../ranges";
import type { Services } from "../services";
import { checkedAt } from "../unopened-files";

/** A test, and the file that it stands for. */
export type FileItem = vscode.TestItem & { readonly uri: vscode.Uri };

export interface RunRequest {
  readonly items: readonly FileItem[];
  readonly start: () => vscode.TestRun;
}

const NO_ERROR = say("(no error)", "（没有错误）");
const NO_EXPECT = say(
  'No fixture here has "expect", so nothing was tested.',
  '这里没有带 "expect" 的样例，所以什么都没有测试。',
);
const HOW_TO_SEND = say(
  'To send their requests, choose "Test a Server…" under the arrow beside the run button.',
  "如果要发送它们的请求，请点运行按钮旁的箭头，选择“测试 Server…”。",
);
/** Each is drawn in the editor. The run's output has them all. */
const MOST_MESSAGES = 100;

/** Compares each fixture's errors with its `expect`. Contacts nothing. */
export async function runOffline(services: Services, { items, start }: RunRequest): Promise<void> {
  if (items.length === 0) throw new UserError(sentences(NO_EXPECT, !IS_WEB_WORKER && HOW_TO_SEND));
  const run = start();
  const list = (names: readonly string[]): string => names.join("\n") || services.language.of(NO_ERROR);
  for (const item of items) {
    if (run.token.isCancellationRequested) break;
    await unlessBroken(services, run, item, async () => {
      const comparison = (await checkedAt(item.uri)).compareWithExpected();
      if (!comparison) {
        run.skipped(item);
        return;
      }
      const values = { expected: list(comparison.expected), got: list(comparison.actual) };
      report(
        services,
        run,
        item,
        comparison.differences.map((difference) => ({ ...difference, values })),
      );
    });
  }
  run.end();
}

/** Sends each file's requests, once the user has confirmed the Server and all the calls. */
export async function runAgainstServer(services: Services, request: RunRequest): Promise<void> {
  requireTrustedDisk();
  const { describeCalls, prepareTest } = await loadLive();
  // What is confirmed is what is sent, whatever is edited meanwhile.
  const tests = new Map<FileItem, Promise<LiveTest>>();
  const plans = [];
  for (const item of request.items) {
    const test = checkedAt(item.uri).then(prepareTest);
    tests.set(item, test);
    const plan = (await test.catch(() => undefined))?.plan;
    if (plan) plans.push(plan);
  }
  const chosen = await chooserOf(services).choose(request.items[0]?.uri);
  if (!chosen || (plans.length > 0 && !(await confirm(services, chosen, describeCalls(plans))))) return;

  const run = request.start();
  const options = { cancel: signalOf(run.token), language: services.language.current };
  for (const item of request.items) run.enqueued(item);
  for (const [item, test] of tests) {
    if (run.token.isCancellationRequested) break;
    run.started(item);
    await unlessBroken(services, run, item, async () => {
      const started = performance.now();
      const { differences, isSkipped, remark } = await (await test).run(chosen.target, options);
      if (remark) print(services, run, item, remark);
      if (isSkipped) run.skipped(item);
      else report(services, run, item, differences, performance.now() - started);
    });
  }
  run.end();
}

async function unlessBroken(
  { language }: Services,
  run: vscode.TestRun,
  item: FileItem,
  action: () => Promise<void>,
): Promise<void> {
  try {
    await action();
  } catch (error) {
    run.errored(item, new vscode.TestMessage(error instanceof UserError ? language.of(error.text) : String(error)));
  }
}

function report(
  services: Services,
  run: vscode.TestRun,
  item: FileItem,
  differences: readonly RealDifference[],
  milliseconds?: number,
): void {
  for (const { message } of differences) print(services, run, item, message);
  const messages = differences.slice(0, MOST_MESSAGES).map(({ message, range, values, path }) => {
    const text = services.language.of(sentences(message, path !== undefined && howToAllow(path)));
    const shown = values ? vscode.TestMessage.diff(text, values.expected, values.got) : new vscode.TestMessage(text);
    return Object.assign(shown, { location: new vscode.Location(item.uri, editorRangeOf(range)) });
  });
  if (messages.length === 0) run.passed(item, milliseconds);
  else run.failed(item, messages, milliseconds);
}

function howToAllow(path: string): Text {
  const varies = `"varies": [${JSON.stringify(shorten(path, 200))}]`;
  return say(`If it changes with every call, add ${varies}.`, `如果它每次调用都会变，请加上 ${varies}。`);
}

function print({ language }: Services, run: vscode.TestRun, item: FileItem, text: Text): void {
  run.appendOutput(`${shorten(item.label, 500)}: ${shorten(language.of(text), Infinity)}\r\n`);
}
