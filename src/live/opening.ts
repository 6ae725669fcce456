import { name, version } from "../../package.json";
import { isModernRevision, isOpeningMethod, type Id, type OutgoingMessage, type Revision } from "../core";
import type { JsonObject } from "../core/base/json";

export const META = "io.modelcontextprotocol/";
export const NEWEST_WITH_HANDSHAKE: Revision = "2025-11-25";

export const INITIALIZED = "notifications/initialized";
const CLIENT_INFO = { name, version };

/**
 * Adds the opening messages that the file leaves out. 2026-07-28 needs none, but `server/discover` is sent anyway: it
 * records the Server's version and capabilities, and keeps a call from reaching a Server of an older revision.
 */
export function withOpening(
  messages: readonly OutgoingMessage[],
  revision: Revision = NEWEST_WITH_HANDSHAKE,
  id: Id = unusedId(messages),
): OutgoingMessage[] {
  const hasOwn = messages.some(({ method }) => isOpeningMethod(method));
  const opened = hasOwn ? [...messages] : [openingRequest(revision, id), ...messages];
  const handshake = opened.findLastIndex(({ method }) => method === "initialize");
  if (handshake >= 0 && !opened.some(({ method }) => method === INITIALIZED))
    opened.splice(handshake + 1, 0, addedMessage(INITIALIZED));
  return opened;
}

function openingRequest(protocolVersion: Revision, id: Id): OutgoingMessage {
  if (!isModernRevision(protocolVersion))
    return addedMessage("initialize", id, { protocolVersion, capabilities: {}, clientInfo: CLIENT_INFO });
  const _meta = {
    [`${META}protocolVersion`]: protocolVersion,
    [`${META}clientCapabilities`]: {},
    [`${META}clientInfo`]: CLIENT_INFO,
  };
  return addedMessage("server/discover", id, { _meta });
}

function unusedId(messages: readonly OutgoingMessage[]): string {
  const used = new Set(messages.map(({ id }) => id));
  let id = "opening";
  for (let number = 2; used.has(id); number++) id = `opening-${number}`;
  return id;
}

/** A message that is not from the file. */
export function addedMessage(method: string, id?: Id, params?: JsonObject): OutgoingMessage {
  const json = JSON.stringify({ jsonrpc: "2.0", id, method, params });
  return { json, method, params, id, idText: id === undefined ? undefined : JSON.stringify(id) };
}
