import type { Conversation, Message } from "../../model/conversation";

/** A cheap test that a plain file of messages fails, which spares it the loading of the signs. */
export function mayShowFailure({ transcript, messages }: Conversation): boolean {
  const { kind, flaws, events } = transcript;
  return (
    kind !== "messages" ||
    events.length > 0 ||
    flaws.some((flaw) => flaw.kind === "stray-text") ||
    messages.some(mayBeTrouble)
  );
}

export function mayBeTrouble({ error, transport, method, exchange }: Message): boolean {
  return error !== undefined || (transport.status ?? 0) >= 300 || (method === "initialize" && !exchange?.response);
}
