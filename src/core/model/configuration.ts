import type { Json, JsonObject, Path } from "../base/json";
import type { Span } from "../base/span";
import type { Flaw } from "../syntax/flaw";
import type { JsonSource } from "../syntax/source-map";

/**
 * The Hosts that can be recognised from a file's name. Their rules differ, so a finding names the Host that it applies
 * to.
 */
export type HostName = "Claude Code" | "Claude Desktop" | "Copilot CLI" | "Cursor" | "Visual Studio" | "VS Code";

/** The key under which each Host looks for Servers. */
export const WRAPPERS: Readonly<Record<HostName, string>> = {
  "Claude Code": "mcpServers",
  "Claude Desktop": "mcpServers",
  "Copilot CLI": "mcpServers",
  Cursor: "mcpServers",
  "Visual Studio": "servers",
  "VS Code": "servers",
};

/** Where one Host or another takes a remote Server's address from. */
export const ADDRESS_KEYS = ["url", "serverUrl", "httpUrl", "baseUrl"];

/** `${NAME}`, `${env:NAME}` or `${input:id}`. The groups are the prefix and the name. One with a default is left out. */
export const VARIABLE = /\$\{(?:(env|input):)?([\w.-]+)\}/g;

/** A file that tells a Host which Servers to start or contact. Any of its values may be a secret. */
export interface Configuration {
  /** The Host that reads a file of this name. Undefined where the name does not tell. */
  readonly host: HostName | undefined;
  /** The file's name shows that it belongs to a project, so other people may read it. */
  readonly isInProject: boolean;
  /** The JSON cannot be read as written. It then has no lists, since they would be guesses. */
  readonly isDamaged: boolean;
  readonly lists: readonly ServerList[];
  /** Kept apart from the transcript's comments, which are shown as notes. */
  readonly comments: readonly Span[];
  /** What someone wrote around the configuration when pasting it. */
  readonly remarks: readonly Span[];
  /** Trailing commas and repeated keys. What they mean depends on the Host. */
  readonly toleratedFlaws: readonly Flaw[];
}

/** The object that holds Servers by name. */
export interface ServerList {
  /** The keys that it stands under, such as `mcpServers`. Empty where there is no wrapper. */
  readonly path: Path;
  /** The file's Host, unless the wrapper shows that the list is meant for another. */
  readonly host: HostName | undefined;
  readonly value: Json;
  readonly source: JsonSource;
  /** What is declared under `inputs`, beside the wrapper. */
  readonly inputs: readonly JsonObject[];
  readonly entries: readonly ServerEntry[];
}

/** One Server's settings, with no variable filled in. A member of the wrong type is left out of the typed fields. */
export interface ServerEntry {
  /** Undefined where the text is one entry and nothing else. */
  readonly name: string | undefined;
  /** Where the name stands, or else the opening bracket. */
  readonly nameSpan: Span;
  readonly value: JsonObject;
  readonly source: JsonSource;
  readonly type: string | undefined;
  readonly command: string | undefined;
  readonly args: readonly string[];
  readonly cwd: string | undefined;
  readonly env: ReadonlyMap<string, string>;
  readonly url: string | undefined;
  readonly headers: ReadonlyMap<string, string>;
}
