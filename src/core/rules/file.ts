import { describeRefusal, EXCESSES } from "../base/limit-words";
import { nearMiss } from "../base/near-miss";
import { say, sentences } from "../base/text";
import { checkIncomplete } from "../lint/check-incomplete";
import { request } from "../lint/examples";
import { expectedErrorMissing } from "../lint/expectations";
import type { RuleFamily } from "../lint/family";
import type { Message } from "../model/conversation";
import { MESSAGE_SETTINGS } from "../model/fixture";
import { CONVENTION, specification, type Rule } from "../model/rule";
import type { Transcript } from "../model/transcript";
import { ownersOfFlaws } from "../pairing/session-facts";
import { CAUSE_RULES } from "./connection-failures";

const NOTHING_CHECKED = say("Nothing was checked, so nothing has passed.", "什么都没有检查，所以也谈不上通过。");

const HOW_TO_CAPTURE = say(
  "To capture messages, put mcp-roundtrip record --out FILE -- in front of the Server's command.",
  "要捕获报文，请在 Server 的启动命令前加上 mcp-roundtrip record --out FILE --。",
);

const fileEncoding: Rule = {
  name: "file-encoding",
  severity: "error",
  source: specification("2026-07-28", "basic/transports#messages"),
  title: say("The file is not in UTF-8", "文件不是 UTF-8 编码"),
  why: say(
    "Each replacement mark stands for a character that could not be read. The file on disk still has them, but saving now would overwrite them permanently.",
    "每个乱码符号都代表一个没读出来的字。磁盘上的文件里这些字还在，但现在保存就会把它们永久覆盖掉。",
  ),
  doesNotProve: say("The messages themselves may well be right.", "报文本身很可能没有问题。"),
  next: say(
    "Click the encoding in the status bar, choose Reopen with Encoding and the one it was written in (often GBK), then Save with Encoding and UTF-8.",
    "点击状态栏里的编码，选择“通过编码重新打开”（Reopen with Encoding）和原来的编码（通常是 GBK），再“通过编码保存”（Save with Encoding）为 UTF-8。",
  ),
};

const fileRefused: Rule = {
  name: "file-refused",
  severity: "error",
  source: CONVENTION,
  title: say("The file exceeds a limit", "文件超出了处理上限"),
  why: say(
    "The limits keep the editor responsive and the command line within its memory, whatever a file holds.",
    "设上限是为了不论文件里有什么，编辑器都不会卡住，命令行也不会耗尽内存。",
  ),
  doesNotProve: NOTHING_CHECKED,
  next: say(
    "Is this the file you meant? The command line takes far larger files than the editor. Past its limits, check the file in parts.",
    "是要检查这个文件吗？命令行能处理的文件比编辑器大得多。如果连命令行也处理不了，请把文件拆开分别检查。",
  ),
};

const messageTooLarge: Rule = {
  name: "message-too-large",
  severity: "warning",
  source: CONVENTION,
  title: say("A message is too large or too deep to check", "报文太大或嵌套太深，无法检查"),
  why: say(
    "Checking it would take too much memory, so it was only paired by its id. A Host or a Server may fail to read it too.",
    "检查它需要的内存太多，所以只按请求编号给它配了对。Host 或 Server 也可能读不了这样的报文。",
  ),
  doesNotProve: say("Its content may be right or wrong.", "它的内容可能对，也可能错。"),
  next: say(
    "Can the same call be made with less data, such as one page of rows? Then its content can be checked.",
    "能不能用少一些的数据（比如只取一页）再调用一次？那样就能检查它的内容了。",
  ),
};

const ONLY_THIS_MESSAGE = say(
  "The content of this message was not checked; the rest of the file was.",
  "没有检查这条报文的内容，文件的其余部分照常检查。",
);

const noMessages: Rule = {
  name: "no-messages",
  severity: "warning",
  suppressedBy: CAUSE_RULES,
  source: CONVENTION,
  title: say("No messages", "没有报文"),
  why: say("A configuration, a tool list or an empty file is not a call.", "配置、工具清单或空文件都不是一次调用。"),
  doesNotProve: NOTHING_CHECKED,
  next: say("Paste a request and its response, or start from an example.", "粘贴一条请求和它的响应，或者从示例开始。"),
  examples: () => ({
    wrong: { task: "Look up rule D2" },
    right: { task: "Is anyone there?", request: request(1, "ping") },
  }),
};

export const fileFamily: RuleFamily = {
  name: "file",
  title: say("The file", "文件"),
  layer: "text",
  rules: [fileEncoding, fileRefused, messageTooLarge, noMessages, expectedErrorMissing, checkIncomplete],
  checkFile(conversation, context) {
    const { transcript } = conversation;
    const owners = ownersOfFlaws(conversation);
    let lastOutsized: Message | undefined;
    for (const flaw of transcript.flaws) {
      if (flaw.kind === "refused") {
        context.report({
          rule: fileRefused,
          at: flaw.span,
          message: sentences(describeRefusal(flaw.reason, flaw.limits), NOTHING_CHECKED),
        });
      } else if (flaw.kind === "outsized") {
        // Several parts of one message may be left out.
        const about = owners.get(flaw);
        if (about && about === lastOutsized) continue;
        lastOutsized = about;
        const message = sentences(EXCESSES[flaw.excess], ONLY_THIS_MESSAGE);
        context.report({ rule: messageTooLarge, about, at: flaw.span, message, quotesNoBody: true });
      } else if (flaw.kind === "encoding") {
        const message = say(
          "This file is not in UTF-8 (perhaps GBK), so some characters could not be read. Reopen it with its own encoding before saving.",
          "这个文件不是 UTF-8 编码（可能是 GBK），有些字读不出来。保存之前，请先用它原来的编码重新打开。",
        );
        context.report({ rule: fileEncoding, at: flaw.span, message, quotesNoBody: true });
      }
    }
    if (isSilentlyEmpty(transcript)) {
      const { log, kind } = transcript;
      const advice = log?.advice ?? (kind === "text" ? HOW_TO_CAPTURE : undefined);
      const none = log
        ? say(
            `This is a log from ${log.name.en}, but it holds no MCP messages.`,
            `这是 ${log.name.zh} 的日志，但里面没有 MCP 报文。`,
          )
        : kind === "markdown"
          ? say("No code block on this page holds an MCP message.", "这个页面的代码块里没有 MCP 报文。")
          : say("This file holds no MCP messages.", "这个文件里没有 MCP 报文。");
      const span = { start: 0, end: Math.min(1, transcript.text.length) };
      context.report({
        rule: noMessages,
        at: span,
        message: sentences(none, log?.advice ?? NOTHING_CHECKED),
        next: advice,
        quotesNoBody: true,
      });
    }
  },
};

/** A misspelt key, or any flaw but a trailing comma, already explains why there are no messages. */
function isSilentlyEmpty({ messages, flaws, fixture, kind }: Transcript): boolean {
  if (messages.length > 0 || kind === "configuration" || flaws.some((flaw) => flaw.kind !== "trailing-comma"))
    return false;
  return ![...fixture.settings.keys()].some((key) => nearMiss(key, MESSAGE_SETTINGS));
}
