import { describe, expect, it } from "vitest";
import { errorResponse, lookup, notification, request, response, textResponse } from "../../src/core/lint/examples";
import { modernRequest, opening } from "../../src/core/lint/session-examples";
import { matchLine } from "../../src/core/pairing/causes/match";
import { check } from "../support/check";
import { lineOf } from "./support/table";

const [initialize, initializeResult, initialized] = opening();
const desktop = (text, name = "pond", level = "info") => `2026-03-02T08:00:00.000Z [${name}] [${level}] ${text}`;
const sent = (message, name = "pond") => desktop(`Message from client: ${JSON.stringify(message)}`, name);
const received = (message, name = "pond") => desktop(`Message from server: ${JSON.stringify(message)}`, name);
const starting = (name = "pond") => [desktop("Initializing server...", name), sent(initialize, name)];
const working = (name = "pond") => [...starting(name), received(initializeResult, name), sent(initialized, name)];
const dying = (name = "pond") => [
  desktop("Server transport closed", name),
  desktop("Client transport closed", name),
  desktop("Server transport closed unexpectedly, this is likely due to the process exiting early.", name),
  desktop("Server disconnected. For troubleshooting guidance, see the documentation", name, "error"),
];
const editor = (text) => `2026-03-02 08:00:00.000 [info] ${text}`;
const recording = (command, ...entries) => [{ evidence: "recorded", recording: { format: 1, command } }, ...entries];
const from = (side, message, more = {}) => ({ from: side, message, ...more });

function textOf(lines) {
  return lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n");
}

function findings(lines, name?: string) {
  const text = textOf(lines);
  return check(text, { name }).findings.map(
    ({ severity, rule, span }) => `${severity} ${rule.name} ${lineOf(text, span)}`,
  );
}

function wording(lines) {
  return check(textOf(lines)).shown.findings.map((finding) => finding.wording());
}

