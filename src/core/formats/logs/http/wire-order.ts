import { asString, type JsonObject } from "../../../base/json";
import type { TransportInfo } from "../../../model/message";
import { METHODS } from "../../../protocol/methods";
import { contentOf } from "../../../syntax/mapped-text";
import type { TranscriptBuilder } from "../../transcript-builder";
import { connectionName } from "../connection-name";
import { addPayload, messageIn, messagesIn, type Payload } from "../payload";
import { Call, type HttpExchange } from "./call";
import { sessionsOf, type HttpSession } from "./sessions";

interface TimedPayload {
  order: number;
  readonly payload: Payload;
  readonly transport: TransportInfo;
}

/** In milliseconds. It is shorter than any capture's clock can measure, so adding it only breaks a tie. */
const MOMENT = 1e-3;
const TASK_NEWS = /^notifications\/tasks/;
/** Some hosted Servers put the user's key into the path. */
const KEY_IN_PATH = /(?<=\/)[\w=%.~-]{24,}/g;

/** Adds the MCP messages of some HTTP exchanges in wire order, with each session on a connection of its own. */
export function addHttpExchanges(transcript: TranscriptBuilder, exchanges: readonly HttpExchange[]): void {
  let clock = 0;
  const calls = exchanges.map((http, index) => new Call(http, index + 1, (clock = http.sentAt ?? clock + 1)));
  const sessions = sessionsOf(withoutRetried(mcpCalls(calls).sort((a, b) => a.order - b.order)));
  const busyUntil = new Map<string, number[]>();

  const timeline = sessions.flatMap((session) => {
    const steps = payloadsOf(session).sort((a, b) => a.order - b.order);
    const [first, last] = [steps[0], steps.at(-1)];
    if (!first || !last) return [];
    const name = session.place.replace(KEY_IN_PATH, "…");
    const lanes = busyUntil.get(name) ?? [];
    const free = lanes.findIndex((end) => end < first.order);
    const lane = free < 0 ? lanes.length : free;
    lanes[lane] = last.order;
    busyUntil.set(name, lanes);
    const server = connectionName(name || undefined, lane);
    return steps.map((step) => ({ step, server, restarts: free >= 0 && step === first ? session : undefined }));
  });

  for (const { step, server, restarts } of timeline.sort((a, b) => a.step.order - b.step.order)) {
    const span = restarts?.calls[0]?.http.span;
    if (span) transcript.addEvent({ kind: "start", server, at: step.transport.at, span });
    if (span && !restarts.isInitialized) transcript.addEvent({ kind: "gap", server, span });
    // `server` comes first, because V8 is ten times slower to add a key after a spread.
    addPayload(transcript, step.payload, { server, ...step.transport });
  }
}

/** A browser's capture holds everything that the page loaded, other kinds of JSON-RPC included. */
function mcpCalls(calls: readonly Call[]): Call[] {
  const isMcp = ({ sent, received, endpoint, http }: Call): boolean =>
    endpoint !== undefined ||
    [...(http.requestHeaders?.keys() ?? [])].some((name) => name.startsWith("mcp-")) ||
    (sent
      ? messagesIn(sent).some(({ method }) => METHODS.has(asString(method) ?? ""))
      : received.some(({ payload }) => messagesIn(payload).some((message) => "jsonrpc" in message)));
  const places = new Set<string>();
  for (const call of calls) if (!places.has(call.place) && isMcp(call)) places.add(call.place);
  // A paste from a terminal has no times, and everything in it was pasted on purpose.
  return calls.filter((call) => call.http.sentAt === undefined || (places.has(call.place) && !call.isDeclined));
}

/** After a redirect or a login the Client posts the same message again. The first copy never reached the Server. */
function withoutRetried(calls: readonly Call[]): Call[] {
  const turnedAway = new Map<string, Call>();
  const retried = new Set<Call | undefined>();
  for (const call of calls) {
    const { requestBody, status } = call.http;
    const isTurnedAway = call.isRefused && (call.received.length === 0 || status === 401 || status === 403);
    if (!requestBody || (turnedAway.size === 0 && !isTurnedAway)) continue;
    const key = `${call.url?.host} ${contentOf(requestBody)}`;
    retried.add(turnedAway.get(key));
    if (isTurnedAway) turnedAway.set(key, call);
  }
  return calls.filter((call) => !retried.has(call));
}

