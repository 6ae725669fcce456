import { decodeBase64 } from "../../base/base64";
import { asString } from "../../base/json";
import { say } from "../../base/text";
import { METHODS } from "../../protocol/methods";
import { unlessBroken, type LazyJson } from "../../syntax/lazy-json";
import { contentOf, derived, trimmed } from "../../syntax/mapped-text";
import type { MappedText } from "../../syntax/source-map";
import { timeOf } from "../own/entry";
import type { TranscriptBuilder } from "../transcript-builder";
import type { HttpExchange } from "./http/call";
import type { StreamEvent } from "./http/event-stream";
import { headerList } from "./http/header-list";
import { addHttpExchanges } from "./http/wire-order";
import { exportReader } from "./json-export";
import { addPayload } from "./payload";
import { partialPayload } from "../truncated-message";

const SNOOPED_URL = /^mcp:\/\/([^/]*)\/(.*)/;

export const har = exportReader({
  name: say("a network capture (HAR)", "网络抓包（HAR）"),
  advice: say(
    "Open the browser's Network panel before connecting, and export the HAR with content.",
    "请先打开浏览器的“网络”面板再连接，导出 HAR 时要包含内容。",
  ),
  hint: /"(?:log|startedDateTime)"/,
  listAt: ["log", "entries"],
  levels: 3,
  isEntry: (entry) => entry.member("startedDateTime") !== undefined && entry.member("request") !== undefined,
  add(transcript, entries) {
    const exchanges = entries.map(exchangeOf);
    if (exchanges[0]?.url?.startsWith("mcp://")) exchanges.forEach((exchange) => addSnooped(transcript, exchange));
    else addHttpExchanges(transcript, exchanges);
  },
});

function exchangeOf(entry: LazyJson): HttpExchange {
  const [request, response] = [entry.member("request"), entry.member("response")];
  const status = response?.number("status");
  return {
    span: { start: entry.start, end: entry.end },
    verb: request?.string("method"),
    url: request?.string("url"),
    sentAt: timeOf(entry.string("startedDateTime")),
    duration: Math.max(0, entry.number("time") ?? 0),
    requestHeaders: headerList(request?.member("headers")),
    requestBody: request?.member("postData")?.embedded("text"),
    // A browser writes 0 for a request that got no response.
    status: status === 0 ? undefined : status,
    responseHeaders: headerList(response?.member("headers")),
    responseBody: bodyOf(response?.member("content")),
    events: eventsOf(entry.member("_eventSourceMessages")),
  };
}

function bodyOf(content: LazyJson | undefined): MappedText | undefined {
  const text = content?.member("text");
  if (!text || /image|font|video|audio|script|css/.test(content?.string("mimeType") ?? "")) return undefined;
  if (content?.string("encoding") !== "base64") return content?.embedded("text");
  const decoded = decodeBase64(asString(text.value) ?? "");
  if (decoded === undefined) return undefined;
  return { text: decoded, start: 0, end: decoded.length, toFile: spreadOver(text, decoded.length) };
}

/** Base64 keeps the order and the relative lengths, so each message is mapped to about its own part of the string. */
function spreadOver({ start, end }: LazyJson, length: number): (offset: number) => number {
  return (offset) => start + 1 + Math.floor((offset * (end - start - 2)) / Math.max(1, length));
}

function eventsOf(list: LazyJson | undefined): StreamEvent[] | undefined {
  const events = unlessBroken(() => list?.items(1))?.flatMap((item) => {
    const [written, seconds] = [item.embedded("data"), item.number("time")];
    const data = written && trimmed(written);
    if (!data || data.end === data.start) return [];
    return { name: item.string("eventName"), id: item.string("eventId"), at: seconds && seconds * 1000, data };
  });
  return events?.length ? events : undefined;
}

/** mcpsnoop's HAR keeps the params and the result of each call, but no id. None is made up for it. */
function addSnooped(transcript: TranscriptBuilder, exchange: HttpExchange): void {
  const { url = "", span, sentAt, duration = 0, status = 200, requestBody, responseBody } = exchange;
  const [, server, path = ""] = SNOOPED_URL.exec(url) ?? [];
  const method = [...METHODS.keys()].find((known) => `${path}/`.startsWith(`${known}/`)) ?? path;
  const add = (from: "client" | "server", members: string, at: number | undefined, body?: MappedText): void => {
    const payload = partialPayload(body ?? derived(span, " "), `{"jsonrpc":"2.0",${members}}`);
    addPayload(transcript, payload, { from, server, at });
  };
  const [params, outcome] = [requestBody, responseBody].map((body) => body && contentOf(body).trim());
  const isFromServer = METHODS.get(method)?.senders.includes("client") === false;
  const [asker, responder] = isFromServer ? (["server", "client"] as const) : (["client", "server"] as const);
  add(asker, `"method":${JSON.stringify(method)}${params ? `,"params":${params}` : ""}`, sentAt, requestBody);
  if (!outcome) return;
  const isError = status >= 400 && outcome.includes('"code"') && !outcome.includes('"isError"');
  add(responder, `"${isError ? "error" : "result"}":${outcome}`, sentAt && sentAt + duration, responseBody);
}
