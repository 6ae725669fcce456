import { quote, say, type Text } from "../base/text";
import { handshake, request } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atKey } from "../lint/place";
import { complete, contrast, discovery, from, modernCall } from "../lint/session-examples";
import { SIDE_NAMES } from "../lint/shared-wording";
import type { Message, Session } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { wasNegotiated } from "../pairing/declarations";
import { isModern, isSince } from "../pairing/session-facts";
import { METHODS, sendersOf, type Method } from "../protocol/methods";
import { FIRST_MODERN, isModernRevision, otherSide, type Side } from "../protocol/revisions";

const batchNotAllowed: Rule = {
  name: "batch-not-allowed",
  severity: "error",
  source: specification("2025-03-26", "basic#batching"),
  title: say("Messages sent together in an array", "多条报文被装进一个数组发送"),
  why: say(
    "Only 2025-03-26 lets messages travel in an array, and even there it may not be empty or hold initialize. Other peers refuse the whole array.",
    "只有 2025-03-26 版允许把报文装进数组成批发送，而且数组不能为空，也不能包含 initialize。其他版本的接收方会拒收整个数组。",
  ),
  doesNotProve: say(
    "The messages inside may be right. An array that merely holds a whole file's messages is no batch.",
    "数组里的报文本身可能没有问题。如果数组只是用来装整个文件的报文，那不算成批发送。",
  ),
  next: say("Send each message by itself, one a line.", "请把每条报文单独发送，一行一条。"),
  examples: contrast("2025-06-18" as const, "2025-03-26" as const, (revision) => [
    ...handshake(revision),
    [request(1, "ping"), request(2, "ping")],
  ]),
};

const methodWrongDirection: Rule = {
  name: "method-wrong-direction",
  severity: "warning",
  source: specification("2026-07-28", "schema"),
  title: say("A message comes from the wrong side", "报文的发送方不对"),
  why: say(
    "Most methods go one way only: a Client calls tools, and a Server announces that its list changed. Sent the other way, the message cannot be handled.",
    "大多数方法只有一个方向：调用工具的是 Client，宣布清单变化的是 Server。方向反了，对方就无从处理。",
  ),
  doesNotProve: say(
    'The traffic may be right, and only "from" may be wrong. That happens when a proxy logs both of its connections.',
    '也可能通信没有错，只是 "from" 标错了，比如代理把两头的连接记在了一起。',
  ),
  next: say("Who really sent this message?", "这条报文到底是谁发的？"),
  examples: contrast("server" as const, "client" as const, (side) => [from(side, request(1, "tools/list"))]),
};

const serverSentRequest: Rule = {
  name: "server-sent-request",
  severity: "error",
  needs: ["known-sender"],
  source: specification("2026-07-28", "basic/patterns/mrtr#multi-round-trip-requests"),
  title: say("A Server sends a request in 2026-07-28", "Server 在 2026-07-28 版里发出了请求"),
  why: say(
    "From 2026-07-28 on, only the Client sends requests. A Server that needs something puts its question into an input_required result, and the Client calls again with the answer.",
    "从 2026-07-28 版起，只有 Client 能发请求。Server 需要什么，就把问题放进 input_required 结果里，由 Client 带着答案再调用一次。",
  ),
  doesNotProve: say("The same request is right in the earlier revisions.", "同样的请求在更早的协议版本里是正确的。"),
  next: say("Move the question into the result's inputRequests.", "请把这个问题移到结果的 inputRequests 里。"),
  examples: () => ({
    wrong: [...discovery(), modernCall(1), request(1, "roots/list")],
    right: [...handshake("2025-11-25", {}, { roots: {} }), request(1, "roots/list")],
  }),
};

const clientSentResponse: Rule = {
  name: "client-sent-response",
  severity: "error",
  needs: ["known-sender"],
  source: specification("2026-07-28", "basic/patterns"),
  title: say("A Client sends a response in 2026-07-28", "Client 在 2026-07-28 版里发出了响应"),
  why: say(
    "From 2026-07-28 on a Server sends no requests, so a Client has nothing to respond to. What a Server asked for goes into the inputResponses of a new request.",
    "从 2026-07-28 版起 Server 不再发请求，Client 也就没有需要响应的东西。Server 要的信息，应当放进新请求的 inputResponses 里。",
  ),
  doesNotProve: say("The same response is right in the earlier revisions.", "同样的响应在更早的协议版本里是正确的。"),
  next: say(
    'Is "from" right? If so, move the content into a new request.',
    '"from" 写对了吗？如果没写错，请把这些内容移到新的请求里。',
  ),
  examples: contrast<Side>("client", "server", (sender) => [from("client", modernCall(1)), from(sender, complete(1))]),
};

const methodNotInRevision: Rule = {
  name: "method-not-in-revision",
  severity: "error",
  source: specification("2025-11-25", "basic/lifecycle#operation"),
  title: say("The revision in use lacks this method", "当前的协议版本里没有这个方法"),
  why: say(
    'Each revision has its own set of methods. If the other side knows only the agreed revision, it returns the error "method not found", or ignores a notification.',
    "不同的协议版本有不同的方法。只按约定版本工作的一方会返回“没有这个方法”的错误，如果是通知就直接忽略。",
  ),
  doesNotProve: say(
    "The peer may understand the method all the same. Where the revision does not forbid it, this is only a warning.",
    "对方也许照样能理解这个方法。如果该版本没有明文禁止，这里只给警告。",
  ),
  next: say("Hover over the method to see which revisions have it.", "把鼠标停在方法名上，看看哪些协议版本有它。"),
  examples: contrast("2025-06-18" as const, "2025-11-25" as const, (revision) => [
    ...handshake(revision),
    request(1, "tasks/get", { taskId: "t1" }),
  ]),
};

