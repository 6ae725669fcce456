import { quote, say, sentences, type Text } from "../base/text";
import { errorResponse, lookup, request, response, textResponse } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { timesAgain } from "../lint/findings";
import { atToken, type Place } from "../lint/place";
import { contrast, opening } from "../lint/session-examples";
import type { Message, Session } from "../model/conversation";
import { specification, type Example, type Rule, type RuleSource } from "../model/rule";
import { diagnose, type Diagnosis } from "../pairing/causes/diagnose";
import { mayShowFailure } from "../pairing/causes/first-test";
import { notOffered } from "../pairing/causes/not-offered";
import type { CauseKind } from "../pairing/causes/sign";
import { responseTo, sent } from "../pairing/session-facts";
import { CAPABILITY_RULES } from "./capabilities";
import { toolRefused } from "./host-limits";
import { HTTP_REQUEST_RULES } from "./http-requests";
import { strayText } from "./non-messages";
import { METHOD_NOT_FOUND } from "../protocol/error-codes";

const ERROR_TEXTS: RuleSource = {
  name: say(
    "Error texts of Claude Desktop, Claude Code, VS Code, Cursor, Codex and the official SDKs",
    "Claude Desktop、Claude Code、VS Code、Cursor、Codex 和官方 SDK 的错误信息",
  ),
};
const READ_FROM_TEXT = say(
  "The cause is read from error text, and was not tested. Where the Server worked again later in the file, this is only an info.",
  "原因是从错误信息里读出来的，没有经过实际验证。如果文件后面显示 Server 又恢复了正常，这里只给提示。",
);

/** A recording that ends in `ending` in the middle of the handshake, and one whose handshake succeeds. */
function failedStart(ending: Example): Rule["examples"] {
  return () => ({
    wrong: [{ event: "start" }, ...opening().slice(0, 1), ending],
    right: [{ event: "start" }, ...opening()],
  });
}

const commandNotFound: Rule = {
  name: "command-not-found",
  severity: "error",
  source: ERROR_TEXTS,
  title: say("The Server's command was not found", "找不到 Server 的启动命令"),
  why: say(
    "A Host starts a local Server by running a command. It looks for that command in its own list of folders (PATH), which is often shorter than a terminal's.",
    "Host 靠运行一条命令来启动本地的 Server。它只在自己的目录列表（PATH）里找这条命令，而这份列表常常比终端的短。",
  ),
  doesNotProve: sentences(say("The command may well be installed.", "这条命令也可能已经装好了。"), READ_FROM_TEXT),
  next: say(
    "Install the command, or write its full path in the configuration.",
    "请安装这条命令，或在配置里写出它的完整路径。",
  ),
  examples: failedStart({ event: "failure", detail: "spawn uvx ENOENT" }),
};

const serverCrashed: Rule = {
  name: "server-crashed",
  severity: "error",
  source: ERROR_TEXTS,
  title: say("The Server stopped with an error", "Server 出错退出了"),
  why: say(
    'When a Server stops, its Host sees only "Connection closed". The reason is in what the Server printed just before.',
    "Server 退出时，Host 只能看到“连接已关闭”。真正的原因在 Server 退出前输出的内容里。",
  ),
  doesNotProve: READ_FROM_TEXT,
  next: say(
    "Run the Server's command in a terminal, and deal with the error that it prints.",
    "请在终端里运行 Server 的启动命令，并解决它报出的错误。",
  ),
  examples: failedStart({ event: "failure", detail: "ModuleNotFoundError: No module named 'mcp'" }),
};

const serverUnreachable: Rule = {
  name: "server-unreachable",
  severity: "error",
  source: ERROR_TEXTS,
  title: say("An address could not be reached", "连不上这个地址"),
  why: say(
    "A Host does not start a Server that it knows by a URL. That Server has to be running already, at exactly that address.",
    "用 URL 配置的 Server 不会由 Host 启动。它必须已经在运行，而且地址要完全一致。",
  ),
  doesNotProve: sentences(
    say(
      "The address may be that of something the Server needs, such as a database.",
      "连不上的也可能是 Server 依赖的其他服务，比如数据库。",
    ),
    READ_FROM_TEXT,
  ),
  next: say(
    "Is the Server running, and are the host name and the port right?",
    "Server 在运行吗？主机名和端口写对了吗？",
  ),
  examples: failedStart({ event: "failure", detail: "connect ECONNREFUSED 127.0.0.1:3000" }),
};

