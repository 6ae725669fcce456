import type { Exchange, Message, Outcome } from "../model/conversation";
import { awaitsResponse } from "./orphans";
import { httpStatusOf, isProbeBeforeHandshake } from "./session-facts";

/** With these statuses no Server has looked at the request, whatever error comes with them. */
const NOT_LET_IN: readonly unknown[] = [401, 403];

export function outcomeOf(exchange: Exchange): Outcome {
  const { response, link, isDenied, cancellation } = exchange;
  if (isDenied) return "denied";
  const status = httpStatusOf(exchange) ?? 0;
  if (status >= 300 && (link !== "matched" || !response?.error || NOT_LET_IN.includes(status))) return "refused";
  if (response && link !== "mismatched" && response.condition !== "unreadable") {
    // An error with no id still ends the request that it clearly belongs to.
    if (response.error && !response.result && (link === "matched" || response.id === undefined)) return "error";
    if (response.result && !response.error && link === "matched") return reportsFailure(response) ? "error" : "result";
  }
  return cancellation ? "cancelled" : "unknown";
}

/** A tool that failed, or a task that did, still gives a result. */
export function reportsFailure({ method, result }: Pick<Message, "method" | "result">): boolean {
  return result?.isError === true || (method === "tasks/get" && result?.status === "failed");
}

/** Whether the request failed, or needed a response and got none. A harmless probe counts as neither. */
export function troubleWith(exchange: Exchange): "failed" | "unanswered" | undefined {
  const { outcome, session, link } = exchange;
  if (isProbeBeforeHandshake(exchange)) return undefined;
  if (outcome === "error" || outcome === "refused") return "failed";
  // A page often shows a request alone.
  if (session.isExample && link !== "mismatched") return undefined;
  return outcome === "unknown" && (link === "mismatched" || awaitsResponse(exchange)) ? "unanswered" : undefined;
}
