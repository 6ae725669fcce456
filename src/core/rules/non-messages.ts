import { tryParse } from "../base/json";
import { counted, quote, say, sentences, type Text } from "../base/text";
import { nearMessageOf, type NearMessage } from "../formats/own/near-messages";
import { lookup, request, response } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { CONVENTION, specification, type Rule } from "../model/rule";
import type { Transcript } from "../model/transcript";
import type { FlawOf } from "../syntax/flaw";

export const strayText: Rule = {
  name: "stray-text",
  severity: "error",
  source: specification("2026-07-28", "basic/transports/stdio#receiving-messages"),
  title: say("Text that is not a message", "混进了不是报文的文字"),
  why: say(
    "Over stdio every line on stdout is read as a message, so a greeting or a debug print can break the connection.",
    "通过 stdio 通信时，stdout 上的每一行都会被当作报文来读，一句欢迎语或调试输出就可能让连接出错。",
  ),
  doesNotProve: say(
    "Unless the file is a recording, it does not show that a Server printed this. It may be stderr, or a comment that somebody wrote.",
    "除非文件是录制记录，否则不能证明这是 Server 输出的；它也可能来自 stderr，或是有人写的批注。",
  ),
  next: say(
    "If it is a comment, begin the line with //. If a Server printed it, send it to stderr instead.",
    "如果是批注，请在行首加上 //。如果是 Server 打印的，请改为输出到 stderr。",
  ),
  examples: () => ({
    wrong: `${JSON.stringify(request(1, "ping"))}\nServer is ready`,
    right: [request(1, "ping"), response(1, {})],
  }),
};

const notMcp: Rule = {
  name: "not-mcp",
  severity: "error",
  source: specification("2026-07-28", "basic#messages"),
  title: say("JSON that is not an MCP message", "是 JSON，但不是 MCP 报文"),
  why: say(
    "Every MCP message is a JSON-RPC request, response or notification. A model's function call is only its proposal to the Host, which may then have its Client send tools/call.",
    "每条 MCP 报文都是 JSON-RPC 的请求、响应或通知。模型的函数调用只是它向 Host 提出的建议，之后才可能由 Host 让 Client 发出 tools/call。",
  ),
  doesNotProve: say("It may be quite right for whatever it was written for.", "在它原本的用途里，它可能完全正确。"),
  next: say(
    "Where was it copied from? Look for the message that holds jsonrpc.",
    "它是从哪里复制来的？请找带有 jsonrpc 字段的那条报文。",
  ),
  examples: () => ({
    wrong: [{ type: "function", function: { name: "lookup_rule", arguments: '{"doc_id":"D2"}' } }],
    right: [lookup(3)],
  }),
};

const excerpt: Rule = {
  name: "excerpt",
  severity: "warning",
  source: CONVENTION,
  title: say("An excerpt, not a whole message", "只是片段，不是完整的报文"),
  why: say(
    "Tutorials often print only the inside of a message. Without jsonrpc and an id it cannot be sent, or tied to a response.",
    "教程里常常只印出报文的一部分。没有 jsonrpc 和 id，它既不能发送，也无法和响应对上。",
  ),
  doesNotProve: say("The excerpt was not checked, and shows no call.", "片段没有经过检查，也不能说明发生过调用。"),
  next: say("Find the whole message, from its outermost {.", "请找到完整的报文，从最外层的 { 开始复制。"),
  examples: () => ({ wrong: [{ name: "lookup_rule", arguments: { doc_id: "D2" } }], right: [lookup(3)] }),
};

const messageUnread: Rule = {
  name: "message-unread",
  severity: "warning",
  source: CONVENTION,
  title: say("A message that could not be read", "有报文读不出来"),
  why: say(
    "Logs often print a program's own objects, or cut and wrap long lines. What was really sent cannot be told from that.",
    "日志常常打印的是程序自己的对象，或者把长行截断、折行。从这样的文字看不出实际发送的内容。",
  ),
  doesNotProve: say(
    "It does not show that the message was wrong when it was sent.",
    "它不能说明报文在发送时就是错的。",
  ),
  next: say(
    "To capture whole messages, put mcp-roundtrip record --out FILE -- in front of the Server's command.",
    "要捕获完整的报文，请在 Server 的启动命令前加上 mcp-roundtrip record --out FILE --。",
  ),
};

