import { once } from "node:events";
import { say, UserError, type Text } from "../../core/base/text";
import { onInterrupt, portOf, TARGET_OPTIONS, targetOf } from "../target";
import { complain, type Verb } from "../verb";

const USAGE = "--out FILE [--port N] TARGET";

export const verb: Verb = {
  usage: USAGE,
  summary: say(
    "Stand between a Host and its Server, and record their messages. For a URL, it is a proxy that only this computer can reach.",
    "接在 Host 和 Server 之间，录下往来的报文。对于网址，它是一个只有本机能访问的代理。",
  ),
  options: { out: { type: "string" }, port: { type: "string" }, ...TARGET_OPTIONS },
  async run(invocation) {
    const { options, operands, language } = invocation;
    const [target, port, out] = [await targetOf(invocation), portOf(invocation), options.out];
    if (typeof out !== "string" || !out || !target || operands.length > 0) {
      throw new UserError(
        say(
          `Name the recording, and give --url or put the Server's command after --. Usage: mcp-roundtrip record ${USAGE}`,
          `请给出录制记录的文件名，再给出 --url，或把 Server 的命令写在 -- 之后。用法：mcp-roundtrip record ${USAGE}`,
        ),
      );
    }
    if (port !== undefined && "command" in target)
      throw new UserError(say("--port goes with --url.", "--port 要和 --url 一起用。"));

    const live = await import("../../live/index");
    const recorder = { out, language, tell: (text: Text) => complain(text[language]) };
    const ending =
      "url" in target
        ? await live.recordHttp(target, recorder, port ?? 0, once(onInterrupt(), "abort"))
        : await live.recordStdio(target, recorder);
    if (typeof ending === "number") return ending;
    throw new UserError(ending);
  },
};
