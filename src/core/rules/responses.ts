import { lastAtOrBefore } from "../base/span";
import { quote, say, sentences, shorten } from "../base/text";
import { errorResponse, lookup, textResponse } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atToken } from "../lint/place";
import { contrast, opening } from "../lint/session-examples";
import { THE_REQUEST } from "../lint/shared-wording";
import type { Exchange, Message, OrphanResponse, Session } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { couldAnswer, isHttpRefusal, wasTurnedAway } from "../pairing/link";
import { awaitsResponse, isCopy } from "../pairing/orphans";
import { isBefore, isLegacy, isOverHttp, shows } from "../pairing/session-facts";
import { INVALID_REQUEST, PARSE_ERROR, TRANSPORT_CODES } from "../protocol/error-codes";
import { CAUSE_RULES, FAILURE_RULES } from "./connection-failures";
import { FIELD_RULES } from "./fields";
import { fixtureKeyMisspelt } from "./fixture";

const requestIdReused: Rule = {
  name: "request-id-reused",
  severity: "error",
  needs: ["no-gap", "known-sender"],
  source: specification("2025-11-25", "basic#requests"),
  title: say("A request id is used again", "请求编号被重复使用"),
  why: say(
    "The id is all that ties a response to its request. Up to 2025-11-25 a sender uses each id once in a session; from 2026-07-28 it may use one again after the response.",
    "把响应和请求对上的只有请求编号。2025-11-25 及以前，同一方在一次会话里每个编号只能用一次；从 2026-07-28 起，收到响应之后才可以再用。",
  ),
  doesNotProve: say(
    "Using an id again does not make the Server skip the work: a request id does not protect against doing something twice. Each side, and each connection, has its own ids.",
    "重复使用编号不会让 Server 少执行一次：请求编号不能防止同一件事被做两遍。双方各自编号，不同连接的编号也互不相干。",
  ),
  next: say(
    "Is this a retry, or are two connections mixed in one file?",
    "这是一次重试，还是两个连接的报文混在了同一个文件里？",
  ),
  examples: contrast(1, 2, (id) => [...opening(), lookup(1), textResponse(1), lookup(id), textResponse(id)]),
};

const responseOrphan: Rule = {
  name: "response-orphan",
  severity: "error",
  suppressedBy: [...FAILURE_RULES, fixtureKeyMisspelt],
  needs: ["connection"],

  source: specification("2026-07-28", "basic#result-responses"),
  title: say("A response that nobody asked for", "没有对应请求的响应"),
  why: say(
    "A response repeats the id of a request from the other side. With any other id, it is thrown away.",
    "响应必须带着对方某个请求的编号。编号对不上任何请求，它就会被丢弃。",
  ),
  doesNotProve: say(
    "It is an error only where the file shows the whole session up to here. Elsewhere it is info, since the request may just be missing from the file. It does not say what the response was meant for.",
    "只有文件完整记录了此前的会话，这才算错误；否则只是提示，因为请求可能只是没有记进文件。它不能说明这条响应本来属于哪个请求。",
  ),
  next: say(
    "Was a request left out of the file, or did the sender make up the id?",
    "是文件里漏掉了一个请求，还是发送方自己编了一个编号？",
  ),
  examples: () => ({ wrong: [...opening(), textResponse(7)], right: [...opening(), lookup(7), textResponse(7)] }),
};

const responseDuplicate: Rule = {
  name: "response-duplicate",
  severity: "error",
  needs: ["no-gap"],
  source: specification("2026-07-28", "basic#messages"),
  title: say("A second response to one request", "同一个请求收到了第二条响应"),
  why: say(
    "A request ends with its first response. The second is thrown away, whatever it says.",
    "收到第一条响应，请求就结束了。第二条不管写了什么，都会被丢弃。",
  ),
  doesNotProve: say(
    "It does not say which response is right, or that the work was done twice.",
    "它不能说明哪一条响应是对的，也不能说明操作被执行了两次。",
  ),
  next: say(
    "Does the sender respond twice, once from its handler and once from its error handling? Partial results belong in progress notifications.",
    "发送方是不是在正常流程和出错流程里各响应了一次？中间进展应当用 progress 通知来发。",
  ),
  examples: () => ({
    wrong: [lookup(1), textResponse(1), textResponse(1)],
    right: [lookup(1), textResponse(1)],
  }),
};

