import { asArray, asObject, asString, valueAt, type Json } from "../base/json";
import { isMasked } from "../base/mask";
import { didYouMean, nearMiss } from "../base/near-miss";
import { listOf, quote, say, sentences } from "../base/text";
import { lookup, request, response } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atKey, atToken } from "../lint/place";
import { complete, contrast, discovery, modernCall, modernRequest, opening } from "../lint/session-examples";
import { SIDE_NAMES } from "../lint/shared-wording";
import type { Exchange, Message, Session } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { isBefore, isModern, metaOf, responseTo, sent, severityOfOrder } from "../pairing/session-facts";
import { UNSUPPORTED_VERSION } from "../protocol/error-codes";
import { VERSION_KEY } from "../protocol/meta-keys";
import { methodMeantBy } from "../protocol/methods";
import { asRevision, REVISIONS } from "../protocol/revisions";
import { FIELD_RULES } from "./fields";

const INITIALIZATION = specification("2025-11-25", "basic/lifecycle#initialization");
const INITIALIZED = "notifications/initialized";

const initializeNotFirst: Rule = {
  name: "initialize-not-first",
  severity: "error",
  needs: ["no-gap"],
  suppressedBy: FIELD_RULES,
  source: INITIALIZATION,
  title: say("A request comes before the handshake", "还没握手就发了请求"),
  why: say(
    "Up to 2025-11-25 a session opens with initialize, where both sides agree on a revision and say what they can do. From 2026-07-28 each request says that in its _meta instead.",
    "2025-11-25 及以前，会话要以 initialize 开始，双方在这一步约定协议版本、说明各自的能力。从 2026-07-28 起，这些信息改由每个请求写在 _meta 里。",
  ),
  doesNotProve: say(
    "A lenient Server may respond anyway. This is never reported for a file that starts in the middle of a session.",
    "宽松的 Server 也许照样会响应。从会话中途记起的文件不会因此报错。",
  ),
  next: say("Did the Client connect again without repeating the handshake?", "Client 是不是重新连接之后没有再握手？"),
  examples: () => ({ wrong: [{ event: "start" }, lookup(1)], right: [{ event: "start" }, ...opening(), lookup(1)] }),
};

const initializedMissing: Rule = {
  name: "initialized-missing",
  severity: "error",
  needs: ["no-gap"],
  source: INITIALIZATION,
  title: say("The handshake is not finished properly", "握手没有正确完成"),
  why: say(
    "The handshake has three steps: initialize, its result, and then notifications/initialized. Many Servers refuse all work until the third.",
    "握手有三步：initialize、它的结果，然后是 notifications/initialized。很多 Server 在收到第三步之前什么都不做。",
  ),
  doesNotProve: say("A lenient Server may work without it.", "宽松的 Server 没有这一步也可能照常工作。"),
  next: say(
    "Send notifications/initialized once the result has arrived, before any other request.",
    "请在收到结果之后、发其他请求之前，发送 notifications/initialized。",
  ),
  examples: contrast(2, 3, (steps) => [...opening().slice(0, steps), lookup(1)]),
};

const requestTooEarly: Rule = {
  name: "request-too-early",
  severity: "warning",
  needs: ["no-gap"],
  source: INITIALIZATION,
  title: say("A request is sent during the handshake", "握手还没结束就发了请求"),
  why: say(
    "Until the handshake ends, neither side knows what the other can do. Only ping is meant to be requested then.",
    "握手结束之前，双方都还不知道对方能做什么。这期间只应发送 ping 请求。",
  ),
  doesNotProve: say("The other side may have kept the request for later.", "对方也许把请求留到了之后再处理。"),
  next: say("Does the sender wait for the handshake to finish?", "发送方有没有等握手结束？"),
  examples: () => ({ wrong: opening().toSpliced(1, 0, lookup(1)), right: [...opening(), lookup(1)] }),
};

const pingResultNotEmpty: Rule = {
  name: "ping-result-not-empty",
  severity: "error",
  check: "structure",
  source: specification("2025-11-25", "basic/utilities/ping#behavior-requirements"),
  title: say("The response to a ping is not empty", "ping 的结果不是空的"),
  why: say(
    "The result of a ping is {}. A strict receiver refuses anything more, and may conclude that the connection is broken.",
    "ping 的结果应当是 {}。严格的一方会拒收多余的内容，还可能因此认为连接已经断了。",
  ),
  doesNotProve: say("The other side did respond, so it is still connected.", "对方确实响应了，说明它还在线。"),
  next: say("Return an empty result. Extra information may go into _meta.", "请返回空的结果。附加信息可以放进 _meta。"),
  examples: contrast({ status: "pong" }, {}, (result) => [request(1, "ping"), response(1, result)]),
};

