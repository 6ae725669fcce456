import { asObject, isObject, type Json } from "../base/json";
import { quote, say, type Text } from "../base/text";
import { errorResponse } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atToken } from "../lint/place";
import { contrast, modernCall, modernRequest } from "../lint/session-examples";
import { THE_REQUEST } from "../lint/shared-wording";
import type { Message } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { declaredInRequest } from "../pairing/declarations";
import { hasModernResult, isModern, metaOf, responseTo } from "../pairing/session-facts";
import { MISSING_CAPABILITY, RESOURCE_NOT_FOUND, UNSUPPORTED_VERSION } from "../protocol/error-codes";
import { VERSION_KEY } from "../protocol/meta-keys";
import { FIRST_MODERN } from "../protocol/revisions";

const ERROR_CODES = specification("2026-07-28", "basic#error-codes");

const errorCodeReserved: Rule = {
  name: "error-code-reserved",
  severity: "error",
  check: "structure",
  source: ERROR_CODES,
  title: say("An error code that may not be used", "使用了不允许的错误码"),
  why: say(
    "2026-07-28 keeps the codes from -32020 to -32099 for itself, and retires -32002 and -32042. A Client decides what to do by the code, not by the words.",
    "2026-07-28 版把 -32020 到 -32099 留给规范自己使用，并废止了 -32002 和 -32042。Client 是看错误码来决定怎么做的，不看文字。",
  ),
  doesNotProve: say(
    "The refusal itself may be right. The code may also be right in an earlier revision.",
    "拒绝本身可能是对的；这个错误码在更早的协议版本里也可能是对的。",
  ),
  next: say(
    "Use -32602 for a missing resource, and a code outside -32768 to -32000 for errors of your own.",
    "资源不存在请用 -32602；自定义的错误请用 -32768 到 -32000 以外的错误码。",
  ),
  examples: contrast(-32002, -32602, (code) => [
    modernRequest(1, "resources/read", { uri: "school://rules/D9" }),
    errorResponse(1, code, "Resource not found"),
  ]),
};

const errorCodeDiscouraged: Rule = {
  name: "error-code-discouraged",
  severity: "info",
  source: ERROR_CODES,
  title: say("An error code with no agreed meaning", "没有约定含义的错误码"),
  why: say(
    "The codes from -32768 to -32000 belong to JSON-RPC and MCP. A receiver may assume nothing about one that they do not define.",
    "-32768 到 -32000 这一段属于 JSON-RPC 和 MCP。其中没有定义的错误码，接收方不能假定它有任何含义。",
  ),
  doesNotProve: say(
    "Older programs use these codes, and remain valid.",
    "较早的程序一直在用这些错误码，它们仍然合规。",
  ),
  next: say("In new code, choose a code outside that range.", "新写的程序请选用这一段以外的错误码。"),
  examples: contrast(-32000, 4001, (code) => [modernCall(1), errorResponse(1, code, "The desk is closed")]),
};

const errorContradictsRequest: Rule = {
  name: "error-contradicts-request",
  severity: "error",
  source: ERROR_CODES,
  title: say("An error's details contradict the request", "错误的详情与请求不符"),
  why: say(
    "A Client fixes its request from these details: -32022 repeats the version that was asked for, and -32021 lists capabilities that the request lacked.",
    "Client 要靠这些详情来修正请求：-32022 应当写出请求所用的协议版本，-32021 应当列出请求缺少的能力。",
  ),
  doesNotProve: say("The Server may have had another good reason to refuse.", "Server 也许另有正当的理由拒绝。"),
  next: say("Compare the error's data with the request's _meta.", "把错误里的 data 和请求里的 _meta 对照一下。"),
  examples: contrast("2025-11-25", FIRST_MODERN, (requested) => [
    modernCall(1),
    errorResponse(1, -32022, "Unsupported protocol version", { supported: ["2027-01-01"], requested }),
  ]),
};

const DEFINED: readonly number[] = [-32700, -32600, -32601, -32602, -32603, -32020, -32021, -32022];

