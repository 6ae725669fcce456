import { quote, say, sentences } from "../base/text";
import { lookup, textResponse } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atValue } from "../lint/place";
import type { Exchange, Message } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { fail, pass, STOPPED, UNANSWERED, unchecked, UNREADABLE, type Verdict } from "../model/verdict";
import { isReadable } from "../pairing/link";

const idMismatch: Rule = {
  name: "id-mismatch",
  severity: "error",
  check: "id",
  source: specification("2026-07-28", "basic#result-responses"),
  title: say("The response does not belong to the request", "响应和请求对不上"),
  why: say(
    "Several requests can be under way at once, and the id is all that ties a response to one of them. A response with another id does not belong to this request, even if its text looks right.",
    "同一时间可能有好几个请求在等响应，把响应和请求对上的只有请求编号。编号不同，正文看起来再合适，也不是这个请求的响应。",
  ),
  doesNotProve: say(
    "It does not say which of the two ids is wrong, or that the text is false. A request id is not a document id.",
    "它不能说明两个编号里哪一个错了，也不能说明正文是假的。请求编号不是文档编号。",
  ),
  next: say(
    "Which request does this response belong to, and where is the response to this request? Making the ids equal would only hide the problem.",
    "这条响应属于哪个请求？这个请求的响应又在哪里？只把两个数字改成一样，不过是把问题藏了起来。",
  ),
  examples: () => ({ wrong: [lookup(8), textResponse(3)], right: [lookup(3), textResponse(3)] }),
};

const CANCELLED = unchecked(say("The request was cancelled, so it needs no response.", "请求已被取消，不必再有响应。"));
const UNDECIDED = unchecked(
  say(
    "An id is missing, unusable or used twice, so the pairing cannot be judged.",
    "请求编号缺失、无效或重复，无法判断是否对应。",
  ),
);
const MATCHED = pass(
  say(
    "The ids are equal. That ties the two together, and says nothing about the content.",
    "响应和请求的编号相同。这只说明两者对应，不说明内容正确。",
  ),
);

export const requestIdsFamily: RuleFamily = {
  name: "request-ids",
  title: say("Request ids", "请求编号"),
  layer: "exchange",
  rules: [idMismatch],
  checkFile({ exchanges }, context) {
    for (const exchange of exchanges) context.conclude(exchange, "id", judge(exchange, context));
  },
};

function judge(exchange: Exchange, context: RuleContext): Verdict {
  const { request, response, link } = exchange;
  if (!isReadable(exchange)) return UNREADABLE;
  if (exchange.isDenied) return STOPPED;
  if (!response) return exchange.cancellation && request.method !== "initialize" ? CANCELLED : UNANSWERED;
  if (link === "mismatched") return reportMismatch(request, response, context);
  return link === "matched" ? MATCHED : UNDECIDED;
}

function reportMismatch(request: Message, response: Message, context: RuleContext): Verdict {
  const [asked, got] = [quote(request.id), quote(response.id)];
  const message = sentences(
    say(
      `The response has id ${got} and the request has id ${asked}, so this is not the response to that request.`,
      `响应的编号是 ${got}，请求的编号是 ${asked}，所以这不是那个请求的响应。`,
    ),
    String(request.id) === String(response.id) &&
      say("One is text and the other a number, which never count as equal.", "一个是文字，一个是数字，两者不算相同。"),
  );
  context.report({
    rule: idMismatch,
    about: response,
    quotesNoBody: true,
    at: atValue(response.source, ["id"]),
    message,
    related: [
      {
        at: atValue(request.source, ["id"]),
        message: say(`The request has id ${asked}.`, `请求的编号是 ${asked}。`),
      },
    ],
    next: say(
      `Which request had id ${got}, and where is the response to ${asked}? Making the two equal would only hide the problem.`,
      `编号为 ${got} 的是哪个请求？编号 ${asked} 的响应又在哪里？只把两个编号改成一样，不过是把问题藏了起来。`,
    ),
  });
  return fail(message);
}
