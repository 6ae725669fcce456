import { asArray, asObject, type Json, type JsonObject } from "../base/json";
import { quote, say, shorten } from "../base/text";
import { notification } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atKey, atToken } from "../lint/place";
import { contrast, modernRequest } from "../lint/session-examples";
import { THE_RESPONSE } from "../lint/shared-wording";
import type { Exchange, Message, Session } from "../model/conversation";
import { idAt, type Id } from "../model/message";
import { specification, type Rule } from "../model/rule";
import {
  isBefore,
  isLegacy,
  isModern,
  metaOf,
  paramsOf,
  responseTo,
  sent,
  severityOfOrder,
} from "../pairing/session-facts";
import { SUBSCRIPTION_KEY } from "../protocol/meta-keys";
import { FIELD_RULES } from "./fields";

const LISTEN = "subscriptions/listen";
const ACKNOWLEDGED = "notifications/subscriptions/acknowledged";
const UPDATED = "notifications/resources/updated";
const TOOLS_CHANGED = "notifications/tools/list_changed";
const ID_PATH = ["params", "_meta", SUBSCRIPTION_KEY];

/** The member of the filter that asks for each notification. */
const FILTERS: ReadonlyMap<string, string> = new Map([
  [TOOLS_CHANGED, "toolsListChanged"],
  ["notifications/prompts/list_changed", "promptsListChanged"],
  ["notifications/resources/list_changed", "resourcesListChanged"],
  [UPDATED, "resourceSubscriptions"],
  ["notifications/tasks", "taskIds"],
]);
const NEVER_SUBSCRIBED = ["notifications/progress", "notifications/message"];

const onStream = (method: string, params?: JsonObject): JsonObject =>
  notification(method, { ...params, _meta: { [SUBSCRIPTION_KEY]: 1 } });
const subscribed = (notifications: JsonObject = { toolsListChanged: true }): JsonObject[] => [
  modernRequest(1, LISTEN, { notifications }),
  onStream(ACKNOWLEDGED, { notifications }),
];

const subscriptionIdInvalid: Rule = {
  name: "subscription-id-invalid",
  severity: "error",
  source: specification("2026-07-28", "basic/patterns/subscriptions#receiving-notifications"),
  title: say("A notification names no open subscription", "通知对不上任何进行中的订阅"),
  why: say(
    "In 2026-07-28 changes are announced only on a subscription. Each notification carries the id of its subscriptions/listen request, so that the Client knows where it belongs.",
    "在 2026-07-28 版里，变化只能通过订阅来通知。每条通知都要带上 subscriptions/listen 请求的编号，Client 才知道它属于哪个订阅。",
  ),
  doesNotProve: say("The change that it announces may be real.", "它所通知的变化可能确实发生了。"),
  next: say(
    "Which subscriptions/listen request is this for, and is that still open?",
    "它对应哪个 subscriptions/listen 请求？那个订阅还在进行吗？",
  ),
  examples: () => ({
    wrong: [...subscribed(), notification(TOOLS_CHANGED)],
    right: [...subscribed(), onStream(TOOLS_CHANGED)],
  }),
};

const subscriptionNotAcknowledged: Rule = {
  name: "subscription-not-acknowledged",
  severity: "error",
  needs: ["no-gap"],
  source: specification("2026-07-28", "basic/patterns/subscriptions#acknowledgment"),
  title: say("A subscription is used before it is acknowledged", "订阅还没确认就开始发通知"),
  why: say(
    "The acknowledgement comes first, and tells the Client which of the requested notifications the Server will send.",
    "确认通知必须最先发出，它告诉 Client：Server 接受了哪些订阅内容。",
  ),
  doesNotProve: say("Messages of other subscriptions may come in between.", "其他订阅的报文可以穿插在中间。"),
  next: say(`Send ${ACKNOWLEDGED} before anything else.`, `请先发送 ${ACKNOWLEDGED}。`),
  examples: contrast(1, 2, (steps) => [...subscribed().slice(0, steps), onStream(TOOLS_CHANGED)]),
};