export const errorCodesFamily: RuleFamily = {
  name: "error-codes",
  title: say("Error codes", "错误码"),
  layer: "session",
  rules: [errorCodeReserved, errorCodeDiscouraged, errorContradictsRequest],
  checkSession(session, context) {
    let isServerModern: boolean | undefined;
    for (const { request, response } of session.exchanges) {
      const code = response?.error?.code;
      if (!response || typeof code !== "number" || !responseTo(request)) continue;
      if (code === UNSUPPORTED_VERSION) checkRequestedVersion(request, response, context);
      if (code === MISSING_CAPABILITY) checkRequiredCapabilities(request, response, context);
      if (!isModern(response) || DEFINED.includes(code) || code > -32000 || code < -32768) continue;

      // An older Server refuses a modern request in its own way, often with -32002 for "not initialized".
      isServerModern ??= hasModernResult(session);
      const mayBeOlder =
        session.byMethod.has("initialize") || (code === RESOURCE_NOT_FOUND && request.method !== "resources/read");
      if (isServerModern || !mayBeOlder) reportCode(response, code, context);
    }
  },
};

function reportCode(about: Message, code: number, context: RuleContext): void {
  const report = (rule: Rule, message: Text): void =>
    context.report({ rule, about, at: ["error", "code"], message, cause: String(code) });
  if (code === RESOURCE_NOT_FOUND) {
    const message = say(
      `${FIRST_MODERN} no longer allows the code -32002. A missing resource gets -32602.`,
      `${FIRST_MODERN} 版不再允许使用错误码 -32002。资源不存在时应返回 -32602。`,
    );
    report(errorCodeReserved, message);
  } else if (code <= -32020 && code >= -32099) {
    const message = say(
      `${FIRST_MODERN} reserves the code ${code}, and forbids sending it.`,
      `${FIRST_MODERN} 版保留了错误码 ${code}，不允许发送。`,
    );
    report(errorCodeReserved, message);
  } else {
    const message = say(
      `The code ${code} lies in the protocol's own range, but has no meaning there.`,
      `错误码 ${code} 位于协议自用的范围内，却没有规定的含义。`,
    );
    report(errorCodeDiscouraged, message);
  }
}

function checkRequestedVersion(request: Message, response: Message, context: RuleContext): void {
  const [asked, echoed] = [metaOf(request)?.[VERSION_KEY], asObject(response.error?.data)?.requested];
  if (typeof asked !== "string" || typeof echoed !== "string" || asked === echoed) return;
  // Over HTTP the Server may be refusing the header, whose disagreement with the body is the mistake.
  if (request.transport.headers?.get("mcp-protocol-version")?.value === echoed) return;
  const message = say(
    `The error says that ${quote(echoed)} was requested, but the request names ${quote(asked)}.`,
    `错误里说请求的版本是 ${quote(echoed)}，但请求写的是 ${quote(asked)}。`,
  );
  context.report({
    rule: errorContradictsRequest,
    about: response,
    at: ["error", "data", "requested"],
    message,
    related: [{ at: atToken(request.source, ["params", "_meta", VERSION_KEY]), message: THE_REQUEST }],
    cause: "version",
  });
}

function checkRequiredCapabilities(request: Message, response: Message, context: RuleContext): void {
  const declared = declaredInRequest(request.exchange);
  const required = asObject(asObject(response.error?.data)?.requiredCapabilities);
  if (!declared || !required || !covers(declared.capabilities, required, 0)) return;
  const message = say(
    "The error lists no capability that the request lacks.",
    "错误里列出的能力，请求其实一项也不缺。",
  );
  context.report({
    rule: errorContradictsRequest,
    about: response,
    at: ["error", "data", "requiredCapabilities"],
    message,
    related: [{ at: atToken(request.source, declared.path), message: THE_REQUEST }],
    cause: "capabilities",
  });
}

const DEEPEST_CAPABILITY = 4;

/** An empty requirement beside a declaration with members may stand for a setting that it does not spell out. */
function covers(declared: Json | undefined, required: Json | undefined, depth: number): boolean {
  if (!isObject(required) || !isObject(declared) || depth > DEEPEST_CAPABILITY) return declared === required;
  const keys = Object.keys(required);
  if (keys.length === 0) return depth === 0 || Object.keys(declared).length === 0;
  return keys.every((key) => Object.hasOwn(declared, key) && covers(declared[key], required[key], depth + 1));
}
