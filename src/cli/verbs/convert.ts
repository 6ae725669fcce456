import { say, UserError, type Text } from "../../core/base/text";
import { chunksFrom } from "../chunks";
import { checkWithProgress } from "../files";
import { runJob } from "../long-job";
import { writeOutput } from "../output";
import { progressOf } from "../progress";
import { complain, EXIT, type Verb } from "../verb";

export const verb: Verb = {
  usage: "FILE [--out FILE]",
  summary: say(
    "Save the messages of a log or any other file as .mcp.jsonl, with secrets masked.",
    "把日志或其他文件里的报文另存为 .mcp.jsonl，并遮盖其中的机密内容。",
  ),
  options: { out: { type: "string" } },
  run({ options: { out }, operands, language }) {
    const [path, ...others] = operands;
    if (path === undefined || others.length > 0)
      throw new UserError(say("Name one file, or - for standard input.", "请给出一个文件，或用 - 表示标准输入。"));
    return runJob([path], language, () => {
      const file = checkWithProgress(path, progressOf(path, language));
      let warning: Text | undefined;
      const copy = chunksFrom((write) => (warning = file.writeSavedCopy(write)));
      writeOutput(Buffer.concat(copy), language, out, path);
      if (warning) complain(warning[language]);
      return EXIT.clean;
    });
  },
};
