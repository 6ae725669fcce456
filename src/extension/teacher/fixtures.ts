import * as vscode from "vscode";
import { CheckedFile, withExpectation, type ExchangeItem, type ItemPlace } from "../../core";
import { decode } from "../../core/base/decode";
import { say, UserError, type Text } from "../../core/base/text";
import { openDocumentAt, urisInTabs } from "../editors";
import { severitiesFor } from "../file-options";
import { createAndShow, stemFor, stemOf } from "../files";
import { plainLabel } from "../pick-label";
import type { Checked, Services } from "../services";
import { fileNameOf } from "../uris";

const ENDING = ".mcp.json";
const TEMPLATES = ["tool-call", "tool-error", "resource-read", "prompt-get", "handshake"];

/** A fixture that calls one tool of a file's catalogue. */
export async function newFixtureForTool({ document, file }: Checked, place: ItemPlace, name: string): Promise<void> {
  const text = file.fixtureForTool(place);
  // The recording of Try this Server lies in the extension's storage, where nobody would look for a test.
  const neighbour = vscode.workspace.getWorkspaceFolder(document.uri) && document.uri;
  await createAndShow({ stem: stemFor(name) ?? "fixture", ending: ENDING }, neighbour, () => text);
}

interface Start extends vscode.QuickPickItem {
  readonly make?: () => { stem: string; text: string; neighbour?: vscode.Uri };
}

export async function newFixture(services: Services, uri: unknown): Promise<void> {
  const { language } = services;
  const heading = (label: string): Start => ({ label, kind: vscode.QuickPickItemKind.Separator });
  const sources = openSources(services, uri);
  const exchangesIn = (source: Checked, exchanges: readonly ExchangeItem[]): Start[] =>
    exchanges
      .filter(({ isWhole }) => isWhole)
      .map((exchange) => ({
        ...describe(exchange, services),
        make: () => ({
          stem: fileStemOf(exchange),
          text: source.file.fixtureFrom(exchange.index),
          neighbour: source.document.uri,
        }),
      }));
  const [first] = sources;
  const atCursor = first && exchangeAtCursor(first);

  const start = await vscode.window.showQuickPick(
    [
      heading(language.of(say("At the cursor", "光标所在的往返"))),
      ...(atCursor ? exchangesIn(first, [atCursor]) : []),
      heading(language.of(say("Templates", "模板"))),
      ...(await Promise.all(TEMPLATES.map((name) => template(name, services)))),
      ...sources.flatMap((source) => [
        heading(fileNameOf(source.document.uri)),
        ...exchangesIn(source, source.file.exchanges()),
      ]),
    ],
    { title: language.of(say("Start a fixture from…", "从哪里开始新建样例？")), matchOnDescription: true },
  );
  const made = start?.make?.();
  if (made) await createFixture(made.stem, made.text, made.neighbour);
}

/**
 * The open files that hold exchanges, the one in front first. A held-back exercise is left out: its copy would be
 * checked at once.
 */
export function openSources({ documents }: Services, uri: unknown): Checked[] {
  const front = uri instanceof vscode.Uri ? openDocumentAt(uri) : undefined;
  const active = front ?? vscode.window.activeTextEditor?.document;
  if (active && !documents.fileOf(active) && new CheckedFile(active.getText()).facts().messageCount > 0)
    documents.inspect(active);
  const visible = vscode.window.visibleTextEditors.map(({ document }) => document);
  const inTabs = urisInTabs();
  const open = documents.all.filter((document) => inTabs.has(document.uri.toString()));
  return [...new Set([...(active ? [active] : []), ...visible, ...open])].flatMap((document) => {
    const file = documents.fileOf(document);
    return file && !file.summary().isHeldBack && !file.facts().isMisdecoded ? { document, file } : [];
  });
}