const versionUnsupported: Rule = {
  name: "version-unsupported",
  severity: "error",
  source: specification("2026-07-28", "basic/versioning#protocol-version-negotiation"),
  title: say("A revision that the Server does not list", "Server 没有列出这个协议版本"),
  why: say(
    "A Server lists the revisions that it speaks. The Client should pick one of them, and the Server must refuse any other with -32022.",
    "Server 会列出自己支持的协议版本。Client 应当从中挑选；遇到其他版本，Server 必须用 -32022 拒绝。",
  ),
  doesNotProve: say(
    "The mistake may be in the list. Where the Server did not accept the request, this is only a warning.",
    "也可能是那份列表写错了。如果 Server 没有接受这个请求，这里只给警告。",
  ),
  next: say("Which revisions do both sides speak?", "哪些协议版本是双方都支持的？"),
  examples: contrast("2027-01-01", "2026-07-28", (version) => [
    ...discovery(),
    modernCall(1, {}, { [VERSION_KEY]: version }),
    complete(1),
  ]),
};

const versionUnknown: Rule = {
  name: "version-unknown",
  severity: "warning",
  suppressedBy: [versionUnsupported],
  source: specification("2026-07-28", "basic/versioning"),
  title: say("A protocol version that is not a known revision", "协议版本不是已知的版本"),
  why: say(
    "A Server compares the version letter by letter, and refuses one that it does not know. For such a request, this tool can report only what is wrong in every revision.",
    "Server 会一字不差地比较版本号，不认识就拒绝。对这样的请求，本工具也只能报告在所有协议版本里都算错的问题。",
  ),
  doesNotProve: say(
    "It may be a revision that is newer than this tool. That gets info, and only a likely typo gets a warning.",
    "它也可能是比本工具更新的协议版本。那种情况只给提示，像是写错了的才给警告。",
  ),
  next: say(
    "A revision is a date, written in full, such as 2026-07-28.",
    "协议版本是一个完整的日期，例如 2026-07-28。",
  ),
  examples: contrast("2026-7-28", "2026-07-28", (version) => [
    modernRequest(1, "tools/list", {}, { [VERSION_KEY]: version }),
  ]),
};

export const lifecycleFamily: RuleFamily = {
  name: "lifecycle",
  title: say("Lifecycle and versions", "生命周期与协议版本"),
  layer: "session",
  rules: [
    initializeNotFirst,
    initializedMissing,
    requestTooEarly,
    pingResultNotEmpty,
    versionUnsupported,
    versionUnknown,
  ],
  checkSession(session, context) {
    checkOpening(session, context);
    if (session.handshake) checkHandshake(session, session.handshake, context);
    for (const ping of sent(session, "ping")) checkPing(ping, context);
    for (const exchange of session.exchanges) checkVersionName(exchange, context);
    if (!session.handshake) checkVersions(session, context);
  },
};

/** Whether the request needs a finished handshake. One that states its own version does not. */
function needsSession({ request }: Exchange): boolean {
  const { method } = request;
  if (method === "ping" || method === "server/discover" || method?.startsWith("notifications/")) return false;
  return request.condition === "whole" && !isModern(request) && metaOf(request)?.[VERSION_KEY] === undefined;
}

function checkOpening(session: Session, context: RuleContext): void {
  const [initialize] = sent(session, "initialize");
  if (!session.hasStart && !initialize) return;
  const first = session.exchanges.find((exchange) => exchange.request.sender === "client" && needsSession(exchange));
  if (!first || first.request.method === "initialize" || isBefore(initialize, first.request)) return;
  if (!session.hasStart && !first.response?.error) return;
  const name = quote(first.request.method);
  const message = say(
    `${name} is sent before any initialize, and states no protocol version of its own.`,
    `${name} 发在 initialize 之前，自己也没有写明协议版本。`,
  );
  context.report({ rule: initializeNotFirst, about: first.request, at: ["method"], message });
}

