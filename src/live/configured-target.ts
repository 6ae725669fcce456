import { resolve } from "node:path";
import { parseEnv } from "node:util";
import { maskSecrets, type DeclaredInput, type ServerSettings } from "../core";
import { MASK } from "../core/base/mask";
import { isSecretName } from "../core/base/secrets/names";
import { listOf, quote, say, sentences, shorten, type Text } from "../core/base/text";
import { describeConfigured, namedArguments } from "./configured-lines";
import { isHttpUrl, type Target } from "./target";
import {
  projectFolderOf,
  VARIABLE_IN_TEXT,
  variableOf,
  withoutDefault,
  type Folders,
  type Variable,
} from "./variables";
import { readsCwdAndEnvFile, writtenTargetOf, type ConfiguredTarget } from "./written-target";

type Texts = Readonly<Record<string, string>>;

/** All that the resolver knows of the world. */
export interface HostContext extends Folders {
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** What the user gave for the `needs`, by `written`. */
  readonly given?: ReadonlyMap<string, string>;
  /** Undefined if the file cannot be read. */
  readonly readFile: (path: string) => string | undefined;
}

/** A variable that has no value yet. The user may be asked for one. */
export interface Need extends Omit<DeclaredInput, "id"> {
  /** As in `${input:token}`. */
  readonly written: string;
  readonly kind: "input" | "environment";
  readonly name: string;
}

export type Resolution =
  | {
      readonly target: Target;
      /** What will run or be contacted, and every variable that was filled in. They show no secret. */
      readonly lines: readonly Text[];
    }
  /** With `needs`, the entry can be tried once they are given. */
  | { readonly refusal: Text; readonly needs: readonly Need[] };

/** What a Host would start or contact for one entry. This starts nothing and contacts nothing. */
export function resolveConfigured(settings: ServerSettings, context: HostContext): Resolution {
  const written = writtenTargetOf(settings, projectFolderOf(settings.host, context));
  if ("en" in written) return { refusal: written, needs: [] };

  const envFile = "command" in written && readsCwdAndEnvFile(settings) ? settings.envFile : undefined;
  const variables = variablesIn([...namedTextsOf(written).map(([, text]) => text), envFile ?? ""], settings, context);
  const unknown = variables.find(({ kind }) => kind === "editor-only");
  if (unknown) return { refusal: onlyHostKnows(unknown), needs: [] };
  const values = new Map(variables.map((variable) => [variable.written, valueOf(variable, context)]));
  const needs = variables.flatMap((variable) =>
    values.get(variable.written) === undefined ? needOf(variable, settings) : [],
  );
  if (needs.length > 0) return { refusal: whyNeeded(needs), needs };

  const inSecrets = new Set(namedTextsOf(written).flatMap(([name, text]) => variablesInSecrets(name, text)));
  const hidden = new Set(
    variables
      .filter((one) => "name" in one && (inSecrets.has(one.written) || isSecret(one, settings)))
      .map((one) => one.written),
  );
  const fill = (text: string): string => text.replace(VARIABLE_IN_TEXT, (one) => values.get(one) ?? one);
  const show = (text: string): string =>
    text.replace(VARIABLE_IN_TEXT, (one) => (hidden.has(one) ? withoutDefault(one) : withDefaultMasked(fill(one))));
  const path = envFile === undefined ? undefined : pathOf(fill(envFile), settings, context);
  const content = path === undefined ? "" : context.readFile(path);
  if (content === undefined) return { refusal: unreadable(show(envFile ?? "")), needs: [] };

  const fromFile = parseEnv(content) as Texts;
  const filled = (fillIn: (text: string) => string): ConfiguredTarget => {
    const all = (texts: Texts): Texts =>
      Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, fillIn(text)]));
    if ("url" in written) return { url: fillIn(written.url), headers: all(written.headers) };
    const word = (text: string): string => withHome(fillIn(text), settings, context);
    const cwd = pathOf(fillIn(written.cwd), settings, context);
    return {
      command: word(written.command),
      args: written.args.map(word),
      cwd,
      env: { ...fromFile, ...all(written.env) },
    };
  };
  const target = filled(fill);
  if ("url" in target && !isHttpUrl(target.url)) return { refusal: NO_ADDRESS, needs: [] };

  const { lines, secrets } = describeConfigured(filled(show), {
    settings,
    variables,
    hidden,
    defaulted: new Set(variables.filter((one) => takesDefault(one, context)).map((one) => one.written)),
    given: context.given,
    contacted: "url" in target ? new URL(target.url).origin : undefined,
    envFile: path,
  });
  const filledSecrets = [...[...hidden].map((one) => values.get(one) ?? ""), ...secrets.map(fill)];
  return { target: { ...target, secrets: [...new Set(filledSecrets)].filter(Boolean) }, lines };
}