const httpRefused: Rule = {
  name: "http-refused",
  severity: "error",
  suppressedBy: HTTP_REQUEST_RULES,
  source: specification("2025-11-25", "basic/transports#streamable-http"),
  title: say("HTTP refused the request", "请求在 HTTP 这一层被拒绝"),
  why: say(
    "The request was turned away before MCP could deal with it. 401 and 403 are about the login, 404 and 405 about the path or the transport, and 406 about the Accept header.",
    "请求还没轮到 MCP 处理就被退回了。401 和 403 与登录有关，404 和 405 与路径或传输方式有关，406 与 Accept 头有关。",
  ),
  doesNotProve: say(
    "A proxy may have refused it, and not the Server. A refusal that the Client then gets past, by a login or another transport, is not reported.",
    "拒绝请求的也可能是代理，而不是 Server。如果 Client 随后通过登录或换一种传输方式连上了，就不会报告。",
  ),
  next: say("Check the address, the token and the headers.", "请检查地址、令牌和 HTTP 头。"),
  examples: () => ({
    wrong: [{ from: "client", status: 401, message: lookup(1) }],
    right: [{ from: "client", status: 401, message: lookup(1) }, lookup(1), textResponse(1)],
  }),
};

const sessionMissing: Rule = {
  name: "session-missing",
  severity: "error",
  suppressedBy: HTTP_REQUEST_RULES,
  source: specification("2025-11-25", "basic/transports#session-management"),
  title: say("The session id is missing or no longer known", "会话编号缺失或已失效"),
  why: say(
    "Up to 2025-11-25, a Server may hand out an Mcp-Session-Id with its result of initialize, and refuse every request without it. It forgets its sessions when it restarts.",
    "2025-11-25 及以前，Server 可以在 initialize 的结果里发放 Mcp-Session-Id，并拒绝所有不带它的请求。Server 重启后，原来的会话就失效了。",
  ),
  doesNotProve: say("The request itself may be right.", "请求本身可能没有问题。"),
  next: say(
    "Send initialize again, and repeat the new id in each request.",
    "请重新发送 initialize，并在之后的每个请求里带上新的会话编号。",
  ),
  examples: contrast(errorResponse(1, -32600, "Bad Request: Missing session ID"), textResponse(1), (ending) => [
    lookup(1),
    ending,
  ]),
};

const handshakeFailed: Rule = {
  name: "handshake-failed",
  severity: "error",
  source: specification("2025-11-25", "basic/lifecycle#initialization"),
  title: say("The handshake failed or was left out", "握手失败，或者没有握手"),
  why: say(
    "Up to 2025-11-25 nothing works until both sides have agreed on a revision with initialize, and the Client has sent notifications/initialized.",
    "2025-11-25 及以前，双方要先用 initialize 约定协议版本，再由 Client 发出 notifications/initialized，之后才能开始工作。",
  ),
  doesNotProve: READ_FROM_TEXT,
  next: say(
    "Connect again, and compare the protocolVersion of the two sides.",
    "请重新连接，并比较双方的 protocolVersion。",
  ),
  examples: contrast("1.0", "2025-11-25", (protocolVersion) => [
    ...opening().slice(0, 1),
    response(0, { protocolVersion, capabilities: {}, serverInfo: { name: "rules", version: "1.0" } }),
    { event: "exit" },
  ]),
};

const responseTimedOut: Rule = {
  name: "response-timed-out",
  severity: "error",
  source: specification("2025-11-25", "basic/lifecycle#timeouts"),
  title: say("The Client gave up waiting", "Client 等待超时"),
  why: say(
    "A Host waits 10 to 60 seconds for the handshake. A Server misses that when it is still downloading, waits for a login, or does not read stdin at all.",
    "Host 一般只为握手等待 10 到 60 秒。Server 还在下载、在等待登录，或者根本没有读取 stdin，都会错过这个时限。",
  ),
  doesNotProve: say(
    "It does not show why the Server was silent. Where the connection worked and only one call timed out, this is a warning.",
    "它不能说明 Server 为什么没有响应。如果连接是正常的，只是某一次调用超时，这里只给警告。",
  ),
  next: say(
    "Run the Server's command in a terminal, and see how long it takes to start.",
    "请在终端里运行 Server 的启动命令，看看它要多久才能启动。",
  ),
  examples: failedStart({ event: "timeout" }),
};

