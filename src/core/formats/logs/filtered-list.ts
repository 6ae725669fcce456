import type { Json } from "../../base/json";
import type { Side } from "../../protocol/revisions";
import type { LazyJson } from "../../syntax/lazy-json";
import type { TranscriptBuilder } from "../transcript-builder";
import { addPayload, messageIn, type Payload } from "./payload";

/** A message in the list of a debugging tool. */
export interface ListItem {
  readonly entry: LazyJson;
  readonly payload: Payload;
  readonly from: Side | undefined;
  readonly server?: string;
  readonly at: number | undefined;
}

interface Progress {
  lastId?: number;
  /** The steps of the handshake that have yet to be seen. */
  due: string[];
  /** The ids of the Server's own requests. */
  readonly asked: Set<unknown>;
}

/**
 * Adds a list that the user may have filtered before exporting it. The debugging tool is the Client: it always finishes
 * its handshake and counts its request ids upwards. So a missing handshake message or a skipped id shows a gap.
 */
export function addFilteredList(transcript: TranscriptBuilder, list: readonly ListItem[]): void {
  const connections = new Map<string | undefined, Progress>();
  const nextIds = nextRequestIds(list);
  for (const [index, { entry, payload, from, server, at }] of list.entries()) {
    const { id, method = "response" } = messageIn(payload) ?? {};
    const progress = method === "initialize" ? undefined : connections.get(server);
    const { lastId, due, asked } = progress ?? startOf(method);
    const isRequest = method !== "response" && from !== "server" && typeof id === "number";
    const isServerCall = from === "server" && method !== "response";

    const skipsStep = !isServerCall && due.length > 0 && due.shift() !== method;
    const skipsId = isRequest && lastId !== undefined && id > lastId + 1;
    // A response may belong to a request that was filtered out, unless the Client had not reached that id yet.
    const isAhead = typeof id === "number" && id > (lastId ?? -1) && id < (nextIds[index] ?? Infinity);
    const lacksRequest = method === "response" && (from === "client" ? !asked.has(id) : from === "server" && isAhead);
    if (isServerCall) asked.add(id);
    if (skipsStep || skipsId || lacksRequest)
      transcript.addEvent({ kind: "gap", server, span: { start: entry.start, end: entry.start } });
    connections.set(server, { asked, lastId: isRequest ? id : lastId, due: skipsStep ? [] : due });
    addPayload(transcript, payload, { from, server, at });
  }
}

/** A list that does not begin with `initialize` begins after the handshake. */
function startOf(method: Json): Progress {
  const due = method === "initialize" ? ["initialize", "response", "notifications/initialized"] : [];
  return { asked: new Set(), due };
}

/** For each item, the id of the Client's next request in the same session. */
function nextRequestIds(list: readonly ListItem[]): (number | undefined)[] {
  const next = new Map<string | undefined, number | undefined>();
  return list
    .toReversed()
    .map(({ payload, from, server }) => {
      const nextId = next.get(server);
      const { id, method } = messageIn(payload) ?? {};
      if (method && from !== "server" && typeof id === "number")
        next.set(server, method === "initialize" ? undefined : id);
      return nextId;
    })
    .reverse();
}
