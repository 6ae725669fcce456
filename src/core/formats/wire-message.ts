import { asObject, asString, isObject, type JsonObject, type Path } from "../base/json";
import { nearMiss } from "../base/near-miss";
import { idAt, type MessageKind, type TransportInfo, type WireMessage } from "../model/message";
import { METHODS } from "../protocol/methods";
import { breaksJson, type Flaw } from "../syntax/flaw";
import type { JsonSource } from "../syntax/source-map";

const ID: Path = ["id"];

export function wireMessageOf(
  index: number,
  value: JsonObject,
  source: JsonSource,
  transport: TransportInfo,
  flaws: readonly Flaw[],
): WireMessage {
  const method = asString(value.method);
  const isFlawed = flaws.length > 0;
  return {
    index,
    kind: kindOf(value, method),
    id: isFlawed && hasSecondId(flaws, source) ? undefined : idAt({ value, source }, ID),
    method,
    value,
    params: asObject(value.params),
    result: asObject(value.result),
    error: asObject(value.error),
    condition: isFlawed && flaws.some(breaksJson) ? "unreadable" : transport.partial ? "partial" : "whole",
    flaws,
    source,
    transport,
  };
}

function hasSecondId(flaws: readonly Flaw[], source: JsonSource): boolean {
  return flaws.some(({ kind, span }) => kind === "repeated-key" && span.start === source.keySpan(ID).start);
}

/** Whether the value is meant as a JSON-RPC message, however faulty. */
export function isMessage(value: unknown): value is JsonObject {
  if (!isObject(value)) return false;
  if ("jsonrpc" in value) return true;
  if ("id" in value) return "method" in value || "params" in value || "result" in value || "error" in value;
  return asString(value.method)?.startsWith("notifications/") ?? false;
}

function kindOf(value: JsonObject, method: string | undefined): MessageKind {
  if (!("method" in value) && !("params" in value) && !hasMisspeltMethod(value)) return "response";
  if (method !== undefined && !METHODS.has(method) && ("result" in value || "error" in value)) return "response";
  // A call that lost its id is still a call.
  return "id" in value || METHODS.get(method ?? "")?.kind === "request" ? "request" : "notification";
}

function hasMisspeltMethod(value: JsonObject): boolean {
  return !("result" in value || "error" in value) && Object.keys(value).some((key) => nearMiss(key, ["method"]));
}
