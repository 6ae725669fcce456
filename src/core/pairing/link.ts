import { asObject, type JsonObject } from "../base/json";
import type { Exchange, Message } from "../model/conversation";
import type { WireMessage } from "../model/message";
import { EMPTY_RESULTS, methodsAnsweredBy, type Method } from "../protocol/methods";
import { otherSide } from "../protocol/revisions";
import { validateMessage } from "../protocol/validate";
import type { ExchangeDraft, MessageDraft } from "./drafts";
import { shows } from "./session-facts";

/** Joins a response to its request, and records what their ids say about it. */
export function linkResponse(exchange: ExchangeDraft, response: MessageDraft): void {
  const { request, session } = exchange;
  const isAmbiguous = exchange.link === "undecided";
  exchange.response = response;
  response.exchange = exchange;
  response.sender = response.transport.from ?? otherSide(request.sender);
  response.isSenderCertain = response.transport.from !== undefined || request.isSenderCertain;
  response.method = isAmbiguous ? guessMethod(response) : request.method;

  if (isAmbiguous || !isReadable(exchange) || request.id === undefined || response.id === undefined)
    exchange.link = "undecided";
  else if (request.id === response.id) exchange.link = "matched";
  else exchange.link = isHttpRefusal(response) ? "undecided" : "mismatched";

  if (request.method === "initialize" && "result" in response.value) session.handshake = exchange;
}

/** Whether the result has the shape that the request asks for. An error fits any request. */
export function couldAnswer(response: Message, request: Message): boolean {
  const { result } = response;
  if (!result || response.condition !== "whole") return true;
  if ("task" in result) return !isAnotherRequestsTask(result, request);
  if (request.method === "tasks/result") return true;
  const fitting = methodsAnsweredBy(result);
  if (fitting.length > 0) return fitting.some((method) => method.name === request.method);
  return (
    EMPTY_RESULTS.has(request.method) || Object.keys(result).some((key) => key !== "_meta" && key !== "resultType")
  );
}

const CLIENT_MARKS = ["roots", "action", "model", "taskId", "tasks"];

/** Whether the result is plainly one for a request that travels the other way. */
export function answersOppositeDirection(response: Message, request: Message): boolean {
  const { result } = response;
  if (!result || response.condition !== "whole" || request.method === "tasks/result") return false;
  if (isAnotherRequestsTask(result, request)) return true;
  // Nearly every response is from a Server, so the few members that mark a Client's response are tested first.
  const isToClient = request.sender === "client" && request.isSenderCertain;
  if (isToClient && !CLIENT_MARKS.some((member) => member in result)) return false;
  const fitting = "task" in result ? [] : methodsAnsweredBy(result);
  // Either side may ask about a task. Where a text has only these two messages, they were meant as a pair.
  const mayBeLost = !shows(response, "no-gap") && response.index > 1;
  const mayBeAsked = ({ name, senders }: Method): boolean =>
    name === request.method ||
    (request.isSenderCertain && senders.includes(request.sender) && !(mayBeLost && senders.length > 1));
  const isValidFor = ({ name }: Method): boolean =>
    validateMessage({ value: response.value, kind: "response", method: name, revision: undefined }).length === 0;
  return !fitting.some(mayBeAsked) && fitting.some(isValidFor);
}

/** The method of a response whose request is not in the file, where its result fits only one. */
export function guessMethod({ result, condition }: WireMessage): string | undefined {
  const fitting = result && condition === "whole" ? methodsAnsweredBy(result) : [];
  return fitting.length === 1 ? fitting[0]?.name : undefined;
}

function isAnotherRequestsTask(result: JsonObject, { method = "" }: Message): boolean {
  return asObject(result.task)?.taskId !== undefined && !MAY_BECOME_TASKS.has(method);
}

export const MAY_BECOME_TASKS: ReadonlySet<string> = new Set([
  "tools/call",
  "sampling/createMessage",
  "elicitation/create",
]);

/** HTTP turned the request away before MCP saw it, so it may be sent again as it is. */
export function wasTurnedAway({ request }: Exchange): boolean {
  return (request.transport.status ?? 0) >= 300;
}

/** HTTP itself ties such an error to its request, which may never have been read. Some SDKs make up an id for it. */
export function isHttpRefusal({ error, transport }: Message): boolean {
  return error !== undefined && (transport.status ?? 0) >= 400;
}

/** Whether the request and the response can both be read. Every check except structure needs that. */
export function isReadable({ request, response }: Exchange): boolean {
  return request.condition !== "unreadable" && response?.condition !== "unreadable";
}
