import { asObject } from "../../base/json";
import { say } from "../../base/text";
import type { TransportInfo } from "../../model/message";
import type { LazyJson } from "../../syntax/lazy-json";
import { headersOf, timeOf } from "../own/entry";
import { addFilteredList, type ListItem } from "./filtered-list";
import type { HttpExchange } from "./http/call";
import { addHttpExchanges } from "./http/wire-order";
import { exportReader } from "./json-export";
import { messageIn, payloadOf } from "./payload";

const name = say("MCP Inspector", "MCP Inspector");

export const inspectorProtocol = exportReader({
  name,
  hint: /"direction"\s*:\s*"(?:request|response|notification)"/,
  levels: 1,
  isEntry: (entry) => ["direction", "timestamp", "message"].every((key) => entry.member(key)),
  add(transcript, entries) {
    const listed = entries.flatMap(messagesOf);
    const progressTimes = new Set(
      listed.filter(({ payload }) => messageIn(payload)?.method === "notifications/progress").map(({ at }) => at),
    );
    // The clock shows whole milliseconds, and the last progress often shares one with the response that follows it.
    let clock = 0;
    const timeline = listed.map((item) => {
      clock = item.at ?? clock;
      return { item, order: clock + (item.isNested && progressTimes.has(clock) ? 0.5 : 0) };
    });
    addFilteredList(
      transcript,
      timeline.sort((a, b) => a.order - b.order).map(({ item }) => item),
    );
  },
});

function messagesOf(entry: LazyJson): (ListItem & { isNested?: true })[] {
  const [message, response] = [entry.member("message"), entry.member("response")];
  if (!message) return [];
  const origin = entry.string("origin");
  const from = origin === "client" || origin === "server" ? origin : undefined;
  const at = timeOf(entry.string("timestamp"));
  const first: ListItem = { entry, payload: payloadOf(message), from, at };
  if (!response) return [first];
  // The Inspector groups messages by id, whoever sent them, so pairing has to work out the response's sender.
  const respondedAt = at && at + (entry.number("duration") ?? 0);
  return [first, { entry, payload: payloadOf(response), from: undefined, at: respondedAt, isNested: true }];
}

export const inspectorNetwork = exportReader({
  name,
  advice: say("Connect to a Server over HTTP, then export again.", "请先通过 HTTP 连接 Server，再重新导出。"),
  hint: /"requestHeaders"/,
  levels: 1,
  isEntry: (entry) => ["requestHeaders", "timestamp", "url"].every((key) => entry.member(key)),
  add(transcript, entries) {
    const exchanges = entries.filter((entry) => entry.string("category") !== "auth").map(httpExchangeOf);
    addHttpExchanges(transcript, exchanges);
  },
});

function httpExchangeOf(entry: LazyJson): HttpExchange {
  const responseHeaders = headersIn(entry.member("responseHeaders"));
  const isStreamed = responseHeaders?.get("content-type")?.value.toLowerCase().includes("text/event-stream");
  return {
    span: { start: entry.start, end: entry.end },
    verb: entry.string("method"),
    url: entry.string("url"),
    sentAt: timeOf(entry.string("timestamp")),
    // The Inspector stops its clock at the headers, which a stream sends long before its result.
    duration: isStreamed ? undefined : entry.number("duration"),
    requestHeaders: headersIn(entry.member("requestHeaders")),
    requestBody: entry.embedded("requestBody"),
    status: entry.number("responseStatus"),
    responseHeaders,
    responseBody: entry.embedded("responseBody"),
  };
}

function headersIn(member: LazyJson | undefined): TransportInfo["headers"] {
  const headers = asObject(member?.value);
  return member && headers && headersOf(headers, member.source);
}
