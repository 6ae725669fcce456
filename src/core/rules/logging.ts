import type { Json, JsonObject } from "../base/json";
import { say } from "../base/text";
import { notification, request, response } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { contrast, discovery, modernCall, opening } from "../lint/session-examples";
import type { Message } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { isModern, metaOf, paramsOf } from "../pairing/session-facts";
import { LOG_LEVEL_KEY, SUBSCRIPTION_KEY } from "../protocol/meta-keys";

export const LOG = "notifications/message";

const LEVELS: readonly string[] = ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"];

const log = (level: string): JsonObject => notification(LOG, { level, data: "Opening the ledger" });

const logNotRequested: Rule = {
  name: "log-not-requested",
  severity: "error",
  needs: ["whole-session", "no-truncation"],
  source: specification("2026-07-28", "server/utilities/logging#per-request-log-level"),
  title: say("A log message that nobody asked for", "没有人要的日志"),
  why: say(
    "In 2026-07-28 a Server sends logs only while it works on a request whose _meta sets a log level.",
    "在 2026-07-28 版里，只有请求在 _meta 里设置了日志级别，Server 才能在处理它的期间发送日志。",
  ),
  doesNotProve: say("Earlier revisions let a Server log at any time.", "更早的协议版本允许 Server 随时发送日志。"),
  next: say(
    "Write the line to stderr instead, or have the request ask for logs.",
    "请改为输出到 stderr，或者让请求主动索取日志。",
  ),
  examples: contrast(undefined, "info", (level) => [
    ...discovery({ tools: {}, logging: {} }),
    modernCall(1, {}, { [LOG_LEVEL_KEY]: level }),
    log("info"),
  ]),
};

const logBelowLevel: Rule = {
  name: "log-below-level",
  severity: "info",
  needs: ["no-gap", "no-truncation"],
  source: specification("2025-11-25", "server/utilities/logging#setting-log-level"),
  title: say("A log message below the level asked for", "日志低于要求的级别"),
  why: say(
    "The Client sets a level so as not to be flooded with less important messages.",
    "Client 设置日志级别，就是为了不被次要的日志淹没。",
  ),
  doesNotProve: say(
    "The message may have been on its way when the level changed.",
    "级别改变时，这条日志可能已经在路上了。",
  ),
  next: say("Does the Server compare each message with the level?", "Server 发送每条日志之前，有没有和级别比较？"),
  examples: contrast("debug", "error", (level) => [
    ...opening({ logging: {} }),
    request(1, "logging/setLevel", { level: "warning" }),
    response(1, {}),
    log(level),
  ]),
};

export const loggingFamily: RuleFamily = {
  name: "logging",
  title: say("Logging", "日志"),
  layer: "session",
  rules: [logNotRequested, logBelowLevel],
  checkSession(session, context) {
    if (!session.byMethod.has(LOG)) return;
    // A log names no request, so any open request that asked for its level excuses it.
    const openByLevel = LEVELS.map(() => 0);
    let sessionLevel = 0;
    for (const message of session.messages) {
      const asker = message.exchange?.request;
      const level = asker && levelAskedBy(asker);
      if (level !== undefined) {
        openByLevel[level] = (openByLevel[level] ?? 0) + (message === asker ? 1 : -1);
        if (message.result && asker?.method === "logging/setLevel") sessionLevel = level;
      } else if (message.method === LOG) {
        const lowestOpen = openByLevel.findIndex((count) => count > 0);
        checkLog(message, lowestOpen, sessionLevel, context);
      }
    }
  },
};

/** An invalid level is reported by the field rules. It still shows that logs were wanted. */
function levelAskedBy(asker: Message): number | undefined {
  const level = asker.method === "logging/setLevel" ? paramsOf(asker)?.level : metaOf(asker)?.[LOG_LEVEL_KEY];
  return level === undefined ? undefined : Math.max(rankOf(level), 0);
}

function rankOf(level: Json | undefined): number {
  return LEVELS.findIndex((known) => known === level);
}

/** `lowestOpen` is -1 where no open request has asked for logs. */
function checkLog(
  about: Message,
  lowestOpen: number,
  sessionLevel: number,

  context: RuleContext,
): void {
  if (isModern(about) && metaOf(about)?.[SUBSCRIPTION_KEY] !== undefined) return;
  if (isModern(about) && lowestOpen < 0) {
    const message = say(
      `No open request has set ${LOG_LEVEL_KEY}, so the Server may send no log.`,
      `进行中的请求都没有设置 ${LOG_LEVEL_KEY}，所以 Server 不能发送日志。`,
    );
    context.report({ rule: logNotRequested, about, at: ["method"], message, cause: "" });
    return;
  }
  const wanted = isModern(about) ? lowestOpen : Math.min(sessionLevel, lowestOpen < 0 ? sessionLevel : lowestOpen);
  const [level, least] = [rankOf(about.params?.level), LEVELS[wanted] ?? ""];
  if (level < 0 || level >= wanted) return;
  const message = say(
    `The Client asked for "${least}" and above, and this log is below that.`,
    `Client 只要 "${least}" 及以上级别的日志，这一条低于该级别。`,
  );
  context.report({
    rule: logBelowLevel,
    // A request from before the file began may have asked for a lower level.
    needs: isModern(about) ? logNotRequested.needs : undefined,
    about,
    at: ["params", "level"],
    message,
    cause: "",
  });
}
