import { say, sentences, type Text } from "../../../base/text";
import { notOffered } from "../not-offered";
import { cite, type CauseWording, type Sign } from "../sign";

const USE_STDERR = say(
  "Have the Server print everything else to stderr: console.error in JavaScript, print(…, file=sys.stderr) in Python.",
  "请让 Server 把其他内容都输出到 stderr：JavaScript 用 console.error，Python 用 print(…, file=sys.stderr)。",
);
const RECORD_IT = say(
  "To see the message itself, put mcp-roundtrip record --out FILE -- in front of the Server's command.",
  "要看到报文本身，请在 Server 的启动命令前加上 mcp-roundtrip record --out FILE --。",
);

function junk(text: string | undefined): CauseWording {
  if (text !== undefined && /^<(?:!doctype|html)/i.test(text)) {
    return {
      what: say(
        `A web page came where JSON was expected: ${cite(text)}.`,
        `应当是 JSON 的地方收到了一个网页：${cite(text)}。`,
      ),
      next: say(
        "Check the address, and whether a login page or a proxy stands in the way.",
        "请检查地址，以及途中是否有登录页或代理。",
      ),
    };
  }
  const what = text?.trim()
    ? say(
        `${cite(text)} was read where only MCP messages may go. The Server probably printed it to stdout.`,
        `在只允许 MCP 报文的通道上读到了 ${cite(text)}，很可能是 Server 把它打印到了 stdout。`,
      )
    : say(
        "A line that is not JSON was read as a message. The Server probably printed something else to stdout.",
        "有一行不是 JSON 的内容被当作报文读取了，很可能是 Server 往 stdout 打印了别的东西。",
      );
  return { what, next: USE_STDERR };
}

function rejected(reason: Text, next: Text): CauseWording {
  return { what: sentences(say("A message was rejected.", "有一条报文被拒收了。"), reason), next };
}

/** `"tools", 1, "inputSchema"`, however it is escaped or laid out, gives `tools.1.inputSchema`. */
function dotted(path: string | undefined = ""): string {
  return (path.replaceAll("\\n", " ").match(/[\w$-]+/g) ?? []).join(".");
}

function fieldRejected(path: string, complaint: string | undefined): CauseWording {
  const said = complaint ? say(`: ${cite(complaint)}`, `：${cite(complaint)}`) : say("", "");
  return rejected(
    say(`The receiver found fault with ${cite(path)}${said.en}.`, `接收方认为 ${cite(path)} 有问题${said.zh}。`),
    /putSchema\.type$/.test(path)
      ? say(
          'Give that tool\'s schema "type": "object". Tools are counted from 0.',
          '请给这个工具的 schema 加上 "type": "object"。工具的序号从 0 数起。',
        )
      : sentences(say("Correct that field in the sender.", "请在发送方改正这个字段。"), RECORD_IT),
  );
}

const ZOD_CUES = ["invalid_union", "invalid_type", "invalid_literal", "invalid_value", "unrecognized_keys"];
const ZOD_ISSUE = /code\W{2,8}(?:invalid_(?:union|type|literal|value)|unrecognized_keys)/;
/** Punctuation and space, which a logger may have escaped. */
const GAP = String.raw`(?:\\n|\W){1,60}`;
const RESULT_FIELDS =
  "tools|resources|resourceTemplates|prompts|content|contents|messages|capabilities|serverInfo|clientInfo|protocolVersion|structuredContent|result|params";

const NOT_JSON = String.raw`Unexpected token .{0,20}?, (?:\.\.\.)?\\?"(?<text>.{0,80}?)\\?"(?:\.\.\.)? is not valid JSON`;

export const JUNK: Sign = {
  kind: "stray-text",
  role: "fault",
  cues: ["is not valid JSON"],
  // A Server may fail to parse something of its own, so the line has to be a Host's.
  pattern: new RegExp(
    String.raw`(?<=^\W{0,4}|\] |(?:MCP|Client error|Error from|transport error).{0,200})(?!.{0,30}"<)${NOT_JSON}`,
  ),
  explain: ({ text }) => junk(text),
};