const errorIdMissing: Rule = {
  name: "error-id-missing",
  severity: "error",
  suppressedBy: [...FIELD_RULES, ...FAILURE_RULES],
  source: specification("2026-07-28", "basic#error-responses"),
  title: say("An error that names no request", "错误响应没有指明请求"),
  why: say(
    "An error may go without an id only when the request could not be read. Otherwise the sender of the request keeps waiting. A notification never gets a response, not even an error.",
    "只有请求根本读不出来时，错误响应才可以不带编号。否则发请求的一方会一直等下去；而通知不应得到任何响应，包括错误。",
  ),
  doesNotProve: say("It does not show which message was refused.", "它不能说明被拒绝的是哪一条报文。"),
  next: say(
    "If this error is about a request, where was the id lost? If it is about a notification, send nothing.",
    "如果这个错误针对的是请求，编号是在哪一步丢的？如果针对的是通知，就什么都不要发。",
  ),
  examples: contrast(null, 1, (id) => [lookup(1), errorResponse(id, -32603, "Internal error")]),
};

const requestUnanswered: Rule = {
  name: "request-unanswered",
  severity: "info",
  needs: ["no-later-gap"],
  suppressedBy: CAUSE_RULES,
  source: specification("2025-11-25", "basic/lifecycle#timeouts"),
  title: say("A request got no response", "请求没有得到响应"),
  why: say(
    "With no response the outcome is unknown. The work may have been done, so repeating a write may do it twice.",
    "没有响应，结果就是未知的。操作可能已经执行了，所以重发一次写操作，可能会做两遍。",
  ),
  doesNotProve: say("It does not show that the request failed.", "它不能说明请求失败了。"),
  next: say("Before you try again, check whether the work was done.", "重试之前，先查一查现在的实际状态。"),
  examples: contrast({ event: "timeout" }, textResponse(1), (ending) => [lookup(1), ending]),
};

export const responsesFamily: RuleFamily = {
  name: "responses",
  title: say("Requests and their responses", "请求与响应"),
  layer: "session",
  rules: [requestIdReused, responseOrphan, responseDuplicate, errorIdMissing, requestUnanswered],
  checkSession(session, context) {
    const givenUp =
      session.events.findLast(({ kind }) => kind === "exit" || kind === "timeout" || kind === "cancel")?.before ?? -1;
    let hasRequestWithoutId = false;
    for (const exchange of session.exchanges) {
      const { request, response, previousWithSameId } = exchange;
      if (previousWithSameId) checkReuse(exchange, previousWithSameId, context);
      if (response) checkErrorId(response, context);
      else if (request.id === undefined) hasRequestWithoutId = true;
      else if (request.index < givenUp) checkUnanswered(exchange, context);
    }
    for (const orphan of session.orphans) {
      // A request whose own id is unusable may be the one that any orphan answers.
      if (orphan.response.id === undefined) checkErrorId(orphan.response, context, session);
      else if (!hasRequestWithoutId) checkOrphan(orphan, session, context);
    }
  },
};

function checkReuse({ request, session }: Exchange, earlier: Exchange, context: RuleContext): void {
  if (wasTurnedAway(earlier)) return;
  const id = quote(request.id);
  const related = [
    { at: atToken(earlier.request.source, ["id"]), message: say("The earlier request.", "先前的那个请求。") },
  ];
  const { handshake } = session;
  // What came before the handshake, such as a probe, is no part of the session.
  if (handshake && earlier.index < handshake.index) return;

  if (handshake && isLegacy(request)) {
    const message = say(`The id ${id} was already used in this session.`, `编号 ${id} 在这次会话里已经用过了。`);
    context.report({
      rule: requestIdReused,
      restsOn: [earlier.request],
      about: request,
      at: ["id"],
      message,
      related,
      cause: id,
      severity: mayBeAnotherClient(request) ? "info" : undefined,
    });
  } else if (
    !isOfOwnPost(request) &&
    !isBefore(earlier.response, request) &&
    !isBefore(earlier.cancellation, request)
  ) {
    const message = say(
      `The id ${id} is still used by a request that has no response yet, so a response could belong to either request.`,
      `编号 ${id} 的上一个请求还没有得到响应，之后的响应就分不清是给谁的。`,
    );
    // Where messages may be missing, this is no fault for sure. It still explains why the responses pair with nothing.
    const isOnlyUntied = !shows(request, "no-gap") && earlier.response !== undefined;
    // A list of sample requests leaves the responses out.
    const mayBeSamples = !session.hasStart && !earlier.response;
    const severity = isOnlyUntied || mayBeAnotherClient(request) ? "info" : mayBeSamples ? "warning" : undefined;
    context.report({
      rule: requestIdReused,
      needs: isOnlyUntied ? ["known-sender"] : undefined,
      restsOn: [earlier.request],
      about: request,
      at: ["id"],
      message,
      related,
      severity,
      cause: id,
    });
  }
}

/** Its response comes back in its own POST, so another Client's request under the same id confuses nobody. */
function isOfOwnPost(request: Message): boolean {
  return request.transport.post !== undefined && mayBeAnotherClient(request);
}

