import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { LESSON_SUFFIX } from "../../classroom/lesson/format";
import { reviewCsv } from "../../classroom/review/csv";
import { gather, noHandIns, type Folder } from "../../classroom/review/gather";
import { readNameList } from "../../classroom/review/name-list";
import { reviewPage, reviewSummary } from "../../classroom/review/page";
import { reviewOf } from "../../classroom/review/review";
import { UserError, say, shorten } from "../../core/base/text";
import { readBytes } from "../files";
import { isFolder } from "../folders";
import { lessonAt, shippedLessonPaths } from "../lessons";
import { writeOutput } from "../output";
import { choice, EXIT, type Verb } from "../verb";

export const verb: Verb = {
  usage: "FOLDER [--out FILE] [--format html|csv] [--lesson FILE] [--names FILE]",
  summary: say(
    "Sum up a class's hand-ins on one page, or as a table for a spreadsheet. There is no score. --names gives a list of names, to show who has not handed in.",
    "把全班的作业汇总成一个网页，或一张可用电子表格打开的表。不打分。用 --names 给出名单，可以看到谁还没交。",
  ),
  options: {
    out: { type: "string" },
    format: { type: "string" },
    lesson: { type: "string" },
    names: { type: "string" },
  },
  async run({ options: { out, format, lesson, names }, operands: [root, ...rest], language }) {
    if (root === undefined || rest.length > 0 || !isFolder(root))
      throw new UserError(say("Name the one folder that holds the hand-ins.", "请给出存放作业的那一个文件夹。"));
    const isCsv = choice("format", format ?? (/\.csv$/i.test(String(out)) ? "csv" : "html"), ["html", "csv"]) === "csv";
    const own = typeof lesson === "string" ? [lessonAt(lesson)] : [];
    const list = typeof names === "string" ? readNameList(readBytes(names)) : undefined;
    const gathered = await gather(folderAt(root));
    const taken = new Set(gathered.found.map(({ handIn }) => handIn.lesson.id));
    const shipped = shippedLessonPaths().filter((path) => taken.has(basename(path, LESSON_SUFFIX)));
    const review = reviewOf({ ...gathered, lessons: [...own, ...gathered.lessons] }, shipped.map(lessonAt), list);

    for (const { path, text } of [...review.unreadable, ...review.duplicates, ...review.trials])
      console.error(`${shorten(path, 500)}: ${text[language]}`);
    if (review.lessons.length === 0) throw noHandIns(root);
    writeOutput((isCsv ? reviewCsv : reviewPage)(review, language), language, out);
    console.error(reviewSummary(review)[language]);
    return EXIT.clean;
  },
};

function folderAt(root: string): Folder {
  return {
    list: (path) =>
      readdirSync(join(root, path), { withFileTypes: true })
        .filter((entry) => entry.isFile() || entry.isDirectory())
        .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() })),
    sizeOf: (path) => statSync(join(root, path)).size,
    read: (path) => readFileSync(join(root, path)),
  };
}