/** Something arrived, and its receiver could not use it. */
export const MESSAGE_SIGNS: readonly Sign[] = [
  JUNK,
  {
    kind: "stray-text",
    role: "fault",
    cues: ["inbound message for line", "Failed to parse message", "non-JSON", "json_invalid"],
    pattern:
      /(?:inbound message for line|Failed to parse message|Ignoring non-JSON (?:line|output)[^:]{0,20}): "?(?<a>.*?)(?:\\r)?(?:\\n)?"?$|json_invalid, input_value=['"](?<b>.*?)['"], input_type/,
    explain: ({ a, b }) => junk(a ?? b),
  },
  {
    kind: "stray-text",
    role: "fault",
    cues: ["JSON at position", "Failed to parse JSONRPC"],
    pattern:
      /(?:\[error\]|MCP).{0,120}?(?:Unexpected|Expected) .{1,60} JSON at position \d{1,2}\b|Failed to parse JSONRPC message from server/,
    explain: () => junk(undefined),
  },
  {
    kind: "stray-text",
    role: "clue",
    cues: [
      "is not valid JSON",
      "JSON Parse error",
      "beginning of value",
      "expected value at line 1",
      "JSON at position 0",
      "Expecting value",
      "invalid start of",
      "Unrecognized token",
    ],
    pattern: new RegExp(
      String.raw`${NOT_JSON}|JSON Parse error: Un|invalid character '.{1,8}' looking for beginning of value|serde error expected value at line 1|Unexpected token .{1,4} in JSON at position 0|Expecting value: line 1 column 1|is an invalid start of a value|JsonParseException: Unrecognized token`,
    ),
    explain: ({ text }) => junk(text),
  },
  {
    kind: "message-rejected",
    role: "fault",
    cues: ["output schema"],
    pattern:
      /(?<reason>Tool \S+ has an output schema but did not return structured content|Structured content does not match the tool's output schema.*)/,
    explain: ({ reason }) =>
      rejected(
        say(
          `A tool's result does not fit its outputSchema: ${cite(reason)}.`,
          `工具的结果不符合它的 outputSchema：${cite(reason)}。`,
        ),
        say(
          "Return structuredContent that fits the schema, or correct the schema.",
          "请返回符合这个 schema 的 structuredContent，或者改正 schema。",
        ),
      ),
  },
  {
    kind: "handshake-failed",
    role: "fault",
    isOfProtocol: true,
    cues: ["before initialization", "during session initialization", "expect initialize"],
    pattern:
      /(?:Received )?request before initialization|before initialization was complete|is invalid during session initialization|expect initialized? (?:request|notification), but received: Some/,
    explain: () => ({
      what: say(
        "The Server got a request before initialize and notifications/initialized had opened the session.",
        "还没有用 initialize 和 notifications/initialized 建立会话，Server 就收到了请求。",
      ),
      next: say(
        "Connect again, so that the Client repeats the handshake. This often follows a restart of the Server.",
        "请重新连接，让 Client 再握手一次。Server 重启之后常会出现这种情况。",
      ),
    }),
  },
  {
    kind: "handshake-failed",
    role: "cause",
    isProbe: true,
    cues: ["rotocol version", "rotocolVersion", "rotocol-Version", "协议版本"],
    // A Server that offers another revision instead is doing what it should.
    pattern:
      /(?<reason>(?:(?:[Uu]nsupported|[Ii]nvalid|[Ii]ncompatible) (?:MCP[ -])?[Pp]rotocol[ -]?[Vv]ersion|(?:Server's )?[Pp]rotocol ?[Vv]ersion.{0,20}?(?:not ?supported|unsupported|mismatch)|不支持的协议版本|协议版本不)(?!.*(?:instead|[Ff]all(?:ing)? ?back|[Dd]owngrad|[Nn]egotiating))[^"\\\n]{0,140})/,
    explain: ({ reason }) => ({
      what: say(
        `The two sides have no revision of MCP in common: ${cite(reason)}.`,
        `双方没有共同支持的 MCP 协议版本：${cite(reason)}。`,
      ),
      next: say("Update the older of the two.", "请升级较旧的那一方。"),
    }),
  },
  {
    kind: "message-rejected",
    role: "fault",
    isOfProtocol: true,
    cues: ["Unrecognized field"],
    pattern: /Unrecognized field \\*"(?<field>[^"\\]{1,80})\\*" \(class \S*McpSchema/,
    explain: ({ field }) =>
      rejected(
        say(
          `The Java SDK does not know the field ${cite(field)}, which it should have ignored.`,
          `Java SDK 不认识字段 ${cite(field)}，而它本应忽略不认识的字段。`,
        ),
        say("Update the MCP SDK on the Java side.", "请升级 Java 一方的 MCP SDK。"),
      ),
  },
  {
    kind: "message-rejected",
    role: "fault",
    cues: ["invalid_union"],
    pattern: ZOD_ISSUE,
    followedBy: new RegExp(
      `path${GAP}id${GAP}message${GAP}[\\w :,]{1,50}received null|received null[^]{0,900}?path${GAP}id\\b`,
    ),
    explain: () =>
      rejected(
        say(
          "Its id was null. Usually the Server has sent an error in response to a notification.",
          "它的 id 是 null。这通常是因为 Server 对一条通知返回了错误。",
        ),
        say(
          "Have the Server send nothing in response to a message with no id, such as notifications/initialized.",
          "对于没有 id 的报文（如 notifications/initialized），请让 Server 不要返回任何内容。",
        ),
      ),
  },
  {
    kind: "message-rejected",
    role: "fault",
    cues: ZOD_CUES,
    pattern: ZOD_ISSUE,
    followedBy: new RegExp(`path${GAP}jsonrpc\\b`),
    explain: () =>
      rejected(
        say(
          'It was JSON with no "jsonrpc": "2.0", such as a log line that was printed to stdout.',
          '它是 JSON，但没有 "jsonrpc": "2.0"，比如打印到 stdout 的一行日志。',
        ),
        USE_STDERR,
      ),
  },
  {
    kind: "message-rejected",
    role: "fault",
    cues: ZOD_CUES,
    pattern: ZOD_ISSUE,
    followedBy: new RegExp(
      String.raw`path\W{1,6}\[(?<path>(?:${GAP})(?:${RESULT_FIELDS})\b[^\]]{0,400})\](?:${GAP}message\W{2,8}(?<complaint>\w[\w :,]{0,80}\w(?: \\"\w+\\")?))?`,
    ),
    explain: ({ path, complaint }) => fieldRejected(dotted(path), complaint?.replaceAll("\\", "")),
  },
  {
    kind: "message-rejected",
    role: "fault",
    cues: ["validation error"],
    pattern:
      /validation errors? for (?:JSONRPC\w+|(?:Initialize|List\w+|CallTool|ReadResource|GetPrompt)Result|(?:Client|Server)(?:Request|Notification))\b/,
    followedBy:
      /^[^\n\\]*(?:(?:\r?\n|\\n)(?<path>[\w.-]+)(?:\r?\n|\\n) +(?<complaint>[^[\n]{1,100}))?(?![^]{0,300}json_invalid)/,
    explain: ({ path, complaint }) =>
      path
        ? fieldRejected(path, complaint)
        : rejected(
            say("It did not fit the Python SDK's description of MCP.", "它不符合 Python SDK 对 MCP 报文的定义。"),
            RECORD_IT,
          ),
  },
  {
    kind: "message-rejected",
    role: "fault",
    cues: ["invalid_union", "JsonRpcMessage"],
    pattern: /untagged enum JsonRpcMessage|code\W{2,8}invalid_union/,
    followedBy: new RegExp(`^untagged|path${GAP}(?:id|method)\\b`),
    explain: () =>
      rejected(
        say(
          "It was no valid request, response or notification. The text does not show the message.",
          "它不是合法的请求、响应或通知。这段文字里没有报文本身。",
        ),
        RECORD_IT,
      ),
  },
  {
    // Go, Rust, Java, Kotlin, C# and Swift each have their own words for a message that does not fit their types.
    kind: "message-rejected",
    role: "clue",
    cues: [
      "unmarshal",
      "eserializ",
      "missing field",
      "invalid type",
      "unknown variant",
      "is required for type",
      "be converted",
      "keyNotFound",
    ],
    pattern:
      /(?<reason>(?:cannot unmarshal \w+ into|Cannot deserialize|missing field \\?[`'"]|invalid type: .{1,60}, expected|unknown variant `|Field '\w+' is required for type|JSON value could not be converted|keyNotFound\().*)/,
    explain: ({ reason }) =>
      rejected(
        say(`It did not fit the receiver's types: ${cite(reason)}.`, `它不符合接收方定义的类型：${cite(reason)}。`),
        sentences(say("Correct that field in the sender.", "请在发送方改正这个字段。"), RECORD_IT),
      ),
  },
  {
    kind: "feature-not-offered",
    role: "fault",
    cues: ["Method not found"],
    pattern: /\b(?<a>resources|prompts)\b.{0,120}Method not found|Method not found\W{1,4}(?<b>resources|prompts)\//,
    explain: ({ a, b = "" }) => notOffered(a ?? b),
  },
];
