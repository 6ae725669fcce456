import type { Json } from "../base/json";
import { isMasked } from "../base/mask";
import { quote, say } from "../base/text";
import { request, response } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atToken } from "../lint/place";
import { cacheable, contrast, modernRequest, opening } from "../lint/session-examples";
import type { Message, Session } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { isBefore, isLegacy, isModern, paramsOf, responseTo, sent } from "../pairing/session-facts";
import { LIST_MEMBERS } from "../protocol/issued-values";

const cursorNotIssued: Rule = {
  name: "cursor-not-issued",
  severity: "error",
  needs: ["whole-session", "no-truncation"],
  source: specification("2025-11-25", "server/utilities/pagination#implementation-guidelines"),
  title: say("A cursor that the Server never gave", "Server 没有给过这个分页游标"),
  why: say(
    "A cursor is a bookmark that only the Server can read. The Client hands nextCursor back unchanged, and sends none for the first page.",
    "cursor 是只有 Server 才看得懂的书签。Client 要把 nextCursor 原样交回；请求第一页时不带 cursor。",
  ),
  doesNotProve: say(
    "In 2026-07-28 a cursor may come from another connection, so there this is only a warning.",
    "在 2026-07-28 版里，cursor 可以来自别的连接，所以那里只给警告。",
  ),
  next: say(
    "Was the cursor worked out, decoded, or kept from an earlier session?",
    "这个 cursor 是自己算出来的、解码过的，还是上一次会话留下的？",
  ),
  examples: contrast("2", "c2Vjb25k", (cursor) => [
    ...opening(),
    request(1, "tools/list"),
    response(1, { tools: [], nextCursor: "c2Vjb25k" }),
    request(2, "tools/list", { cursor }),
  ]),
};

const cacheScopeDiffers: Rule = {
  name: "cache-scope-differs",
  severity: "error",
  source: specification("2026-07-28", "server/utilities/caching#interaction-with-pagination"),
  title: say("Pages of one list differ in cacheScope", "同一份清单各页的 cacheScope 不一致"),
  why: say(
    "A list can be shared between users either as a whole or not at all. With mixed pages, a cache might show one user part of another's list.",
    "一份清单要么可以在用户之间共享，要么不可以。各页不一致，缓存就可能把一个用户的部分清单给了另一个用户。",
  ),
  doesNotProve: say(
    "It does not say which scope is right. ttlMs may differ between pages.",
    "它不能说明哪个取值才对。各页的 ttlMs 可以不同。",
  ),
  next: say(
    'If any page depends on the user, make them all "private".',
    '只要有一页的内容因用户而异，就全部用 "private"。',
  ),
  examples: contrast("public", "private", (cacheScope) => [
    modernRequest(1, "tools/list"),
    cacheable(1, { tools: [], nextCursor: "p2" }),
    modernRequest(2, "tools/list", { cursor: "p2" }),
    cacheable(2, { tools: [], cacheScope }),
  ]),
};

const LISTS = [...LIST_MEMBERS.keys(), "tasks/list"];

export const paginationFamily: RuleFamily = {
  name: "pagination",
  title: say("Pagination and caching", "分页与缓存"),
  layer: "session",
  rules: [cursorNotIssued, cacheScopeDiffers],
  checkSession(session, context) {
    for (const method of LISTS) {
      const requests = sent(session, method);
      if (requests.some((asked) => asked.params?.cursor !== undefined)) checkPages(requests, session, context);
    }
  },
};

function checkPages(requests: readonly Message[], session: Session, context: RuleContext): void {
  /** For each cursor, a page of each cacheScope that handed it out. Two listings may use the same cursors. */
  const issued = new Map<string, Map<Json | undefined, Message>>();
  // A page that is masked, or that found no request, may have held any cursor.
  let isEveryCursorKnown = session.orphans.length === 0;
  let latest: Message | undefined;

  for (const asked of requests) {
    const cursor = paramsOf(asked)?.cursor;
    if (typeof cursor === "string" && !isMasked(cursor)) {
      const pages = issued.get(cursor);
      if (pages) checkScope(asked, pages, context);
      else if (isEveryCursorKnown && (isLegacy(asked) || latest)) reportCursor(asked, latest, context);
    }
    const page = asked.exchange?.response;
    const next = page?.result?.nextCursor;
    if (!page || next === undefined || next === null) continue;
    if (typeof next !== "string" || isMasked(next)) isEveryCursorKnown = false;
    else
      issued.set(next, (issued.get(next) ?? new Map<Json | undefined, Message>()).set(page.result?.cacheScope, page));
    latest = page;
  }
}

function reportCursor(about: Message, latest: Message | undefined, context: RuleContext): void {
  const cursor = quote(about.params?.cursor);
  const message = say(
    `No earlier page of this list gave ${cursor} as its nextCursor.`,
    `这份清单前面的各页都没有给出过 ${cursor} 这个 nextCursor。`,
  );
  context.report({
    rule: cursorNotIssued,
    about,
    at: ["params", "cursor"],
    message,
    related:
      latest && isBefore(latest, about)
        ? [
            {
              at: atToken(latest.source, ["result", "nextCursor"]),
              message: say("The latest cursor given.", "最近给出的 cursor。"),
            },
          ]
        : undefined,
    severity: isLegacy(about) ? undefined : "warning",
    cause: about.method,
  });
}

function checkScope(asked: Message, pages: ReadonlyMap<Json | undefined, Message>, context: RuleContext): void {
  const response = responseTo(asked);
  const scope = response?.result?.cacheScope;
  if (!response || !isModern(response) || (scope !== "public" && scope !== "private") || pages.has(scope)) return;
  const other = scope === "public" ? "private" : "public";
  const before = pages.get(other);
  if (!before) return;
  const message = say(
    `This page is "${scope}", but the page before it is "${other}".`,
    `这一页是 "${scope}"，上一页却是 "${other}"。`,
  );
  context.report({
    rule: cacheScopeDiffers,
    about: response,
    at: ["result", "cacheScope"],
    message,
    related: [{ at: atToken(before.source, ["result", "cacheScope"]), message: say("The page before.", "上一页。") }],
    cause: asked.method,
  });
}