function payloadsOf({ calls, key }: HttpSession): TimedPayload[] {
  const posted = new Map<string, number>();
  for (const { sent, order } of calls)
    for (const message of messagesIn(sent)) posted.set(keyOf(message, "method" in message), order);
  const hasOwnStream = key !== undefined && calls[0]?.endpoint !== undefined;
  const seenEvents = new Set<string>();
  // In a pasted script, the output of an earlier command may stand under a later one.
  const silent = calls.filter(({ http, received }) => http.status === undefined && received.length === 0);
  const awaited = new Set(silent.flatMap(({ sent }) => messagesIn(sent).map((message) => keyOf(message, true))));

  return calls.flatMap((call, index) => {
    const { http, sent, order } = call;
    const own = hasOwnStream ? undefined : call.ownResponse;
    const post = own && !awaited.has(keyOf(own, true)) ? call.number : undefined;
    const transport: TransportInfo = {
      from: "client",
      post,
      at: http.sentAt,
      headers: http.requestHeaders,
      status: http.status,
      statusDetail: http.responseHeaders?.get("www-authenticate")?.value,
    };
    const steps: TimedPayload[] = sent ? [{ order, payload: sent, transport }] : [];
    // A stream closes some time after its result. By then the Client may have sent more requests.
    const limit = call.method === "initialize" && call.received[0]?.event ? calls[index + 1]?.order : undefined;
    const received = receivedIn(call, posted, seenEvents, limit).map((step) =>
      messageIn(step.payload) === own ? { ...step, transport: { post, ...step.transport } } : step,
    );
    if (hidesMessages(call, hasOwnStream))
      steps.push({ order, payload: { kind: "lost", span: http.span }, transport: {} });
    return steps.concat(received);
  });
}

/**
 * A capture gives one time for a whole stream, so each of its messages is placed after its request or before its
 * response.
 */
function receivedIn(
  call: Call,
  posted: ReadonlyMap<string, number>,
  seen: Set<string>,
  limit = Infinity,
): TimedPayload[] {
  const { sentAt, duration, verb, status, responseHeaders: headers } = call.http;
  const doneAt = sentAt === undefined || duration === undefined ? undefined : sentAt + duration;
  const isListening = (verb === "GET" && !call.isRefused) || call.endpoint !== undefined;
  const steps: TimedPayload[] = [];
  let unplaced = 0;
  let reached = call.order;

  for (const { payload, event } of call.received) {
    // A stream that is resumed repeats events.
    const copy = event?.id && `${event.id} ${contentOf(event.data)}`;
    if (copy && seen.has(copy)) continue;
    if (copy) seen.add(copy);
    const message = messageIn(payload);
    const isResponse = !message || !("method" in message);
    const counterpart = message && "id" in message ? posted.get(keyOf(message, isResponse)) : undefined;
    const at = event?.at ?? (isResponse && !isListening ? doneAt : undefined);

    let order: number | undefined;
    if (!isResponse) order = event?.at ?? counterpart;
    else if (!isListening) order = Math.min(Math.max(reached, at ?? 0), limit);
    else order = Math.max(reached, at ?? 0, (counterpart ?? 0) + MOMENT);
    if (order !== undefined) reached = Math.max(reached, isResponse ? order : order + MOMENT);

    // A task's status is checked against the earlier ones, but here their order is only a guess.
    const partial =
      at === undefined && call.http.sentAt !== undefined && TASK_NEWS.test(asString(message?.method) ?? "");
    const transport: TransportInfo = { from: "server", at, partial, ...(!isListening && { headers, status }) };
    steps.push({ order: reached, payload, transport });
    if (order === undefined) continue;
    // The messages before it that had no place of their own take this one's.
    for (const step of steps.slice(unplaced)) step.order = Math.max(order, call.order);
    unplaced = steps.length;
  }
  return steps;
}

/** Whether messages may have passed in this exchange that the capture leaves out, or gives no time for. */
function hidesMessages(call: Call, hasOwnStream: boolean): boolean {
  const { http, sent, received } = call;
  if (call.isRefused) return false;
  if (http.verb === "GET") return !http.events;
  if (!sent) return http.verb === "POST";
  const isAnswered = received.some(({ payload }) => !messagesIn(payload).some((message) => "method" in message));
  return call.isRequest && !isAnswered && !hasOwnStream;
}

function keyOf({ id }: JsonObject, isRequest: boolean): string {
  return `${isRequest} ${JSON.stringify(id)}`;
}
