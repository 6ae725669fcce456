import type { Outgoing, Refusal } from "../core";
import { say, type Text } from "../core/base/text";
import { withOpening } from "./opening";

/** Everything that will be sent, fixed before the user is asked, so that a later edit cannot change it. */
export type SendingPlan = Exclude<Outgoing, Refusal>;

/** Decides what a file would send, or says why it may send nothing. Starts nothing. */
export function planSending(outgoing: Outgoing): SendingPlan | Refusal {
  if ("refusal" in outgoing) return outgoing;
  const sessions = outgoing.sessions.map((session) => ({
    ...session,
    messages: withOpening(session.messages, session.revision),
  }));
  return { ...outgoing, sessions };
}

/** The calls that the user is asked to confirm, after the target. Nothing in them is shortened. */
export function describeCalls(plans: readonly SendingPlan[]): Text {
  const counts = new Map<string, number>();
  for (const { calls } of plans) for (const call of calls) counts.set(call, (counts.get(call) ?? 0) + 1);
  const list = Array.from(counts, ([call, count]) => (count > 1 ? `${count} × ${call}` : call)).join("\n");
  return say(`Once connected, these will be sent to it:\n${list}`, `连接之后，将向它发送：\n${list}`);
}