/** Over HTTP, only a session id shows that two requests came from one Client. */
function mayBeAnotherClient(request: Message): boolean {
  return request.sender === "client" && isOverHttp(request) && !request.transport.headers?.has("mcp-session-id");
}

function checkUnanswered(exchange: Exchange, context: RuleContext): void {
  if (exchange.isDenied || wasTurnedAway(exchange) || !awaitsResponse(exchange)) return;
  const { request } = exchange;
  const message = say(
    `No response to the request with id ${quote(request.id)} came before the wait ended. Its outcome is unknown.`,
    `直到等待结束，编号为 ${quote(request.id)} 的请求也没有得到响应，结果未知。`,
  );
  context.report({ rule: requestUnanswered, about: request, at: ["id"], message, cause: request.method ?? "" });
}

const UNREADABLE_CODES: readonly unknown[] = [PARSE_ERROR, INVALID_REQUEST];

const NOT_UNDERSTOOD = say(
  "This error says that a message could not be understood. The file does not show which message that was.",
  "这条错误响应说有一条报文读不懂，但从文件里看不出是哪一条。",
);

function checkErrorId(about: Message, context: RuleContext, session?: Session): void {
  if (about.id !== undefined || about.condition !== "whole" || (about.value.id ?? null) !== null) return;
  const { error, transport, exchange } = about;
  if (!error || isHttpRefusal(about)) return;
  if (UNREADABLE_CODES.includes(error.code)) {
    if (!exchange)
      context.report({
        rule: responseOrphan,
        about,
        at: ["error"],
        message: NOT_UNDERSTOOD,
        severity: "info",
        cause: "unread",
        quotesNoBody: true,
      });
    return;
  }
  if (exchange && exchange.request.id === undefined) return;

  const previous = session?.messages[lastAtOrBefore(session.messages, about.index - 1, ({ index }) => index)];
  const notice = previous?.kind === "notification" && previous.sender !== about.sender ? previous : undefined;
  const name = shorten(notice?.method ?? "");
  const message = sentences(
    say("This error has no id, so it cannot be tied to a request.", "这条错误响应没有编号，对应不上任何请求。"),
    notice &&
      say(`It follows ${name}, and a notification gets no response.`, `它紧跟在 ${name} 之后，而通知不应得到响应。`),
  );
  context.report({
    rule: errorIdMissing,
    about,
    at: ["id" in about.value ? "id" : "error"],
    message,
    severity: TRANSPORT_CODES.includes(error.code) && !transport.from ? "warning" : undefined,
    related: notice
      ? [{ at: atToken(notice.source, ["method"]), message: say("The notification.", "这条通知。") }]
      : exchange && [{ at: atToken(exchange.request.source, ["id"]), message: THE_REQUEST }],
    cause: notice && "notification",
  });
}

function checkOrphan(orphan: OrphanResponse, session: Session, context: RuleContext): void {
  const { response: about, repeats } = orphan;
  const id = quote(about.id);
  if (isHttpRefusal(about)) return;
  if (repeats?.response) {
    // A resumed HTTP stream plays messages again, and a cancelled request may still get its response.
    if (isOverHttp(about) && isCopy(about, repeats.response)) return;
    if (repeats.previousWithSameId && !repeats.previousWithSameId.response) return;
  }

  if (repeats?.response && isSecondResponse(about, repeats, session)) {
    const message = say(`The request with id ${id} already has a response.`, `编号为 ${id} 的请求已经得到过响应了。`);
    const related = [
      { at: atToken(repeats.response.source, ["id"]), message: say("The first response.", "第一条响应。") },
    ];
    context.report({ rule: responseDuplicate, about, at: ["id"], message, related, cause: id });
  } else if (shows(about, "whole-session")) {
    const message = say(
      `No earlier request from the other side has the id ${id}.`,
      `在此之前，对方没有发过编号为 ${id} 的请求。`,
    );
    context.report({ rule: responseOrphan, about, at: ["id"], message, cause: id, quotesNoBody: true });
  } else if (about.condition !== "unreadable") {
    const message = say(
      `This response has the id ${id}, and no request in the file is waiting under that id. Either the request is not in the file, or the id is wrong.`,
      `这条响应的编号是 ${id}，但文件里没有这个编号的请求在等响应。可能是请求没有记进文件，也可能是编号错了。`,
    );
    context.report({
      rule: responseOrphan,
      about,
      at: ["id"],
      message,
      severity: "info",
      cause: "",
      quotesNoBody: true,
    });
  }
}

/** Where messages are missing, it may instead answer a request under the same id that is not in the file. */
function isSecondResponse(response: Message, { request }: Exchange, { hasStart }: Session): boolean {
  const fitsAgain = response.method !== undefined && request.isSenderCertain && couldAnswer(response, request);
  return shows(response, "no-gap") && (hasStart || response.isSenderCertain || fitsAgain);
}
