import { resolve } from "node:path";
import { Problem, say } from "../../core/text";
import { toMermaid } from "../../diagram/mermaid";
import { toSvg } from "../../diagram/svg";
import { checkFile, writeOutput } from "../files";
import { choice, EXIT, type Verb } from "../verb";

export const verb: Verb = {
  usage: "FILE [--format svg|mermaid] [--out FILE]",
  summary: say("Draw a file's messages.", "画出文件里报文的往返图。"),
  options: { format: { type: "string" }, out: { type: "string" } },
  run({ options: { format, out }, operands: [path, ...others], language }) {
    if (path === undefined || others.length > 0)
      throw new Problem(say("Name one file to draw.", "请给出一个要画图的文件。"));
    if (typeof out === "string" && resolve(out) === resolve(path))
      throw new Problem(say("--out would overwrite the file itself.", "--out 会覆盖文件本身。"));
    const isMermaid =
      format === undefined
        ? /\.(mmd|mermaid)$/.test(String(out))
        : choice("format", format, ["svg", "mermaid"]) === "mermaid";
    writeOutput((isMermaid ? toMermaid : toSvg)(checkFile(path), language), out);
    return EXIT.clean;
  },
};
