import { asObject, asString, valueAt } from "../base/json";
import { quote, say, type Text } from "../base/text";
import { response } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atToken } from "../lint/place";
import { contrast, discovery, form, modernCall } from "../lint/session-examples";
import type { Message, Session } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { declaredInRequest, declaredInResult, type Declaration } from "../pairing/declarations";
import { roundsIn, type Retry } from "../pairing/input-rounds";
import { ANSWER_MARKS } from "../pairing/server-questions";
import { resultsOf } from "../pairing/session-facts";
import { CAPABILITIES_KEY, TASKS_EXTENSION } from "../protocol/meta-keys";
import { METHODS } from "../protocol/methods";
import { FIELD_RULES } from "./fields";

const CLIENT_DUTIES = specification("2026-07-28", "basic/patterns/mrtr#client-requirements-basic-workflow");

const resultTypeInvalid: Rule = {
  name: "result-type-invalid",
  severity: "error",
  check: "structure",
  source: specification("2026-07-28", "basic#resulttype"),
  title: say("A resultType that is not allowed here", "这里不能用这个 resultType"),
  why: say(
    'resultType tells the Client how to read the rest. It is "complete", or "input_required" for tools/call, prompts/get and resources/read, or a value from a declared extension.',
    'resultType 告诉 Client 该怎样读其余的内容。它可以是 "complete"；对 tools/call、prompts/get 和 resources/read 还可以是 "input_required"；或者是已声明的扩展所规定的值。',
  ),
  doesNotProve: say(
    'Even "complete" says only that the result is final, not that the call went well.',
    '即使是 "complete"，也只表示这是最终结果，不表示调用成功。',
  ),
  next: say(
    "Is this result final, or does the Server need something first?",
    "这是最终结果，还是 Server 还需要先得到什么？",
  ),
  examples: contrast("success", "complete", (resultType) => [modernCall(1), response(1, { resultType, content: [] })]),
};

const inputRequiredEmpty: Rule = {
  name: "input-required-empty",
  severity: "error",
  check: "structure",
  source: specification("2026-07-28", "basic/patterns/mrtr#server-requirements-basic-workflow"),
  title: say("Input is required, but nothing is asked", "说需要输入，却什么也没问"),
  why: say(
    "Without inputRequests or requestState the Client has nothing to add, so its retry would be the same call again.",
    "既没有 inputRequests 也没有 requestState，Client 就没有东西可补，重试只会是一模一样的调用。",
  ),
  doesNotProve: say("It does not say what the Server needs.", "它不能说明 Server 到底需要什么。"),
  next: say("Put the questions into inputRequests.", "请把要问的问题写进 inputRequests。"),
  examples: contrast(undefined, "step-1", (requestState) => [
    modernCall(1),
    response(1, { resultType: "input_required", requestState }),
  ]),
};

const retryMismatch: Rule = {
  name: "retry-mismatch",
  severity: "error",
  needs: ["no-gap", "no-truncation"],
  suppressedBy: [...FIELD_RULES, resultTypeInvalid, inputRequiredEmpty],
  source: CLIENT_DUTIES,
  title: say("A retry does not match the result before it", "重试与前面的结果对不上"),
  why: say(
    "A retry is a new request with a new id. The Server remembers nothing, so the retry has to hand back requestState unchanged, and only on the same call.",
    "重试是一个新请求，要用新的请求编号。Server 不保存状态，所以重试必须原样带回 requestState，而且只能用在同一个调用上。",
  ),
  doesNotProve: say(
    "No field links a retry to its original. Where the start of the traffic is missing, this is only a warning.",
    "没有哪个字段把重试和原请求连在一起。如果文件缺少通信的开头，这里只给警告。",
  ),
  next: say(
    "Copy requestState as it came, without reading or changing it.",
    "请原样复制 requestState，不要解析，也不要修改。",
  ),
  examples: contrast("step-2", "step-1", (requestState) => [
    ...discovery(),
    modernCall(1),
    response(1, { resultType: "input_required", requestState: "step-1" }),
    modernCall(2, { requestState }),
  ]),
};

const ASKS_FORMS = { [CAPABILITIES_KEY]: { elicitation: {} } };

const retryInputMissing: Rule = {
  name: "retry-input-missing",
  severity: "error",
  needs: ["no-gap", "no-truncation"],
  suppressedBy: [...FIELD_RULES, resultTypeInvalid, inputRequiredEmpty],
  source: CLIENT_DUTIES,
  title: say("A retry leaves a question unanswered", "重试时漏答了问题"),
  why: say(
    "Each key of inputRequests needs an answer of the matching kind under the same key of inputResponses. Otherwise the Server can only ask again.",
    "inputRequests 里的每个问题，都要在 inputResponses 的同名字段下给出对应类型的回答。否则 Server 只能再问一遍。",
  ),
  doesNotProve: say(
    "The user need not agree: declining is an answer, and not retrying is allowed.",
    "用户不必同意：拒绝也是一种回答，不再重试也是允许的。",
  ),
  next: say("Compare the keys of the two objects.", "把两个对象的字段名对照一下。"),
  examples: contrast("answer", "loan", (key) => [
    ...discovery(),
    modernCall(1, {}, ASKS_FORMS),
    response(1, {
      resultType: "input_required",
      inputRequests: { loan: { method: "elicitation/create", params: form() } },
    }),
    modernCall(2, { inputResponses: { [key]: { action: "decline" } } }, ASKS_FORMS),
  ]),
};