async function template(name: string, { context, language }: Services): Promise<Start> {
  const folder = language.of(say("en", "zh-cn"));
  const uri = vscode.Uri.joinPath(context.extensionUri, "fixtures", "templates", folder, name + ENDING);
  const text = decode(await vscode.workspace.fs.readFile(uri)).text;
  const { title, firstMethod } = new CheckedFile(text).facts();
  return { label: title ?? name, description: firstMethod, make: () => ({ stem: name, text }) };
}

export async function makeVariant(services: Services, uri: unknown): Promise<void> {
  const { language } = services;
  const source = await services.fileMeant(uri);
  const { document, file } = source;
  const { isHeldBack, exchangeCount } = file.summary();
  if (isHeldBack) throw new UserError(HELD_BACK);
  if (!file.facts().isReadable) throw new UserError(UNREADABLE);
  if (exchangeCount === 0) throw new UserError(NO_REQUEST);
  const exchange = exchangeCount === 1 ? file.exchanges()[0] : await chooseExchange(source, services);
  if (!exchange) return;

  const choices = file.variantsOf(exchange.index, language.current).map((variant) => ({
    label: language.of(variant.fault.title),
    description: plainLabel(variant.change),
    detail: `${variant.rule.name} · ${language.of(variant.rule.title)}`,
    variant,
  }));
  if (choices.length === 0) throw new UserError(NO_FAULT);
  const title = language.of(say("Which one fault should the copy show?", "副本里要放进哪一处错误？"));
  const { variant } = (await vscode.window.showQuickPick(choices, { title, matchOnDescription: true })) ?? {};
  if (variant) await createFixture(`${stemOf(document.uri)}.${variant.fault.name}`, variant.text, document.uri);
}

const HELD_BACK: Text = say(
  "A variant would give away this exercise's verdicts. Predict first, then press the check button.",
  "变式会透露这道练习的检查结果。请先预测，再点击检查按钮。",
);
const UNREADABLE: Text = say(
  "The file cannot be read as it stands. Fix what the Problems list shows, then make the variant.",
  "这个文件现在还读不通。请先改好“问题”列表里的内容，再制作变式。",
);
const NO_REQUEST: Text = say(
  "A variant needs a request, and this file holds none.",
  "制作变式需要一条请求，这个文件里没有。",
);
const NO_FAULT: Text = say(
  "No fault would show here as exactly one new error. Start from an exchange that has no error.",
  "在这里加上任何一处错误，都不能恰好多出一个错误。请从没有错误的往返开始。",
);

async function chooseExchange(source: Checked, services: Services): Promise<ExchangeItem | undefined> {
  const choices = source.file.exchanges().map((exchange) => ({ ...describe(exchange, services), exchange }));
  const title = services.language.of(say("Which exchange should go wrong?", "要让哪一次往返出错？"));
  return (
    exchangeAtCursor(source) ??
    (await vscode.window.showQuickPick(choices, { title, matchOnDescription: true }))?.exchange
  );
}

function exchangeAtCursor({ document, file }: Checked): ExchangeItem | undefined {
  const editor = vscode.window.visibleTextEditors.find((visible) => visible.document === document);
  const message = editor && file.messageAt(document.offsetAt(editor.selection.active));
  return file.exchanges()[message?.exchange ?? -1];
}

function describe(
  { method = "?", subject = "", id, line }: ExchangeItem,
  { language }: Services,
): vscode.QuickPickItem {
  return {
    label: plainLabel(`${method} ${subject}`.trim()),
    description: plainLabel(
      (id === undefined ? "" : `id ${id} · `) + language.of(say(`line ${line}`, `第 ${line} 行`)),
    ),
  };
}

function fileStemOf({ method, subject }: ExchangeItem): string {
  return stemFor((method === "resources/read" ? undefined : subject) ?? method ?? "") ?? "fixture";
}

function createFixture(stem: string, text: string, neighbour: vscode.Uri | undefined): Promise<void> {
  // The folder's own settings may turn an error off or make one of a warning.
  return createAndShow({ stem, ending: ENDING }, neighbour, async (uri) =>
    withExpectation(text, { severities: await severitiesFor(uri) }),
  );
}
