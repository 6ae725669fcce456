import type { Path } from "../base/json";
import { say, type Text } from "../base/text";
import type { RuleFamily } from "../lint/family";
import { contrast, modernCall } from "../lint/session-examples";
import type { Message } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { questionsIn } from "../pairing/server-questions";
import { isModern, isSince, metaOf, sent } from "../pairing/session-facts";
import { LOG_LEVEL_KEY } from "../protocol/meta-keys";
import { LOG } from "./logging";

const deprecatedFeature: Rule = {
  name: "deprecated-feature",
  severity: "info",
  source: specification("2026-07-28", "deprecated#deprecated"),
  title: say("A deprecated feature", "已弃用的功能"),
  why: say(
    "A later revision may remove the feature, so new programs should not come to depend on it.",
    "以后的协议版本可能会移除这项功能，所以新写的程序不宜依赖它。",
  ),
  doesNotProve: say("Deprecated is not wrong: the feature is still valid.", "弃用不等于错误：这项功能目前仍然有效。"),
  next: say("If the program is new, can it use the replacement?", "如果是新写的程序，能不能改用替代的做法？"),
  examples: contrast("info", undefined, (level) => [modernCall(1, {}, { [LOG_LEVEL_KEY]: level })]),
};

const LOGGING = say(
  "Logging through MCP is deprecated, though still valid. Its replacements are stderr and OpenTelemetry.",
  "通过 MCP 发送日志已被弃用，但仍然有效。可以改用 stderr 或 OpenTelemetry。",
);
const CONTEXT = say(
  'includeContext values other than "none" are deprecated, though still valid.',
  'includeContext 取 "none" 以外的值已被弃用，但仍然有效。',
);
const QUESTIONS: ReadonlyMap<string, Text> = new Map([
  [
    "roots/list",
    say(
      "Roots are deprecated, though still valid. A tool's arguments or the Server's configuration can name folders instead.",
      "roots 已被弃用，但仍然有效。可以改用工具的参数或 Server 的配置来指定文件夹。",
    ),
  ],
  [
    "sampling/createMessage",
    say(
      "Sampling is deprecated, though still valid. A Server can call a model's provider directly instead.",
      "sampling 已被弃用，但仍然有效。Server 可以改为直接调用模型服务。",
    ),
  ],
]);

export const deprecationsFamily: RuleFamily = {
  name: "deprecations",
  title: say("Deprecations", "已弃用的功能"),
  layer: "session",
  rules: [deprecatedFeature],
  checkSession(session, context) {
    const note = (about: Message, path: Path, message: Text): void =>
      context.report({ rule: deprecatedFeature, about, at: path, message, cause: message.en });

    const asker = session.exchanges.find(
      ({ request }) => isModern(request) && metaOf(request)?.[LOG_LEVEL_KEY] !== undefined,
    );
    const log = sent(session, LOG).find(isModern);
    if (asker) note(asker.request, ["params", "_meta", LOG_LEVEL_KEY], LOGGING);
    else if (log) note(log, ["method"], LOGGING);

    for (const { method, about, path, params } of questionsIn(session)) {
      const message = isModern(about) ? QUESTIONS.get(method) : undefined;
      if (message) note(about, [...path, "method"], message);
      else if (isSince(about, "2025-11-25") && (params.includeContext ?? "none") !== "none")
        note(about, [...path, "params", "includeContext"], CONTEXT);
    }
  },
};