const messageElided: Rule = {
  name: "message-elided",
  severity: "info",
  source: CONVENTION,
  title: say("A message that is shown only in part", "报文只写出了一部分"),
  why: say(
    "Pages and pastes leave things out: with ..., with a placeholder, or by showing only a result or a tool. The rest is checked.",
    "文档和粘贴的文字常有省略：写成 ...、用占位符，或只给出结果或工具定义。写出来的部分照常检查。",
  ),
  doesNotProve: say("What was left out may be right or wrong.", "省略掉的部分可能对，也可能错。"),
  next: say("To have all of it checked, give the whole message.", "想全部检查，请给出完整的报文。"),
};

export const nonMessagesFamily: RuleFamily = {
  name: "non-messages",
  title: say("What is not a message", "不是报文的内容"),
  layer: "text",
  rules: [strayText, notMcp, excerpt, messageUnread, messageElided],
  checkFile({ transcript }, context) {
    for (const flaw of transcript.flaws) if (flaw.kind === "not-a-message") reportValue(flaw, transcript, context);
    for (const lines of runsOfStrayText(transcript))
      context.report({ rule: strayText, at: lines[0].span, message: describeRun(lines, transcript) });
    reportUnread(transcript, context);
    reportElided(transcript, context);
  },
};

const UNREAD: Readonly<Record<FlawOf<"unread">["reason"], Text>> = {
  notation: say(
    "This message is printed as a Python or JavaScript object, not as JSON, so it was not checked. Print it with json.dumps or JSON.stringify, or capture it with mcp-roundtrip record.",
    "这条报文被打印成了 Python 或 JavaScript 对象，不是 JSON，所以没有检查。请改用 json.dumps 或 JSON.stringify 打印，或用 mcp-roundtrip record 捕获。",
  ),
  damaged: say(
    "This message is cut short, wrapped over lines or mixed with other text, so its content was not checked. Copy it whole from the log file itself, or capture it with mcp-roundtrip record.",
    "这条报文被截断、折行，或混进了别的文字，所以没有检查它的内容。请直接从日志文件里完整复制，或用 mcp-roundtrip record 捕获。",
  ),
};

const UNREAD_EXAMPLE = say(
  "This example is not plain JSON, so it was not checked. Write it as JSON, with ... for what you leave out, or put mcp-ignore after its opening fence.",
  "这个示例不是标准的 JSON，所以没有检查。请把它写成 JSON，省略的部分用 ... 表示；不想检查的话，在代码块开头的 ``` 那一行末尾加上 mcp-ignore。",
);

function reportUnread({ flaws, kind }: Transcript, context: RuleContext): void {
  const [first, ...others] = flaws.filter((flaw) => flaw.kind === "unread");
  if (!first) return;
  const isPage = kind === "markdown";
  const more = say(
    `${counted(others.length, "more message")} could not be read.`,
    `另有 ${others.length} 条也读不出来。`,
  );
  context.report({
    rule: messageUnread,
    at: first.span,
    severity: isPage ? "info" : undefined,
    message: sentences(isPage ? UNREAD_EXAMPLE : UNREAD[first.reason], others.length > 0 && more),
  });
}

function reportElided({ kind, messages }: Transcript, context: RuleContext): void {
  if (kind === "messages") return;
  const [first, ...others] = messages.filter(({ transport }) => transport.elided);
  const start = first?.transport.elided?.at(-1);
  if (start === undefined) return;
  const message = sentences(
    say(
      "Part of this message is left out, so only what is shown was checked.",
      "这条报文有一部分被省略了，所以只检查了写出来的部分。",
    ),
    others.length > 0 &&
      say(`The same goes for ${counted(others.length, "more message")}.`, `另有 ${others.length} 条报文也是这样。`),
  );
  context.report({ rule: messageElided, at: { start, end: start + 1 }, message });
}

type StrayLines = [FlawOf<"stray-text">, ...FlawOf<"stray-text">[]];

function describeRun(lines: StrayLines, { fixture }: Transcript): Text {
  const isOneValue =
    lines.length > 1 && lines[0].onWire && tryParse(lines.map(({ text }) => text).join("")) !== undefined;
  if (!isOneValue) return describeStray(lines[0], fixture.recording?.command !== undefined);
  return say(
    `One JSON value was sent over ${lines.length} lines, but each message has to be a single line. Send it without indentation.`,
    `一个 JSON 值被分成 ${lines.length} 行发送，而每条报文必须只占一行。发送时请不要缩进换行。`,
  );
}

