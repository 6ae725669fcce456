import { basename } from "node:path";
import type { CheckedFile } from "../../core";
import { say, UserError, type Language, type Text } from "../../core/base/text";
import type { Served } from "./source";

export interface NamedFile {
  readonly name: string;
  readonly file: CheckedFile;
}

/** Throws a `UserError` for a file that has nothing to give. */
export function servedFrom(files: readonly NamedFile[], language: Language): Served {
  const sources = files.flatMap(({ name, file }) => {
    const obstacle = obstacleToServing(file);
    if (obstacle) throw new UserError(obstacle).about(name);
    return file.material().map((material) => ({ ...material, name: basename(name) }));
  });
  return { sources, language };
}

export function obstacleToServing(file: CheckedFile): Text | undefined {
  if (file.facts().isExercise) return IS_EXERCISE;
  return file.material().length === 0 ? NOTHING_TO_SERVE : undefined;
}

const IS_EXERCISE = say("An exercise cannot be served.", "练习文件不能用来提供响应。");
const NOTHING_TO_SERVE = say(
  "It holds no readable request from a Client, and no tools, so there is nothing to serve.",
  "里面既没有读得通的 Client 请求，也没有 tools，所以没有可提供的响应。",
);
