import { asArray, asObject, asString, type JsonObject } from "../base/json";
import { shorten } from "../base/text";
import { ADDRESS_KEYS, type HostName, type ServerEntry, type ServerList } from "../model/configuration";
import type { Transcript } from "../model/transcript";
import { fileRangeOf, type FileRange } from "./finding-view";
import { maskSecrets } from "./secrets";

/** An entry of a configuration, for a list to choose from. It holds none of the entry's values. */
export interface ConfiguredServer {
  readonly index: number;
  /** Empty where the text is one entry and nothing else. */
  readonly name: string;
  readonly range: FileRange;
}

/** An entry as it is written, with no variable filled in. Like what a file sends, it is not masked: it has to run. */
export interface ServerSettings extends Pick<ServerEntry, "type" | "command" | "args" | "cwd" | "url"> {
  /** Undefined where the file's name does not tell. */
  readonly host: HostName | undefined;
  readonly env: Readonly<Record<string, string>>;
  readonly envFile: string | undefined;
  readonly headers: Readonly<Record<string, string>>;
  readonly inputs: readonly DeclaredInput[];
  /** All its keys, also those that nothing here stands for. */
  readonly keys: readonly string[];
  /** The keys of which something was left out, because it has the wrong type. */
  readonly unusableKeys: readonly string[];
}

/** A value that VS Code asks its user for. */
export interface DeclaredInput {
  readonly id: string;
  readonly description: string | undefined;
  readonly isPassword: boolean;
  readonly default: string | undefined;
  readonly options: readonly string[];
}

export function configuredServersOf(transcript: Transcript): ConfiguredServer[] {
  return entriesOf(transcript).map(({ entry }, index) => ({
    index,
    name: shorten(maskSecrets(entry.name ?? ""), 200),
    range: fileRangeOf(entry.nameSpan, transcript.lines),
  }));
}

export function serverSettingsOf(transcript: Transcript, index: number): ServerSettings {
  const { entry, list } = entriesOf(transcript)[index] ?? {};
  if (!entry || !list) throw new RangeError(`There is no Server ${index}.`);
  const { type, command, args, cwd, env, headers, value } = entry;
  const isWhole = {
    args: asArray(value.args)?.length === args.length,
    env: holdsOnly(env, value.env),
    headers: holdsOnly(headers, value.headers),
  };
  return {
    host: list.host,
    type,
    command,
    args,
    cwd,
    env: Object.fromEntries(env),
    envFile: asString(value.envFile),
    url: ADDRESS_KEYS.map((key) => asString(value[key])).find(Boolean),
    headers: Object.fromEntries(headers),
    inputs: list.inputs.map(inputOf),
    keys: Object.keys(value),
    unusableKeys: (["args", "env", "headers"] as const).filter((key) => (value[key] ?? null) !== null && !isWhole[key]),
  };
}

function entriesOf({ configuration }: Transcript): { entry: ServerEntry; list: ServerList }[] {
  return configuration?.lists.flatMap((list) => list.entries.map((entry) => ({ entry, list }))) ?? [];
}

/** In VS Code, `null` leaves a variable unset. */
function holdsOnly(texts: ReadonlyMap<string, string>, written: unknown): boolean {
  const members = asObject(written);
  return members !== undefined && Object.values(members).filter((value) => value !== null).length === texts.size;
}

function inputOf(input: JsonObject): DeclaredInput {
  return {
    id: asString(input.id) ?? "",
    description: asString(input.description),
    isPassword: input.password === true,
    default: asString(input.default),
    options: asArray(input.options)?.flatMap((option) => asString(asObject(option)?.value ?? option) ?? []) ?? [],
  };
}
