import type { Json, JsonObject } from "../base/json";
import type { Example } from "../model/rule";
import { CAPABILITIES_KEY, VERSION_KEY } from "../protocol/meta-keys";
import { FIRST_MODERN, type Revision } from "../protocol/revisions";

// Small builders that keep the rules' examples short.

export function request(id: Json, method: string, params?: JsonObject): JsonObject {
  return { jsonrpc: "2.0", id, method, params };
}

export function notification(method: string, params?: JsonObject): JsonObject {
  return { jsonrpc: "2.0", method, params };
}

export function response(id: Json, result: JsonObject): JsonObject {
  return { jsonrpc: "2.0", id, result };
}

export function errorResponse(id: Json, code: number, message: string, data?: Json): JsonObject {
  return { jsonrpc: "2.0", id, error: { code, message, data } };
}

/** `initialize` under id 0, its result, and `notifications/initialized`. */
export function handshake(protocolVersion: Revision, server: JsonObject = {}, client: JsonObject = {}): JsonObject[] {
  return [
    request(0, "initialize", {
      protocolVersion,
      capabilities: client,
      clientInfo: { name: "assistant", version: "1" },
    }),
    response(0, { protocolVersion, capabilities: server, serverInfo: { name: "rules", version: "1" } }),
    notification("notifications/initialized"),
  ];
}

/** The `_meta` that every request needs from 2026-07-28 on. */
export function modernMeta(capabilities: JsonObject = {}): JsonObject {
  return { [VERSION_KEY]: FIRST_MODERN, [CAPABILITIES_KEY]: capabilities };
}

export function lookup(id: Json, document: Json = "D2", name = "lookup_rule"): JsonObject {
  return request(id, "tools/call", { name, arguments: { doc_id: document } });
}

export function textResponse(id: Json, text = "D2: Borrow at most two items."): JsonObject {
  return response(id, { content: [{ type: "text", text }] });
}

export function lookupTool(): JsonObject {
  return { name: "lookup_rule", inputSchema: { type: "object", properties: { doc_id: { enum: ["D2", "D3"] } } } };
}

export function exampleText(example: Example): string {
  if (typeof example === "string") return example;
  if (Array.isArray(example)) return example.map((message) => JSON.stringify(message)).join("\n");
  const members = Object.entries(example ?? {}).map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`);
  return `{\n${members.join(",\n")}\n}`;
}

export const PING = '{"jsonrpc": "2.0", "id": 1, "method": "ping"}';
