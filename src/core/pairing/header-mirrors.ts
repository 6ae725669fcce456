import { decodeBase64, encodeBase64 } from "../base/base64";
import { asObject, asString, valueAt, type Json, type JsonObject, type Path } from "../base/json";
import type { Message } from "../model/conversation";
import { VERSION_KEY } from "../protocol/meta-keys";
import { asRevision, isModernRevision } from "../protocol/revisions";
import { HTTP_TOKEN } from "../schema/header-annotations";

/** A header that repeats a value of the body, so that a gateway can route without reading JSON. */
export interface Mirror {
  readonly header: string;
  readonly path: Path;
  /** Undefined where the body has no value, and the header has to be left out. */
  readonly value: string | number | boolean | undefined;
  readonly mayBeEncoded: boolean;
}

const VERSION: Path = ["params", "_meta", VERSION_KEY];
const NAME_MEMBERS: ReadonlyMap<string | undefined, string> = new Map([
  ["tools/call", "name"],
  ["prompts/get", "name"],
  ["resources/read", "uri"],
  ["tasks/get", "taskId"],
  ["tasks/update", "taskId"],
  ["tasks/cancel", "taskId"],
]);
const WRAPPED = /^=\?base64\?(.*)\?=$/s;

/** `inputSchema` is that of the tool that is called, if it is known. */
export function mirrorsOf(request: Pick<Message, "value" | "method" | "revision">, inputSchema?: Json): Mirror[] {
  const mirrors: Mirror[] = [];
  const addStandard = (header: string, path: Path): void => {
    const value = asString(valueAt(request.value, path));
    if (value !== undefined) mirrors.push({ header, path, value, mayBeEncoded: header === "Mcp-Name" });
  };
  const addArguments = (schema: Json | undefined, parent: Path): void => {
    for (const [key, property] of Object.entries(asObject(asObject(schema)?.properties) ?? {})) {
      const path = [...parent, key];
      const name = asString(asObject(property)?.["x-mcp-header"]) ?? "";
      const value = valueAt(request.value, path) ?? undefined;
      if (HTTP_TOKEN.test(name) && typeof value !== "object")
        mirrors.push({ header: `Mcp-Param-${name}`, path, value, mayBeEncoded: true });
      addArguments(property, path);
    }
  };

  addStandard("MCP-Protocol-Version", VERSION);
  if (!isModernRevision(request.revision)) return mirrors;
  addStandard("Mcp-Method", ["method"]);
  const member = NAME_MEMBERS.get(request.method);
  if (member) addStandard("Mcp-Name", ["params", member]);
  addArguments(inputSchema, ["params", "arguments"]);
  return mirrors;
}

/** The headers that a Client has to send with a request, for the revision that the request states. */
export function mirroredHeaders(value: JsonObject, inputSchema?: Json): Record<string, string> {
  const request = { value, method: asString(value.method), revision: asRevision(valueAt(value, VERSION)) };
  const sent = mirrorsOf(request, inputSchema).filter((mirror) => mirror.value !== undefined);
  return Object.fromEntries(sent.map((mirror) => [mirror.header.toLowerCase(), encoded(String(mirror.value))]));
}

function encoded(meaning: string): string {
  const isPlain = /^[ -~]*$/.test(meaning) && meaning === meaning.trim() && !WRAPPED.test(meaning);
  return isPlain ? meaning : `=?base64?${encodeBase64(meaning)}?=`;
}

/** What a header's value stands for, or undefined where its Base64 is broken. */
export function meaningOf(written: string, { mayBeEncoded }: Mirror): string | undefined {
  const base64 = mayBeEncoded ? WRAPPED.exec(written)?.[1] : undefined;
  return base64 === undefined ? written : decodeBase64(base64);
}

/** Numbers are compared as numbers, so `42.0` mirrors `42`. */
export function agrees(meaning: string | undefined, { value }: Mirror): boolean {
  if (!meaning) return meaning === value;
  return typeof value === "number" ? Number(meaning) === value : value !== undefined && meaning === String(value);
}
