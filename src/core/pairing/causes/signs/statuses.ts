import { say, sentences } from "../../../base/text";
import { JSON_ACCESS_LINE } from "../landmarks";
import { cite, type CauseWording, type Role, type Sign, type Values } from "../sign";
import { explainChallenge } from "./challenge";

export const CHECK_ADDRESS = say(
  "Check the path, which is often /mcp or /sse, and whether both sides use the same transport: Streamable HTTP or the older SSE.",
  "请检查地址里的路径（常见的是 /mcp 或 /sse），以及双方用的是不是同一种传输方式：Streamable HTTP 还是旧的 SSE。",
);
export const READ_SERVER_LOG = say("Read the Server's own log at this time.", "请查看 Server 自己在这个时刻的日志。");

export const NOT_ACCEPTABLE: CauseWording = {
  what: say(
    "The request's Accept header does not list what the Server may send.",
    "请求的 Accept 头没有列全 Server 可能返回的类型。",
  ),
  next: say(
    "Send Accept: application/json, text/event-stream. A browser's address bar does not.",
    "请发送 Accept: application/json, text/event-stream。直接在浏览器地址栏打开是不会带上它的。",
  ),
};

export const LOGIN_WANTED: CauseWording = {
  what: say("The Server wants a login or a valid token.", "Server 要求先登录，或带上有效的令牌。"),
  next: say(
    "Log in again, or check the token in the Authorization header.",
    "请重新登录，或检查 Authorization 头里的令牌。",
  ),
};

const MEANINGS: Readonly<Partial<Record<string, CauseWording>>> = {
  401: LOGIN_WANTED,
  403: {
    what: say("The Server does not allow this caller.", "Server 不允许这个调用方访问。"),
    next: say(
      "Check the token's scopes, the origins that the Server allows, and any proxy or firewall on the way.",
      "请检查令牌的权限范围、Server 允许的来源（Origin），以及途中的代理或防火墙。",
    ),
  },
  404: {
    what: say("Probably nothing takes MCP requests at this path.", "很可能这个路径上没有接收 MCP 请求的服务。"),
    next: CHECK_ADDRESS,
  },
  405: {
    what: say(
      "This path does not take that HTTP method, so the path or the transport is probably wrong.",
      "这个路径不接受所用的 HTTP 方法，很可能是路径或传输方式不对。",
    ),
    next: CHECK_ADDRESS,
  },
  406: NOT_ACCEPTABLE,
  415: {
    what: say("The Server does not take the request's Content-Type.", "Server 不接受请求的 Content-Type。"),
    next: say("Send Content-Type: application/json.", "请发送 Content-Type: application/json。"),
  },
  421: {
    what: say("The Server does not accept the host name in the address.", "Server 不接受地址里的主机名。"),
    next: say("Add that name to the Server's allowed hosts.", "请把这个主机名加入 Server 允许的主机列表。"),
  },
  429: {
    what: say("The Server got too many requests.", "Server 收到的请求太多了。"),
    next: say("Wait, and then try again.", "请稍等一会儿再试。"),
  },
};

/** `said` is what came with the status: the body, or the WWW-Authenticate header. */
function refusal({ status = "", said, raised }: Values): CauseWording {
  const words = said?.replace(/^[\s:)]+/, "");
  const refused = say(`The request was refused with HTTP ${status}.`, `请求被拒绝了，HTTP 状态码是 ${status}。`);
  const explained = words && (explainChallenge(words) ?? explainRedirect(status, words));
  if (explained) return { what: sentences(refused, explained.what), next: explained.next };
  const quoted = words ? say(`The reason given is ${cite(words)}.`, `给出的说明是 ${cite(words)}。`) : undefined;
  if (raised !== undefined) {
    const shown = say(
      `The text also shows ${cite(raised)}, which is probably why.`,
      `文字里还有 ${cite(raised)}，这很可能就是原因。`,
    );
    return { what: sentences(refused, quoted, shown), next: say("Deal with that error first.", "请先解决这个错误。") };
  }
  const meaning: Partial<CauseWording> = MEANINGS[status] ?? {
    what: quoted ? undefined : say("The status alone does not show why.", "单凭状态码看不出原因。"),
    next: status.startsWith("3") ? say("Use the address that it redirects to.", "请改用它重定向到的地址。") : undefined,
  };
  return { what: sentences(refused, meaning.what, quoted), next: meaning.next ?? READ_SERVER_LOG };
}

function explainRedirect(status: string, location: string): CauseWording | undefined {
  if (!status.startsWith("3") || !URL.canParse(location)) return undefined;
  return {
    what: say(`The Server points to ${cite(location)} instead.`, `Server 要求改去 ${cite(location)}。`),
    next: say("If you trust that address, use it directly.", "如果你信任那个地址，请直接使用它。"),
  };
}