function checkHandshake(session: Session, handshake: Exchange, context: RuleContext): void {
  const { response: result } = handshake;
  if (!result || handshake.link !== "matched") return;
  const initialized = sent(session, INITIALIZED).find((notice) => notice.index > handshake.request.index);
  const related = [
    { at: atToken(result.source, ["result"]), message: say("The result of initialize.", "initialize 的结果。") },
  ];
  if (initialized && isBefore(initialized, result)) {
    const message = say(
      `${INITIALIZED} is sent before the result of initialize has arrived.`,
      `还没收到 initialize 的结果，就发出了 ${INITIALIZED}。`,
    );
    const severity = severityOfOrder(initialized, context.transcript);
    context.report({ rule: initializedMissing, about: initialized, at: ["method"], message, related, severity });
    return;
  }

  const early: Message[] = [];
  for (const exchange of session.exchanges) {
    if (isBefore(initialized, exchange.request)) break;
    if (exchange.index > handshake.index && needsSession(exchange)) early.push(exchange.request);
  }
  const next = initialized ? undefined : early.find((asked) => asked.sender === "client" && isBefore(result, asked));
  if (!next) {
    // The Client need wait only for the result of initialize. The Server has to wait for the notification.
    for (const asked of early) if (asked.sender === "server" || isBefore(asked, result)) reportEarly(asked, context);
    return;
  }
  // A misspelt notification has a finding of its own.
  if ([...session.byMethod.keys()].some((method) => methodMeantBy(method) === INITIALIZED)) return;
  const message = say(
    `The Client goes on to ${quote(next.method)} without having sent ${INITIALIZED}.`,
    `Client 没有发送 ${INITIALIZED}，就接着发了 ${quote(next.method)}。`,
  );
  context.report({ rule: initializedMissing, about: next, at: ["method"], message, related });
}

function reportEarly(about: Message, context: RuleContext): void {
  const [side, name] = [SIDE_NAMES[about.sender], quote(about.method)];
  const message = say(
    `The ${side} sends ${name} before the handshake has finished.`,
    `握手还没结束，${side} 就发出了 ${name}。`,
  );
  context.report({ rule: requestTooEarly, about, at: ["method"], message, cause: side });
}

function checkPing(ping: Message, context: RuleContext): void {
  const response = responseTo(ping);
  const extra = Object.keys(response?.result ?? {}).find((key) => key !== "_meta" && key !== "resultType");
  if (!response || extra === undefined || isModern(ping)) return;
  const message = say(
    `The response to a ping has to be empty, but this one holds ${quote(extra)}.`,
    `ping 的结果必须为空，这里却带了 ${quote(extra)}。`,
  );
  context.report({
    rule: pingResultNotEmpty,
    about: response,
    at: atKey(response.source, ["result", extra]),
    message,
    cause: extra,
  });
}

interface VersionList {
  readonly message: Message;
  readonly path: readonly string[];
  readonly versions: readonly Json[];
}

function checkVersions(session: Session, context: RuleContext): void {
  let list: VersionList | undefined;
  for (const { request: asked } of session.exchanges) {
    const response = responseTo(asked);
    const version = list && metaOf(asked)?.[VERSION_KEY];
    if (list && typeof version === "string" && !list.versions.includes(version) && isBefore(list.message, asked)) {
      const listed = listOf(list.versions.map(quote), "and");
      const message = say(
        `The request names ${quote(version)}, but the Server has listed only ${listed.en}.`,
        `请求写的版本是 ${quote(version)}，但 Server 列出的只有 ${listed.zh}。`,
      );
      context.report({
        rule: versionUnsupported,
        about: asked,
        at: ["params", "_meta", VERSION_KEY],
        message,
        related: [
          { at: atToken(list.message.source, list.path), message: say("The Server's list.", "Server 列出的版本。") },
        ],
        severity: response?.result?.resultType === undefined ? "warning" : undefined,
        cause: version,
      });
    }
    list = (response && versionsListedIn(response)) ?? list;
  }
}

function versionsListedIn(message: Message): VersionList | undefined {
  const { error } = message;
  if (message.method !== "server/discover" && error?.code !== UNSUPPORTED_VERSION) return undefined;
  const versions = asArray(error ? asObject(error.data)?.supported : message.result?.supportedVersions);
  const path = error ? ["error", "data", "supported"] : ["result", "supportedVersions"];
  return versions?.length ? { message, path, versions } : undefined;
}

function checkVersionName({ request: about, response }: Exchange, context: RuleContext): void {
  // A handshake that gets a result has settled on the Server's version instead.
  const isOffer = about.method === "initialize" && !response?.result;
  if (about.revision !== undefined && !isOffer) return;
  const path = isOffer ? ["params", "protocolVersion"] : ["params", "_meta", VERSION_KEY];
  const version = about.condition === "whole" ? asString(valueAt(about.value, path)) : undefined;
  if (version === undefined || asRevision(version) || isMasked(version)) return;

  const meant = nearMiss(version, REVISIONS.toReversed());
  const mayBeNewer = /^\d{4}-\d\d-\d\d$/.test(version) && REVISIONS.every((revision) => revision < version);
  const message = sentences(
    say(
      `${quote(version)} is not a revision of MCP that this tool knows, so the checks of one particular revision were not run.`,
      `${quote(version)} 不是本工具已知的 MCP 协议版本，所以没有运行针对具体版本的检查。`,
    ),
    didYouMean(meant),
  );
  context.report({
    rule: versionUnknown,
    about,
    at: path,
    message,
    cause: version,
    severity: meant && !mayBeNewer ? undefined : "info",
  });
}