const subscriptionNotRequested: Rule = {
  name: "subscription-not-requested",
  severity: "error",
  source: specification("2026-07-28", "basic/patterns/subscriptions#opening-a-stream"),
  title: say("A notification that was not subscribed to", "发来了没有订阅的通知"),
  why: say(
    "The Client chooses which notifications it wants, and the Server sends nothing else. Progress and logs belong to a request, never to a subscription.",
    "想收到什么由 Client 来选，Server 不能多发。进度和日志属于某个请求，不属于订阅。",
  ),
  doesNotProve: say(
    "The change may be real. Before 2026-07-28, and for an acknowledgement that promises too much, this is only a warning.",
    "变化可能确实发生了。在 2026-07-28 之前的版本里，或者只是确认通知多答应了内容时，这里只给警告。",
  ),
  next: say("Compare the notification with what the Client asked for.", "把这条通知和 Client 订阅的内容对照一下。"),
  examples: contrast("promptsListChanged", "toolsListChanged", (wish) => [
    ...subscribed({ [wish]: true }),
    onStream(TOOLS_CHANGED),
  ]),
};

interface Subscription {
  readonly exchange: Exchange;
  isAcknowledged: boolean;
}

export const subscriptionsFamily: RuleFamily = {
  name: "subscriptions",
  title: say("Subscriptions", "订阅"),
  layer: "session",
  rules: [subscriptionIdInvalid, subscriptionNotAcknowledged, subscriptionNotRequested],
  checkSession(session, context) {
    checkLegacyUpdates(session, context);
    if (![LISTEN, ACKNOWLEDGED, ...FILTERS.keys()].some((method) => sent(session, method).some(isModern))) return;
    const known = new Map<Id, Subscription>();
    // An acknowledgement that was cut short or sent with no id may have been any subscription's.
    const mayMissOne = sent(session, ACKNOWLEDGED).some((notice) => !namesSubscription(notice));
    for (const message of session.messages) {
      const { kind, method, id, exchange } = message;
      if (kind === "request" && method === LISTEN && exchange && id !== undefined) {
        // With an id that is used again, a notification may be a late one of the earlier subscription.
        known.set(id, { exchange, isAcknowledged: known.has(id) || mayMissOne });
        checkClosing(message, context);
      } else if (kind === "notification" && isModern(message) && message.condition === "whole") {
        checkNotification(message, known, context);
      } else if (kind === "response" && method === LISTEN && exchange?.link === "matched" && id !== undefined) {
        if (message.result && known.get(id)?.isAcknowledged === false) reportEarlyEnd(message, context);
      }
    }
  },
};

function namesSubscription(notice: Message): boolean {
  return notice.condition === "whole" && idAt(notice, ID_PATH) !== undefined;
}

function checkLegacyUpdates(session: Session, context: RuleContext): void {
  const [first] = sent(session, "resources/subscribe");
  for (const update of sent(session, UPDATED)) {
    if (!isLegacy(update) || isBefore(first, update)) continue;
    const message = say("The Client has not subscribed to any resource.", "Client 还没有订阅过任何资源。");
    context.report({
      rule: subscriptionNotRequested,
      about: update,
      at: ["method"],
      message,
      severity: "warning",
      cause: UPDATED,
      needs: ["whole-session"],
    });
  }
}

function reportEarlyEnd(about: Message, context: RuleContext): void {
  const message = say(
    "This result ends a subscription that was never acknowledged. The acknowledgement has to be its first message.",
    "这个结果结束了一个还没确认过的订阅。确认通知必须是订阅的第一条报文。",
  );
  context.report({ rule: subscriptionNotAcknowledged, about, at: ["result"], message });
}

function checkClosing(listen: Message, context: RuleContext): void {
  const [response, path] = [responseTo(listen), ["result", "_meta", SUBSCRIPTION_KEY]];
  const named = response && idAt(response, path);
  if (!response || named === undefined || named === listen.id) return;
  const message = say(
    `This result ends the subscription ${quote(listen.id)}, but names ${quote(named)}.`,
    `这个结果结束的是订阅 ${quote(listen.id)}，写的却是 ${quote(named)}。`,
  );
  context.report({ rule: subscriptionIdInvalid, about: response, at: path, message });
}