const NO_ADDRESS = say(
  'This entry cannot be tried: its "url" is not an address that begins with http:// or https://.',
  '无法试运行这一项：它的 "url" 不是以 http:// 或 https:// 开头的地址。',
);

/** Each text of a target, with the name of the setting or the option that it belongs to. */
function namedTextsOf(target: ConfiguredTarget): (readonly [name: string, text: string])[] {
  if ("url" in target) return [["", target.url], ...Object.entries(target.headers)];
  return [["", target.command], ...namedArguments(target.args), ["", target.cwd], ...Object.entries(target.env)];
}

/** Those that stand where a secret does, whatever their own names and values: `?key=${A}`, `user:${B}@`. */
function variablesInSecrets(name: string, text: string): string[] {
  const all = text.match(VARIABLE_IN_TEXT) ?? [];
  if (isSecretName(name)) return all;
  // Each variable is replaced by a word that looks like a secret, to see whether the masker hides it there.
  let count = 0;
  const shown = maskSecrets(text.replace(VARIABLE_IN_TEXT, () => `x7q2k9v${count++}z`));
  return all.filter((_, index) => !shown.includes(`x7q2k9v${index}z`));
}

function variablesIn(texts: readonly string[], { host }: ServerSettings, folders: Folders): Variable[] {
  const all = new Set(texts.flatMap((text) => text.match(VARIABLE_IN_TEXT) ?? []));
  return [...all].map((written) => variableOf(written, host, folders));
}

function valueOf(variable: Variable, { environment, given }: HostContext): string | undefined {
  if (variable.kind === "place") return variable.value;
  if (variable.kind === "input") return given?.get(variable.written);
  if (variable.kind !== "environment") return variable.written;
  const value: unknown = given?.get(variable.written) ?? environment[variable.name];
  return typeof value === "string" ? value || (variable.fallback ?? "") : variable.fallback;
}

function takesDefault(variable: Variable, context: HostContext): boolean {
  if (variable.kind !== "environment" || variable.fallback === undefined) return false;
  return !valueOf({ ...variable, fallback: undefined }, context);
}

/** For a variable that the Host leaves as text, such as `${API_KEY:-abc}` in VS Code. */
function withDefaultMasked(text: string): string {
  return text.replace(/^(\$\{(\w+):[-=+?]).+\}$/s, (whole, start: string, name: string) =>
    isSecretName(name) ? `${start}${MASK}}` : whole,
  );
}

function needOf(variable: Variable, { inputs }: ServerSettings): Need | [] {
  if (!("name" in variable)) return [];
  const { written, kind } = variable;
  const name = withoutDefault(variable.name);
  const declared = kind === "input" ? inputs.find(({ id }) => id === name) : undefined;
  return {
    written,
    kind,
    name,
    description: declared?.description,
    isPassword: declared?.isPassword === true || isSecretName(name),
    default: declared?.default,
    options: declared?.options ?? [],
  };
}

/** Any other variable is shown filled in, and what looks secret in it is masked like the rest of its line. */
function isSecret(variable: Variable, settings: ServerSettings): boolean {
  const need = needOf(variable, settings);
  return "name" in need && need.isPassword;
}

/** Only VS Code reads a leading `~` as the home folder. */
function withHome(text: string, { host }: ServerSettings, { home }: Folders): string {
  return host === "VS Code" ? text.replace(/^~(?=$|[\\/])/, () => home) : text;
}

function pathOf(text: string, settings: ServerSettings, folders: Folders): string {
  return resolve(projectFolderOf(settings.host, folders), withHome(text, settings, folders));
}

function whyNeeded(needs: readonly Need[]): Text {
  const namesOf = (kind: Need["kind"]): Text | undefined => {
    const names = needs.filter((need) => need.kind === kind).map(({ name }) => shorten(name));
    return names.length > 0 ? listOf([...new Set(names)], "and") : undefined;
  };
  const [unset, inputs] = [namesOf("environment"), namesOf("input")];
  return sentences(
    say("This entry cannot be tried yet.", "还不能试运行这一项。"),
    unset && say(`The environment has no value for ${unset.en}.`, `环境变量 ${unset.zh} 没有设置。`),
    inputs && say(`It asks its user for ${inputs.en}.`, `它需要用户输入 ${inputs.zh}。`),
  );
}

function onlyHostKnows(variable: Variable): Text {
  const written = withoutDefault(variable.written);
  return say(
    `This entry cannot be tried: only the Host itself can fill in ${shorten(written)}.`,
    `无法试运行这一项：${shorten(written)} 只有 Host 自己才能替换。`,
  );
}

function unreadable(envFile: string): Text {
  return say(
    `This entry cannot be tried: its "envFile", ${quote(envFile)}, cannot be read.`,
    `无法试运行这一项：读不到 "envFile" 指定的文件 ${quote(envFile)}。`,
  );
}
