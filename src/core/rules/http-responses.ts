import { quote, say } from "../base/text";
import { errorResponse } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { postedCall } from "../lint/http-examples";
import { atKey, atValue } from "../lint/place";
import type { Message } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { JSON_TYPE, legibleHeader, mediaType, showsStreamableHttp, STREAM_TYPE } from "../pairing/http-facts";
import { isModern } from "../pairing/session-facts";
import { HEADER_MISMATCH, METHOD_NOT_FOUND, MISSING_CAPABILITY, UNSUPPORTED_VERSION } from "../protocol/error-codes";
import { FIRST_MODERN, isModernRevision } from "../protocol/revisions";
import { FIELD_RULES } from "./fields";
import { HTTP_REQUEST_RULES } from "./http-requests";
import { notificationHasId } from "./message-kinds";

const statusWrong: Rule = {
  name: "http-status-wrong",
  severity: "error",
  suppressedBy: [...FIELD_RULES, notificationHasId, ...HTTP_REQUEST_RULES],
  source: specification(FIRST_MODERN, "basic/transports/streamable-http#sending-messages"),
  title: say("The HTTP status does not fit the message", "HTTP 状态码和报文不相配"),
  why: say(
    "A Client reads the status before the body. 202 says that no response is coming, and is for notifications and responses alone. From 2026-07-28, errors -32020 to -32022 go with 400 and -32601 with 404, which is how a Client tells a new Server from an old one.",
    "Client 先看状态码，再看正文。202 表示不会有响应，只用于通知和响应。从 2026-07-28 起，错误 -32020 至 -32022 要配 400，-32601 要配 404，Client 靠这一点区分新旧 Server。",
  ),
  doesNotProve: say("A proxy may have changed the status on the way.", "状态码也可能是途中的代理改的。"),
  next: say(
    "Look at the code that turns the Server's result into an HTTP response.",
    "请查看 Server 把处理结果变成 HTTP 响应的那段代码。",
  ),
  examples: () => {
    const data = { supported: ["2025-11-25"], requested: FIRST_MODERN };
    const message = errorResponse(3, -32022, "Unsupported protocol version", data);
    return {
      wrong: [postedCall(), { from: "server", status: 500, message }],
      right: [postedCall(), { from: "server", status: 400, message }],
    };
  },
};

const responseHeaderInvalid: Rule = {
  name: "http-reply-header-invalid",
  severity: "error",
  source: specification("2025-11-25", "basic/transports#streamable-http"),
  title: say("A header of the HTTP response is not allowed", "HTTP 响应的头不合规定"),
  why: say(
    "A Client reads a response only as application/json or text/event-stream, and can send a session id back only if it is all visible ASCII.",
    "Client 只会按 application/json 或 text/event-stream 读取响应；会话编号必须全是可见的 ASCII 字符，Client 才能把它带回来。",
  ),
  doesNotProve: say("The message in the response may be right.", "响应里的报文可能没有问题。"),
  next: say(
    "Does the Server set this header itself, or is it a web framework's default?",
    "这个 HTTP 头是 Server 自己设置的，还是 Web 框架的默认值？",
  ),
  examples: () => {
    const message = { jsonrpc: "2.0", id: 3, result: { resultType: "complete", content: [] } };
    const response = { from: "server", status: 200, message };
    return {
      wrong: [postedCall(), { ...response, headers: { "Content-Type": "text/plain" } }],
      right: [postedCall(), { ...response, headers: { "Content-Type": JSON_TYPE } }],
    };
  },
};

export const httpResponsesFamily: RuleFamily = {
  name: "http-responses",
  title: say("HTTP responses", "HTTP 响应"),
  layer: "transport",
  rules: [statusWrong, responseHeaderInvalid],
  checkSession(session, context) {
    if (!showsStreamableHttp(session)) return;
    const { messages } = session;
    const isModernServer = messages.some(({ revision, result }) => isModernRevision(revision) && result);
    for (const message of messages) {
      if (message.condition !== "whole") continue;
      if (message.sender === "client") checkAcknowledgement(message, context);
      else if (message.result) checkResponseHeaders(message, context);
      else if (message.error) checkErrorStatus(message, isModernServer, context);
    }
  },
};

/** On a Client's message, the status is the one that its POST was answered with. */
function checkAcknowledgement(about: Message, context: RuleContext): void {
  const { status, batch } = about.transport;
  if (status === undefined || status < 200 || status >= 300 || batch) return;
  const isRequest = about.kind === "request";
  if (isRequest !== (status === 202)) return;
  const message = isRequest
    ? say(
        "The Server gave this request status 202, which says that no response is coming.",
        "Server 对这个请求返回了状态码 202，而 202 表示不会有响应。",
      )
    : say(
        `The Server accepted this message with status ${status}. A message that needs no response has to get 202, with no body.`,
        `Server 收下这条报文时返回了状态码 ${status}。不需要响应的报文必须得到 202，且不带正文。`,
      );
  context.report({
    rule: statusWrong,
    about,
    at: [about.kind === "response" ? "id" : "method"],
    message,
    cause: message.en,
  });
}

function checkResponseHeaders(about: Message, context: RuleContext): void {
  const type = legibleHeader(about, "Content-Type");
  if (type && ![JSON_TYPE, STREAM_TYPE].includes(mediaType(type.value))) {
    const message = say(
      `Content-Type is ${quote(type.value)}; a response has to be ${JSON_TYPE} or ${STREAM_TYPE}.`,
      `Content-Type 是 ${quote(type.value)}，而响应必须是 ${JSON_TYPE} 或 ${STREAM_TYPE}。`,
    );
    context.report({ rule: responseHeaderInvalid, about, at: atValue(type.source), message, cause: type.value });
  }
  const session = about.method === "initialize" ? legibleHeader(about, "Mcp-Session-Id") : undefined;
  if (session && /[^!-~]/.test(session.value.trim())) {
    const message = say(
      "The Mcp-Session-Id issued with this result holds a space or another character that is not visible ASCII.",
      "随这个结果发放的 Mcp-Session-Id 含有空格，或其他不是可见 ASCII 的字符。",
    );
    // The header's own line would be printed with the finding, and the id is a secret.
    context.report({ rule: responseHeaderInvalid, about, at: atKey(about.source, ["result"]), message });
  }
}

const BAD_REQUEST_CODES: readonly unknown[] = [HEADER_MISMATCH, MISSING_CAPABILITY, UNSUPPORTED_VERSION];

function checkErrorStatus(about: Message, isModernServer: boolean, context: RuleContext): void {
  const { status } = about.transport;
  const code = about.error?.code;
  if (status === undefined || !about.exchange || !isModern(about.exchange.request)) return;
  // An older Server knows nothing of 404, and a stream that has begun can no longer change its status.
  const isNotFound = code === METHOD_NOT_FOUND && isModernServer;
  if (!isNotFound && !BAD_REQUEST_CODES.includes(code)) return;
  const due = isNotFound ? 404 : 400;
  const mayBeStream = status === 200 && mediaType(legibleHeader(about, "Content-Type")?.value ?? "") !== JSON_TYPE;
  if (status === due || mayBeStream) return;
  const message = say(
    `Error ${quote(code)} came with status ${status}; it has to come with ${due}.`,
    `错误 ${quote(code)} 配的状态码是 ${status}，应当是 ${due}。`,
  );
  context.report({
    rule: statusWrong,
    about,
    restsOn: [about.exchange.request],
    at: ["error", "code"],
    message,
    cause: message.en,
  });
}
