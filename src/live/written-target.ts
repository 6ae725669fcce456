import type { ServerSettings } from "../core";
import { say, type Text } from "../core/base/text";
import type { CommandTarget, UrlTarget } from "./target";

/** A target with every member given, as an entry's always is. */
export type ConfiguredTarget = Required<Pick<CommandTarget, "command" | "args" | "cwd" | "env">> | UrlTarget;

const NO_TARGET = say(
  'This entry cannot be tried: it has no "command" to start, and no "url" to contact.',
  '无法试运行这一项：它既没有可以启动的 "command"，也没有可以连接的 "url"。',
);
const LEGACY_SSE = say(
  'This entry cannot be tried: "sse" is the old HTTP+SSE transport, which MCP Roundtrip does not speak. If the Server also has a Streamable HTTP address, often ending in /mcp, use that with "type": "http".',
  '无法试运行这一项："sse" 是旧的 HTTP+SSE 传输方式，MCP Roundtrip 不支持。如果 Server 还有 Streamable HTTP 地址（通常以 /mcp 结尾），请改用那个地址，并写 "type": "http"。',
);
const WEB_SOCKET = say(
  "This entry cannot be tried: it uses WebSocket, and MCP Roundtrip speaks only stdio and Streamable HTTP.",
  "无法试运行这一项：它使用 WebSocket，而 MCP Roundtrip 只支持 stdio 和 Streamable HTTP。",
);

/** The entry's target with its variables still in it, or the reason why it has none. */
export function writtenTargetOf(settings: ServerSettings, folder: string): ConfiguredTarget | Text {
  const { type = "", command, args, env, url, headers, unusableKeys } = settings;
  const isRemote = /http|^sse$|^ws$/i.test(type) || (!command && !/stdio|local/i.test(type));
  const unusable = unusableKeys.find((key) => (key === "headers") === isRemote);
  if (unusable)
    return say(
      `This entry cannot be tried: not all of its "${unusable}" is written as text in quotes, inside ${unusable === "args" ? "[ ]" : "{ }"}.`,
      `无法试运行这一项："${unusable}" 的内容必须写在 ${unusable === "args" ? "[ ]" : "{ }"} 里，而且都是带引号的文字。`,
    );
  if (!isRemote)
    return command ? { command, args, env, cwd: (readsCwdAndEnvFile(settings) && settings.cwd) || folder } : NO_TARGET;
  if (/^sse$/i.test(type)) return LEGACY_SSE;
  if (/^ws$/i.test(type) || /^wss?:/i.test(url ?? "")) return WEB_SOCKET;
  return url ? { url, headers } : NO_TARGET;
}

export function readsCwdAndEnvFile({ host }: ServerSettings): boolean {
  return host !== "Claude Code" && host !== "Claude Desktop";
}
