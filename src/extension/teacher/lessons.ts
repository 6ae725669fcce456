import * as vscode from "vscode";
import { refuseErrors } from "../../classroom/lesson-check/refuse-errors";
import { byOrder, listedTitleOf, textOf, type Lesson } from "../../classroom/lesson/format";
import { webPageWith } from "../../classroom/web-page";
import { printoutsOf } from "../../classroom/worksheet/worksheet";
import { CheckedFile } from "../../core";
import { decode } from "../../core/base/decode";
import { say, shorten, type Language } from "../../core/base/text";
import { chooseFile, chooseFolder, defaultFolder, freeName, readBytes, stemFor, textAt, writeText } from "../files";
import { findLessons, loadLesson, shippedLessons } from "../lesson/library";
import { plainLabel } from "../pick-label";
import type { Services } from "../services";
import { fileNameOf } from "../uris";
import { isLesson, lessonOptionsFor } from "./lesson-files";

export async function saveWebPage(services: Services, given: unknown, destination: unknown): Promise<void> {
  const language = services.language.current;
  const sources = await chooseLessons(services, given);
  if (!sources) return;
  const lessons = await Promise.all(sources.map(loadLesson));
  const shipped = new Set((await shippedLessons(services.context)).map(String));
  for (const own of sources.filter((source) => !shipped.has(String(source))))
    refuseErrors(new CheckedFile(await textAt(own), await lessonOptionsFor(own)), fileNameOf(own));
  const [first, second] = lessons;
  const stem = first && !second ? stemOfLesson(first, language) : say("mcp-course", "MCP 课堂")[language];
  const suggested = vscode.Uri.joinPath(defaultFolder(), `${stem}.html`);
  const uri = destination instanceof vscode.Uri ? destination : await chooseFile(suggested);
  if (!uri) return;
  const built = await readBytes(vscode.Uri.joinPath(services.context.extensionUri, "dist", "blank-page.html"));
  await writeText(uri, webPageWith(decode(built).text, lessons));
  services.tell(
    "information",
    say(
      `Saved ${fileNameOf(uri)}. Give this one file to the class: it opens in a browser, and needs no network.`,
      `已保存 ${fileNameOf(uri)}。把这一个文件发给学生就行：用浏览器打开，不需要联网。`,
    ),
  );
}

export async function saveWorksheet(services: Services, given: unknown, destination: unknown): Promise<void> {
  const { language } = services;
  const sources = await chooseLessons(services, given);
  if (!sources) return;
  const lessons = await Promise.all(sources.map(loadLesson));
  const languages = destination instanceof vscode.Uri ? [language.current] : await chooseLanguages(services);
  if (!languages) return;
  const pages = languages.flatMap((chosen) =>
    lessons.flatMap((lesson) =>
      printoutsOf(lesson, chosen).map(({ kind, html }) => ({ stem: `${stemOfLesson(lesson, chosen)} ${kind}`, html })),
    ),
  );
  const title = language.of(say("Where should the worksheet and its key go?", "学习单和参考答案保存到哪里？"));
  const folder = await chooseFolder({ title }, destination);
  if (!folder) return;

  for (const { stem, html } of pages) await writeText(await freeName(folder, { stem, ending: ".html" }), html);
  const where = fileNameOf(folder) || folder.path;
  services.tell(
    "information",
    say(
      `Saved ${pages.length} files in ${where}. Open them in a browser to print. Keep the teacher's key for yourself.`,
      `已在 ${where} 里保存了 ${pages.length} 个文件。请用浏览器打开后打印。参考答案请勿发给学生。`,
    ),
  );
}

/** A teacher knows a lesson by its title, and has never seen its id. */
function stemOfLesson({ id, title }: Lesson, language: Language): string {
  return stemFor(textOf(title)[language]) ?? id;
}

/** The class may read another language than the teacher's editor. */
async function chooseLanguages({ language }: Services): Promise<Language[] | undefined> {
  const single: { label: string; languages: Language[] }[] = [
    { label: "简体中文", languages: ["zh"] },
    { label: "English", languages: ["en"] },
  ];
  const choices: typeof single = [
    ...(language.current === "zh" ? single : single.reverse()),
    { label: language.of(say("Both", "两种都要")), languages: ["zh", "en"] },
  ];
  const title = language.of(say("Print in which language?", "学习单用哪种语言？"));
  return (await vscode.window.showQuickPick(choices, { title }))?.languages;
}

/** The lesson that is given or open, or else what the user picks: one lesson, or the whole course. */
async function chooseLessons(services: Services, given: unknown): Promise<vscode.Uri[] | undefined> {
  const { context, language } = services;
  const active = vscode.window.activeTextEditor?.document;
  const uri = given instanceof vscode.Uri ? given : active && isLesson(active) && active.uri;
  if (uri) return [uri];
  const { files, problems } = await findLessons(context, defaultFolder());
  for (const problem of problems) services.tell("warning", problem);

  const shipped = await shippedLessons(context);
  const choices = files
    .toSorted((a, b) => byOrder(a.lesson, b.lesson))
    .map(({ lesson, uri: found }) => ({
      label: plainLabel(shorten(language.of(listedTitleOf(lesson)))),
      description: shipped.map(String).includes(String(found)) ? undefined : plainLabel(fileNameOf(found)),
      uris: [found],
    }));
  const course = {
    label: language.of(say("The whole built-in course", "整套内置课程")),
    uris: shipped,
  };
  const title = language.of(say("Which lesson?", "选择哪一节课？"));
  return (await vscode.window.showQuickPick([...choices, course], { title }))?.uris;
}
