import { say, sentences, shorten, type Text } from "../../../base/text";
import { isOpeningMethod } from "../../../protocol/revisions";
import { cite, type CauseWording, type Sign, type Situation, type Values } from "../sign";
import { runItYourself } from "./start";

const NOT_WHY = say("The text does not show why.", "从这段文字看不出原因。");
const NEVER_SERVES = say(
  "Often the program never gets as far as serving on stdio: see that it reaches server.connect(…) or mcp.run().",
  "常见的原因是程序根本没有开始通过 stdio 提供服务：请确认它执行到了 server.connect(…) 或 mcp.run()。",
);

/** `lastWords` is the last line of the Server's stderr, which need not be about the failure. */
function whyNot(lastWords: string | undefined): Text {
  if (lastWords === undefined) return NOT_WHY;
  return say(`The last line on its stderr is ${cite(lastWords)}.`, `它在 stderr 上写的最后一行是 ${cite(lastWords)}。`);
}

function timedOut({ limit, method, lastWords }: Values, situation: Situation): CauseWording {
  const awaited = method ?? situation.openMethod;
  const name = awaited ? say(shorten(awaited), ` ${shorten(awaited)} `) : say("its request", "请求");
  const after = limit ? say(` after ${limit}`, `（${limit}）`) : say("", "");
  const what = sentences(
    say(
      `The Client gave up waiting for the response to ${name.en}${after.en}.`,
      `Client 等待${name.zh}的响应超时了${after.zh}。`,
    ),
    whyNot(lastWords),
  );
  if (awaited ? !isOpeningMethod(awaited) : situation.hasWorked) {
    const next = say(
      "The Server may still have done the work, so look before you try again.",
      "Server 仍可能已经执行了操作，重试之前请先确认。",
    );
    return { what, next, severity: situation.hasWorked ? "warning" : undefined };
  }
  return { what: sentences(what, usualReasonForSilence(situation)), next: runItYourself(situation) };
}

function usualReasonForSilence({ command }: Situation): Text {
  return command === undefined || /\b(?:npx|uvx?|bunx|pipx|dlx|docker)\b/.test(command)
    ? say(
        "At the start, a first download by npx or uvx is a usual reason.",
        "如果发生在启动时，常见的原因是 npx 或 uvx 第一次运行需要下载。",
      )
    : NEVER_SERVES;
}

function ended({ reason, tool, lastWords }: Values, situation: Situation): CauseWording {
  const { openMethod, hasWorked } = situation;
  const open = tool ?? openMethod;
  const how = reason ? say(` (${cite(reason)})`, `（${cite(reason)}）`) : say("", "");
  const what = open
    ? say(
        `The connection ended${how.en} before the Server responded to ${shorten(open)}.`,
        `Server 还没有响应 ${shorten(open)}，连接就结束了${how.zh}。`,
      )
    : say(`The connection ended${how.en}.`, `连接结束了${how.zh}。`);
  const ranToItsEnd = !hasWorked && lastWords === undefined && reason?.startsWith("exit 0") === true;
  // A Host says the same when it is closed in the ordinary way.
  return {
    what: sentences(what, whyNot(lastWords), ranToItsEnd && NEVER_SERVES),
    next: runItYourself(situation),
    severity: hasWorked && !open ? "warning" : undefined,
  };
}

export const TIMED_OUT: Sign = {
  kind: "response-timed-out",
  role: "symptom",
  cues: [
    "timed out",
    "Request timed",
    "imed out while",
    "took over",
    "Did not observe any item",
    "request timeout",
    "httpx.ReadTimeout",
    "超时",
  ],
  pattern:
    /(?:MCP|[Cc]onnection|handshak|[Ii]nitializ).{0,120}timed out after (?<limit>[\d.]+ ?[a-z]+)|-32001\W{1,3}Request timed|McpError: (?:Request t|T)imed out|request task for "(?<method>[^"]+)".{0,40}took over|Did not observe any item|Context server request timeout|(?:MCP|[Ii]nitializ).{0,120}timed out|httpx\.ReadTimeout|MCP.{0,60}(?:请求|连接|调用|初始化)超时(?!时间|设置)/,
  explain: timedOut,
};

export const ENDED: Sign = {
  kind: "connection-failed",
  role: "symptom",
  cues: ["exited", "unexpectedly"],
  pattern:
    /(?<reason>(?:[Pp]rocess|[Ss]erver) (?:exited with (?:exit )?(?:code|status):? (?!0\b|130\b|143\b)-?\d+|(?:has )?(?:exited|terminated|shut down|quit) unexpectedly(?: \(exit code: -?\d+\))?))/,
  explain: ended,
};

export const CLOSED: Sign = {
  kind: "connection-failed",
  role: "ending",
  cues: ["exited with"],
  pattern: /(?<reason>Process exited with code \w+)/,
  explain: ended,
};

