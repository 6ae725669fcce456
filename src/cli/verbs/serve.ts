import { MESSAGE_FILE, type CheckedFile } from "../../core";
import { counted, say, sentences, UserError, type Text } from "../../core/base/text";
import { checkFile } from "../files";
import { findFiles } from "../folders";
import { portOf } from "../target";
import { STANDARD_INPUT } from "../reading";
import { complain, EXIT, type Verb } from "../verb";

export const verb: Verb = {
  usage: "[FILE…] [--port N]",
  summary: say(
    "Run a Server that gives the files' own responses, or the practice material's: over stdio, or HTTP with --port.",
    "运行一个 Server，收到请求时返回文件里已有的响应；不给文件就用练习材料。默认走 stdio，加 --port 则走 HTTP。",
  ),
  options: { port: { type: "string" } },
  async run(invocation) {
    const { operands: paths, language } = invocation;
    const port = portOf(invocation);
    if (port === undefined && paths.includes(STANDARD_INPUT)) {
      throw new UserError(
        say(
          "Standard input carries the Client's requests here. Name a file, or add --port.",
          "这里的标准输入要用来接收 Client 的请求。请给出文件，或加上 --port。",
        ),
      );
    }
    const { obstacleToServing, serve } = await import("../../live/index");
    const all = paths.length > 0 ? findFiles(paths, MESSAGE_FILE).map((name) => ({ name, file: checkFile(name) })) : [];
    // A file that only came with its folder does not keep the others from being served.
    const usable = all.filter(({ name, file }) => paths.includes(name) || !obstacleToServing(file));
    const files = usable.length > 0 ? usable : all;
    const url = await serve({ language, files: paths.length > 0 ? files : undefined }, port);
    for (const { name, file } of all) {
      const note = obstacleToServing(file) ?? whatIsLeftOut(file);
      if (note.en) complain(new UserError(note).about(name).text[language]);
    }
    if (url) console.log(say(`Serving at ${url} (Ctrl+C stops it)`, `服务地址：${url} （按 Ctrl+C 停止）`)[language]);
    return EXIT.clean;
  },
};

function whatIsLeftOut(file: CheckedFile): Text {
  const count = file
    .material()
    .flatMap(({ exchanges }) => exchanges)
    .filter(({ response }) => "missing" in response).length;
  return sentences(
    count > 0 &&
      say(`It has no usable response to ${counted(count, "request")}.`, `有 ${count} 条请求没有可用的响应。`),
    !file.facts().isReadable &&
      say("Part of it cannot be read, and is not served.", "有一部分读不通，这部分不会提供。"),
  );
}
