import { say, type Text } from "../../../base/text";
import type { Sign } from "../sign";

function recorded(detail: string, what: Text, next: Text): Sign {
  return {
    kind: "connection-failed",
    role: "cause",
    cues: [detail],
    pattern: new RegExp(`^${detail}$`),
    explain: () => ({ what, next }),
  };
}

/** The failures that our own recorder and sender write down, for which no system or SDK has words. */
export const RECORDER_SIGNS: readonly Sign[] = [
  recorded(
    "Server closed its stdout",
    say(
      "The Server closed its stdout and went on running, so no response can come.",
      "Server 关闭了自己的 stdout，但进程仍在运行，所以不会再有响应。",
    ),
    say("Look for code that closes or replaces standard output.", "请找一找哪段代码关闭或替换了标准输出。"),
  ),
  recorded(
    "HTTP 200 with no MCP response",
    say("The HTTP response ended without an MCP response in it.", "HTTP 响应已经结束，里面却没有 MCP 响应。"),
    say(
      "See that the Server responds before it ends the stream, and that a blank line follows each event.",
      "请确认 Server 先给出响应再结束事件流，并且每个事件后面都有一个空行。",
    ),
  ),
  recorded(
    "Stream could not be resumed",
    say(
      "The Server ended its stream before the response, and would not give the rest.",
      "Server 还没给出响应就结束了事件流，之后也不让接着读。",
    ),
    say(
      "A Server that numbers its events has to take a GET with Last-Event-ID.",
      "给事件编了号的 Server，必须接受带 Last-Event-ID 的 GET 请求。",
    ),
  ),
  {
    ...recorded(
      "Client stopped after server/discover",
      say(
        "The Server refused server/discover, so it probably does not speak 2026-07-28.",
        "Server 拒绝了 server/discover，很可能不支持 2026-07-28 版。",
      ),
      say(
        "Write the requests for an earlier revision. probe tells which ones the Server speaks.",
        "请按更早的协议版本来写请求。用 probe 可以查出 Server 支持哪些版本。",
      ),
    ),
    // A cause that shows in the refusal itself says more.
    role: "hint",
  },
];