const messageRejected: Rule = {
  name: "message-rejected",
  severity: "error",
  source: ERROR_TEXTS,
  title: say("The receiver could not use a message", "接收方拒收了一条报文"),
  why: say(
    "An SDK checks each message that arrives, and throws away one that does not fit. Its log then holds the complaint, but seldom the message.",
    "SDK 会检查收到的每条报文，不合要求的就丢弃。日志里通常只留下报错，没有报文本身。",
  ),
  doesNotProve: say(
    "The message may be right, and the receiver's SDK too old for it.",
    "也可能报文没有错，只是接收方的 SDK 太旧。",
  ),
  next: say("Record the connection, and check the message itself.", "请录制这次连接，再检查报文本身。"),
  examples: contrast(
    errorResponse(0, -32603, 'Unrecognized field "form" (class io.modelcontextprotocol.spec.McpSchema$Elicitation)'),
    opening()[1] ?? {},
    (ending) => [...opening().slice(0, 1), ending],
  ),
};

const connectionFailed: Rule = {
  name: "connection-failed",
  severity: "error",
  source: ERROR_TEXTS,
  title: say("The connection failed, and the text does not show why", "连接失败，但看不出原因"),
  why: say(
    '"Connection closed" is the result of a failure, and not its cause. The cause is usually in what the Server printed to stderr, which many Hosts do not show.',
    "“连接已关闭”只是结果，不是原因。原因通常在 Server 输出到 stderr 的内容里，而很多 Host 不显示这些内容。",
  ),
  doesNotProve: say(
    "Where the Server had worked and no request was open, the Host may simply have been closed, so this is only a warning.",
    "如果 Server 之前工作正常，也没有未完成的请求，那可能只是 Host 被关掉了，这里只给警告。",
  ),
  next: say(
    "Run the Server's command in a terminal, and read what it prints.",
    "请在终端里运行 Server 的启动命令，看看它输出了什么。",
  ),
  examples: failedStart({ event: "exit", detail: "exit 1" }),
};

const requestFailed: Rule = {
  name: "request-failed",
  severity: "warning",
  source: ERROR_TEXTS,
  title: say("A log tells of a failed request", "日志里提到有请求失败了"),
  why: say(
    "The connection worked, and the request got an error response. The text gives that error's code and words, but not the messages.",
    "连接是通的，但请求得到了错误响应。这段文字里只有错误码和错误信息，没有报文本身。",
  ),
  doesNotProve: say("It does not show which side made the mistake.", "它不能说明是哪一方出了错。"),
  next: say("Record the connection, and check the request itself.", "请录制这次连接，再检查请求本身。"),
};

const errorOutsideMcp: Rule = {
  name: "error-outside-mcp",
  severity: "warning",
  source: ERROR_TEXTS,
  title: say("An error that may have nothing to do with MCP", "这个错误可能与 MCP 无关"),
  why: say(
    "Any program can miss a file or fail to reach an address. Nothing in this text mentions MCP, a Host or a message.",
    "任何程序都可能找不到文件或连不上地址。这段文字没有提到 MCP 或 Host，也没有任何报文。",
  ),
  doesNotProve: say("It does not show that an MCP connection failed.", "它不能说明有 MCP 连接失败了。"),
  next: say(
    "If a Server printed this, paste the Host's log around it too.",
    "如果这是 Server 输出的，请把 Host 日志里前后的内容也一起贴上。",
  ),
};

const featureNotOffered: Rule = {
  name: "feature-not-offered",
  severity: "info",
  suppressedBy: CAPABILITY_RULES,
  source: specification("2025-11-25", "basic/lifecycle#capability-negotiation"),
  title: say("The Server has no resources or no prompts", "Server 不提供资源或提示模板"),
  why: say(
    'Some Hosts ask every Server for its resources and prompts. A Server that has only tools responds with "Method not found", which looks worse than it is.',
    "有些 Host 会向每个 Server 索要资源和提示模板。只提供工具的 Server 会返回“Method not found”，看起来吓人，其实无碍。",
  ),
  doesNotProve: say("It says nothing about the Server's tools.", "它和 Server 的工具能不能用没有关系。"),
  next: say("If the tools do not work, look for another cause.", "如果工具用不了，请另找原因。"),
  examples: contrast(errorResponse(1, -32601, "Method not found"), response(1, { prompts: [] }), (ending) => [
    request(1, "prompts/list"),
    ending,
  ]),
};

