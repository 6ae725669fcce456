import { fstatSync, statSync } from "node:fs";
import { Problem, say } from "../../core/text";
import { writeEntries } from "../../core/write-entries";
import { checkFile, writeOutput } from "../files";
import { EXIT, type Verb } from "../verb";

export const verb: Verb = {
  usage: "FILE [--out FILE]",
  summary: say(
    "Save the messages of a log or any other file as .mcp.jsonl, with secrets masked.",
    "把日志或其他文件里的报文另存为 .mcp.jsonl，并遮盖其中的机密内容。",
  ),
  options: { out: { type: "string" } },
  run({ options: { out }, operands, command }) {
    const [path, ...others] = [...operands, ...command];
    if (path === undefined || others.length > 0)
      throw new Problem(say("Name one file, or - for standard input.", "请给出一个文件，或用 - 表示标准输入。"));
    const report = checkFile(path);
    if (typeof out === "string" && isSameFile(path, out))
      throw new Problem(say("--out names the input. Choose another name.", "--out 指向的是输入文件，请换一个文件名。"));
    writeOutput(writeEntries(report), out);
    return EXIT.clean;
  },
};

/** Names do not tell: a link, or another spelling, may lead to the same file. */
function isSameFile(input: string, output: string): boolean {
  const read = input === "-" ? fstatSync(0, { bigint: true }) : statSync(input, { bigint: true });
  const written = statSync(output, { bigint: true, throwIfNoEntry: false });
  return read.dev === written?.dev && read.ino === written.ino;
}
