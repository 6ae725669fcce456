import { pathName } from "../base/json";
import { MASK } from "../base/mask";
import { listOf, quote, say, sentences, shorten, type Text } from "../base/text";
import type { RelatedPlace, RuleContext, RuleFamily } from "../lint/family";
import { postedCall } from "../lint/http-examples";
import { atToken, atValue } from "../lint/place";
import type { Message, Session } from "../model/conversation";
import type { Header } from "../model/message";
import { specification, type Rule } from "../model/rule";
import { agrees, meaningOf, mirrorsOf, type Mirror } from "../pairing/header-mirrors";
import { JSON_TYPE, legibleHeader, mediaType, showsStreamableHttp, STREAM_TYPE } from "../pairing/http-facts";
import { HEADER_MISMATCH } from "../protocol/error-codes";
import { FIRST_MODERN, isModernRevision } from "../protocol/revisions";
import { FIELD_RULES } from "./fields";

const headerMismatch: Rule = {
  name: "http-header-mismatch",
  severity: "error",
  check: "structure",
  source: specification(FIRST_MODERN, "basic/transports/streamable-http#server-validation"),
  title: say("An HTTP header disagrees with the message", "HTTP 头和报文不一致"),
  why: say(
    "MCP-Protocol-Version, Mcp-Method, Mcp-Name and Mcp-Param-* repeat values of the message. A gateway acts on the header and the Server on the message, so when they differ, one call is let through and another is run.",
    "MCP-Protocol-Version、Mcp-Method、Mcp-Name 和 Mcp-Param-* 重复的是报文里的值。网关看 HTTP 头，Server 看报文；两者不一致，放行的是一个调用，执行的却是另一个。",
  ),
  doesNotProve: say(
    "It does not say which of the two was meant, or whether the Client or a proxy wrote the header.",
    "它不能说明哪一个才是本意，也不能说明这个 HTTP 头是 Client 写的还是代理改的。",
  ),
  next: say(
    "Find where the header is set, and take its value from the message being sent. A value that is not plain ASCII goes as =?base64?…?=.",
    "找到设置这个 HTTP 头的地方，让它从正要发送的报文里取值。不是纯 ASCII 的值要写成 =?base64?…?=。",
  ),
  examples: () => ({ wrong: [postedCall({ "Mcp-Name": "send_mail" })], right: [postedCall()] }),
};

const headerMissing: Rule = {
  name: "http-header-missing",
  severity: "error",
  check: "structure",
  source: specification(FIRST_MODERN, "basic/transports/streamable-http#request-metadata"),
  title: say("A required HTTP header is missing", "缺少必需的 HTTP 头"),
  why: say(
    "From 2026-07-28 a request repeats its revision, method and name in headers. Earlier revisions send the agreed revision (from 2025-06-18) and any session id that the Server issued. A Server may refuse a request without them.",
    "从 2026-07-28 起，请求要在 HTTP 头里重复自己的协议版本、方法和名称。更早的版本要带上商定的协议版本（2025-06-18 起）和 Server 发放的会话编号。缺了它们，Server 可以拒绝请求。",
  ),
  doesNotProve: say(
    "The list of headers is taken to be complete when it has both Content-Type and Accept. A capture may still have dropped others.",
    "只有同时列出了 Content-Type 和 Accept，才认为 HTTP 头是列全的；抓包工具仍有可能漏掉别的头。",
  ),
  next: say(
    "Does the Client send it, and does every proxy on the way pass it on?",
    "Client 有没有发送它？沿途的代理有没有原样转发？",
  ),
  examples: () => ({ wrong: [postedCall({ "Mcp-Name": undefined })], right: [postedCall()] }),
};

const acceptIncomplete: Rule = {
  name: "http-accept-incomplete",
  severity: "error",
  source: specification(FIRST_MODERN, "basic/transports/streamable-http#sending-messages"),
  title: say("Accept does not list both forms of response", "Accept 没有列全两种响应形式"),
  why: say(
    "The Server chooses between one JSON object and a stream of events, so the Client has to accept both. Otherwise many Servers return status 406.",
    "响应是一个 JSON 对象还是事件流，由 Server 决定，所以 Client 必须两种都接受；否则很多 Server 会返回 406。",
  ),
  doesNotProve: say("The message itself may be right.", "报文本身可能没有问题。"),
  next: say(
    "Send Accept: application/json, text/event-stream.",
    "请发送 Accept: application/json, text/event-stream。",
  ),
  examples: () => ({ wrong: [postedCall({ Accept: JSON_TYPE })], right: [postedCall()] }),
};

export const HTTP_REQUEST_RULES: readonly Rule[] = [headerMismatch, headerMissing, acceptIncomplete];

export const httpRequestsFamily: RuleFamily = {
  name: "http-requests",
  title: say("HTTP request headers", "HTTP 请求头"),
  layer: "transport",
  rules: HTTP_REQUEST_RULES,
  checkSession(session, context) {
    if (!session.isOverHttp) return;
    const isStreamable = showsStreamableHttp(session);
    for (const message of session.messages) {
      if (!message.transport.headers || message.sender !== "client" || message.condition !== "whole") continue;
      const missing = message.kind === "request" ? checkMirrors(message, context) : [];
      if (isStreamable) {
        missing.push(...checkSessionHeaders(message, session, context));
        checkAccept(message, context);
      }
      if (missing.length > 0) reportMissing(message, missing, context);
    }
  },
};