/** Each says why a connection failed, so that the consequences need no finding. */
export const FAILURE_RULES: readonly Rule[] = [
  commandNotFound,
  serverCrashed,
  serverUnreachable,
  httpRefused,
  sessionMissing,
  handshakeFailed,
  responseTimedOut,
  messageRejected,
  connectionFailed,
];

const RULES_BY_KIND: Readonly<Record<CauseKind, Rule>> = {
  "command-not-found": commandNotFound,
  "server-crashed": serverCrashed,
  "server-unreachable": serverUnreachable,
  "http-refused": httpRefused,
  "session-missing": sessionMissing,
  "handshake-failed": handshakeFailed,
  "response-timed-out": responseTimedOut,
  "message-rejected": messageRejected,
  "connection-failed": connectionFailed,
  "request-failed": requestFailed,
  "feature-not-offered": featureNotOffered,
  "tool-refused": toolRefused,
  "stray-text": strayText,
};

/** All that a line of error text can be reported under. */
export const CAUSE_RULES: readonly Rule[] = [...Object.values(RULES_BY_KIND), errorOutsideMcp];

export const connectionFailuresFamily: RuleFamily = {
  name: "connection-failures",
  title: say("Why a connection failed", "连接失败的原因"),
  layer: "transport",
  rules: [...FAILURE_RULES, requestFailed, errorOutsideMcp, featureNotOffered],
  checkFile(conversation, context) {
    if (!mayShowFailure(conversation)) return;
    // Text on stdout has its own error on the same token, which hides ours. Ours still accounts for the open requests.
    for (const diagnosis of diagnose(conversation))
      if (!diagnosis.seen.isReported || diagnosis.unanswered.length > 0) report(diagnosis, context);
  },
  checkSession: checkFeatures,
};

const MADE_GOOD = say("Later in the file the Server works again.", "文件后面显示，Server 又恢复了正常。");
const IF_OF_MCP = say(
  "Nothing in this text mentions MCP, so it may be about another program. If it is about an MCP Server:",
  "这段文字没有提到 MCP，说的可能是别的程序。如果它说的是 MCP Server，那么：",
);
const THE_COMMAND = say("The Server's command.", "Server 的启动命令。");

function report(diagnosis: Diagnosis, context: RuleContext): void {
  const { seen, what, next, server, command, isMadeGood, mayBeUnrelated, repeats, unanswered } = diagnosis;
  const { about, sign, span } = seen;
  const whose: Text | false = server !== undefined && say(`Server ${quote(server)}:`, `Server ${quote(server)}：`);
  const request = about?.exchange?.request;
  context.report({
    rule: mayBeUnrelated ? errorOutsideMcp : RULES_BY_KIND[sign.kind],
    severity: isMadeGood ? "info" : diagnosis.severity,
    about,
    restsOn: request && [request],
    explains: unanswered.flatMap(({ request, cancellation }) => [request, cancellation ?? []].flat()),
    at: about ? placeIn(about) : span,
    message: sentences(
      mayBeUnrelated && IF_OF_MCP,
      whose,
      what,
      isMadeGood ? MADE_GOOD : next,
      repeats > 0 && timesAgain(repeats),
    ),
    next,
    // A secret in the quoted command is found by this place too.
    related:
      command && next.en.includes(command.text.slice(0, 20)) ? [{ at: command.span, message: THE_COMMAND }] : undefined,
  });
}

function placeIn({ source, error, result }: Message): Place {
  return atToken(source, error ? ["error", "message"] : result ? ["result", "protocolVersion"] : ["method"]);
}

function checkFeatures(session: Session, context: RuleContext): void {
  for (const feature of ["resources", "prompts"]) {
    for (const asked of sent(session, `${feature}/list`)) {
      const about = responseTo(asked);
      if (about?.error?.code !== METHOD_NOT_FOUND) continue;
      const { what, next } = notOffered(feature);
      const message = sentences(what, next);
      context.report({
        rule: featureNotOffered,
        about,
        restsOn: [asked],
        at: ["error", "code"],
        message,
        cause: feature,
      });
    }
  }
}