describe("stays quiet", () => {
  it.each<[string, unknown[]]>([
    [
      "on a probe of the other transport",
      [
        "[7] Received error: Error POSTing to endpoint (HTTP 404): Cannot POST /sse",
        "[7] Connected to remote server using SSEClientTransport",
      ],
    ],
    [
      "on VS Code's fallback",
      [
        editor("Starting server pond"),
        editor("405 status sending message to http://pond.example/sse, will attempt to fall back to legacy SSE"),
        editor("Discovered 2 tools"),
      ],
    ],
    ["on a refused GET", ['INFO: 127.0.0.1:5 - "GET /mcp HTTP/1.1" 405 Method Not Allowed']],
    [
      "on a refused server/discover",
      [from("client", modernRequest("d", "server/discover"), { status: 400 }), ...opening()],
    ],
    ["on a login that succeeds", [from("client", initialize, { status: 401 }), ...opening()]],
    [
      "on a tool's result",
      [
        ...working(),
        sent(lookup(1)),
        received(textResponse(1, "spawn git ENOENT, MCP error -32000: Connection closed")),
      ],
    ],
    [
      "on a tool's error",
      [...working(), sent(lookup(1)), received(errorResponse(1, -32000, "Session not found: spawn git ENOENT"))],
    ],
    ["on a result that is printed as an object", ["got content=[TextContent(type='text', text='spawn git ENOENT')]"]],
    [
      "on stderr that is logged as an error",
      ["2026-03-02 08:00:00 [ERROR]", " [Plugin(mcp/pond)] stderr: Pond is running on stdio"],
    ],
    [
      "on the errors of a Server that goes on",
      [
        ...working(),
        sent(lookup(1)),
        "Error: connect ECONNREFUSED 127.0.0.1:5432",
        `SyntaxError: Unexpected token 'x', "x" is not valid JSON`,
        received(textResponse(1)),
      ],
    ],
    [
      "on an error before a handshake that succeeds",
      [...starting(), "ModuleNotFoundError: No module named 'ujson'", received(initializeResult)],
    ],
    [
      "on what a working Server's tool meets",
      [
        "INFO Processing request of type CallToolRequest",
        'HTTP Request: POST https://api.example/v1 "HTTP/1.1 404 Not Found"',
      ],
    ],
    ["on a GET that curl was refused", ["$ curl -i http://pond.example/mcp", "HTTP/1.1 405 Method Not Allowed", ""]],
    [
      "on the status that an error has to come with",
      [
        `$ curl -i http://pond.example/mcp -d '${JSON.stringify(request(1, "frogs/count"))}'`,
        "HTTP/1.1 404 Not Found",
        "",
        errorResponse(1, -32601, "Method not found"),
      ],
    ],
    [
      "on a revision that is offered instead",
      ["Client requested unsupported protocol version: 2031-01-01, so 2025-11-25 is offered instead"],
    ],
    ["on a Server that does without", ["pond-mcp: cache connection failed, falling back to memory"]],
    ["on a Server that says how it is set up", ["pond-mcp: no authentication required", "Auth required: false"]],
    ["on a setting that is not read", ["pond-mcp: failed to load settings.toml", "Processing request of type Ping"]],
    ["on a count of no failures", ["MCP Servers: 3 ready, 0 failed", "mcp summary: failed=0"]],
    [
      "on a gateway's record of a login",
      ['gw {"method":"POST","path":"/mcp","status":401}', 'gw {"method":"POST","path":"/mcp","status":200}'],
    ],
    [
      "on an idle stream that is opened again",
      [
        editor("Starting server pond"),
        editor("Error reading from async stream, we will reconnect: TypeError: terminated"),
      ],
    ],
    [
      "on two lines that only stand together",
      ["The pond MCP Server is running on stdio now", "Could not reach the moon"],
    ],
    ["on an optional module", ["UserWarning: No module named 'ujson', so the slow parser is used"]],
    [
      "on an ordinary shutdown",
      [...working(), desktop("Client transport closed"), "ValueError: I/O operation on closed file", ...dying()],
    ],
    ["on a healthy restart", [...starting(), desktop("Client transport closed"), ...working()]],
    [
      "on a recording that ends well",
      recording(["pond"], { event: "start" }, ...opening(), { event: "exit", detail: "SIGTERM" }),
    ],
  ])("%s", (_, lines) => {
    const others = /no-messages|request-unanswered|message-unread/;
    expect(findings(lines).filter((finding) => !others.test(finding))).toEqual([]);
  });

  it("in a Markdown page", () => {
    const refusal = JSON.stringify(errorResponse(null, -32000, "Bad Request: Missing session ID"));
    expect(findings(["If you see `spawn npx ENOENT`:", "```json", refusal, "```"], "help.md").join()).not.toMatch(
      /command-not|session-missing/,
    );
  });

  it("on the other pages in a browser's capture", () => {
    const page = {
      request: { method: "GET", url: "http://pond.example/help" },
      response: { status: 404, content: { text: "spawn npx ENOENT" } },
    };
    expect(findings([{ log: { version: "1.2", entries: [page] } }]).join()).not.toMatch(/error/);
  });
});

