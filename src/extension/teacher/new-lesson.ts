import { applyEdits, modify } from "jsonc-parser";
import * as vscode from "vscode";
import { byOrder, LESSON_SUFFIX, listedTitleOf } from "../../classroom/lesson/format";
import { draftLesson } from "../../classroom/new-lesson/draft";
import { CheckedFile } from "../../core";
import { decode } from "../../core/base/decode";
import { say, UserError } from "../../core/base/text";
import { createAndShow, defaultFolder, readBytes, stemOf, textAt } from "../files";
import { adviceIfTooLarge } from "../large-files";
import { loadLesson, shippedLessons } from "../lesson/library";
import { plainLabel } from "../pick-label";
import type { Services } from "../services";
import { fileNameOf } from "../uris";
import { openSources } from "./fixtures";

interface Start extends vscode.QuickPickItem {
  readonly begin?: () => Promise<void>;
}

/** `given` is a fixture, recording or log to start from. Without it, the user chooses. */
export async function newLesson(services: Services, given: unknown): Promise<void> {
  if (given instanceof vscode.Uri) return draftFrom(services, given);
  const { language, context } = services;
  const heading = (en: string, zh: string): Start => ({
    label: language.of(say(en, zh)),
    kind: vscode.QuickPickItemKind.Separator,
  });
  const shipped = await Promise.all(
    (await shippedLessons(context)).map(async (uri) => ({ uri, lesson: await loadLesson(uri) })),
  );
  const open = openSources(services, undefined).filter(({ file }) => file.summary().exchangeCount > 0);

  const start = await vscode.window.showQuickPick<Start>(
    [
      heading("Copy a built-in lesson", "复制一节内置课程"),
      ...shipped
        .sort((a, b) => byOrder(a.lesson, b.lesson))
        .map(({ uri, lesson }) => ({
          label: language.of(listedTitleOf(lesson)),
          begin: () => copy(uri),
        })),
      heading("A lesson about your own Server", "为自己的 Server 编一节课"),
      ...open.map(({ document: { uri } }) => ({
        label: plainLabel(fileNameOf(uri)),
        begin: () => draftFrom(services, uri),
      })),
      {
        label: language.of(say("Choose a fixture, recording or log…", "选择样例、录制记录或日志……")),
        async begin() {
          const [uri] = (await vscode.window.showOpenDialog({ defaultUri: defaultFolder() })) ?? [];
          if (uri) await draftFrom(services, uri);
        },
      },
    ],
    { title: language.of(say("Start a lesson from…", "从哪里开始新建课程？")) },
  );
  return start?.begin?.();
}

async function copy(source: vscode.Uri): Promise<void> {
  const { text } = decode(await readBytes(source));
  await createLesson("my-lesson", applyEdits(text, modify(text, ["id"], newId(), {})));
}

async function draftFrom({ language }: Services, source: vscode.Uri): Promise<void> {
  const tooLarge = await adviceIfTooLarge(source);
  if (tooLarge) throw new UserError(tooLarge);
  const file = new CheckedFile(await textAt(source), { name: source.path, holdBack: "exercise" });
  if (file.facts().kind === "lesson") return copy(source);
  const name = stemOf(source);
  await createLesson(name, draftLesson(file, { id: newId(), name, language: language.current }), source);
}

/** With an id of its own, a lesson's hand-ins are never taken for another's. */
function newId(): string {
  return `lesson-${crypto.randomUUID().slice(0, 6)}`;
}

function createLesson(stem: string, text: string, neighbour?: vscode.Uri): Promise<void> {
  return createAndShow({ stem, ending: LESSON_SUFFIX }, neighbour, () => text);
}
