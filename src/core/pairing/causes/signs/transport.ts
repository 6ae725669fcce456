import { say, sentences, type Text } from "../../../base/text";
import { cite, type CauseWording, type Sign } from "../sign";
import { CHECK_ADDRESS, LOGIN_WANTED, NOT_ACCEPTABLE } from "./statuses";

function unreachable(reason: Text, next: Text): CauseWording {
  return { what: sentences(say("A connection could not be made.", "连接没能建立。"), reason), next };
}

export const SESSION_LOST: Sign = {
  kind: "session-missing",
  role: "cause",
  isProbe: true,
  cues: ["ession not found", "find session", "ession ID", "ession has been terminated", "No transport found"],
  pattern:
    /(?<reason>[Ss]ession not found|Could not find session|Invalid (?:or expired )?session ID|Session has been terminated|No transport found for session)/,
  explain: ({ reason }) => ({
    what: say(
      `The Server does not know this session: ${cite(reason)}. Probably it restarted, or another instance got the request.`,
      `Server 不认识这个会话：${cite(reason)}。很可能是它重启过，或者请求被发到了另一个实例。`,
    ),
    next: say(
      "Connect again. With several instances, send each session to the same one, or run them stateless.",
      "请重新连接。如果有多个实例，请让同一个会话总是发往同一个实例，或改用无状态模式。",
    ),
  }),
};

