import { readFileSync } from "node:fs";
import { join } from "node:path";
import { webPageWith } from "../../classroom/web-page";
import { say, UserError } from "../../core/base/text";
import { faultlessLessonAt, lessonAt, shippedLessonPaths } from "../lessons";
import { print, writeFiles } from "../output";
import { EXIT, type Verb } from "../verb";

export const verb: Verb = {
  usage: "[LESSON…] --out FILE",
  summary: say(
    "Write one web page that holds the lessons, and works in a browser with no network. Without LESSON, the whole course.",
    "把课程生成为一个网页文件，用浏览器打开即可，不需要联网。不给 LESSON 就生成整套内置课程。",
  ),
  options: { out: { type: "string" } },
  run({ options: { out }, operands, language }) {
    if (typeof out !== "string" || !/\.html?$/i.test(out)) {
      throw new UserError(
        say(
          "Name the page with --out, as in --out lesson.html. A browser opens it only if it ends in .html.",
          "请用 --out 给出网页的文件名，例如 --out lesson.html。文件名要以 .html 结尾，浏览器才能打开。",
        ),
      );
    }
    // The tests check the built-in course.
    const lessons = operands.length > 0 ? operands.map(faultlessLessonAt) : shippedLessonPaths().map(lessonAt);
    writeFiles([
      { path: out, content: webPageWith(readFileSync(join(__dirname, "blank-page.html"), "utf8"), lessons) },
    ]);
    print(`${out}\n`, language);
    return EXIT.clean;
  },
};