/** Returns the names of the headers that are absent. */
function checkMirrors(request: Message, context: RuleContext): string[] {
  return mirrorsOf(request, request.exchange?.offer?.listed?.definition.inputSchema).flatMap((mirror) => {
    if (mirror.value !== undefined && !request.transport.headers?.has(mirror.header.toLowerCase()))
      return mirror.header;
    const header = legibleHeader(request, mirror.header);
    if (header && !String(mirror.value).includes(MASK)) compare(request, header, mirror, context);
    return [];
  });
}

function compare(about: Message, header: Header, mirror: Mirror, context: RuleContext): void {
  const written = header.value.trim();
  const name = shorten(mirror.header);
  if (mirror.mayBeEncoded && /[^\t -~]/.test(written)) {
    // A logger may have decoded it for display, so this is less than certain.
    const message = say(
      `${name} holds characters outside plain ASCII, which have to be sent as =?base64?…?=.`,
      `${name} 含有纯 ASCII 以外的字符，必须写成 =?base64?…?= 再发送。`,
    );
    context.report({ rule: headerMismatch, about, at: atValue(header.source), message, severity: "warning" });
    return;
  }
  const meaning = meaningOf(written, mirror);
  if (agrees(meaning, mirror)) return;

  const field = shorten(pathName(mirror.path), 80);

  const inBody =
    mirror.value === undefined
      ? say(`${field} has no value.`, `${field} 没有值。`)
      : say(`${field} is ${quote(mirror.value)}.`, `${field} 是 ${quote(mirror.value)}。`);
  const inHeader = quote(meaning ?? written);
  context.report({
    rule: headerMismatch,
    about,
    at: atValue(header.source),
    message: sentences(
      say(
        `The header ${name} says ${inHeader}, but ${inBody.en}`,
        `HTTP 头 ${name} 写的是 ${inHeader}，而 ${inBody.zh}`,
      ),
      servedAnyway(about),
    ),
    related: [{ at: atToken(about.source, mirror.path), message: inBody }],
  });
}

/** The headers that follow from a handshake. Returns the names of those that are absent. */
function checkSessionHeaders(about: Message, { handshake }: Session, context: RuleContext): string[] {
  const { transport, revision } = about;
  const agreement = handshake?.response;
  if (!agreement || about.index < agreement.index || isModernRevision(revision)) return [];
  const due = agreement.transport.headers?.has("mcp-session-id") ? ["Mcp-Session-Id"] : [];

  if (revision && revision >= "2025-06-18" && revision === agreement.result?.protocolVersion) {
    due.push("MCP-Protocol-Version");
    const header = legibleHeader(about, "MCP-Protocol-Version");
    if (header && header.value.trim() !== revision) {
      const agreed: RelatedPlace = {
        at: atValue(agreement.source, ["result", "protocolVersion"]),
        message: say(`The handshake agreed on ${revision}.`, `握手商定的是 ${revision}。`),
      };
      const message = say(
        `The header MCP-Protocol-Version says ${quote(header.value)}, but the handshake agreed on ${revision}.`,
        `HTTP 头 MCP-Protocol-Version 写的是 ${quote(header.value)}，而握手商定的是 ${revision}。`,
      );
      context.report({
        rule: headerMismatch,
        about,
        at: atValue(header.source),
        message,
        related: [agreed],
        severity: "warning",
        cause: header.value,
      });
    }
  }
  return due.filter((name) => !transport.headers?.has(name.toLowerCase()));
}

function checkAccept(about: Message, context: RuleContext): void {
  const header = legibleHeader(about, "Accept");
  if (!header) return;
  const listed = header.value.split(",").map(mediaType);
  const unlisted = [JSON_TYPE, STREAM_TYPE].filter((type) => !listed.includes(type));
  if (unlisted.length === 0) return;
  const { en, zh } = listOf(unlisted, "and");
  context.report({
    rule: acceptIncomplete,
    about,
    at: atValue(header.source),
    message: say(
      `Accept is ${quote(header.value)}; it has to list ${en}.`,
      `Accept 是 ${quote(header.value)}，必须列出 ${zh}。`,
    ),
    // HTTP itself takes a wildcard for both, and so do some Servers.
    severity: listed.includes("*/*") && about.transport.status !== 406 ? "warning" : "error",
    cause: header.value,
  });
}

function reportMissing(about: Message, missing: readonly string[], context: RuleContext): void {
  const { headers } = about.transport;
  // People and loggers often list only some headers. A list with both of these is taken to be complete.
  const listsAllHeaders = headers?.has("content-type") === true && headers.has("accept");
  if (!listsAllHeaders && about.exchange?.response?.error?.code !== HEADER_MISMATCH) return;
  const { en, zh } = listOf(
    missing.map((name) => shorten(name)),
    "and",
  );
  const lacks = say(
    `This message was sent without the ${missing.length === 1 ? "header" : "headers"} ${en}.`,
    `发送这条报文时没有带上 HTTP 头 ${zh}。`,
  );
  context.report({
    rule: headerMissing,
    suppressedBy: listsAllHeaders ? [] : [...FIELD_RULES, headerMismatch],
    about,
    at: [about.kind === "response" ? "id" : "method"],
    message: sentences(lacks, servedAnyway(about)),
    cause: en,
  });
}

/** The Server's mistake goes into the same finding, since both come from one faulty request. */
function servedAnyway({ revision, exchange }: Message): Text | false {
  return (
    isModernRevision(revision) &&
    exchange?.response?.result !== undefined &&
    say(
      "The Server returned a result, although it has to refuse with status 400 and error -32020.",
      "Server 本应以状态码 400 和错误 -32020 拒绝，却给出了结果。",
    )
  );
}
