import type { Path } from "../base/json";
import { say } from "../base/text";
import { errorResponse, lookup, textResponse } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atToken } from "../lint/place";
import { cacheable, contrast, discovery, modernRequest, opening } from "../lint/session-examples";
import { SIDE_NAMES } from "../lint/shared-wording";
import type { Message, Session } from "../model/conversation";
import { specification, type Rule, type Severity } from "../model/rule";
import {
  declaredInHandshake,
  declaredInRequest,
  declaredInResult,
  declares,
  type Declaration,
} from "../pairing/declarations";
import { questionsIn, type Question } from "../pairing/server-questions";
import {
  hasModernResult,
  isBefore,
  isLegacy,
  isModern,
  isSince,
  paramsOf,
  responseTo,
  resultsOf,
  sent,
  shows,
} from "../pairing/session-facts";
import { METHOD_NOT_FOUND } from "../protocol/error-codes";
import { TASKS_EXTENSION } from "../protocol/meta-keys";
import { REQUIRED_CAPABILITIES, type RequiredCapability } from "../protocol/required-capabilities";
import { otherSide } from "../protocol/revisions";
import { keyMisspelt } from "./fields";

const capabilityUndeclared: Rule = {
  name: "capability-undeclared",
  severity: "error",
  suppressedBy: [keyMisspelt],
  source: specification("2025-11-25", "basic/lifecycle#capability-negotiation"),
  title: say("A capability is used without being declared", "使用了没有声明的能力"),
  why: say(
    "Each side says what it can do, and the other relies on that. What is not declared may be refused, or never shown to the user.",
    "双方各自声明自己能做什么，对方以此为准。没有声明的能力，可能被拒绝，也可能根本不会出现在用户面前。",
  ),
  doesNotProve: say(
    "It does not say whether the declaration or the use is the mistake. A capability is no permission: it says what a program can do, not what the user allows.",
    "它不能说明是声明漏了，还是不该使用。能力不是权限：它说的是程序能做什么，不是用户允许做什么。",
  ),
  next: say(
    "If that side has the feature, declare it. If not, the other side should read the declaration before it sends the request.",
    "如果这一方确实有这项功能，请补上声明；如果没有，对方应当先看声明再发请求。",
  ),
  examples: contrast({}, { tools: {} }, (server) => [...opening(server), lookup(1), textResponse(1)]),
};

const methodNotServed: Rule = {
  name: "method-not-served",
  severity: "error",
  source: specification("2026-07-28", "server/tools#capabilities"),
  title: say("A Server lacks a method that it has to provide", "Server 没有提供它必须提供的方法"),
  why: say(
    "A Server that declares tools, prompts or resources has to list them, even if the list is empty. In 2026-07-28 every Server also has to support server/discover.",
    "声明了 tools、prompts 或 resources 的 Server 必须能列出它们，哪怕清单是空的。在 2026-07-28 版里，每个 Server 还必须支持 server/discover。",
  ),
  doesNotProve: say("The Server's other methods may work.", "这个 Server 的其他方法可能是正常的。"),
  next: say("Add the handler, or stop declaring the capability.", "请补上处理这个方法的代码，或者不再声明这项能力。"),
  examples: contrast(errorResponse(1, -32601, "Method not found"), cacheable(1, { tools: [] }), (response) => [
    ...discovery(),
    modernRequest(1, "tools/list"),
    response,
  ]),
};

export const CAPABILITY_RULES: readonly Rule[] = [capabilityUndeclared, methodNotServed];

export const capabilitiesFamily: RuleFamily = {
  name: "capabilities",
  title: say("Capabilities", "能力"),
  layer: "session",
  rules: CAPABILITY_RULES,
  checkSession(session, context) {
    // A Server that declares its capabilities twice may have changed in between, so a capability in either counts.
    const discovered = resultsOf(session, "server/discover").flatMap((response) => declaredInResult(response) ?? []);
    const agreed = { client: declaredInHandshake(session, "client"), server: declaredInHandshake(session, "server") };

    for (const [method, messages] of session.byMethod) {
      const need = REQUIRED_CAPABILITIES.get(method);
      if (!need) continue;
      const isDiscovered = discovered.some((declaration) => declares(declaration, need.capability));
      const lacking = need.owner === "server" && !isDiscovered ? discovered[0] : undefined;
      const isAgreed = need.owner !== "receiver" && hasOrMayHave(agreed[need.owner], need.capability);
      if (isAgreed && !lacking) continue;
      for (const message of messages) {
        const owner = need.owner === "receiver" ? otherSide(message.sender) : need.owner;
        if (isLegacy(message)) checkLegacyUse(message, need, agreed[owner], context);
        else if (isModern(message) && lacking && isServed(message, need))
          demand(lacking, need.capability, message, METHOD, context);
      }
    }
    for (const question of questionsIn(session)) checkQuestion(question, context);
    checkTasks(session, agreed.server, context);
    checkServed(session, agreed.server ?? discovered.at(-1), context);
  },
};

const METHOD: Path = ["method"];

function hasOrMayHave(declaration: Declaration | undefined, capability: Path): boolean {
  return !declaration || declares(declaration, capability);
}

/** Whether the capability's owner shows here that it has the feature, which every revision tells it to declare. */
function isServed(message: Message, { capability }: RequiredCapability): boolean {
  return capability.length === 1 && (message.kind === "notification" || responseTo(message)?.result !== undefined);
}