function describeStray(flaw: FlawOf<"stray-text">, isOverStdio: boolean): Text {
  const text = quote(flaw.text);
  if (!flaw.onWire) {
    return say(
      `${text} is not JSON. Only messages and // comments are allowed here.`,
      `${text} 不是 JSON。这里只能写报文，或以 // 开头的注释。`,
    );
  }
  if (flaw.isUnterminated) {
    return say(
      "This message was sent with no line break after it. The receiver reads whole lines, so it goes on waiting. End each message with \\n.",
      "这条报文后面没有换行符。接收方是按整行读取的，所以会一直等下去。请在每条报文的末尾加上 \\n。",
    );
  }
  if (flaw.text.startsWith("{") && flaw.text.includes("\uFFFD")) {
    return say(
      "This line was not sent in UTF-8, as every message has to be. Each \uFFFD stands for bytes that could not be read.",
      "这一行不是用 UTF-8 发送的，而报文必须用 UTF-8。每个 \uFFFD 都代表读不出来的字节。",
    );
  }
  return sentences(
    say(`${text} was sent where only MCP messages may go.`, `${text} 被发到了只允许 MCP 报文的通道上。`),
    isOverStdio &&
      flaw.from === "server" &&
      say(
        "Have the Server print it to stderr, not stdout: console.error in JavaScript, print(…, file=sys.stderr) in Python.",
        "请让 Server 把它输出到 stderr，而不是 stdout：JavaScript 用 console.error，Python 用 print(…, file=sys.stderr)。",
      ),
  );
}

/** A banner or a stack trace of many lines is one mistake. */
function runsOfStrayText({ flaws, text, lines }: Transcript): StrayLines[] {
  const runs: StrayLines[] = [];
  for (const flaw of flaws) {
    if (flaw.kind !== "stray-text") continue;
    const run = runs.at(-1);
    const last = run?.at(-1);
    const isNextEntry = (): boolean =>
      flaw.onWire &&
      last?.from === flaw.from &&
      lines.lineAt(flaw.span.start) === lines.lineAt(last?.span.start ?? 0) + 1;
    const follows = last && !flaw.isUnterminated && flaw.span.start >= last.span.end;
    if (follows && (isNextEntry() || text.slice(last.span.end, flaw.span.start).trim() === "")) run?.push(flaw);
    else runs.push([flaw]);
  }
  return runs;
}

const PARTS: Partial<Record<NearMessage, Text>> = {
  request: say("a request's method and params", "请求的 method 和 params"),
  tool: say("a tool's definition", "一个工具的定义"),
  params: say("a request's params", "请求的 params"),
  result: say("the inside of a response", "响应的内容"),
};

const OTHER_JSON: Partial<Record<NearMessage, Text>> = {
  "function-call": say(
    "This is a model vendor's function call, not an MCP message. In MCP it would be a tools/call request.",
    "这是模型厂商的函数调用格式，不是 MCP 报文。在 MCP 里，对应的是 tools/call 请求。",
  ),
  "function-definition": say(
    "This is a tool as a model vendor's API defines it. In MCP its schema goes under inputSchema, and the tool is listed in the result of tools/list.",
    "这是模型厂商 API 的工具定义格式。在 MCP 里，参数的 schema 要写在 inputSchema 下，工具则列在 tools/list 的结果里。",
  ),
};

const NO_JSONRPC = say(
  "This is JSON, but not an MCP message: it has no jsonrpc.",
  "这是 JSON，但不是 MCP 报文：里面没有 jsonrpc 字段。",
);

function reportValue(flaw: FlawOf<"not-a-message">, { lines }: Transcript, context: RuleContext): void {
  const { start, end } = flaw.span;
  const at = { start, end: Math.min(end, lines.spanOf(lines.lineAt(start)).end) };
  const near = nearMessageOf(flaw.value);
  const part = near && PARTS[near];
  if (part) {
    const message = say(
      `This is an excerpt: ${part.en}, without the message around it. It was not checked.`,
      `这只是一个片段：${part.zh}，缺少外层的报文，所以没有检查。`,
    );
    context.report({ rule: excerpt, at, message });
  } else {
    context.report({ rule: notMcp, at, message: (near && OTHER_JSON[near]) ?? NO_JSONRPC });
  }
}
