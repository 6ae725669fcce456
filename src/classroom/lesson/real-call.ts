import { CheckedFile, type ExchangeView } from "../../core";
import type { Text } from "../../core/base/text";

/** What came of a real call, by its recording alone. */
export interface CallView {
  /** `error`: the Server responded, with an error. `failure`: no response came. */
  readonly status: "result" | "error" | "failure";
  /** The same request in the recording. Absent if it was never sent. */
  readonly exchange?: ExchangeView;
  /** What the recording says went wrong with the connection. */
  readonly reason?: Text;
}

export function viewOfCall(recording: string, sent: CheckedFile, index: number): CallView {
  const file = new CheckedFile(recording);
  const exchange = file.counterpartOf(sent, index);
  const outcome = exchange?.outcome;
  if (outcome === "result" || outcome === "error") return { status: outcome, exchange };
  const cause = file.findings({}, 1).find(({ severity }) => severity === "error")?.message;
  const ending = file.diagram().rows.find((row) => row.kind === "event" && row.hasProblem);
  return { status: "failure", exchange, reason: cause ?? (ending?.kind === "event" ? ending.text : undefined) };
}
