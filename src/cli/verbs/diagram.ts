import { UserError, say } from "../../core/base/text";
import { toMermaid } from "../../diagram/mermaid";
import { toSvg } from "../../diagram/svg";
import { checkWithProgress } from "../files";
import { runJob } from "../long-job";
import { writeOutput } from "../output";
import { progressOf } from "../progress";
import { choice, EXIT, type Verb } from "../verb";

export const verb: Verb = {
  usage: "FILE [--format svg|mermaid] [--out FILE]",
  summary: say("Draw a file's messages.", "画出文件里报文的往返图。"),
  options: { format: { type: "string" }, out: { type: "string" } },
  run({ options: { format, out }, operands, language }) {
    const [path, ...others] = operands;
    if (path === undefined || others.length > 0)
      throw new UserError(say("Name one file to draw.", "请给出一个要画图的文件。"));
    const isMermaid =
      format === undefined
        ? /\.(mmd|mermaid)$/.test(String(out))
        : choice("format", format, ["svg", "mermaid"]) === "mermaid";
    return runJob([path], language, () => {
      const file = checkWithProgress(path, progressOf(path, language));
      const { refusal } = file.facts();
      if (refusal) throw new UserError(refusal).about(path);
      writeOutput((isMermaid ? toMermaid : toSvg)(file.diagram(), language), language, out, path);
      return EXIT.clean;
    });
  },
};