export const framingFamily: RuleFamily = {
  name: "framing",
  title: say("Framing and direction", "发送方式与方向"),
  layer: "session",
  rules: [batchNotAllowed, methodWrongDirection, serverSentRequest, clientSentResponse, methodNotInRevision],
  checkFile({ transcript }, context) {
    const message = say("An empty array is not a message in any revision.", "空数组在任何协议版本里都不是报文。");
    for (const { kind, span } of transcript.flaws)
      if (kind === "empty-batch") context.report({ rule: batchNotAllowed, at: span, message });
  },
  checkSession(session, context) {
    checkAgreedVersion(session, context);
    for (const { response } of session.orphans) checkResponder(response, context);
    for (const message of session.messages) if (message.transport.batch) checkBatched(message, context);
    for (const [name, messages] of session.byMethod) {
      const method = METHODS.get(name);
      for (const message of messages) checkCall(message, method, session, context);
    }
  },
};

function checkAgreedVersion({ handshake }: Session, context: RuleContext): void {
  if (!handshake?.response || !isModernRevision(handshake.response.result?.protocolVersion)) return;
  const message = say(
    `${FIRST_MODERN} has no initialize, so a handshake cannot agree on it. In that revision each request states its own version.`,
    `${FIRST_MODERN} 版没有 initialize，所以握手不可能约定这个版本。在这个版本里，每个请求自己写明协议版本。`,
  );
  context.report({
    rule: methodNotInRevision,
    about: handshake.response,
    at: ["result", "protocolVersion"],
    message,
    severity: "warning",
  });
}

/** A response to a Server's request in the file is not reported, since that request is the mistake. */
function checkResponder(about: Message, context: RuleContext): void {
  if (about.sender !== "client" || !isModern(about) || about.session.byMethod.has("initialize")) return;
  const revision = about.revision ?? FIRST_MODERN;
  const message = say(
    `The Client sends a response, but in ${revision} only the Server sends responses.`,
    `Client 发出了响应，但在 ${revision} 版里只有 Server 能发响应。`,
  );
  context.report({ rule: clientSentResponse, about, at: ["id"], message, cause: "" });
}

function checkBatched(about: Message, context: RuleContext): void {
  const { revision, method, transport } = about;
  const isHandshake = method === "initialize";
  if (!isHandshake && (revision === undefined || revision === "2025-03-26")) return;
  const message: Text = isHandshake
    ? say("initialize is never sent in a batch.", "initialize 不能放在数组里成批发送。")
    : say(
        `${revision ?? "MCP"} has no batches: each message has to be sent by itself.`,
        `${revision ?? "MCP"} 版不能成批发送，每条报文都要单独发。`,
      );
  context.report({
    rule: batchNotAllowed,
    about,
    message,
    at: atKey(transport.batch ?? about.source),
    severity: revision === "2024-11-05" ? "warning" : undefined,
    cause: "",
  });
}

function checkCall(about: Message, method: Method | undefined, session: Session, context: RuleContext): void {
  const { sender, revision } = about;
  const isServerRequest = sender === "server" && about.kind === "request";
  // A notification with an id, and a method that only a Client sends, have rules of their own.
  const mayServerAsk = !method || (method.kind === "request" && method.senders.includes("server"));
  if (isServerRequest && mayServerAsk && isModern(about)) {
    const name = quote(about.method);
    const message = say(
      `The Server sends the request ${name}, but in ${FIRST_MODERN} only the Client sends requests.`,
      `Server 发出了请求 ${name}，但在 ${FIRST_MODERN} 版里只有 Client 能发请求。`,
    );
    context.report({ rule: serverSentRequest, about, at: ["method"], message, cause: name });
    return;
  }
  if (!method) return;

  const { name } = method;
  if (revision && !method.revisions.includes(revision)) {
    // A probe is allowed, since it is sent to find out the revision. So is a method that both sides declared.
    if (name === "server/discover" || wasNegotiated(name, session)) return;
    const isForbidden = session.handshake && isSince(about, "2025-06-18") && !isModern(about);
    const message = say(`${revision} has no ${name}.`, `${revision} 版协议里没有 ${name}。`);
    context.report({
      rule: methodNotInRevision,
      about,
      at: ["method"],
      message,
      cause: name,
      severity: isForbidden ? "error" : "warning",
    });
  } else if (about.transport.from && !sendersOf(method, revision).includes(sender)) {
    const [actual, expected] = [SIDE_NAMES[sender], SIDE_NAMES[otherSide(sender)]];
    const message = say(
      `${name} is marked as coming from the ${actual}, but only a ${expected} sends it.`,
      `${name} 标的发送方是 ${actual}，但它只能由 ${expected} 发出。`,
    );
    context.report({ rule: methodWrongDirection, about, at: ["method"], message, cause: "" });
  }
}