/** The request did not arrive, or was turned away for a reason that the Server names. */
export const TRANSPORT_SIGNS: readonly Sign[] = [
  {
    kind: "server-unreachable",
    role: "clue",
    cues: [
      "REFUSED",
      "efused",
      "All connection attempts failed",
      "ConnectException",
      "Connect call",
      "onnect to",
      "积极拒绝",
      "拒绝连接",
      "curl: (7)",
    ],
    pattern:
      /(?:dial tcp (?<a>\S+): connect: )?[Cc]onnection ?[Rr]efused|ECONNREFUSED(?: (?<b>[\w.:[\]-]+:\d+))?|ERR_CONNECTION_REFUSED|actively refused|All connection attempts failed|java\.net\.ConnectException(?!: .*timed out)|Cannot connect to host (?<c>\S+:\d+)(?!.*(?:certificate|getaddrinfo|not known))|Connect call failed|积极拒绝|拒绝连接|curl: \(7\)/,
    explain: ({ a, c, b = a ?? c }) =>
      unreachable(
        b
          ? say(`Nothing is listening at ${cite(b)}.`, `${cite(b)} 上没有程序在监听。`)
          : say("Nothing is listening at the address.", "这个地址上没有程序在监听。"),
        say(
          "Start the program that should be there, and check the port. Inside a container, localhost is the container itself.",
          "请先启动应当在那里的程序，并核对端口。在容器里，localhost 指的是容器自己。",
        ),
      ),
  },
  {
    kind: "server-unreachable",
    role: "clue",
    cues: [
      "ENOTFOUND",
      "EAI_AGAIN",
      "getaddrinfo failed",
      "service not known",
      "o such host",
      "nodename nor",
      "name resolution",
      "UnknownHost",
      "dns error",
      "Could not resolve host",
    ],
    pattern:
      /(?<reason>(?:ENOTFOUND|EAI_AGAIN|Could not resolve host:) [\w.-]+|getaddrinfo failed|Name or service not known|[Nn]o such host|nodename nor servname|failure in name resolution|UnknownHostException|dns error)/,
    explain: ({ reason }) =>
      unreachable(
        say(`The host name was not found: ${cite(reason)}.`, `找不到这个主机名：${cite(reason)}。`),
        say("Check the spelling of the address, the network and any proxy.", "请检查地址的拼写、网络和代理设置。"),
      ),
  },
  {
    kind: "server-unreachable",
    role: "clue",
    cues: [
      "ECONNRESET",
      "ETIMEDOUT",
      "other side closed",
      "socket hang up",
      "onnection reset",
      "ConnectTimeout",
      "terminated",
      "remature",
      "peer closed",
      "UNREACH",
      "unreachable",
      "强迫关闭",
    ],
    pattern:
      /(?<reason>ECONNRESET|ETIMEDOUT(?: [\w.:]+)?|other side closed|socket hang up|[Cc]onnection reset by peer|ConnectTimeout|TypeError: terminated|[Pp]remature(?:ly)? ?[Cc]lose|peer closed connection|E(?:HOST|NET)UNREACH|[Nn]etwork is unreachable|远程主机强迫关闭)/,
    explain: ({ reason }) => ({
      what: say(
        `The network connection broke, or never came about: ${cite(reason)}.`,
        `网络连接中断了，或者一直没能建立：${cite(reason)}。`,
      ),
      next: say(
        "See whether the Server is still running, and check any proxy, VPN or firewall on the way.",
        "请确认 Server 还在运行，并检查途中的代理、VPN 或防火墙。",
      ),
    }),
  },
  {
    kind: "server-unreachable",
    role: "clue",
    cues: ["certificate"],
    pattern:
      /(?<reason>self.signed certificate|unable to (?:verify the first|get local issuer) certificate|certificate (?:verify failed|has expired|signed by unknown authority))/,
    explain: ({ reason }) =>
      unreachable(
        say(`The certificate is not trusted: ${cite(reason)}.`, `证书不受信任：${cite(reason)}。`),
        say(
          "Give the Server a valid certificate, or have the Client trust its issuer (NODE_EXTRA_CA_CERTS, SSL_CERT_FILE).",
          "请给 Server 配上有效的证书，或让 Client 信任它的签发者（NODE_EXTRA_CA_CERTS、SSL_CERT_FILE）。",
        ),
      ),
  },
  {
    kind: "server-unreachable",
    role: "clue",
    cues: ["wrong version number", "WRONG_VERSION_NUMBER", "HTTP response to HTTPS client"],
    pattern: /wrong version number|WRONG_VERSION_NUMBER|HTTP response to HTTPS client/,
    explain: () =>
      unreachable(
        say(
          "The address begins with https://, but what listens there does not speak it.",
          "地址以 https:// 开头，但那里的程序不支持 HTTPS。",
        ),
        say(
          "Check the port, or use http:// if the Server is on your own computer.",
          "请核对端口；如果 Server 就在你自己的电脑上，请改用 http://。",
        ),
      ),
  },
  {
    kind: "server-unreachable",
    role: "clue",
    cues: ["fetch failed", "Failed to fetch", "ConnectError", "error sending request"],
    pattern:
      /(?<reason>(?<!tools )fetch failed|TypeError: Failed to fetch|httpx\.ConnectError|error sending request for url)/,
    explain: ({ reason }) =>
      unreachable(
        say(`${cite(reason)} means that no HTTP response came at all.`, `${cite(reason)} 表示根本没有收到 HTTP 响应。`),
        say(
          "See whether the Server is running, and check the address and any proxy. Inside a container, localhost is the container itself.",
          "请确认 Server 正在运行，并检查地址和代理。在容器里，localhost 指的是容器自己。",
        ),
      ),
  },
  {
    kind: "http-refused",
    role: "cause",
    isProbe: true,
    isOfProtocol: true,
    cues: ["must accept"],
    pattern: /Client must accept/,
    explain: () => NOT_ACCEPTABLE,
  },
  {
    kind: "session-missing",
    role: "cause",
    isProbe: true,
    isOfProtocol: true,
    cues: ["ession ID", "ession-Id", "ession_id", "essionId", "Server not initialized"],
    pattern:
      /(?<reason>Missing session ID|No valid session ID|Mcp-Session-Id header is required|session(?:_id|Id) is required|Bad Request: Server not initialized)/,
    explain: ({ reason }) => ({
      what: say(
        `The Server got a request with no valid Mcp-Session-Id header: ${cite(reason)}.`,
        `Server 收到的请求没有带有效的 Mcp-Session-Id 头：${cite(reason)}。`,
      ),
      next: say(
        "Send initialize first, and repeat the id that it returns in every later request. An SSE Client at a Streamable HTTP address gets this error too.",
        "请先发送 initialize，并在之后的每个请求里带上它返回的会话编号。用 SSE 方式去连 Streamable HTTP 的地址，也会得到这个错误。",
      ),
    }),
  },
  SESSION_LOST,
  {
    ...SESSION_LOST,
    // Any web application has sessions.
    role: "clue",
    cues: ["ession", "会话"],
    pattern:
      /(?<reason>\bsession(?:[ _-]?id)?(?: \S{8,64})? (?:is |has |was )?(?:not found|expired|invalid|unknown|does not exist)|(?:invalid|unknown|expired) (?:mcp[ -])?session|会话(?:不存在|已过期|已失效))/i,
  },
  {
    kind: "response-timed-out",
    role: "cause",
    isProbe: true,
    cues: ["endpoint"],
    pattern:
      /(?<reason>(?:Failed to wait|(?:[Tt]imed? ?out) (?:while )?waiting) for (?:the )?(?:message |SSE )?endpoint)/,
    explain: ({ reason }) => ({
      what: say(
        `The Client uses the older SSE transport, and the Server never told it where to send messages: ${cite(reason)}.`,
        `Client 用的是旧的 SSE 传输方式，但 Server 一直没有告诉它该把报文发到哪里：${cite(reason)}。`,
      ),
      next: sentences(say("See whether the Server is running.", "请确认 Server 正在运行。"), CHECK_ADDRESS),
    }),
  },
  {
    kind: "http-refused",
    role: "cause",
    isProbe: true,
    cues: ["Session terminated"],
    pattern: /(?:McpError: |32600\W.{0,20})Session terminated/,
    explain: () => ({
      what: say(
        '"Session terminated" is what the Python SDK says for HTTP 404: either the path is wrong, or the Server no longer knows the session.',
        "“Session terminated”是 Python SDK 对 HTTP 404 的说法：要么路径不对，要么 Server 已经不认识这个会话了。",
      ),
      next: CHECK_ADDRESS,
    }),
  },
  {
    kind: "http-refused",
    role: "cause",
    isProbe: true,
    cues: ["Auth required", "AuthRequired", "not logged in", "UnauthorizedError", "Error: Unauthorized"],
    pattern:
      /(?:MCP|mcp).{0,400}Auth ?[Rr]equired|MCP server is not logged in|UnauthorizedError: Unauthorized|(?:Connection|Fatal|Authorization) error: Error: Unauthorized/,
    explain: () => LOGIN_WANTED,
  },
  {
    kind: "http-refused",
    role: "cause",
    isProbe: true,
    cues: ["dynamic client registration"],
    pattern: /does not support dynamic client registration/,
    explain: () => ({
      what: say(
        "The Server wants a login, but its login service does not let this Client register itself.",
        "Server 要求登录，但它的登录服务不允许这个 Client 自行注册。",
      ),
      next: say(
        "Put a registered client id, or a token in the Authorization header, into the configuration.",
        "请在配置里填上已注册的 client id，或在 Authorization 头里带上令牌。",
      ),
    }),
  },
  {
    kind: "http-refused",
    role: "cause",
    isProbe: true,
    cues: ["ontent type", "ontent-Type"],
    pattern:
      /(?<reason>(?:Unexpected|Invalid) content type[:,](?!.{0,40}body:) ?[^\n]{1,60}|Expected response header Content-Type to contain[^\n]{1,60})/,
    explain: ({ reason }) => ({
      what: say(
        `The address did not respond as an MCP Server does: ${cite(reason)}.`,
        `这个地址返回的内容不像是 MCP Server 的：${cite(reason)}。`,
      ),
      next: CHECK_ADDRESS,
    }),
  },
];
