import * as vscode from "vscode";
import { refuseErrors } from "../../classroom/lesson-check/refuse-errors";
import { byOrder, textOf } from "../../classroom/lesson/format";
import { webPageWith } from "../../classroom/web-page";
import { printoutsOf } from "../../classroom/worksheet/worksheet";
import { CheckedFile } from "../../core";
import { decode } from "../../core/base/decode";
import { listOf, say, shorten, type Language } from "../../core/base/text";
import { chooseFile, chooseFolder, defaultFolder, freeName, readBytes, textAt, writeText } from "../files";
import { findLessons, loadLesson, shippedLessons } from "../lesson/library";
import { plainLabel } from "../pick-label";
import type { Services } from "../services";
import { fileNameOf } from "../uris";
import { isLesson, lessonOptionsFor } from "./lesson-files";

export async function saveWebPage(services: Services, given: unknown, destination: unknown): Promise<void> {
  const sources = await chooseLessons(services, given);
  if (!sources) return;
  const lessons = await Promise.all(sources.map(loadLesson));
  const shipped = new Set((await shippedLessons(services.context)).map(String));
  for (const own of sources.filter((source) => !shipped.has(String(source))))
    refuseErrors(new CheckedFile(await textAt(own), await lessonOptionsFor(own)), fileNameOf(own));
  const [first, second] = lessons;
  const name = first && !second ? `${first.id}.html` : "mcp-course.html";
  const uri =
    destination instanceof vscode.Uri ? destination : await chooseFile(vscode.Uri.joinPath(defaultFolder(), name));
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
  const printouts = languages.flatMap((chosen) => lessons.flatMap((lesson) => printoutsOf(lesson, chosen)));
  const title = language.of(say("Where should the worksheet and its key go?", "学习单和参考答案保存到哪里？"));
  const folder = await chooseFolder({ title }, destination);
  if (!folder) return;

  const names: string[] = [];
  for (const { name, html } of printouts) {
    const uri = await freeName(folder, { stem: name.replace(/\.html$/, ""), ending: ".html" });
    await writeText(uri, html);
    names.push(fileNameOf(uri));
  }
  services.tell(
    "information",
    say(
      `Saved ${listOf(names, "and").en}. Open them in a browser to print. A file with “key” in its name holds the answers.`,
      `已保存 ${listOf(names, "and").zh}。请用浏览器打开后打印。文件名里带 key 的是参考答案。`,
    ),
  );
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

  const choices = files
    .toSorted((a, b) => byOrder(a.lesson, b.lesson))
    .map(({ lesson, uri: found }) => ({
      label: plainLabel(shorten(language.of(textOf(lesson.title)))),
      description: plainLabel(fileNameOf(found)),
      uris: [found],
    }));
  const course = {
    label: language.of(say("The whole built-in course", "整套内置课程")),
    uris: await shippedLessons(context),
  };
  const title = language.of(say("Which lesson?", "选择哪一门课？"));
  return (await vscode.window.showQuickPick([...choices, course], { title }))?.uris;
}
