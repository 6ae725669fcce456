import { createScanner } from "jsonc-parser";
import { asObject, type JsonObject } from "../base/json";
import { MASK } from "../base/mask";
import { counted, say, sentences, shorten, type Text } from "../base/text";
import { serverOfConnection } from "../formats/logs/connection-name";
import type { Message, Outcome } from "../model/conversation";
import type { Id } from "../model/message";
import { fixturesIn } from "../model/transcript";
import { ownersOfFlaws } from "../pairing/session-facts";
import { isOpeningMethod, type Revision } from "../protocol/revisions";
import type { Analysis } from "./analysis";
import { Redactor } from "./shown/redactor";
import { refusalOf } from "./facts";
import type { ShownFile } from "./shown/shown-file";
import { hasBuriedDenial } from "./shown/withhold";

/** One message to write. */
export interface OutgoingMessage {
  readonly json: string;
  readonly method: string;
  readonly params: JsonObject | undefined;
  readonly id: Id | undefined;
  /** The id as written. Without one there is no response to wait for. */
  readonly idText: string | undefined;
  /** The index of the file's exchange, for a request. */
  readonly exchange?: number;
  /** What became of it in the file. After `cancelled`, a response may never come. */
  readonly ownOutcome?: Outcome;
  /** The result that the file has for it. */
  readonly ownResult?: JsonObject;
}

/** What the file's Client said when its Server asked something. */
export interface OutgoingResponse {
  readonly method: string;
  /** `"result":{…}` or `"error":{…}`, to follow the id of the real request. */
  readonly body: string;
}

/** The Client's part of one session. */
export interface OutgoingSession {
  readonly messages: readonly OutgoingMessage[];
  readonly responses: readonly OutgoingResponse[];
  readonly revision: Revision | undefined;
}

export interface Refusal {
  readonly refusal: Text;
  /** The file is at fault. Otherwise it is right, and just has nothing that may be sent. */
  readonly isFault: boolean;
}

/**
 * What a file would send, or why it may send nothing. This is the one view that is not masked: a Server needs the real
 * arguments, and the user has to confirm exactly what is sent.
 */
export type Outgoing =
  | Refusal
  | {
      readonly sessions: readonly OutgoingSession[];
      /** One line for each message, whole, for the user to confirm. */
      readonly calls: readonly string[];
      /** Says how many requests cannot be sent, because their content is not known. */
      readonly leftOut: Text | undefined;
      /** What the recording needs in order to get verdicts of its own. */
      readonly fixture: JsonObject;
    };

export function outgoingOf(analysis: Analysis, file: ShownFile): Outgoing {
  const isWorthSending = worthSendingIn(analysis);
  const sessions = analysis.sessions
    .map(({ messages }) => messages.filter(isWorthSending))
    .filter((part) => part.some(isAsked));
  const written = sessions.flat();
  const known = sessions.map((part) => part.filter(isKnown)).filter((part) => part.some(isAsked));
  const obstacle = obstacleTo(analysis, file, written, known.flat());
  if (obstacle) return { ...obstacle, refusal: sentences(NOTHING_SENT, obstacle.refusal) };

  const { settings, protocolVersion } = file.sharedFixture ?? file.fixture;
  const unknown = written.filter((message) => isAsked(message) && !isKnown(message)).length;
  return {
    sessions: known.map((part) => ({
      messages: part.filter(({ kind }) => kind !== "response").map(outgoingMessageOf),
      responses: part.filter(({ kind }) => kind === "response").map(outgoingResponseOf),
      revision: part.find(isAsked)?.revision ?? protocolVersion,
    })),
    calls: known.flat().map(describeCall),
    leftOut: unknown > 0 ? leftOut(unknown) : undefined,
    fixture: Object.fromEntries(CARRIED_SETTINGS.map((key) => [key, settings.get(key)?.value])),
  };
}

/**
 * The Client's messages, without the tries that led nowhere: a request from before a login, and a probe that an older
 * Server did not know. What follows such a try may well stand in another session.
 */
function worthSendingIn({ exchanges }: Analysis): (message: Message) => boolean {
  const worked = exchanges.filter(({ outcome }) => outcome === "result").map(({ request }) => request);
  const lastResult = worked.at(-1)?.index ?? -1;
  const lastHandshake = worked.findLast(({ method }) => method === "initialize")?.index ?? -1;
  return ({ sender, kind, method, exchange, transport, index }) => {
    if (sender !== "client") return false;
    if (kind === "response") return exchange !== undefined && method !== "ping";
    if (method === "server/discover" && index < lastHandshake) return exchange?.outcome === "result";
    return (transport.status ?? exchange?.response?.transport.status) !== 401 || index > lastResult;
  };
}

function isAsked({ kind, value }: Message): boolean {
  return kind === "request" && "id" in value;
}

function isKnown({ condition, source }: Message): boolean {
  return condition === "whole" && !source.textAt().includes(MASK);
}

function leftOut(count: number): Text {
  return say(
    `Left out: ${counted(count, "request")}, cut short or masked in the file, whose real content is not known.`,
    `有 ${count} 条请求没有发送：它们在文件里被截断或遮盖了，已无法知道原来的内容。`,
  );
}