describe("names the cause", () => {
  it.each([
    ["command-not-found", "Error: spawn uvx ENOENT", '"uvx"'],
    ["command-not-found", "Error: spawn npx -y pond ENOENT", '"args"'],
    ["command-not-found", "env: node: No such file or directory", '"node"'],
    ["command-not-found", "'uv' 不是内部或外部命令，也不是可运行的程序", '"uv"'],
    ["command-not-found", "'C:\\Program' is not recognized as an internal or external command,", "at a space"],
    ["command-not-found", "MCP client for `pond` failed to start: program not found", "not found"],
    ["server-crashed", "ModuleNotFoundError: No module named 'reeds'", '"reeds"'],
    ["server-crashed", "Error: Cannot find module '/srv/pond/index.js'", "/srv/pond/index.js"],
    ["server-crashed", "ReferenceError: ReadableStream is not defined", "too old"],
    ["server-crashed", "Error: listen EADDRINUSE: address already in use :::3000", ":::3000"],
    ["server-crashed", "npm error code E404\nnpm error 404 Not Found - GET pond", "404 Not Found"],
    ["server-crashed", "docker: Cannot connect to the Docker daemon.", "Start Docker"],
    ["server-crashed", "MCP client for `pond` failed to start: Access is denied. (os error 5)", "Access is denied"],
    ["server-unreachable", "SSE error: fetch failed: connect ECONNREFUSED 127.0.0.1:4100", "127.0.0.1:4100"],
    [
      "server-unreachable",
      "Error activating server pond: TypeError: fetch failed: other side closed",
      "other side closed",
    ],
    ["connection-failed", "Error： Error activating server 池塘：\nNo address was given", "No address was given"],
    ["connection-failed", "ERROR Failed to reconnect MCP server pond", "no cause"],
    ["http-refused", "> POST /sse HTTP/1.1\n> Host: pond.example\n>\n< HTTP/1.1 405 Method Not Allowed", "HTTP 405"],
    [
      "command-not-found",
      `${desktop("Using MCP server command: pond-mcp with args and path: {")}\nFailed to spawn process: No such file`,
      '"pond-mcp" was',
    ],
    ["response-timed-out", '{ "message": "McpError: MCP error -32001: Request timed out" }', "gave up"],
    ["server-unreachable", "getaddrinfo ENOTFOUND pond.example", "pond.example"],
    ["server-unreachable", "fetch failed: self-signed certificate", "not trusted"],
    ["http-refused", "SSE error: Non-200 status code (401)", "login"],
    ["http-refused", "Client error '403 Forbidden' for url 'http://pond.example/mcp'", "scopes"],
    ["http-refused", "Cannot POST /pond", "HTTP 404"],
    ["http-refused", 'INFO: 127.0.0.1:5 - "POST /sse HTTP/1.1" 405 Method Not Allowed', "transport"],
    ["http-refused", "Not Acceptable: Client must accept text/event-stream", "Accept: application/json"],
    [
      "http-refused",
      "Error POSTing to endpoint: the relay is down\n    at send {\n  code: 502\n}",
      "the relay is down",
    ],
    ["http-refused", "McpError: Session terminated", "HTTP 404"],
    ["http-refused", "The pond MCP server is not logged in.", "Log in"],
    ["http-refused", "Streamable HTTP error: Unexpected content type: text/html", "text/html"],
    ["session-missing", "Error POSTing to endpoint (HTTP 400): No valid session ID provided", "Mcp-Session-Id"],
    [
      "session-missing",
      `Error POSTing to endpoint (HTTP 400): ${JSON.stringify(errorResponse(2, -32600, "Session not found"))}`,
      "restarted",
    ],
    ["handshake-failed", "RuntimeError: Received request before initialization was complete", "initialize"],
    ["handshake-failed", "Error: Server's protocol version is not supported: 2031-01-01", "2031-01-01"],
    ["response-timed-out", 'Connection to MCP server "pond" timed out after 30000ms', "30000ms"],
    ["stray-text", `MCP pond: Unexpected token 'P', "Pond is re"... is not valid JSON`, '"Pond is re"'],
    ["stray-text", "Error processing inbound message for line: Pond is ready", '"Pond is ready"'],
    ["stray-text", "transport error: invalid character 'P' looking for beginning of value", "stdout"],
    [
      "message-rejected",
      'Failed: [{"code":"invalid_type","path":["content",0,"text"],"message":"Required"}]',
      '"content.0.text": "Required"',
    ],
    ["message-rejected", 'Failed: [{"code":"invalid_literal","expected":"2.0","path":["jsonrpc"]}]', "log line"],
    [
      "message-rejected",
      'Failed: [{"code":"invalid_union","errors":[[{"path":["id"],"message":"Expected string, received null"}]]}]',
      "notification",
    ],
    [
      "message-rejected",
      "ValidationError: 1 validation error for ListToolsResult\ntools.0.inputSchema\n  Field required [type=missing]",
      '"tools.0.inputSchema": "Field required"',
    ],
    [
      "message-rejected",
      'Unrecognized field "form" (class io.modelcontextprotocol.spec.McpSchema$Elicitation)',
      '"form"',
    ],
    [
      "message-rejected",
      "MCP error -32600: Tool count has an output schema but did not return structured content",
      "outputSchema",
    ],
    ["command-not-found", "FileNotFoundError: [Errno 2] No such file or directory: 'uv'", '"uv"'],
    ["command-not-found", "无法将“uvx”项识别为 cmdlet", '"uvx"'],
    ["server-crashed", "npm error EACCES: permission denied, mkdir '/srv/cache'", "owner"],
    ["server-unreachable", "Send failed: Os { kind: ConnectionRefused }", "listening"],
    ["http-refused", "响应状态码：406", "Accept"],
    ["http-refused", "request ended with status_code=401", "login"],
    ["session-missing", "session 0a1b2c3d4e has expired", "restarted"],
    ["handshake-failed", "MCP error -32603: protocol version not supported, use 2024-11-05", "2024-11-05"],
    [
      "response-timed-out",
      'error initializing mcp client err="transport error: context deadline exceeded"',
      "to initialize",
    ],
    [
      "response-timed-out",
      "RuntimeException: Client failed to initialize\n\tat a.B.c(B.java:1)\nCaused by: TimeoutException",
      "gave up",
    ],
    ["response-timed-out", "McpError: Failed to wait for the message endpoint", "SSE"],
    ["connection-failed", "IOException: MCP server process exited unexpectedly (exit code: 3)", "exit code: 3"],
    ["connection-failed", "初始化 MCP 客户端失败", "no cause"],
    ["connection-failed", "Failed to connect to MCP server: MCP error -32603: No water", "No water"],
    [
      "tool-refused",
      "Value 'frogs' at 'toolConfig.tools.1.member.toolSpec.name' failed to satisfy constraint",
      "frogs",
    ],
    ["server-unreachable", "Cannot connect to host pond.example:4100 ssl:default", "pond.example:4100"],
    ["http-refused", 'Unexpected content type: Some("text/plain; body: the token has expired")', "Log in"],
    ["message-rejected", "json: cannot unmarshal number into Go struct field Tool.name", "Tool.name"],
    ["message-rejected", "Serde error: missing field `inputSchema`", "inputSchema"],
    ["connection-failed", "ExceptionGroup: unhandled errors in a TaskGroup (1 sub-exception)", "TaskGroup"],
    ["server-crashed", "ExceptionGroup: unhandled errors in a TaskGroup\n  | KeyError: 'DEPTH'", "DEPTH"],
    ["tool-refused", "can't resolve reference #/$defs/Frog from id #", "Frog"],
    ["server-unreachable", "error: [MCP][pond] Connection failed: fetch failed", "no HTTP response"],
    ["connection-failed", "error: [MCP][pond] Transport error: SSE error: dry", "no cause"],
    ["connection-failed", "Failed in connecting to MCP server", "no cause"],
    ["server-crashed", "× Failed to resolve `--with` requirement", "package"],
    ["http-refused", '{"path":"/mcp","status":404,"method":"POST"}', "HTTP 404"],
    ["tool-refused", "400 工具名称过长", "64 characters"],
    ["tool-refused", "2 tools have invalid JSON schemas", "inputSchema"],
    ["connection-failed", "\x1b[31mMCP error -32000:\x1b[0m Connection closed", "does not show why"],
  ])("%s: %s", (rule, text, words) => {
    const [finding, ...others] = check(`Log of an MCP Host\n\n${text}`).findings;
    expect([finding.severity, finding.rule.name, others]).toEqual(["error", rule, []]);
    expect(finding.message.en).toContain(words);
    expect(finding.message.zh).toMatch(/\p{Script=Han}/u);
    expect(finding.message.en + finding.message.zh).not.toContain("undefined");
  });

  it("quotes the last error of a crash, and nothing of its consequences", () => {
    const lines = [
      ...starting(),
      "Traceback (most recent call last):",
      "KeyError: 'DEPTH'",
      '  File "pond.py", line 3',
      "ValueError: DEPTH has to be set",
      ...dying(),
    ];
    expect(findings(lines)).toEqual(["error server-crashed 6"]);
    expect(wording(lines)[0].message.en).toContain('"ValueError: DEPTH has to be set"');
  });

  it("is less sure of an exception with no failure beside it", () => {
    expect(findings(['  File "pond_mcp.py", line 3', "KeyError: 'DEPTH'"])).toEqual(["warning server-crashed 2"]);
  });

  it("blames the wait for a cancelled handshake, which was still due a response", () => {
    const lines = [
      ...starting(),
      sent(notification("notifications/cancelled", { requestId: 0, reason: "Request timed out" })),
      ...dying(),
    ];
    expect(findings(lines)).toEqual(["error response-timed-out 3"]);
    expect(check(textOf(lines)).exchanges[0].checks.id.reason.en).not.toContain("due");
  });

  it("names the call that was open when the process died", () => {
    const lines = recording(["node", "pond.js"], { event: "start" }, ...opening(), lookup(1), {
      event: "exit",
      detail: "exit 1",
    });
    expect(findings(lines)).toEqual(["error connection-failed 7"]);
    expect(wording(lines)[0].message.en).toMatch(/tools\/call.*does not show why.*"node pond.js"/);
  });

  it("only warns of a connection that ends with nothing open", () => {
    expect(findings([...working(), ...dying().slice(2)])).toEqual(["warning connection-failed 5"]);
  });

  it("gives a Host's complaint about stdout one finding", () => {
    const complaint = desktop(`Unexpected token 'P', "Pond ready" is not valid JSON`, "pond", "error");
    expect(findings([...starting(), complaint, ...dying()])).toEqual(["error stray-text 3"]);
  });

  it("does not count that complaint again in its stack", () => {
    const complaint = `Unexpected token 'P', "Pond ready" is not valid JSON`;
    expect(findings([complaint, `  stack: SyntaxError: ${complaint}`])).toEqual(["error stray-text 1"]);
  });

  it("gives indented JSON one finding", () => {
    const printed = JSON.stringify(initializeResult, null, 2)
      .split("\n")
      .map((text) => ({ from: "server", text }));
    expect(
      findings(recording(["pond"], { event: "start" }, initialize, ...printed, { event: "exit", detail: "SIGTERM" })),
    ).toEqual(["error stray-text 4"]);
  });

  it("explains the challenge of a 401", () => {
    const lines = [
      `$ curl -i http://pond.example/mcp -d '${JSON.stringify(initialize)}'`,
      "HTTP/1.1 401 Unauthorized",
      'WWW-Authenticate: Bearer error="invalid_token"',
      "",
    ];
    expect(wording(lines).map(({ message }) => message.en)).toEqual([expect.stringMatching(/401.*wrong or expired/)]);
  });

  it("reports a refusal, a failure and a refused handshake that no sign explains", () => {
    expect(findings([from("client", lookup(1), { status: 418 })])).toEqual(["error http-refused 1"]);
    expect(findings(recording(["pond"], { event: "failure", detail: "The moon is wrong." }))).toEqual([
      "error connection-failed 2",
    ]);
    expect(findings([...starting(), received(errorResponse(0, -32603, "No water"))])).toEqual([
      "error handshake-failed 3",
    ]);
  });

  it("leaves a wrong header to the rule that can point at it", () => {
    const headers = { Accept: "*/*" };
    const lines = [
      from("client", initialize, { status: 406, headers }),
      from("server", errorResponse(null, -32000, "Client must accept both"), { status: 406 }),
    ];
    expect(findings(lines)).toEqual(["error http-accept-incomplete 1"]);
  });

  it("says once that a feature is not offered", () => {
    const asked = (id) => [request(id, "resources/list"), errorResponse(id, -32601, "Method not found")];
    expect(findings([...asked(1), ...asked(2), request(3, "tools/list"), response(3, { tools: [] })])).toEqual([
      "info feature-not-offered 2",
    ]);
  });
});

