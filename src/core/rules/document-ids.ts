import { MASK, MASKED } from "../base/mask";
import { differenceBetween } from "../base/near-miss";
import { quote, say, sentences } from "../base/text";
import { lookup, textResponse } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atValue } from "../lint/place";
import { fixtureFor, type Exchange, type Message } from "../model/conversation";
import { CONVENTION, type Rule } from "../model/rule";
import type { Transcript } from "../model/transcript";
import {
  fail,
  pass,
  STOPPED,
  UNANSWERED,
  unchecked,
  UNREADABLE,
  verdictIfPartial,
  type Verdict,
} from "../model/verdict";
import { labelSpan, requestedLabel, returnedLabels, type Label } from "../pairing/labels";
import { isReadable } from "../pairing/link";

const docIdMismatch: Rule = {
  name: "doc-id-mismatch",
  severity: "error",
  check: "label",
  source: CONVENTION,
  title: say("The returned document is not the requested one", "返回的文档不是请求的那一份"),
  why: say(
    "Equal request ids show only that the response belongs to the request. If it holds another document, whoever relies on it will cite the wrong rule.",
    "请求编号相同，只能说明响应属于这个请求。如果里面是另一份文档，据此作答就会引错规则。",
  ),
  doesNotProve: say(
    "It does not say which side is wrong, or what the requested document says. Changing the label would not change the text.",
    "它不能说明是哪一方错了，也不能告诉我们请求的那份文档写了什么。只改标签，正文并不会跟着变。",
  ),
  next: say(
    "Which document does the task need, and where can you get its real text?",
    "任务需要的是哪一份文档？从哪里能拿到它真正的正文？",
  ),
  examples: () => ({ wrong: [lookup(3, "D3"), textResponse(3)], right: [lookup(3), textResponse(3)] }),
};

const NOT_ASKED = unchecked(say("The request names no document.", "请求里没有指明文档。"));
const UNTIED = unchecked(
  say(
    "It cannot be told whether the response belongs to this request, so its label is not compared.",
    "无法确定这条响应是否属于本次请求，所以不比较标签。",
  ),
);
const OTHER_REQUEST = unchecked(
  say(
    "The response belongs to another request, so its label is not compared.",
    "这条响应不属于本次请求，所以不比较标签。",
  ),
);
const AMBIGUOUS = unchecked(
  say("A key is written twice, so the values are unclear.", "有字段写了两次，无法确定取值。"),
);
const REJECTED = unchecked(
  say("The argument does not fit the tool, so it is not compared.", "参数不符合工具的要求，所以不做比较。"),
);
const ERROR = unchecked(
  say("The response reports an error, so it holds no document.", "响应报告的是错误，里面没有文档。"),
);
const NO_LABEL = unchecked(say("The body has no label to compare.", "正文没有可供比较的标签。"));
const EQUAL = pass(
  say(
    "The labels are equal. That does not prove where the text comes from, that it is true, or that it is up to date. If only the label was changed, the text is still the old one.",
    "标签一致。但这不能证明来源可靠、内容真实或仍然有效：如果只改了标签，正文还是原来的。",
  ),
);

export const documentIdsFamily: RuleFamily = {
  name: "document-ids",
  title: say("Document labels", "文档标签"),
  layer: "exchange",
  rules: [docIdMismatch],
  checkFile({ exchanges, transcript }, context) {
    for (const exchange of exchanges) context.conclude(exchange, "label", judge(exchange, transcript, context));
  },
};

function judge(exchange: Exchange, transcript: Transcript, context: RuleContext): Verdict {
  const { request, response, session } = exchange;
  const fixture = fixtureFor(session, transcript);
  if (!isReadable(exchange)) return UNREADABLE;
  if (exchange.isDenied) return STOPPED;
  const partial = verdictIfPartial(exchange);
  if (partial) return partial;
  const requested = requestedLabel(request, fixture.labelArgument);
  if (!requested) return NOT_ASKED;
  if (!response) return UNANSWERED;
  if (exchange.link !== "matched") return exchange.link === "mismatched" ? OTHER_REQUEST : UNTIED;
  if (hasRepeatedKeys(request) || hasRepeatedKeys(response)) return AMBIGUOUS;
  if (isRejected(fixture.labelArgument, exchange)) return REJECTED;
  if ("error" in response.value || response.result?.isError === true) return ERROR;
  const [returned] = returnedLabels(response, fixture, requested.text);
  if (!returned) return NO_LABEL;
  if (requested.text.includes(MASK) || returned.text.includes(MASK)) return unchecked(MASKED);
  return returned.text === requested.text ? EQUAL : reportMismatch(response, returned, request, requested, context);
}

function reportMismatch(
  response: Message,
  returned: Label,
  request: Message,
  requested: Label,
  context: RuleContext,
): Verdict {
  const [asked, got] = [quote(requested.text), quote(returned.text)];
  const message = sentences(
    say(
      `The request asks for ${asked}, but the response is labelled ${got}.`,
      `请求要的是 ${asked}，响应的标签却是 ${got}。`,
    ),
    differenceBetween(requested.text, returned.text),
  );
  context.report({
    rule: docIdMismatch,
    about: response,
    at: labelSpan(response, returned, context.transcript.text),
    message,
    related: [
      {
        at: atValue(request.source, requested.path),
        message: say(`The request asks for ${asked}.`, `请求要的是 ${asked}。`),
      },
    ],
    next: say(
      `Does the task need ${asked} or ${got}? What ${asked} says is still unknown.`,
      `任务需要的是 ${asked} 还是 ${got}？${asked} 写了什么，现在仍然不知道。`,
    ),
  });
  return fail(message);
}

function hasRepeatedKeys({ flaws }: Message): boolean {
  return flaws.length > 0 && flaws.some(({ kind }) => kind === "repeated-key");
}

function isRejected(argument: string, exchange: Exchange): boolean {
  return exchange.argumentsFit?.violations.some(({ path }) => path[0] === argument) ?? false;
}