// Every program has its own sentence for a failed connection, but nearly all are made of these parts.
const MCP = "(?:mcp|context server)";
const CONNECT = String.raw`(?:re)?(?:start|connect|reach|attach|initiali[sz]|activat|launch|(?:load|list|fetch|get|discover)(?:ing)? (?:\w+ )?(?:tools|extension|server|client)|creat(?:e|ing) (?:\w+ )?(?:client|session))`;
const CANNOT = "(?:failed (?:to|in|while|when)|could not|couldn't|cannot|unable to|error(?: while| when)?)";
const STAGE_FAILED = String.raw`(?:connect(?:ion)?|startup|initiali[sz](?:e|ation)|handshake|discovery) (?:failed|failure|error)\b|(?:启动|连接|初始化|握手|获取工具列表).{0,20}失败|无法(?:连接|启动)`;
const FAILURE_PHRASES = [
  String.raw`${MCP}.{0,80}(?:${CANNOT} ${CONNECT}|${STAGE_FAILED}|transport is not connected)`,
  String.raw`${CANNOT} (?:${CONNECT}|load).{0,30}\b${MCP}\b|(?:无法)?(?:启动|连接|初始化).{0,6}${MCP}.{0,30}失败|(?:无法连接|启动失败|连接失败).{0,60}${MCP}`,
  String.raw`${MCP}\w{0,20}(?:Transport|Connect|Initiali)\w{0,20}(?:Exception|Error)(?::|$)`,
  String.raw`Could not start server|Failed to reconnect to|Client failed to initialize|failed to initialize server:|[✘✗] failed(?: to connect| ·|\s*│|\s*$)`,
  String.raw`Error (?:connecting to (?:SSE|streamableHttp)|during discovery for|activating server)`,
  String.raw`(?:Streamable HTTP|\bSSE) error: |Error POSTing to endpoint|tools fetch failed|unhandled errors in a TaskGroup`,
  String.raw`(?:Connection state: Error|连接状态: 错误)(?! Process exited)`,
];
const TOO_LATE = String.raw`timed out|deadline (?:exceeded|has elapsed)|Timeout(?:Error|Exception)|handleTimeout|timeout (?:of|after|while|exceeded|waiting)|超时`;

export const FAILED: Sign = {
  kind: "connection-failed",
  role: "symptom",
  isLoose: true,
  cues: [
    "ailed",
    "ailure",
    "ould not ",
    "ouldn't ",
    "annot ",
    "nable to ",
    "rror",
    "Exception",
    "错误",
    "失败",
    "无法",
  ],
  pattern: new RegExp(`(?<reason>(?:${FAILURE_PHRASES.join("|")}).*)`, "i"),
  // After a colon at the end of the line, the reason stands on the next.
  followedBy: /^(?:.*[:：]\s*\n(?<more>.+))?/,
  explain({ reason, more }, situation) {
    const said = reason && cite(more ? `${reason} ${more}` : reason);
    const what = sentences(
      said
        ? say(`The connection failed: ${said}.`, `连接失败了：${said}。`)
        : say("The connection failed.", "连接失败了。"),
      say("The text shows no cause that MCP Roundtrip knows.", "这段文字里没有 MCP Roundtrip 认得的原因。"),
    );
    // A Server that works may say the same about a service of its own.
    return {
      what,
      next: runItYourself(situation),
      severity: situation.hasWorked && !situation.openMethod ? "warning" : undefined,
    };
  },
};

/** What a Host says when a connection fails, whatever the cause. */
export const SYMPTOM_SIGNS: readonly Sign[] = [
  TIMED_OUT,
  {
    ...FAILED,
    kind: "response-timed-out",
    // The word may stand in the same line, or in the stack below it.
    followedBy: new RegExp(String.raw`^(?:.*\r?\n(?=[ \t]|Caused by))*?.*?(?:${TOO_LATE})`),
    explain: ({ reason = "" }, situation) =>
      timedOut(/initiali[sz]|handshak/i.test(reason) ? { method: "initialize" } : {}, situation),
  },
  ENDED,
  {
    ...ENDED,
    cues: ["calling tool", "Transport closed"],
    pattern: /(?:calling tool '?|(?=tools\/call))(?<tool>[\w./-]+).{0,120}?(?<reason>(?:Connection|Transport) closed)/,
  },
  {
    ...ENDED,
    cues: [
      "onnection closed",
      "onnection Closed",
      "exited before",
      "closed unexpectedly",
      "isconnected",
      "MCP: Client closed",
      "ResourceError",
    ],
    pattern:
      /(?<reason>Connection [Cc]losed(?<=(?:-32000\W{1,3}|Error: ).{17})|Client closed(?<=MCP: .{13})|connection closed: initialize response|anyio\.(?:Closed|Broken)ResourceError|Server exited before responding|Server transport closed unexpectedly|disconnected(?=\. For troubleshooting)|Server disconnected(?=\. For|\s*$))/,
  },
  FAILED,
  CLOSED,
  {
    // VS Code never gives up, and only repeats this line.
    kind: "response-timed-out",
    role: "mention",
    cues: ["Waiting for server to respond"],
    pattern: /Waiting for server to respond to `initialize`/,
    followedBy: /^(?![^]*Discovered \d)/,
    explain: (_, situation) => ({
      what: sentences(
        say(
          "The Client had waited for several seconds, and the text shows no response to initialize.",
          "Client 已经等了好几秒，这段文字里一直没有 initialize 的响应。",
        ),
        usualReasonForSilence(situation),
      ),
      next: runItYourself(situation),
      severity: "warning",
    }),
  },
  {
    kind: "connection-failed",
    role: "mention",
    isLoose: true,
    cues: ["ailed", "FAILED", "Error", "Exception", "失败", "异常", "报错"],
    pattern:
      /^(?=.*(?:MCP|[Mm]cp)).*?(?<reason>(?:\b\w{1,30} ){0,6}(?:(?<!\b0 )\b(?:[Ff]ailed|FAILED)\b(?!\W{1,3}(?:0|false)\b)|\bError \w|Exception\b|\p{Script=Han}{0,12}(?:失败|异常|报错)).*)/u,
    explain: ({ reason }, situation) => ({
      what: say(
        `This line tells of a failure: ${cite(reason)}. It shows no cause that MCP Roundtrip knows, nor whether the connection failed.`,
        `这一行提到了一次失败：${cite(reason)}。其中没有 MCP Roundtrip 认得的原因，也看不出连接是否因此中断。`,
      ),
      next: runItYourself(situation),
      severity: "warning",
    }),
  },
];
