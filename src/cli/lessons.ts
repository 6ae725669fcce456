import { join } from "node:path";
import { refuseErrors } from "../classroom/lesson-check/refuse-errors";
import type { Lesson } from "../classroom/lesson/format";
import { readLesson } from "../classroom/lesson/read";
import { describeProblem } from "../classroom/lesson/versioned-json";
import { decode } from "../core/base/decode";
import { UserError, sentences } from "../core/base/text";
import { checkBytes, readBytes } from "./files";
import { findFiles } from "./folders";

export function shippedLessonPaths(): string[] {
  return findFiles([join(__dirname, "..", "fixtures", "lessons")], /\.lesson\.json$/);
}

export function lessonAt(path: string): Lesson {
  return lessonIn(readBytes(path), path);
}

export function faultlessLessonAt(path: string): Lesson {
  const bytes = readBytes(path);
  const lesson = lessonIn(bytes, path);
  refuseErrors(checkBytes(bytes, path), path);
  return lesson;
}

function lessonIn(bytes: Uint8Array, path: string): Lesson {
  const { value, problems } = readLesson(decode(bytes).text);
  if (value) return value;
  throw new UserError(sentences(...problems.map((problem) => describeProblem(path, problem))));
}