describe("a text with no error of ours does not pass", () => {
  it.each([
    ["Error: spawn make ENOENT", "warning error-outside-mcp 1", "empty"],
    ["Process exited with code 2", "warning error-outside-mcp 1", "empty"],
    ["MCP error -32602: Invalid arguments for tool count", "warning request-failed 1", "unreadable"],
    ["mcp: the frog count failed", "warning connection-failed 1", "unreadable"],
    ["API Error: 400 Request contains an invalid argument.", "warning tool-refused 1", "unreadable"],
    ["pond_mcp.PondError: No water", "warning server-crashed 1", "unreadable"],
  ])("%s", (text, finding, coverage) => {
    expect([findings([text]), check(text).file.coverage()]).toEqual([[finding], coverage]);
  });

  it("and a failed request is said once where the response is there too", () => {
    const lines = [...working(), sent(lookup(1)), received(errorResponse(1, -32603, "Dry")), "MCP error -32603: Dry"];
    expect(findings(lines)).toEqual([]);
  });
});

describe("is not misled by the shape of a paste", () => {
  const closed = "MCP error -32000: Connection closed";
  const pasted = (message) => `got ${JSON.stringify(message)}`;
  it.each([
    [
      "a name that only looks tolerant",
      ["NameError: name 'Optional' is not defined", closed],
      "error server-crashed 1",
    ],
    ["such a path", ["Error: Cannot find module '/srv/optional-tools/index.js'", closed], "error server-crashed 1"],
    [
      "one line of a JSON log",
      ['{"level":"error","context":"mcp","text":"Error: spawn npx ENOENT"}'],
      "error command-not-found 1",
    ],
    ["JSON that stops short", ["{", '  "reason": "MCP server failed: spawn uvx ENOENT'], "error command-not-found 2"],
    [
      "a refused handshake",
      [pasted(initialize), pasted(errorResponse(initialize.id, -32603, "No"))],
      "error handshake-failed 2",
    ],
    [
      "another Server's success",
      ["Error: spawn npx ENOENT", pasted(initialize), pasted(initializeResult)],
      "info command-not-found 1",
    ],
  ])("%s", (_, lines, finding) => expect(findings(lines)).toEqual([finding]));

  it("a Host's report on its Servers is no broken configuration", () => {
    expect(findings(['"mcp_servers": [', '{ "name": "pond", "status": "failed" }', "]"]).join()).not.toContain(
      "json-syntax",
    );
  });
});

