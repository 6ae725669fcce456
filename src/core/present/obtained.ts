import { asObject, asString, type JsonObject } from "../base/json";
import { quote, say, shorten, shortenLines, type Text } from "../base/text";
import type { Evidence } from "../model/fixture";
import { PREDICT_FIRST } from "../model/verdict";
import { reportsFailure } from "../pairing/outcome";
import { fieldsIn, listedIn, mediaIn, serverNameIn, textsIn } from "./result-contents";
import { statusOf } from "./rows";
import type { ShownExchange } from "./shown/shown-exchange";
import type { ShownFile } from "./shown/shown-file";
import type { ShownMessage } from "./shown/shown-message";

/** What the user has got at the end of an exchange. */
export interface Obtained {
  readonly kind: "nothing" | "interim" | "error" | "result";
  readonly summary: Text;
  /** The response's text, if it may be shown as this request's result. */
  readonly body?: string;
}

const LONGEST_BODY = 2000;

export function obtainedBy(exchange: ShownExchange, { isHeldBack, layout: { evidence } }: ShownFile): Obtained {
  if (isHeldBack) return { kind: "nothing", summary: PREDICT_FIRST };
  const { response, link, isDenied, outcome } = exchange;
  if (isDenied) return nothing("Nothing: the call stopped at the Host.", "什么也没得到：调用停在了 Host。");
  if (outcome === "refused") {
    const status = statusOf(exchange);
    const summary = say(`The request was refused with HTTP ${status}.`, `请求被拒绝，HTTP 状态码是 ${status}。`);
    return { kind: "error", summary, body: presentable(asString(response?.error?.message)) };
  }
  if (!response) return { kind: "nothing", summary: whyUnanswered(exchange) };
  if (link === "mismatched")
    return nothing("Nothing: the response is not this request's.", "什么也没得到：响应不属于这个请求。");
  if (link !== "matched" && outcome !== "error")
    return nothing("Unknown: no response can be tied to this request.", "无法确定：没有能和这个请求对上的响应。");
  return obtainedFrom(response, evidence);
}

/** What a response holds, with no regard to its request. */
export function obtainedFrom(response: ShownMessage, evidence: Evidence): Obtained {
  if (response.condition === "partial" && !response.error && response.result?.isError !== true)
    return response.isOutsized
      ? nothing("Unknown: the response is too large or too deep to check.", "无法确定：响应太大或嵌套太深，无法检查。")
      : nothing("Unknown: the log holds only part of the response.", "无法确定：日志里只有响应的一部分。");

  const { en, zh } = RESPONSE_NAMES[evidence];
  const { result, error } = response;
  const body = presentable(bodyIn(response.value, response.method));
  if (!result) {
    if (!error)
      return nothing(
        "Unknown: the response holds no readable result or error.",
        "无法确定：响应里没有能读懂的 result 或 error。",
      );
    const code = quote(error.code ?? null);
    return { kind: "error", summary: say(`${en} is an error (${code}).`, `${zh}是一个错误（${code}）。`), body };
  }
  if (result.resultType === "input_required")
    return { kind: "interim", summary: say(`${en} asks for more input first.`, `${zh}要求先补充信息。`) };
  if (result.resultType === "task" || asObject(result.task)) {
    return {
      kind: "interim",
      summary: say(`${en} names a task; its result comes later.`, `${zh}给出了一个任务，结果要稍后再取。`),
    };
  }
  if (result.isError === true)
    return { kind: "error", summary: say(`${en} says that the tool failed.`, `${zh}表示工具执行失败。`), body };
  if (reportsFailure(response))
    return { kind: "error", summary: say(`${en} says that the task failed.`, `${zh}表示任务失败了。`), body };
  if (body === undefined) return { kind: "result", summary: describeResult(result, response, evidence) };
  if (response.exchange?.stateOf("label") === "fail")
    return { kind: "result", summary: say(`${en} holds another document:`, `${zh}里是另一份文档：`), body };
  return { kind: "result", summary: say(`${en} says:`, `${zh}写的是：`), body };
}

