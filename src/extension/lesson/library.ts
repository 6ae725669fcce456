import * as vscode from "vscode";
import { LESSON_SUFFIX, type Lesson } from "../../classroom/lesson/format";
import { readLesson } from "../../classroom/lesson/read";
import { describeProblem } from "../../classroom/lesson/versioned-json";
import { LESSON_FILE } from "../../core";
import { UserError, type Text } from "../../core/base/text";
import { entriesOf, textAt } from "../files";
import { findFiles } from "../find-files";
import { shippedFiles } from "../shipped-files";
import { fileNameOf } from "../uris";

export interface LessonFile {
  readonly lesson: Lesson;
  readonly uri: vscode.Uri;
}

const LESSONS = { glob: `**/*${LESSON_SUFFIX}`, name: LESSON_FILE };
const MOST_LESSONS = 50;

/** Reads a lesson, with any edits that are not saved yet. Throws a `UserError` for its first mistake. */
export async function loadLesson(uri: vscode.Uri): Promise<Lesson> {
  const { value, problems } = readLesson(await textAt(uri));
  if (problems) throw new UserError(describeProblem(fileNameOf(uri), problems[0]));
  return value;
}

export function shippedLessons(context: vscode.ExtensionContext): Promise<vscode.Uri[]> {
  return shippedFiles(context, "lessons");
}

/** The given lesson, those in the folder and the workspace, and the shipped ones, in that order. */
export async function findLessons(
  context: vscode.ExtensionContext,
  folder: vscode.Uri,
  given?: vscode.Uri,
): Promise<{ files: LessonFile[]; problems: Text[] }> {
  const found = await Promise.all([
    lessonsIn(folder),
    findFiles(LESSONS, undefined, MOST_LESSONS),
    shippedLessons(context),
  ]);
  const files: LessonFile[] = [];
  const problems: Text[] = [];
  for (const uri of new Map([given ?? [], ...found].flat().map((uri) => [uri.toString(), uri])).values()) {
    try {
      files.push({ uri, lesson: await loadLesson(uri) });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.push(error.text);
    }
  }
  return { files, problems };
}

async function lessonsIn(folder: vscode.Uri): Promise<vscode.Uri[]> {
  const names = (await entriesOf(folder)).map(([name]) => name).filter((name) => name.endsWith(LESSON_SUFFIX));
  return names.sort().map((name) => vscode.Uri.joinPath(folder, name));
}
