import { resolve } from "node:path";
import { hostOfFile, LESSON_FILE, MARKDOWN_FILE, MESSAGE_FILE } from "../../core";
import { UserError, say, type Language, type Text } from "../../core/base/text";
import { checkWithProgress } from "../files";
import { expandPaths, filesOf, type Operand } from "../folders";
import type { Format } from "../formats/format";
import { json } from "../formats/json";
import { junit } from "../formats/junit";
import { sarif } from "../formats/sarif";
import { text } from "../formats/text";
import { runJob } from "../long-job";
import { printAll } from "../output";
import { progressOf } from "../progress";
import { choice, complain, EXIT, type Verb } from "../verb";

const FORMATS = { text, json, sarif, junit };

const NOTHING_TO_CHECK = say("It holds nothing that could be checked.", "里面没有可以检查的内容。");

export const verb: Verb = {
  usage: "PATH… [--format text|json|sarif|junit]",
  summary: say("Check files, folders, or - for standard input.", "检查文件、文件夹，或用 - 检查标准输入。"),
  options: { format: { type: "string" } },
  run({ options, operands, language }) {
    const format = FORMATS[choice("format", options.format, ["text", "json", "sarif", "junit"])];
    const found = expandPaths(operands, isWanted);
    return runJob(filesOf(found), language, () => checkAll(found, format, language));
  },
};

function isWanted(path: string): boolean {
  return (
    [MESSAGE_FILE, MARKDOWN_FILE, LESSON_FILE].some((name) => name.test(path)) ||
    hostOfFile(resolve(path)) !== undefined
  );
}

/** A file that cannot be read is named, and the other files are still reported. */
function checkAll(operands: readonly Operand[], format: Format, language: Language): number {
  const named = new Set(operands.map(({ path }) => path));
  const problems = new Map<string, Text>();
  /** With the reason, for a file that was refused. */
  const unchecked = new Map<string, Text | undefined>();
  let status: number = EXIT.clean;
  printAll(language, (write) => {
    const report = format(write, language);
    const isReported = filesOf(operands).map((path, index, { length }) => {
      try {
        const file = checkWithProgress(path, progressOf(path, language, index, length));
        const coverage = file.coverage();
        if (coverage !== "checked") unchecked.set(path, file.facts().refusal);
        // Most of the Markdown in a folder has nothing to do with MCP.
        if (coverage === "empty" && !named.has(path) && !MESSAGE_FILE.test(path)) return false;
        if (file.summary().errorCount > 0) status = EXIT.errors;
        report.add(path, file);
        return true;
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        problems.set(path, error.text);
        return false;
      }
    });
    if (isReported.includes(true)) report.end();
  });
  for (const { path, files } of operands) {
    if (files.every((file) => unchecked.has(file)))
      problems.set(path, new UserError(unchecked.get(path) ?? NOTHING_TO_CHECK).about(path).text);
  }

  problems.forEach((problem) => complain(problem[language]));
  return problems.size > 0 ? EXIT.couldNotRun : status;
}
