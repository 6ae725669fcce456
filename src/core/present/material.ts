import { asArray, asObject, objectsIn, tryParse, type Json, type JsonObject } from "../base/json";
import { holdsLargeNumber, wrapLargeIntegers } from "../base/large-integers";
import { say, type Text } from "../base/text";
import type { Fixture } from "../model/fixture";
import { CHECK_NAMES } from "../model/verdict";
import type { ShownExchange } from "./shown/shown-exchange";
import type { ShownFile } from "./shown/shown-file";
import type { ShownMessage } from "./shown/shown-message";

/** What one connection of a file gives to a Server that stands in for it. Secrets are masked, and large integers are wrapped. */
export interface Material {
  /** The fixture's own `tools`, as MCP defines a tool. */
  readonly tools: readonly JsonObject[] | undefined;
  /** The Client's requests, in order. */
  readonly exchanges: readonly StoredExchange[];
}

export interface StoredExchange {
  readonly method: string;
  readonly params: JsonObject;
  readonly response: StoredResponse;
  /** One of the four checks fails. */
  readonly isFaulty: boolean;
}

/** `missing` says why the file has no response to give.  */
export type StoredResponse =
  { readonly result: JsonObject } | { readonly error: JsonObject } | { readonly missing: Text };

/** Throws a `UserError` for an exercise, whose responses are not paired until the student has predicted. */
export function materialOf(file: ShownFile): Material[] {
  file.refuseIfHeldBack();
  const connections = new Map<number, { tools: Material["tools"]; exchanges: StoredExchange[] }>();
  for (const exchange of file.exchanges) {
    const { sender, method, connection, fixture, condition } = exchange.request;
    if (sender !== "client" || method === undefined || condition !== "whole") continue;
    const material = connections.get(connection) ?? { tools: undefined, exchanges: [] };
    connections.set(connection, material);
    material.tools ??= toolsOf(fixture, file);
    const params = asObject(exactValueOf(exchange.request)?.params) ?? {};
    const isFaulty = CHECK_NAMES.some((check) => exchange.stateOf(check) === "fail");
    material.exchanges.push({ method, params, response: responseOf(exchange), isFaulty });
  }
  const tools = connections.size === 0 ? toolsOf(file.fixture, file) : undefined;
  return tools ? [{ tools, exchanges: [] }] : [...connections.values()];
}

/** A fixture adds these to a tool. They are no part of MCP. */
const FIXTURE_ONLY = ["requires", "server"];

function toolsOf(fixture: Fixture, file: ShownFile): JsonObject[] | undefined {
  const tools = asArray(exact(fixture.tools && [...fixture.tools], () => file.settingJson(fixture, "tools", "plain")));
  return (
    tools &&
    objectsIn(tools).map(([tool]) => ({
      ...Object.fromEntries(Object.entries(tool).filter(([key]) => !FIXTURE_ONLY.includes(key))),
      inputSchema: tool.inputSchema ?? { type: "object" },
    }))
  );
}

function responseOf({ response, link, isDenied }: ShownExchange): StoredResponse {
  if (isDenied || response?.isWithheld)
    return { missing: say("its permission denies the call", "它的权限不允许这次调用") };
  if (!response) return { missing: say("the request got no response there", "这条请求在那里没有得到响应") };
  if (link !== "matched") return { missing: say("the response's id does not match", "响应的编号与请求对不上") };
  const value = response.condition === "whole" ? exactValueOf(response) : undefined;
  const [error, result] = [asObject(value?.error), asObject(value?.result)];
  if (error) return { error };
  if (result) return { result };
  return { missing: say("the response is cut short or unreadable", "响应不完整或读不通") };
}

function exactValueOf(message: ShownMessage): JsonObject | undefined {
  return asObject(exact(message.value, () => message.json("plain")));
}

/** Parses the value's text again, where the first parse may have rounded a number. */
function exact(value: Json | undefined, textOf: () => string | undefined): Json | undefined {
  const json = holdsLargeNumber(value) ? textOf() : undefined;
  return json === undefined ? value : tryParse(wrapLargeIntegers(json));
}