function checkLegacyUse(
  about: Message,
  need: RequiredCapability,
  declaration: Declaration | undefined,
  context: RuleContext,
): void {
  if (!declaration || !shows(about, "known-sender") || (need.since && !isSince(about, need.since))) return;
  // A request that did not wait for the declaration has a rule of its own.
  if (about.kind === "request" && !isBefore(declaration.message, about)) return;
  const isForbidden = isServed(about, need) || isSince(about, "2025-06-18");
  const [feature = ""] = need.capability;
  const missing = declares(declaration, [feature]) ? need.capability : [feature];
  demand(declaration, missing, about, METHOD, context, isForbidden ? "error" : "warning");
}

function checkQuestion({ method, about, path, params, declaration }: Question, context: RuleContext): void {
  const [feature = ""] = REQUIRED_CAPABILITIES.get(method)?.capability ?? [];
  if (!declaration) return;
  const needs = (capability: Path, key: string, severity?: Severity): void =>
    demand(declaration, capability, about, [...path, ...(key in params ? ["params", key] : METHOD)], context, severity);

  if (!declares(declaration, [feature])) {
    // A request that stands by itself has been judged with the other methods.
    if (path.length > 0) demand(declaration, [feature], about, [...path, ...METHOD], context);
    return;
  }
  if (!isSince(about, "2025-11-25")) return;
  if (feature === "sampling") {
    const toolKey = ["tools", "toolChoice"].find((key) => params[key] !== undefined);
    if (toolKey) needs(["sampling", "tools"], toolKey);
    if (params.includeContext === "thisServer" || params.includeContext === "allServers")
      needs(["sampling", "context"], "includeContext", "warning");
  } else if (feature === "elicitation") {
    // A Client that names no mode supports forms.
    if (params.mode === "url") needs(["elicitation", "url"], "mode");
    else if (declares(declaration, ["elicitation", "url"])) needs(["elicitation", "form"], "mode");
  }
  if (params.task && isLegacy(about)) needs(["tasks", "requests", ...method.split("/")], "task", "info");
}

function checkTasks(session: Session, server: Declaration | undefined, context: RuleContext): void {
  const extension = ["extensions", TASKS_EXTENSION];
  for (const call of sent(session, "tools/call")) {
    const response = call.exchange?.response;
    if (server && call.revision === "2025-11-25" && paramsOf(call)?.task) {
      demand(server, ["tasks", "requests", "tools", "call"], call, ["params", "task"], context);
    } else if (response?.result?.resultType === "task" && responseTo(call)) {
      demand(declaredInRequest(call.exchange), extension, response, ["result", "resultType"], context);
    }
  }
  for (const asked of ["tasks/get", "tasks/update", "tasks/cancel"].flatMap((method) => sent(session, method))) {
    // Refusing with -32021 is how a Server asks for the declaration.
    if (responseTo(asked)?.result) demand(declaredInRequest(asked.exchange), extension, asked, METHOD, context);
  }
}

function demand(
  declaration: Declaration | undefined,
  capability: Path,
  about: Message,
  path: Path,
  context: RuleContext,
  severity?: Severity,
): void {
  if (!declaration || declares(declaration, capability)) return;

  const [side, name] = [SIDE_NAMES[declaration.side], capability.join(".")];
  const message = say(
    `This needs the capability ${name}, which the ${side} did not declare.`,
    `这里需要 ${name} 能力，但 ${side} 没有声明。`,
  );
  context.report({
    rule: capabilityUndeclared,
    restsOn: [declaration.message],
    about,
    at: path,
    message,
    related: [
      {
        at: atToken(declaration.message.source, declaration.path),
        message: say(`What the ${side} declared.`, `${side} 声明的能力。`),
      },
    ],
    cause: `${side} ${name}`,
    severity,
  });
}

function checkServed(session: Session, server: Declaration | undefined, context: RuleContext): void {
  const refusals = (method: string): Message[] =>
    sent(session, method)
      .flatMap((asked) => responseTo(asked) ?? [])
      .filter(({ error }) => error?.code === METHOD_NOT_FOUND);

  const [probeRefusal] = refusals("server/discover");
  if (probeRefusal && !session.handshake && hasModernResult(session)) {
    const message = say(
      "The Server speaks 2026-07-28, yet says that it has no server/discover.",
      "这个 Server 使用 2026-07-28 版协议，却说自己没有 server/discover。",
    );
    context.report({ rule: methodNotServed, about: probeRefusal, at: ["error", "code"], message });
  }
  for (const feature of ["tools", "prompts", "resources"]) {
    if (!server || !declares(server, [feature])) continue;
    for (const refusal of refusals(`${feature}/list`)) {
      if (!isBefore(server.message, refusal)) continue;
      const message = say(
        `The Server declared ${feature}, yet says that it has no ${feature}/list.`,
        `Server 声明了 ${feature} 能力，却说自己没有 ${feature}/list。`,
      );
      context.report({
        rule: methodNotServed,
        about: refusal,
        at: ["error", "code"],
        message,
        related: [
          {
            at: atToken(server.message.source, [...server.path, feature]),
            message: say("The declaration.", "声明在这里。"),
          },
        ],
        severity: isModern(refusal) ? undefined : "warning",
        cause: feature,
      });
    }
  }
}
