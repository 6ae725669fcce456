import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { printoutsOf } from "../../classroom/worksheet/worksheet";
import { UserError, say } from "../../core/base/text";
import { attempt } from "../files";
import { lessonAt, shippedLessonPaths } from "../lessons";
import { print, writeFiles } from "../output";
import { EXIT, type Verb } from "../verb";

export const verb: Verb = {
  usage: "[LESSON…] --out FOLDER [--lang en|zh-cn]",
  summary: say(
    "Write a lesson's worksheets and its separate key, for a browser to print. Without LESSON, those of the whole course.",
    "生成课程的学习单和单独的参考答案，用浏览器打印。不给 LESSON 就生成整套内置课程的。",
  ),
  options: { out: { type: "string" } },
  run({ options: { out }, operands, language }) {
    if (typeof out !== "string" || out === "")
      throw new UserError(
        say("Say where the pages go, with --out FOLDER.", "请用 --out FOLDER 指定保存到哪个文件夹。"),
      );
    const lessons = (operands.length > 0 ? operands : shippedLessonPaths()).map(lessonAt);
    const pages = lessons
      .flatMap((lesson) => printoutsOf(lesson, language))
      .map(({ name, html }) => ({ path: join(out, name), content: html }));
    // Windows refuses to make a drive's root, although it is there.
    if (!existsSync(out)) attempt(out, () => mkdirSync(out, { recursive: true }));
    writeFiles(pages);
    print(pages.map(({ path }) => `${path}\n`).join(""), language);
    return EXIT.clean;
  },
};
