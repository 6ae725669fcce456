import { resolve } from "node:path";
import { hostOfFile, LESSON_FILE, MARKDOWN_FILE, MESSAGE_FILE } from "../../core";
import { UserError, say, type Language } from "../../core/base/text";
import { checkFile } from "../files";
import { expandPaths, filesOf, type Operand } from "../folders";
import type { Format } from "../formats/format";
import { json } from "../formats/json";
import { junit } from "../formats/junit";
import { sarif } from "../formats/sarif";
import { text } from "../formats/text";
import { print } from "../output";
import { mapWithProgress } from "../progress";
import { choice, complain, EXIT, type Verb } from "../verb";

const FORMATS = { text, json, sarif, junit };

const NOTHING_TO_CHECK = say("It holds nothing that could be checked.", "里面没有可以检查的内容。");

export const verb: Verb = {
  usage: "PATH… [--format text|json|sarif|junit]",
  summary: say("Check files, folders, or - for standard input.", "检查文件、文件夹，或用 - 检查标准输入。"),
  options: { format: { type: "string" } },
  run({ options, operands, command, language }) {
    const format: Format<unknown> = FORMATS[choice("format", options.format, ["text", "json", "sarif", "junit"])];
    return checkAll(expandPaths([...operands, ...command], isWanted), format, language);
  },
};

function isWanted(path: string): boolean {
  return (
    [MESSAGE_FILE, MARKDOWN_FILE, LESSON_FILE].some((name) => name.test(path)) ||
    hostOfFile(resolve(path)) !== undefined
  );
}

/** A file that cannot be read is named, and the other files are still reported. */
function checkAll(operands: readonly Operand[], format: Format<unknown>, language: Language): number {
  const named = new Set(operands.map(({ path }) => path));
  const problems = new Set<string>();
  const unchecked = new Set<string>();
  let status: number = EXIT.clean;
  const parts = mapWithProgress(filesOf(operands), language, (path) => {
    try {
      const file = checkFile(path);
      const coverage = file.coverage();
      if (coverage !== "checked") unchecked.add(path);
      // Most of the Markdown in a folder has nothing to do with MCP.
      if (coverage === "empty" && !named.has(path) && !MESSAGE_FILE.test(path)) return [];
      if (file.summary().errorCount > 0) status = EXIT.errors;
      return [format.part(path, file, language)];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.add(error.text[language]);
      return [];
    }
  }).flat();
  for (const { path, files } of operands) {
    if (files.every((file) => unchecked.has(file)))
      problems.add(new UserError(NOTHING_TO_CHECK).about(path).text[language]);
  }

  if (parts.length > 0) print(format.whole(parts, language), language);
  problems.forEach((problem) => complain(problem));
  return problems.size > 0 ? EXIT.couldNotRun : status;
}
