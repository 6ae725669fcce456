import { asArray, asObject, asString, objectsIn, type JsonObject } from "../base/json";
import { isMasked } from "../base/mask";
import { quote, say } from "../base/text";
import { request, response } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atKey } from "../lint/place";
import { contrast, opening } from "../lint/session-examples";
import type { Message } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { isLegacy, paramsOf, resultsOf, sent } from "../pairing/session-facts";
import { FIELD_RULES } from "./fields";

const promptRequestInvalid: Rule = {
  name: "prompt-request-invalid",
  severity: "warning",
  suppressedBy: FIELD_RULES,
  source: specification("2026-07-28", "server/prompts#error-handling"),
  title: say("A request does not fit the listed prompts", "请求与提示模板清单不符"),
  why: say(
    "A Server should refuse, with -32602, a prompt that it does not list and one that lacks a required argument.",
    "清单里没有的提示模板，或者缺少必需参数的请求，Server 应当用 -32602 拒绝。",
  ),
  doesNotProve: say(
    "Getting a prompt only fills in a template. Even when it works, no model has been run.",
    "获取提示模板只是填好一个模板。即使成功，也还没有运行任何模型。",
  ),
  next: say(
    "Read the prompt's name and arguments in the result of prompts/list.",
    "请在 prompts/list 的结果里核对提示模板的名称和参数。",
  ),
  examples: contrast({}, { doc_id: "D2" }, (given) => [
    request(1, "prompts/list"),
    response(1, { prompts: [{ name: "cite_clause", arguments: [{ name: "doc_id", required: true }] }] }),
    request(2, "prompts/get", { name: "cite_clause", arguments: given }),
  ]),
};

const promptMimeInvalid: Rule = {
  name: "prompt-mime-invalid",
  severity: "error",
  check: "structure",
  source: specification("2026-07-28", "server/prompts#image-content"),
  title: say("A prompt's attachment has no proper MIME type", "提示模板里的附件没有合格的 MIME 类型"),
  why: say(
    "The MIME type, such as image/png, is how the Host knows what the bytes are.",
    "Host 要靠 MIME 类型（例如 image/png）才知道这些数据是什么。",
  ),
  doesNotProve: say(
    "The data was not decoded. The schema lets an embedded resource omit the type, so that is only a warning.",
    "数据本身没有被解码检查。schema 允许内嵌的资源不写类型，所以那种情况只给警告。",
  ),
  next: say(
    "Write both halves, as in image/png or text/plain.",
    "请把斜杠前后两部分都写全，例如 image/png 或 text/plain。",
  ),
  examples: contrast("png", "image/png", (mimeType) => [
    request(1, "prompts/get", { name: "show_form" }),
    response(1, { messages: [{ role: "user", content: { type: "image", data: "AAAA", mimeType } }] }),
  ]),
};

const MOST_COMPLETIONS = 100;

const completionTooMany: Rule = {
  name: "completion-too-many",
  severity: "warning",
  source: specification("2025-11-25", "server/utilities/completion#completion-results"),
  title: say("More than 100 suggestions", "补全建议超过了 100 条"),
  why: say(
    "One result holds at most 100 values, and strict Clients refuse more.",
    "一个结果最多包含 100 个值，严格的 Client 会拒收更多的。",
  ),
  doesNotProve: say("The suggestions themselves may be good.", "这些建议本身可能没有问题。"),
  next: say("Send the best 100, and set hasMore.", "请只返回最合适的 100 条，并设置 hasMore。"),
  examples: contrast(MOST_COMPLETIONS + 1, 2, (length) => [
    ...opening({ completions: {} }),
    request(1, "completion/complete", {
      ref: { type: "ref/prompt", name: "cite_clause" },
      argument: { name: "doc_id", value: "D" },
    }),
    response(1, { completion: { values: Array.from({ length }, (_, index) => `D${index}`) } }),
  ]),
};

export const promptsFamily: RuleFamily = {
  name: "prompts",
  title: say("Prompts and completion", "提示模板与补全"),
  layer: "session",
  rules: [promptRequestInvalid, promptMimeInvalid, completionTooMany],
  checkSession(session, context) {
    for (const asked of sent(session, "prompts/get")) checkRequest(asked, context);
    for (const response of resultsOf(session, "prompts/get")) {
      for (const [{ content }, index] of objectsIn(response.result?.messages))
        checkMimeType(response, asObject(content), index, context);
    }
    for (const response of resultsOf(session, "completion/complete")) {
      const count = asArray(asObject(response.result?.completion)?.values)?.length ?? 0;
      // 2026-07-28 has the limit in its schema.
      if (count <= MOST_COMPLETIONS || (response.revision && !isLegacy(response))) continue;
      const message = say(
        `The result has ${count} values, and may have at most 100.`,
        `结果里有 ${count} 个值，最多只能有 100 个。`,
      );
      context.report({
        rule: completionTooMany,
        about: response,
        at: ["result", "completion", "values"],
        message,
        cause: "",
      });
    }
  },
};

function checkRequest(about: Message, context: RuleContext): void {
  const [offer, params] = [about.exchange?.offer, paramsOf(about)];
  if (!offer || !params) return;
  const name = quote(params.name);
  if (!offer.listed) {
    if (!offer.isComplete || isMasked(params.name)) return;
    const message = say(`The prompt ${name} is not offered here.`, `这里没有提供名为 ${name} 的提示模板。`);
    context.report({ rule: promptRequestInvalid, about, at: ["params", "name"], message, cause: name });
    return;
  }
  const given = asObject(params.arguments) ?? {};
  const [missing] =
    objectsIn(offer.listed.definition.arguments).find(
      ([argument]) =>
        argument.required === true && typeof argument.name === "string" && !Object.hasOwn(given, argument.name),
    ) ?? [];
  if (!missing) return;
  const argument = quote(missing.name);
  const message = say(
    `The prompt ${name} requires the argument ${argument}.`,
    `提示模板 ${name} 需要参数 ${argument}。`,
  );
  context.report({
    rule: promptRequestInvalid,
    about,
    at: atKey(about.source, ["params", "arguments"]),
    message,
    cause: name + argument,
  });
}

function checkMimeType(about: Message, block: JsonObject | undefined, index: number, context: RuleContext): void {
  const isEmbedded = block?.type === "resource";
  const isMedia = block?.type === "image" || block?.type === "audio";
  if (!isEmbedded && !isMedia) return;
  const holder = isEmbedded ? asObject(block.resource) : block;
  const path = ["result", "messages", index, "content", ...(isEmbedded ? ["resource"] : []), "mimeType"];
  const type = asString(holder?.mimeType);
  if (isEmbedded && holder && holder.mimeType === undefined) {
    const message = say("A resource in a prompt should state its mimeType.", "提示模板里内嵌的资源应当写明 mimeType。");
    context.report({ rule: promptMimeInvalid, about, at: path, message, severity: "warning", cause: "absent" });
  } else if (type !== undefined && !/^[\w!#$&^.+-]+\/[\w!#$&^.+-]+\s*(;|$)/.test(type)) {
    const message = say(
      `${quote(type)} is not a MIME type. One looks like "image/png".`,
      `${quote(type)} 不是 MIME 类型。合格的写法形如 "image/png"。`,
    );
    context.report({ rule: promptMimeInvalid, about, at: path, message, cause: quote(type) });
  }
}
