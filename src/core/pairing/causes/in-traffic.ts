import { asString } from "../../base/json";
import type { Span } from "../../base/span";
import { quote, say } from "../../base/text";
import { serverOfConnection } from "../../formats/logs/connection-name";
import type { Conversation, Message } from "../../model/conversation";
import type { Transcript, WireEvent } from "../../model/transcript";
import { INVALID_REQUEST, TRANSPORT_CODES } from "../../protocol/error-codes";
import { asRevision } from "../../protocol/revisions";
import { legibleHeader } from "../http-facts";
import { isOverHttp, isProbeBeforeHandshake } from "../session-facts";
import { mayBeTrouble } from "./first-test";
import { observeStretches } from "./in-text";
import { matchLine } from "./match";
import type { Observation, SeenSign } from "./observation";
import { cite, type Sign } from "./sign";
import { JUNK } from "./signs/messages";
import { HTTP_STATUS, READ_SERVER_LOG } from "./signs/statuses";
import { CLOSED, ENDED, FAILED, TIMED_OUT } from "./signs/symptoms";
import { SESSION_LOST } from "./signs/transport";

const LONGEST_ERROR = 2000;
const LONGEST_DETAIL = 20_000;
const DURATION = /^[\d.]+ s$/;
/** A blank line, a bracket, a stack frame, or the version that Node prints as it dies. */
const SAYS_NOTHING = /^[\s\p{P}\p{S}]*$|^\s+at |^Node\.js v/u;
const ORDINARY_EXIT =
  /^(?:$|Stopped|exit (?:0|130|143)$|SIG(?:TERM|INT|HUP|KILL|PIPE)(?!, unexpectedly))|code (?:0|130|143|null)\b/;

const HANDSHAKE_REFUSED: Sign = {
  ...FAILED,
  kind: "handshake-failed",
  role: "cause",
  explain: ({ reason }) => ({
    what: say(`The Server refused initialize: ${cite(reason)}.`, `Server 拒绝了 initialize：${cite(reason)}。`),
    next: READ_SERVER_LOG,
  }),
};

const REVISION_UNKNOWN: Sign = {
  ...HANDSHAKE_REFUSED,
  explain: ({ version }) => ({
    what: say(
      `The Server chose the protocolVersion ${quote(version)}, which is no known revision of MCP, and the Client did not go on.`,
      `Server 选用的 protocolVersion 是 ${quote(version)}，这不是已知的 MCP 协议版本，Client 也没有再继续。`,
    ),
    next: say(
      "Have the Server respond with a revision such as 2025-11-25. Its own version belongs in serverInfo.",
      "请让 Server 返回 2025-11-25 这样的协议版本；它自己的版本号应当写在 serverInfo 里。",
    ),
  }),
};

const CALL_RAISED: Sign = {
  ...FAILED,
  kind: "request-failed",
  role: "fault",
  explain: ({ reason }) => ({
    what: say(
      `While a call failed, the Server wrote ${cite(reason)} to stderr.`,
      `调用失败时，Server 在 stderr 上写了 ${cite(reason)}。`,
    ),
    next: say("That is probably the reason, which the response leaves out.", "这很可能就是原因，只是响应里没有写。"),
  }),
};

/** What the messages, their HTTP statuses and the events show. Nothing, where none of them shows any trouble. */
export function observeTraffic({ transcript, messages }: Conversation, isTroubleKnown: boolean): Observation[] {
  const seen: Observation[] = [];
  const suspects = messages.filter((message) => mayBeTrouble(message) || message.method === "initialize");
  for (const message of suspects) observeTrouble(message, transcript, seen);
  transcript.events.forEach((event, index) => {
    if (!isShutdownOutput(transcript.events, index))
      observeEvent(event, stderrBeside(transcript.events, index), transcript, seen);
  });
  if (!isTroubleKnown && !seen.some((observation) => "sign" in observation)) return [];

  for (const flaw of transcript.flaws)
    if (flaw.kind === "stray-text" && flaw.onWire)
      seen.push({ sign: JUNK, values: {}, span: flaw.span, isReported: true });
  for (const message of messages) {
    const { kind, sender, exchange } = message;
    if (isSuccess(message)) seen.push({ milestone: "success", ...placeOf(message) });
    else if (kind === "request" && sender === "client" && exchange && !exchange.response && !exchange.isDenied)
      seen.push({ unanswered: exchange, ...placeOf(message) });
  }
  return seen;
}

/** A result shows that the Server works, unless HTTP refused the request or the Client cannot use its revision. */
function isSuccess(message: Message): boolean {
  const { kind, sender, exchange, value } = message;
  if (kind !== "response" || sender !== "server" || !("result" in value)) return false;
  return exchange?.outcome !== "refused" && unknownVersionIn(message) === undefined;
}

function placeOf(message: Message): { span: Span; server: string | undefined } {
  return { span: message.source.extent, server: serverOf(message.transport.server, isOverHttp(message)) };
}

/** Copies of one Server that run side by side count as one, and so do the paths that a Client tries on one host. */
function serverOf(connection: string | undefined, isAddress: boolean): string | undefined {
  const name = serverOfConnection(connection);
  return isAddress ? name?.split("/", 1)[0] : name;
}