function checkNotification(about: Message, known: ReadonlyMap<Id, Subscription>, context: RuleContext): void {
  const { method = "" } = about;
  if (metaOf(about)?.[SUBSCRIPTION_KEY] === undefined) {
    if (method !== ACKNOWLEDGED && !FILTERS.has(method)) return;
    const message = say(
      `${method} lacks ${SUBSCRIPTION_KEY} in its _meta.`,
      `${method} 的 _meta 里缺少 ${SUBSCRIPTION_KEY}。`,
    );
    context.report({
      rule: subscriptionIdInvalid,
      about,
      at: ["method"],
      message,
      cause: "missing",
      suppressedBy: FIELD_RULES,
    });
    return;
  }
  const id = idAt(about, ID_PATH);
  if (id === undefined) return;
  const subscription = known.get(id);
  const end = subscription?.exchange.link === "matched" ? subscription.exchange.response : undefined;
  if (subscription && !isBefore(end, about)) {
    checkOnStream(about, subscription, context);
    return;
  }

  const message = end
    ? say(`The subscription ${quote(id)} has already ended.`, `订阅 ${quote(id)} 已经结束了。`)
    : say(`No ${LISTEN} request has the id ${quote(id)}.`, `没有编号为 ${quote(id)} 的 ${LISTEN} 请求。`);
  context.report({
    rule: subscriptionIdInvalid,
    about,
    at: ID_PATH,
    message,
    related: end && [{ at: atToken(end.source, ["id"]), message: THE_RESPONSE }],
    severity: end && severityOfOrder(about, context.transcript),
    cause: quote(id),
    needs: [end ? "no-gap" : "whole-session"],
  });
}

function checkOnStream(about: Message, subscription: Subscription, context: RuleContext): void {
  const { method = "" } = about;
  const { request, previousWithSameId } = subscription.exchange;
  const related = [
    {
      at: atToken(request.source, ["params", "notifications"]),
      message: say("What the Client asked for.", "Client 订阅的内容。"),
    },
  ];
  const wishes = previousWithSameId ? undefined : asObject(paramsOf(request)?.notifications);
  const wasAcknowledged = subscription.isAcknowledged;
  subscription.isAcknowledged = true;

  if (method === ACKNOWLEDGED) {
    const promised = asObject(about.params?.notifications);
    const extra = wishes && [...FILTERS.values()].find((key) => isWanted(promised?.[key]) && !isWanted(wishes[key]));
    if (extra === undefined) return;
    const message = say(
      `The Server promises ${extra}, which the Client did not ask for.`,
      `Server 答应了 ${extra}，但 Client 并没有订阅它。`,
    );
    context.report({
      rule: subscriptionNotRequested,
      about,
      at: atKey(about.source, ["params", "notifications", extra]),
      message,
      related,
      severity: "warning",
    });
    return;
  }
  const [name, filter] = [shorten(method), FILTERS.get(method)];
  if (!wasAcknowledged) {
    const message = say(
      `${name} comes before the subscription's acknowledgement.`,
      `订阅还没有确认，就发来了 ${name}。`,
    );
    context.report({ rule: subscriptionNotAcknowledged, about, at: ["method"], message, related });
  } else if (filter === undefined ? NEVER_SUBSCRIBED.includes(method) : wishes && !isWanted(wishes[filter])) {
    const message = say(`This subscription did not ask for ${name}.`, `这个订阅没有要求接收 ${name}。`);
    context.report({ rule: subscriptionNotRequested, about, at: ["method"], message, related, cause: method });
  }
}

/** An update may name a part of a subscribed resource, so any address in the list excuses it. */
function isWanted(wish: Json | undefined): boolean {
  return Boolean(wish) && asArray(wish)?.length !== 0;
}
