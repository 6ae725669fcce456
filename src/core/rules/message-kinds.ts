import { didYouMean } from "../base/near-miss";
import { quote, say, sentences } from "../base/text";
import { notification, request, response } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atKey, atValue } from "../lint/place";
import type { Message } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { methodMeantBy, METHODS } from "../protocol/methods";
import { FIELD_RULES } from "./fields";
import { duplicateKey } from "./json-punctuation";

const resultOrError: Rule = {
  name: "result-or-error",
  severity: "error",
  check: "structure",
  source: specification("2025-06-18", "basic#responses"),
  title: say("A response needs either a result or an error", "响应里 result 和 error 必须有且只有一个"),
  why: say(
    "The other side looks at which of the two is present to learn whether its request was carried out.",
    "对方正是看有哪一个，才知道自己的请求有没有被执行。",
  ),
  doesNotProve: say("It does not say whether the request was carried out.", "它不能说明请求到底有没有被执行。"),
  next: say(
    "Find out what happened, and keep only that member. Even null counts as present.",
    "先弄清实际发生了什么，只保留对应的那个字段。值为 null 也算写了。",
  ),
  examples: () => ({
    wrong: [request(1, "ping"), { ...response(1, {}), error: { code: -32603, message: "Internal error" } }],
    right: [request(1, "ping"), response(1, {})],
  }),
};

export const notificationHasId: Rule = {
  name: "notification-has-id",
  severity: "error",
  check: "structure",
  source: specification("2026-07-28", "basic#notifications"),
  title: say("A notification with an id", "通知带了 id"),
  why: say(
    "An id asks for a response. A notification gets none, so its sender would wait for nothing, or be refused.",
    "带 id 表示要等响应，而通知是没有响应的。发送方要么白等，要么被拒绝。",
  ),
  doesNotProve: say("It does not show whether the other side acted on it.", "它不能说明对方有没有处理这条通知。"),
  next: say("Was this sent through the code that sends requests?", "这条通知是不是用发请求的方式发出去的？"),
  examples: () => ({
    wrong: [request(1, "notifications/tools/list_changed")],
    right: [notification("notifications/tools/list_changed")],
  }),
};

const methodMisspelt: Rule = {
  name: "method-misspelt",
  severity: "warning",
  source: specification("2026-07-28", "schema"),
  title: say("A method looks misspelt", "方法名像是拼错了"),
  why: say(
    'The other side looks the method up by its exact name, and returns the error "method not found" if there is none.',
    "对方按名称一字不差地查找方法，找不到就会返回“没有这个方法”的错误。",
  ),
  doesNotProve: say(
    "Custom methods are allowed, so the name may be intended.",
    "自定义方法是允许的，也许这个名称本来就是这样。",
  ),
  next: say("Compare the two spellings letter by letter.", "把两种写法逐个字母对一遍。"),
  examples: () => ({ wrong: [request(1, "tool/list")], right: [request(1, "tools/list")] }),
};

export const messageKindsFamily: RuleFamily = {
  name: "message-kinds",
  title: say("Kinds of message", "报文的种类"),
  layer: "message",
  rules: [resultOrError, notificationHasId, methodMisspelt],
  checkFile({ messages }, context) {
    const nearMisses = new Map<string, string | undefined>();
    for (const about of messages) {
      if (about.condition !== "whole") continue;
      const { method, kind, source } = about;
      if (kind === "response") checkResponse(about, context);
      if (kind === "response" || method === undefined) continue;

      const known = METHODS.get(method);
      if (known?.kind === "notification" && "id" in about.value) {
        const message = say(`${method} is a notification, which carries no id.`, `${method} 是通知，通知不带 id。`);
        context.report({ rule: notificationHasId, about, at: atKey(source, ["id"]), message });
      } else if (!known) {
        if (!nearMisses.has(method)) nearMisses.set(method, methodMeantBy(method));
        const meant = nearMisses.get(method);
        if (meant === undefined) continue;
        const message = sentences(
          say(`MCP has no method ${quote(method)}.`, `MCP 没有 ${quote(method)} 这个方法。`),
          didYouMean(meant),
        );
        context.report({ rule: methodMisspelt, about, at: atValue(source, ["method"]), message });
      }
    }
  },
};

function checkResponse(about: Message, context: RuleContext): void {
  const { value, source } = about;
  const hasResult = "result" in value;
  const hasError = "error" in value;
  if (hasResult && hasError) {
    const message = say("This response has both a result and an error.", "这条响应同时带有 result 和 error。");
    const related = [{ at: atKey(source, ["result"]), message: say("The result.", "result 在这里。") }];
    context.report({ rule: resultOrError, about, at: atKey(source, ["error"]), message, related });
  } else if (!hasResult && !hasError) {
    const message = say(
      "This message has no method, result or error, so it is neither a request nor a response.",
      "这条报文没有 method、result 或 error，所以既不是请求，也不是响应。",
    );
    // A misspelt key may be the missing one. A key that is written twice cannot be.
    const suppressedBy = FIELD_RULES.filter((rule) => rule !== duplicateKey);
    context.report({ rule: resultOrError, about, at: atKey(source), message, suppressedBy });
  }
}