describe("reads what a terminal wrapped", () => {
  const signs = [
    ["stray-text", `mcp: the read loop stopped, MCP pond: Unexpected token 'P', "Pond is re"... is not valid JSON`],
    ["handshake-failed", "the mcp request was not handled: Received request before initialization was complete"],
    ["command-not-found", "the mcp client for the pond did not come up this time: spawn uvx ENOENT, giving up"],
  ];
  const byWords = (text, width) => text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)`, "g"));
  const byLetters = (text, width) => text.match(new RegExp(`.{1,${width}}`, "g"));
  const framed = (text, width) => byWords(text, width).map((line) => `│ ${line.padEnd(width)} │`);
  const asRich = (text, width) =>
    byWords(text, width).map((line, index) =>
      index === 0 ? `[03/02/26 08:00:00] WARNING  ${line.padEnd(width)} session.py:383` : " ".repeat(29) + line,
    );

  it.each(Object.entries({ byWords, byLetters, framed, asRich }))("%s, at any width", (_, wrap) => {
    const missed = [];
    for (const [rule, text] of signs)
      for (let width = 40; width < 90; width++) {
        const found = findings(wrap(text, width)).map((finding) => finding.split(" ", 2).join(" "));
        if (found.join() !== `error ${rule}`) missed.push([rule, width, ...found].join(" "));
      }
    expect(missed).toEqual([]);
  });

  it("and marks the sign where it stands", () => {
    const text = "│ the pond did not come up this time: spawn │\n│ uvx ENOENT, giving up                     │";
    const [{ span }] = check(text).findings;
    expect(text.slice(span.start, span.end)).toBe("spawn │\n│ uvx ENOENT");
  });

  it("and shows no part of a secret that was broken", () => {
    const shown = wording(["Failed to connect to MCP server: password=Zq81hTr0", "pLm4Vx92KdWe was refused"]);
    expect(shown).toHaveLength(1);
    expect(JSON.stringify(shown)).not.toMatch(/Zq81|pLm4/);
  });
});

describe("a saved copy keeps a cause that was read from text", () => {
  const rulesOf = (text) => check(text).findings.map(({ severity, rule }) => `${severity} ${rule.name}`);
  it.each<[string, unknown[]]>([
    ["error server-crashed", [...starting(), "ValueError: no login with password=Zq81hTr0pLm4", ...dying()]],
    ["error command-not-found", [desktop("Initializing server..."), desktop("spawn uvx ENOENT", "pond", "error")]],
    ["error connection-failed", [...starting(), ...dying()]],
    ["error stray-text", [...working(), desktop(`Unexpected token 'P', "Pond" is not valid JSON`, "pond", "error")]],
    ["error http-refused", ["Error POSTing to endpoint: the relay is down", "    at send {", "  code: 502", "}"]],
    ["error handshake-failed", ["│ the mcp Server got a request before │", "│ initialization had ended            │"]],
  ])("%s", (finding, lines) => {
    const { text } = check(textOf(lines)).file.savedCopy();
    expect([rulesOf(textOf(lines)), rulesOf(text)]).toEqual([[finding], [finding]]);
    expect(text).not.toContain("Zq81");
  });

  it("and makes no failure of a harmless line", () => {
    const lines = [...working(), desktop("Error listing prompts: Method not found")];
    expect(check(textOf(lines)).file.savedCopy().text).not.toContain("failure");
  });
});

describe("follows each Server", () => {
  const missing = (name, command = "uvx") => [
    desktop("Initializing server...", name),
    desktop(`spawn ${command} ENOENT`, name, "error"),
    ...dying(name),
  ];

  it("once for all its tries", () => {
    expect(findings([...missing("pond"), ...starting(), ...dying(), ...missing("pond")])).toEqual([
      "error command-not-found 2",
    ]);
  });

  it("apart from the others", () => {
    const lines = [...missing("pond"), ...missing("well", "npx"), ...working("lake")];
    expect(findings(lines)).toEqual(["error command-not-found 2", "error command-not-found 8"]);
    expect(wording(lines)[1].message.en).toMatch(/"well".*"npx"/);
  });

  it("by the four characters that Cursor keeps of its name", () => {
    expect(
      findings([
        editor(" MCP: Error in MCP: Client closed"),
        editor("pond: Handling ListOfferings action"),
        editor("pond: Found 2 tools"),
      ]),
    ).toEqual(["error connection-failed 1"]);
  });

  it("until it works again", () => {
    expect(findings([...missing("pond"), ...working()])).toEqual(["info command-not-found 2"]);
  });

  it("and past that", () => {
    expect(findings([...working(), desktop("Client transport closed"), ...missing("pond")])).toEqual([
      "error command-not-found 7",
    ]);
  });
});

describe("keeps a secret", () => {
  const key = "Zq81hTr0pLm4Vx92KdWe";
  const closed = editor("pond: Failed to reload client: MCP error -32000: Connection closed");
  it.each<[string, unknown[]]>([
    [
      "in a log's command",
      [editor(`pond: Starting new stdio process with command: npx pond --api-key ${key}`), "x".repeat(2000), closed],
    ],
    [
      "that the quotation cuts",
      [
        editor(`pond: Starting new stdio process with command: npx ${"p".repeat(165)} postgres://me:${key}@db/pond`),
        "x".repeat(2000),
        closed,
      ],
    ],
    [
      "in a recording's command",
      recording(["pond", "--token", key], { event: "start" }, initialize, { event: "exit", detail: "exit 1" }),
    ],
    ["in an error text", [`Error: no login with password=${key}`, closed]],
  ])("%s", (_, lines) => {
    const shown = JSON.stringify(wording(lines));
    expect(shown).toContain("in a terminal");
    expect(shown).not.toContain(key.slice(0, 6));
  });
});

