import type { Pattern } from "./sign";

/** `start`: a new run of the Server. `success`: it has responded. `stop`: the Host ends the run on purpose. */
export type Milestone = "start" | "success" | "stop";

export interface Landmark extends Pattern {
  readonly milestone: Milestone;
}

/** A gateway's record of a POST to an MCP path, with its keys in any order, up to the status. */
export const JSON_ACCESS_LINE = String.raw`^(?=.*"POST")(?=.*"[^"\s]{0,200}/(?:mcp|sse)\b).*"(?:response_code|status(?:_?[Cc]ode)?)": ?"?`;

/** Lines that say how a connection is going. Claude Desktop's "connected successfully" is none: it comes before the handshake. */
export const LANDMARKS: readonly Landmark[] = [
  {
    milestone: "start",
    cues: ["with command: ", "server command: "],
    pattern:
      /Starting (?:new stdio process|server) with command: (?<command>.{1,400})|Using MCP server command: (?<program>.{1,400}?) with (?:args|path)/,
  },
  {
    milestone: "start",
    cues: ["Initializing server...", "] Starting server ", "正在启动服务器", "Starting connection"],
    pattern:
      /Initializing server\.\.\.|\[info\] (?:Starting server|正在启动服务器) (?!from )(?<server>.{1,200})|": Starting connection/,
  },
  {
    milestone: "success",
    cues: [
      " tools",
      "uccessfully connected",
      "onnection established",
      "Connected to remote",
      "Proxy established",
      "Activated server",
      "Negotiated protocol",
      "Processing request of type",
      "uccessfully called tool",
      "completed successfully",
      "POST ",
    ],
    pattern:
      /\] (?:(?!listOfferings)[^:]{1,200}: )?(?:Discovered|Found) [1-9]\d* tools|Successfully connected to \w+ server|": (?:Successfully connected|Connection established)|Connected to remote server using|Proxy established successfully|\] Activated server|Negotiated protocol version|Processing request of type (?!Initialize)|Successfully called tool|Tool '[^']+' completed successfully|POST \S*\/(?:mcp|sse|messages?)\b\S* "?HTTP\/1\.\d"? (?:- )?20[02]/,
  },
  { milestone: "success", cues: ['"POST"'], pattern: new RegExp(`${JSON_ACCESS_LINE}20[02]`) },
  {
    milestone: "stop",
    cues: [
      "Client transport closed",
      "Shutting down server",
      "intentional shutdown",
      "Stopping server",
      "正在停止服务器",
      "DeleteClient",
      "ReloadClient",
    ],
    pattern:
      /\] (?:Client transport closed|Shutting down server\.\.\.|Stopping server |正在停止服务器)|\(intentional shutdown\)|Handling (?:Delete|Reload)Client/,
  },
];

const LEVEL = String.raw`\[(?:info|warn|warning|error|debug)\]`;
const NAMED = new RegExp(
  [
    String.raw`Z \[([^\]]{1,200})\] ${LEVEL}`,
    String.raw`Z ${LEVEL} \[([^\]]{1,200})\]`,
    String.raw`(?:MCP server|MCP client for|discovery for server) \\?["'\x60]([^"'\x60\\]{1,200})`,
    String.raw`Z ${LEVEL} .{0,40}(?:MCP|connection to) server ([\w-]{1,200})`,
    String.raw`\[Plugin\(mcp/([^)]{1,200})\)\]`,
    String.raw`\] (\S{1,200}) context server failed`,
    String.raw`^MCP (?!error)([\w.-]{1,200}): `,
  ].join("|"),
);
/** Cursor writes a name in full on some lines, and only its last four characters on others. */
const NAMED_BY_CURSOR = new RegExp(
  String.raw`^[\d :.-]{23} ${LEVEL} (?:(?:user|project)-[\w.-]{0,200})?([\w. -]{4}): `,
);

/** Spares most lines of a long log the slower search. */
const MAY_NAME = /\[[iwedP]|MCP|server/;

/** The Server that a line of a Host's log is about, where the line says. */
export function serverNamedIn(line: string): string | undefined {
  const head = line.slice(0, 300);
  if (!MAY_NAME.test(head)) return undefined;
  return (NAMED.exec(head) ?? NAMED_BY_CURSOR.exec(head))?.slice(1).find(Boolean);
}
