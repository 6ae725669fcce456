import { asObject, isObject, type Json, type JsonObject, type Path } from "../../base/json";
import { nearMiss } from "../../base/near-miss";
import { ADDRESS_KEYS } from "../../model/configuration";

const ENTRY_KEYS = new Set([
  ...ADDRESS_KEYS,
  ...["type", "transport", "command", "args", "cwd", "env", "envFile", "headers", "oauth", "auth", "tools"],
  ...["name", "description", "disabled", "enabled", "timeout", "alwaysAllow", "autoApprove"],
]);

const TRANSPORT = /stdio|local|http|sse|^ws$/i;

/** Some Hosts keep their Servers inside a larger file of settings, but none deeper than this. */
const DEEPEST_WRAPPER = 4;

/** The paths of the keys that hold Servers by name: `mcpServers`, a misspelling of it, or `servers`. */
export function wrappersIn(value: Json | undefined, path: Path = []): Path[] {
  if (!isObject(value) || path.length >= DEEPEST_WRAPPER) return [];
  return Object.entries(value).flatMap(([key, member]) =>
    isWrapper(key, member, path) ? [[...path, key]] : wrappersIn(member, [...path, key]),
  );
}

function isWrapper(key: string, value: Json | undefined, parent: Path): boolean {
  if (key === "mcpServers" && isObject(value)) return true;
  if (parent.length === 0 && /^mcp[_-]?servers$/i.test(key)) return true;
  const isInPlace = parent.length === 0 || parent.at(-1) === "mcp";
  return (
    isInPlace && holdsEntries(value) && (key === "servers" || nearMiss(key, ["mcpServers", "servers"]) !== undefined)
  );
}

/** Whether some member says how to start or reach a Server. */
export function holdsEntries(value: Json | undefined): boolean {
  return Object.values(asObject(value) ?? {}).some(hasTarget);
}

export function hasTarget(value: Json | undefined): value is JsonObject {
  return isObject(value) && ["command", ...ADDRESS_KEYS].some((key) => typeof value[key] === "string");
}

/**
 * With no wrapper and no known file name, a `url` or a `command` is weak evidence, so every other key has to fit too.
 */
export function isPlainlyEntry(value: Json | undefined): boolean {
  if (!hasTarget(value)) return false;
  if ("command" in value && ("args" in value || "env" in value)) return true;
  const { type = "stdio" } = value;
  return typeof type === "string" && TRANSPORT.test(type) && Object.keys(value).every((key) => ENTRY_KEYS.has(key));
}

export function isPlainlyList(value: Json | undefined): boolean {
  const members = Object.values(asObject(value) ?? {});
  return members.length > 0 && members.every(isPlainlyEntry);
}

const JSON_LINE = /^[:;：；]?(?:$|["“”'{}｛｝\],，]|\/[/*]|\*|\[\s*(?:$|["{\]])|[\w$-]+["”]?\s*[:：]\s*["“'{[])/;
const TELLING_KEY = /\b(?:mcpServers|servers|command|url)\W{0,3}[:：{"]/;

/** A test that needs no parsing: the text begins and ends as JSON does, and hardly a line of it is anything else. */
export function isWrittenAsJson(text: string): boolean {
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  return isJsonLine(lines[0]) && isJsonLine(lines.at(-1)) && lines.filter(isJsonLine).length >= 0.7 * lines.length;
}

export function isJsonLine(line = ""): boolean {
  return JSON_LINE.test(line.trim());
}

export function hasTellingKey(text: string): boolean {
  return TELLING_KEY.test(text) || /mcp[_-]?servers?"/i.test(text);
}

/**
 * For text that is too damaged to parse. In doubt it says yes, because lines of other files are quoted, and these may
 * hold secrets.
 */
export function resemblesConfiguration(text: string): boolean {
  const isOneRecordALine = (text.match(/^\{.*\}\s*$/gm)?.length ?? 0) > 1;
  return !isOneRecordALine && (text.includes("mcpServers") || TELLING_KEY.test(text.slice(0, 200)));
}