it("reads a line that holds a cause and its symptom", () => {
  const roles = matchLine("No module named 'reeds' MCP error -32000: Connection closed").map(
    ({ row }) => "role" in row && row.role,
  );
  expect(roles).toEqual(["clue", "symptom"]);
});

it("marks a quoted name whole, and explains the next step once", () => {
  const text = [...starting(), "ModuleNotFoundError: No module named 'reeds'", ...dying()].join("\n");
  const { file } = check(text);
  const [{ span, index }] = file.findings();
  const { seen, next } = file.explain(index);
  expect(text.slice(span.start, span.end)).toBe("No module named 'reeds'");
  expect([seen[0].message.en, next.en]).toEqual([
    expect.stringMatching(/no module "reeds"\.$/),
    expect.stringMatching(/^Install/),
  ]);
});

describe("a Server that was started wrongly", () => {
  const said = (lines) =>
    wording(lines)
      .map(({ message }) => message.en)
      .join("\n");
  const started = (...entries) =>
    recording(["node", "pond.js"], { event: "start" }, from("client", initialize), ...entries);
  const stderr = (detail) => ({ event: "stderr", detail });
  const [timeout, crash] = [
    { event: "timeout", detail: "3 s" },
    { event: "exit", detail: "exit 1" },
  ];
  const waiting = [
    editor("Starting server pond"),
    editor("Connection state: Running"),
    editor("Waiting for server to respond to `initialize` request..."),
  ];
  const uvicorn = "INFO:     Uvicorn running on http://127.0.0.1:8000 (Press CTRL+C to quit)";

  it.each<[string, unknown[], RegExp]>([
    ["HTTP, on stderr", started(stderr(uvicorn), timeout), /127.0.0.1:8000". So it probably speaks HTTP/],
    [
      "HTTP, on stdout",
      started({ from: "server", text: "Listening on port 3000" }, timeout),
      /to stderr, not stdout[^]*speaks HTTP/,
    ],
    ["HTTP, in VS Code", [...waiting, editor(`[server stderr] ${uvicorn}`)], /speaks HTTP/],
    ["silence in VS Code", waiting, /no response to initialize/],
    ["silence with nothing to download", started(timeout), /^(?!.*npx).*server\.connect/],
    [
      "silence beside a dashboard",
      started(stderr("Dashboard running on http://localhost:9"), timeout),
      /^(?!.*speaks HTTP).*gave up/,
    ],
    ["a program that runs to its end", started({ event: "exit", detail: "exit 0, unexpectedly" }), /mcp\.run/],
    ["a missing folder", started({ event: "failure", detail: "cwd: no such folder: /pond" }), /Correct "cwd"/],
    ["a ~ in a path", started(stderr("Error: Cannot find module '/srv/~/pond.js'"), crash), /Nothing filled in the ~/],
    [
      "a module that has moved",
      started(stderr("ModuleNotFoundError: No module named 'mcp.old'. Pin it."), crash),
      /found "mcp".*adds: "Pin it."/,
    ],
    [
      "a name that has gone",
      started(stderr("ImportError: cannot import name 'Old' from 'mcp.types'"), crash),
      /found "mcp"/,
    ],
    ["the npx of an old Node.js", [...starting(), "Unexpected token '?'", ...dying()], /Node.js is too old/],
    [
      "an exception behind 500",
      ["RuntimeError: Pool is closed", 'INFO: "POST /mcp HTTP/1.1" 500'],
      /500.*Pool is closed/,
    ],
  ])("names %s", (_, lines, expected) => {
    expect(said(lines)).toMatch(expected);
  });

  it.each<[string, unknown[]]>([
    ["a slow start", [...waiting, editor(`[server stderr] ${uvicorn}`), editor("Discovered 2 tools")]],
    ["a slow start with no tools", [...waiting, editor("Discovered 0 tools")]],
    ["an HTTP Server's own log", ["Starting the MCP Server", uvicorn]],
  ])("says nothing of a failure after %s", (_, lines) => {
    expect(findings(lines).filter((finding) => !finding.includes("no-messages"))).toEqual([]);
  });
});

describe("a pasted bug report", () => {
  it("is marked in its log, and not in its title", () => {
    const lines = ["# MCP server failed to start on my laptop", "", "MCP error -32000: Connection closed"];
    expect(findings(lines)).toEqual(["error connection-failed 3"]);
    expect(findings(lines.slice(0, 1))).toEqual(["error connection-failed 1"]);
  });

  it("may hold a request line with no HTTP version", () => {
    const lines = ["POST http://localhost:8000/mcp", "", initialize, "", "HTTP/1.1 401 Unauthorized", ""];
    expect(findings(lines)).toEqual(["error http-refused 3"]);
  });

  it("may end a result with dots in a value's place", () => {
    const lines = ["It sends:", '{"jsonrpc":"2.0","id":1,"result":{"capabilities":...}}'];
    expect(findings(lines).filter((finding) => finding.startsWith("error"))).toEqual([]);
  });
});

it("does not say that a Server works again after an error that then comes back", () => {
  const crash = [...starting(), "ModuleNotFoundError: No module named 'reeds'", ...dying()];
  expect(findings([...crash, ...working()])).toEqual(["info server-crashed 3"]);
  expect(findings([...crash, ...working(), ...crash])).toEqual(["error server-crashed 14"]);
});