export const inputRequiredFamily: RuleFamily = {
  name: "input-required",
  title: say("Input round trips", "补充输入的往返"),
  layer: "session",
  rules: [resultTypeInvalid, inputRequiredEmpty, retryMismatch, retryInputMissing],
  checkSession(session, context) {
    const { unfinished, retries } = roundsIn(session);
    if (unfinished.length === 0) return;
    const isExtended = resultsOf(session, "server/discover").some((response) =>
      hasUnknownExtension(declaredInResult(response)),
    );
    for (const response of unfinished) checkResultType(response, isExtended, context);
    for (const retry of retries) checkRetry(retry, session, context);
  },
};

function hasUnknownExtension(declaration: Declaration | undefined): boolean {
  return Object.keys(asObject(declaration?.capabilities.extensions) ?? {}).some((name) => name !== TASKS_EXTENSION);
}

function checkResultType(about: Message, isServerExtended: boolean, context: RuleContext): void {
  const { result, exchange } = about;
  const type = asString(result?.resultType) ?? "";
  const method = METHODS.get(exchange?.request.method ?? "");
  const path = ["result", "resultType"];

  if (type !== "input_required" && type !== "task") {
    if (isServerExtended || hasUnknownExtension(declaredInRequest(exchange))) return;
    const message = say(
      `${quote(type)} is not a resultType of MCP or of a declared extension. A final result has "complete".`,
      `${quote(type)} 既不是 MCP 的 resultType，也不来自已声明的扩展。最终结果应写 "complete"。`,
    );
    context.report({
      rule: resultTypeInvalid,
      about,
      at: path,
      message,
      cause: type,
      severity: exchange ? undefined : "warning",
    });
  } else if (method && !method.resultTypes?.includes(type)) {
    const message = say(`The result of ${method.name} cannot be "${type}".`, `${method.name} 的结果不能是 "${type}"。`);
    context.report({ rule: resultTypeInvalid, about, at: path, message, cause: `${method.name} ${type}` });
  } else if (type === "input_required" && result?.inputRequests === undefined && result?.requestState === undefined) {
    const message = say(
      "The result requires input, but has neither inputRequests nor requestState.",
      "这个结果说需要输入，却既没有 inputRequests，也没有 requestState。",
    );
    context.report({ rule: inputRequiredEmpty, about, at: path, message });
  }
}

function checkRetry(retry: Retry, session: Session, context: RuleContext): void {
  const { request, interim, state } = retry;
  // The result that it really answers may be among those that the file lacks.
  const severity = session.hasStart ? undefined : "warning";
  const asking = say("The result that asked for input.", "要求补充输入的那个结果。");
  if (state !== "echoed") {
    const path = request.params?.requestState === undefined ? ["params"] : ["params", "requestState"];
    context.report({
      rule: retryMismatch,
      restsOn: [interim],
      about: request,
      at: path,
      message: describeState(retry),
      severity,
      related: [{ at: atToken(interim.source, ["result", "requestState"]), message: asking }],
    });
    return;
  }
  if (request.id !== undefined && request.id === interim.id) {
    const message = say(
      `The retry has the id ${quote(request.id)} again, but it is a new request and needs a new one.`,
      `重试沿用了编号 ${quote(request.id)}，但它是一个新请求，必须换新的编号。`,
    );
    context.report({
      rule: retryMismatch,
      restsOn: [interim],
      about: request,
      at: ["id"],
      message,
      related: [{ at: atToken(interim.source, ["id"]), message: asking }],
      cause: "id",
    });
  }

  for (const [key, question] of Object.entries(asObject(interim.result?.inputRequests) ?? {})) {
    const method = asString(asObject(question)?.method) ?? "";
    const mark = ANSWER_MARKS.get(method);
    const path = ["params", "inputResponses", key];
    if (mark === undefined || valueAt(request.value, [...path, mark]) !== undefined) continue;
    const message = say(
      `The retry has no answer to ${method} under the key ${quote(key)}.`,
      `重试里没有在 ${quote(key)} 字段下给出对 ${method} 的回答。`,
    );
    context.report({
      rule: retryInputMissing,
      restsOn: [interim],
      about: request,
      at: path,
      message,
      severity,
      related: [{ at: atToken(interim.source, ["result", "inputRequests", key]), message: asking }],
    });
    return;
  }
}

function describeState({ request, interim, state }: Retry): Text {
  if (state === "misplaced")
    return say("This requestState was given for a different call.", "这个 requestState 是发给另一个调用的。");
  if (request.params?.requestState === undefined)
    return say(
      "The retry leaves out the requestState that the Server gave.",
      "重试时没有带回 Server 给的 requestState。",
    );
  return interim.result?.requestState === undefined
    ? say("The retry has a requestState, but the Server gave none.", "重试里带了 requestState，但 Server 并没有给过。")
    : say(
        "The retry's requestState is not the one that the Server gave.",
        "重试里的 requestState 和 Server 给的不一样。",
      );
}