function observeTrouble(about: Message, { evidence, kind: fileKind }: Transcript, seen: Observation[]): void {
  const { error, method, exchange, transport, sender, kind } = about;
  if (exchange && (exchange.isDenied || isProbeBeforeHandshake(exchange))) return;
  // Broken JSON has a finding of its own, and is the reason why it was refused.
  if (exchange && exchange.request.flaws.length > 0) return;
  const add = (sign: Sign, values: SeenSign["values"]): number => seen.push({ sign, values, about, ...placeOf(about) });
  const status = transport.status ?? 0;
  const isRefused = status >= 300 && (exchange ? exchange.outcome === "refused" : !mayAnswerGet(about));

  if (error && sender === "server") {
    const reason = asString(error.message)?.slice(0, LONGEST_ERROR) ?? "";
    const isRealHandshake = method === "initialize" && (evidence === "recorded" || fileKind === "text");
    const isOfTransport = !exchange && (TRANSPORT_CODES.includes(error.code) || error.code === INVALID_REQUEST);
    const isAboutConnection = isRealHandshake || isRefused || isOfTransport;
    const [match] = matchLine(reason);
    const sign = match && "role" in match.row ? match.row : undefined;
    const said = legibleHeader(about, "WWW-Authenticate")?.value ?? reason;
    if (sign && (sign.isOfProtocol || (isAboutConnection && sign.role === "cause"))) add(sign, match?.values ?? {});
    else if (isRefused) add(HTTP_STATUS, { status: String(status), said });
    else if (isRealHandshake) add(HANDSHAKE_REFUSED, { reason });
  } else if (isRefused && sender === "client" && !exchange?.response?.error) {
    // A Server that has forgotten a session says so with 404.
    if (status === 404 && transport.headers?.has("mcp-session-id")) add(SESSION_LOST, { reason: "HTTP 404" });
    else add(HTTP_STATUS, { status: String(status), said: transport.statusDetail });
  } else if (kind === "request" && method === "initialize" && !exchange?.response) {
    const { cancellation } = exchange ?? {};
    if (cancellation && (evidence === "recorded" || /timed? ?out/i.test(asString(cancellation.params?.reason) ?? "")))
      seen.push({ sign: TIMED_OUT, values: { method }, about: cancellation, ...placeOf(cancellation) });
  } else if (kind === "response") {
    const version = unknownVersionIn(about);
    if (version !== undefined) add(REVISION_UNKNOWN, { version });
  }
}

/** A Server need not offer GET, and says so with 405. */
function mayAnswerGet({ kind, transport }: Message): boolean {
  return kind === "response" && transport.status === 405;
}

/** The version in a result of `initialize` that the Client neither asked for nor went on with. */
function unknownVersionIn(response: Message): string | undefined {
  const { method, result, exchange, session, condition } = response;
  const version = method === "initialize" && condition === "whole" ? asString(result?.protocolVersion) : undefined;
  if (version === undefined || asRevision(version) || version === exchange?.request.params?.protocolVersion)
    return undefined;
  if (session.messages.at(-1) !== response) return undefined;
  const hasEnded = session.events.some(({ kind }) => kind === "exit" || kind === "failure");
  return hasEnded ? version : undefined;
}

/** The recorder writes the Server's stderr just before the event that ends the connection. */
function stderrBeside(events: readonly WireEvent[], index: number): string | undefined {
  const previous = index > 0 ? events[index - 1] : undefined;
  return previous?.kind === "stderr" ? previous.detail : undefined;
}

/** A Server that had done all its work made no connection fail. Its stderr is only quoted, in the warning about its exit. */
function isShutdownOutput(events: readonly WireEvent[], index: number): boolean {
  return events[index]?.kind === "stderr" && events[index + 1]?.detail?.endsWith(", while shutting down") === true;
}

function observeEvent(
  { kind, span, detail = "", server: name }: WireEvent,
  stderr: string | undefined,
  { log }: Transcript,
  seen: Observation[],
): void {
  const server = serverOf(name, false);
  const add = (sign: Sign, values: SeenSign["values"]): number => seen.push({ sign, values, span, server });
  const lastWords = stderr?.split("\n").findLast((line) => !SAYS_NOTHING.test(line));
  if (kind === "start") seen.push({ milestone: "start", span, server });
  if (kind === "exception") add(CALL_RAISED, { reason: detail });
  if (kind === "exit") add(ORDINARY_EXIT.test(detail) ? CLOSED : ENDED, { reason: detail, lastWords });
  if (kind === "timeout") add({ ...TIMED_OUT, role: "ending" }, { limit: DURATION.exec(detail)?.[0], lastWords });
  if (kind !== "failure" && kind !== "stderr" && kind !== "exit") return;
  // A log's own lines have been read already.
  const passage = { start: 0, end: Math.min(detail.length, LONGEST_DETAIL) };
  for (const found of log ? [] : observeStretches(detail, [passage]))
    if ("sign" in found) add(found.sign, found.values);
  if (kind === "failure") add(FAILED, { reason: detail });
}
