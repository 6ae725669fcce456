import { METHOD_NOT_FOUND } from "@modelcontextprotocol/server";
import { version } from "../../../package.json";
import { asObject, asString, valueAt, type JsonObject } from "../../core/base/json";
import type { Replay } from "./replay";
import type { Source } from "./source";

export const SERVER_INFO = "io.modelcontextprotocol/serverInfo";

/** What a Server says of itself when a Client connects. */
export interface Identity {
  readonly info: JsonObject & { name: string; version: string };
  readonly capabilities: JsonObject;
  readonly instructions: string | undefined;
}

/** The capability that each family of methods needs. */
const CAPABILITIES = new Map([
  ["tools", "tools"],
  ["resources", "resources"],
  ["prompts", "prompts"],
  ["completion", "completions"],
  ["logging", "logging"],
]);

/** The first stored Server's name, with the capabilities of them all. */
export function identityOf(sources: readonly Source[], replay: Replay): Identity {
  const exchanges = sources.flatMap((source) => source.exchanges);
  const openings = exchanges.flatMap(({ method, response }) =>
    (method === "initialize" || method === "server/discover") && "result" in response ? [response.result] : [],
  );
  const [first] = openings;
  const info = asObject(first?.serverInfo ?? valueAt(first, ["_meta", SERVER_INFO]));

  const capabilities: Record<string, JsonObject> = replay.entries("tools/list").size > 0 ? { tools: {} } : {};
  const declare = (name: string, members?: JsonObject): void => {
    capabilities[name] = { ...members, ...capabilities[name] };
  };
  for (const opening of openings)
    for (const [name, members] of Object.entries(asObject(opening.capabilities) ?? {}))
      declare(name, asObject(members));
  for (const { method, response } of exchanges) {
    const name = CAPABILITIES.get(method.split("/")[0] ?? "");
    if (name === undefined || ("error" in response && response.error.code === METHOD_NOT_FOUND)) continue;
    declare(name, method === "resources/subscribe" ? { subscribe: true } : {});
  }
  return {
    info: { ...info, name: asString(info?.name) ?? "mcp-roundtrip-serve", version: asString(info?.version) ?? version },
    capabilities,
    instructions: asString(first?.instructions),
  };
}