const NOTHING_SENT = say("Nothing was sent.", "没有发送任何内容。");

const CARRIED_SETTINGS = ["title", "task", "permission", "tools", "labelArgument"];

/** A misspelt `permission` or `requires` would otherwise turn a denial into "unchecked". */
const DOUBTS_ABOUT_PERMISSION = ["fixture-key-misspelt", "fixture-invalid", "check-incomplete"];

function obstacleTo(
  analysis: Analysis,
  file: ShownFile,
  written: readonly Message[],
  known: readonly Message[],
): Refusal | undefined {
  const fault = faultIn(analysis);
  if (fault) return { refusal: fault, isFault: true };
  const refusal = whyNothingToSend(file, written, known);
  return refusal && { refusal, isFault: false };
}

function faultIn(analysis: Analysis): Text | undefined {
  const { transcript, unadjusted } = analysis;
  const owners = ownersOfFlaws(analysis);
  if (!transcript.isReadable)
    return refusalOf(transcript) ?? say("The JSON has to be readable first.", "请先把 JSON 改到能读通。");
  if (analysis.isHeldBack) return undefined;
  if (transcript.flaws.some((flaw) => flaw.kind === "repeated-key" && owners.get(flaw)?.kind !== "response")) {
    return say(
      "A field is written twice, so it is not clear what would be asked or allowed.",
      "有字段写了两遍，无法确定要请求什么、允许什么。",
    );
  }
  if (fixturesIn(transcript).some(({ settings, permission }) => settings.has("permission") && !permission)) {
    return say("It is not clear what permission allows.", "看不出 permission 允许做什么。");
  }
  if (hasBuriedDenial(transcript))
    return say("A permission in this text denies a call.", "这段文字里的 permission 不允许其中的调用。");
  // A workspace's settings must not be able to turn off a finding that prevents sending.
  const doubt = unadjusted.find(({ rule }) => DOUBTS_ABOUT_PERMISSION.includes(rule.name));
  return doubt && new Redactor(analysis).wording(doubt).message;
}

function whyNothingToSend(file: ShownFile, written: readonly Message[], known: readonly Message[]): Text | undefined {
  if (file.isHeldBack) return say("Predict this exercise's verdicts first.", "这是一道练习，请先预测检查结果。");
  const denied = file.exchanges.find(({ isDenied }) => isDenied);
  if (denied) return denied.checks.permission.reason;
  if (written.length === 0)
    return say("The file holds no request with an id from a Client.", "文件里没有 Client 发出的、带 id 的请求。");
  if (new Set(written.map(({ transport }) => serverOfConnection(transport.server))).size > 1) {
    return say(
      "The file holds requests to several Servers. Copy one Server's requests into a file of their own.",
      "文件里的请求是发给多个 Server 的。请把其中一个 Server 的请求单独存成一个文件。",
    );
  }
  const isCall = (message: Message): boolean => isAsked(message) && !isOpeningMethod(message.method);
  if (known.length === 0 || (written.some(isCall) && !known.some(isCall))) {
    return say(
      "A request was cut short or masked when it was recorded, so its real content is not known.",
      "有请求在录制时被截断或遮盖，已无法知道它原来的内容。",
    );
  }
  return undefined;
}

function outgoingMessageOf({ source, method = "", params, id, value, exchange, kind }: Message): OutgoingMessage {
  const idText = "id" in value ? source.textAt(["id"]) : undefined;
  const message = { json: oneLine(source.textAt()), method, params, id, idText };
  if (kind !== "request" || !exchange) return message;
  const { index, outcome, response } = exchange;
  return { ...message, exchange: index, ownOutcome: outcome, ownResult: response?.result };
}

function outgoingResponseOf({ method = "", source, value }: Message): OutgoingResponse {
  const member = "error" in value ? "error" : "result";
  return { method, body: `"${member}":${member in value ? oneLine(source.textAt([member])) : "{}"}` };
}

/** Leaves out only the protocol's own `_meta`, which is the same on every request and would bury the arguments. */
function describeCall(message: Message): string {
  const { method = "", params, value, source, kind } = message;
  if (kind === "response") return shorten(`${method} → {${outgoingResponseOf(message).body}}`, Infinity);
  const isRoutine = (key: string): boolean =>
    key === "_meta" &&
    Object.keys(asObject(params?._meta) ?? {}).every((name) => name.startsWith("io.modelcontextprotocol/"));
  const members = Object.keys(params ?? {})
    .filter((key) => !isRoutine(key))
    .map((key) => `${JSON.stringify(key)}:${oneLine(source.textAt(["params", key]))}`);
  const shown = params ? `{${members.join(",")}}` : "params" in value ? oneLine(source.textAt(["params"])) : "";
  return shorten(`${method} ${shown}`.trim(), Infinity);
}

/** Drops spacing, comments and trailing commas. Every other token stays as written. */
function oneLine(json: string): string {
  const scanner = createScanner(json, true);
  const tokens: string[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < json.length; scanner.scan()) {
    const token = json.slice(scanner.getTokenOffset(), scanner.getPosition());
    if ((token === "}" || token === "]") && tokens.at(-1) === ",") tokens.pop();
    tokens.push(token);
  }
  return tokens.join("");
}
