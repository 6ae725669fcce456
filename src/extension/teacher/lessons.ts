import * as vscode from "vscode";
import { textOf, type Lesson } from "../../classroom/lesson/format";
import { printoutsOf } from "../../classroom/worksheet/worksheet";
import { listOf, say, shorten, type Language } from "../../core/base/text";
import { chooseFolder, defaultFolder, freeName, writeText } from "../files";
import { findLessons, loadLesson } from "../lesson/library";
import { fileNameOf } from "../ranges";
import type { Services } from "../services";
import { isLesson } from "./lesson-editing";
import { newLesson } from "./new-lesson";

export function registerLessonCommands(services: Services): void {
  services.command("newLesson", (source: unknown) => newLesson(services, source));
  services.command("saveWorksheet", (lesson: unknown, folder: unknown) => saveWorksheet(services, lesson, folder));
}

async function saveWorksheet(services: Services, given: unknown, target: unknown): Promise<void> {
  const { language } = services;
  const lesson = given instanceof vscode.Uri ? await loadLesson(given) : await chooseLesson(services);
  if (!lesson) return;
  const languages = target instanceof vscode.Uri ? [language.current] : await chooseLanguages(services);
  if (!languages) return;
  const printouts = languages.flatMap((chosen) => printoutsOf(lesson, chosen));
  const title = language.of(say("Where should the worksheet and its key go?", "学习单和参考答案保存到哪里？"));
  const folder = await chooseFolder({ title }, target);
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

async function chooseLesson(services: Services): Promise<Lesson | undefined> {
  const { context, language } = services;
  const active = vscode.window.activeTextEditor?.document;
  if (active && isLesson(active)) return loadLesson(active.uri);
  const { files, problems } = await findLessons(context, defaultFolder().fsPath);
  for (const problem of problems) services.tell("warning", problem);
  if (files.length === 1 && problems.length === 0) return files[0]?.lesson;
  const choices = files.map(({ lesson, uri }) => ({
    label: shorten(language.of(textOf(lesson.title))),
    description: fileNameOf(uri),
    lesson,
  }));
  const title = language.of(say("Which lesson?", "选择哪一门课？"));
  return (await vscode.window.showQuickPick(choices, { title }))?.lesson;
}