function nothing(en: string, zh: string): Obtained {
  return { kind: "nothing", summary: say(en, zh) };
}

/** A result that has no text. */
function describeResult(result: JsonObject, response: ShownMessage, evidence: Evidence): Text {
  const { method, sender, transport } = response;
  const { en, zh } = RESPONSE_NAMES[evidence];
  const listed = listedIn(result, response);
  if (listed) {
    const { count, names } = listed;
    const side = sender === "client" ? "Client" : "Server";
    const lead =
      evidence === "recorded" ? say(`The ${side} listed`, `${side} 列出了`) : say(`${en} lists`, `${zh}列出了`);
    const ending = names ? say(`: ${names.en}`, `：${names.zh}`) : say(".", "。");
    return say(`${lead.en} ${count.en}${ending.en}`, `${lead.zh} ${count.zh}${ending.zh}`);
  }
  const server = serverNameIn(result, method);
  if (server) {
    const revision = shorten(asString(result.protocolVersion) ?? "");
    return say(
      `${en} names the Server as ${server}${revision && `, with revision ${revision}`}.`,
      `${zh}表明 Server 是 ${server}${revision && `，协议版本是 ${revision}`}。`,
    );
  }
  const status = result.taskId === undefined ? undefined : asString(result.status);
  if (status)
    return say(`${en} gives the task's status as ${quote(status)}.`, `${zh}表明任务的状态是 ${quote(status)}。`);
  const action = method === "elicitation/create" ? asString(result.action) : undefined;
  if (action)
    return say(`${en} gives the user's choice as ${quote(action)}.`, `${zh}表明用户的选择是 ${quote(action)}。`);
  const [media, fields] = [mediaIn(result), fieldsIn(result)];
  if (media) return say(`${en} holds ${media.en}.`, `${zh}里有 ${media.zh}。`);
  if (fields) return say(`${en} holds a result with ${fields.en}.`, `${zh}里的结果含有 ${fields.zh}。`);
  if (transport.elided)
    return say(`${en} holds a result, which the text leaves out.`, `${zh}里有结果，但原文省略了内容。`);
  return say(`${en} holds an empty result.`, `${zh}里的结果是空的。`);
}

/** Fixed material is never said to have been returned by anything. */
const RESPONSE_NAMES: Readonly<Record<Evidence, Text>> = {
  design: say("The sketched response", "草拟的响应"),
  fixed: say("The fixed response", "固定响应"),
  recorded: say("The recorded response", "录制的响应"),
};

function whyUnanswered({ isCancelled, ending }: ShownExchange): Text {
  if (isCancelled) return say("Nothing: the request was cancelled.", "什么也没得到：请求已被取消。");

  if (ending === "timeout") return say("Outcome unknown: no response came in time.", "结果未知：等到超时也没有响应。");
  if (ending === "cancel")
    return say("Outcome unknown: the Client stopped waiting.", "结果未知：Client 中途停止了等待。");
  if (ending === "gap")
    return say(
      "Outcome unknown: the file lacks some later messages, and the response may be one of them.",
      "结果未知：文件里缺了后面的一些报文，响应可能就在其中。",
    );
  if (ending) return say("Outcome unknown: the connection ended first.", "结果未知：响应到来之前连接就结束了。");
  return say("Nothing yet: the file holds no response.", "还没有得到：文件里没有响应。");
}

/** What a response says in words, uncut. */
export function bodyIn(response: JsonObject, method: string | undefined): string | undefined {
  const result = asObject(response.result);
  if (!result) return asString(asObject(response.error)?.message);
  if (result.isError !== true && reportsFailure({ method, result }))
    return asString(asObject(result.error)?.message ?? result.statusMessage);
  const texts = textsIn(result);
  if (texts.length > 0) return texts.join("\n");
  return result.structuredContent === undefined ? undefined : JSON.stringify(result.structuredContent);
}

function presentable(text: string | undefined): string | undefined {
  return text && shortenLines(text, LONGEST_BODY);
}