/** For a status that a capture gives as a number. */
export const HTTP_STATUS: Sign = {
  kind: "http-refused",
  role: "cause",
  isProbe: true,
  cues: ["Error POSTing"],
  pattern: /Error POSTing to endpoint \(HTTP (?<status>\d{3})\)(?<said>.*)/,
  explain: refusal,
};

function statusSign(role: Role, cues: readonly string[], pattern: RegExp): Sign {
  return { ...HTTP_STATUS, role, cues, pattern };
}

const ERROR_STATUS = String.raw`(?<status>[45]\d\d)\b`;

/** The ways in which programs print an HTTP status. Those that any HTTP library prints are only clues. */
export const STATUS_SIGNS: readonly Sign[] = [
  HTTP_STATUS,
  {
    ...statusSign("cause", ["Error POSTing"], /Error POSTing to endpoint:(?<said>.*)/),
    followedBy: /\bcode: (?<status>\d{3})\b/,
  },
  statusSign(
    "cause",
    [" status sending", " status connecting"],
    new RegExp(
      String.raw`${ERROR_STATUS} status (?:sending message|connecting) to (?![^\n]*async notifications)\S+?(?: as SSE)?(?:: (?<said>[^;]*)|,|$)`,
    ),
  ),
  // A status line alone does not tell a refused POST from a GET, which a Server need not offer.
  {
    ...statusSign("cause", ["> POST "], /^> POST \S+/),
    followedBy: /^.*(?:\r?\n(?!< HTTP\/).*)*\r?\n< HTTP\/[\d.]+ (?<status>405)/,
  },
  statusSign("cause", ["Non-200 status"], /Non-200 status code \((?<status>\d{3})\)/),
  {
    ...statusSign("cause", ["Cannot POST /"], /(?<said>Cannot POST \/[^\s<]*)/),
    // Express names no status in its page for an unknown path.
    explain: ({ said }) => refusal({ said, status: "404" }),
  },
  statusSign(
    "cause",
    ['"POST '],
    new RegExp(String.raw`"POST \S*/(?:mcp|sse|messages?)\b\S* HTTP/1\.\d"? (?:- )?${ERROR_STATUS}`),
  ),
  statusSign(
    "clue",
    ["HTTP/1.1 4", "HTTP/1.1 5", "HTTP/1.0 4", "HTTP/1.0 5", "HTTP/2 4", "HTTP/2 5", "(b'HTTP/"],
    new RegExp(String.raw`(?:(?:^(?:< )?|\(b')(?!\S+ 405)|POST \S+ ")HTTP/[\d.]+(?:',)? ${ERROR_STATUS}`),
  ),
  statusSign("cause", ['"POST"'], new RegExp(`${JSON_ACCESS_LINE}${ERROR_STATUS}`)),
  statusSign("clue", ["' for url"], new RegExp(String.raw`error '${ERROR_STATUS}[^']*' for url`)),
  statusSign("clue", ["indicate success"], new RegExp(String.raw`does not indicate success: ${ERROR_STATUS}`)),
  statusSign(
    "clue",
    ["HTTP 4", "HTTP 5", "tatus", "code: 4", "code: 5", "状态码", "sending message: "],
    new RegExp(
      String.raw`(?:HTTP|[Ss]tatus(?:[ _]?[Cc]ode)?(?:[:=]| of)?|^\s*code:|HTTP status \w+ error|状态码[:：为]?|Error sending message:) ?\(?${ERROR_STATUS}`,
    ),
  ),
  statusSign(
    "clue",
    ["Unauthorized", "Forbidden", "Method Not", "Not Acceptable", "Bad Gateway"],
    /^(?!.*\b(?:GET|DELETE) |(?:< )?HTTP\/).*?\b(?<status>40[1356]|502):? \(?(?:Unauthorized|Forbidden|Method Not|Not Acceptable|Bad Gateway)/,
  ),
  // Some programs give no status, and only the words that go with 401.
  {
    kind: "http-refused",
    role: "clue",
    isProbe: true,
    cues: ["uth", "oken", "未授权", "认证失败", "鉴权失败"],
    pattern:
      /(?<!\bno |\bif |\bnot )(?<reason>\b(?:o?auth|authentication|authorization) (?:is )?(?:required|failed)(?!\W{1,3}(?:true|false|yes|no)\b)|needs[ -](?:re-?)?auth|\b(?:invalid|expired)[ _](?:access |bearer )?token|token[ _](?:is |has )?expired|未授权|[认鉴][证权]失败)/i,
    explain: ({ reason }) => ({
      ...LOGIN_WANTED,
      what: say(
        `A login or a valid token is wanted: ${cite(reason)}.`,
        `需要先登录，或带上有效的令牌：${cite(reason)}。`,
      ),
    }),
  },
];
