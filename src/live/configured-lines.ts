// What the user reads before a configured Server is started or contacted.
import { maskSecrets, type ServerSettings } from "../core";
import { MASK } from "../core/base/mask";
import { isSecretName } from "../core/base/secrets/names";
import { isSecretValue } from "../core/base/secrets/values";
import { listOf, say, shorten, type Text } from "../core/base/text";
import { quotedIfNeeded } from "./target";
import { VARIABLE_IN_TEXT, withoutDefault, type Variable } from "./variables";
import type { ConfiguredTarget } from "./written-target";

interface Origins {
  readonly settings: ServerSettings;
  readonly variables: readonly Variable[];
  /** The variables that hold secrets, and so still stand in the target as they were written. */
  readonly hidden: ReadonlySet<string>;
  /** The variables that have no value, so that their defaults were filled in. */
  readonly defaulted: ReadonlySet<string>;
  readonly given: ReadonlyMap<string, string> | undefined;
  /** The scheme, host and port that will really be contacted. */
  readonly contacted: string | undefined;
  readonly envFile: string | undefined;
}

/** With these a Host signs in or adds settings, so its connection may go better than ours. */
const NOT_USED = ["oauth", "auth", "headersHelper", "bearer_token_env_var", "env_vars", "sandboxEnabled"];

/** Long enough that hardly any name of a file or a package is taken for a key. */
const LONG_WORD = /[\w+=-]{20,}/g;

/** Each argument with the name of the option just before it, as in `--token abc`. */
export function namedArguments(args: readonly string[]): [name: string, argument: string][] {
  const optionBefore = (index: number): string => /^--?([\w-]+)$/.exec(args[index - 1] ?? "")?.[1] ?? "";
  return args.map((argument, index) => [argument.startsWith("-") ? "" : optionBefore(index), argument]);
}

export function describeConfigured(target: ConfiguredTarget, origins: Origins): { lines: Text[]; secrets: string[] } {
  const { settings, variables, hidden, envFile, contacted } = origins;
  const shownAs = new Set([...hidden].map(withoutDefault));
  const secrets: string[] = [];
  const hide = (secret: string): string => {
    secrets.push(secret);
    return MASK;
  };
  /** `name` is that of the setting or the option that the value belongs to. */
  const masked = (value: string, name = ""): string => {
    const isOnlyVariables =
      value.replace(VARIABLE_IN_TEXT, (one) => (shownAs.has(one) ? "" : one)).replace(/^\w+ $/, "") === "";
    if (isSecretName(name) && !isOnlyVariables) return hide(value);
    return maskSecrets(value).replace(LONG_WORD, (word) => (isSecretValue(word, "", "possible") ? hide(word) : word));
  };
  const settingLines = (heading: Text, texts: Readonly<Record<string, string>>, sign: string): Text[] => {
    const all = Object.entries(texts).map(([name, value]) => `- ${maskSecrets(name)}${sign}${masked(value, name)}`);
    return all.length > 0 ? [heading, ...all.map((line) => say(line, line))] : [];
  };

  const lines: Text[] = [];
  if ("url" in target) {
    // Whom the user contacts is never hidden.
    const [, scheme = "", user, host = "", rest = ""] =
      /^(\w+:\/\/)?([^/\\?#]*@)?([^/\\?#]*)(.*)$/s.exec(target.url) ?? [];
    const url = `${scheme}${user ? `${hide(user.slice(0, -1))}@` : ""}${host}${masked(rest)}`;
    const isHostShown = URL.canParse(scheme + host) && new URL(scheme + host).origin === contacted;
    lines.push(
      isHostShown
        ? say(`Address: ${url}`, `地址：${url}`)
        : say(`Address: ${contacted}, written as ${url}`, `地址：${contacted}，配置里写作 ${url}`),
      ...settingLines(say("Headers:", "HTTP 头："), target.headers, ": "),
    );
  } else {
    const { command, args, cwd, env } = target;
    const shown = namedArguments(args).map(([name, argument]) => masked(argument, name));
    const line = [maskSecrets(command), ...shown].map(quotedIfNeeded).join(" ");
    const heading = envFile
      ? say(`Environment, with what ${envFile} holds:`, `环境变量（包括 ${envFile} 里的）：`)
      : say("Environment:", "环境变量：");
    lines.push(
      say(`Command: ${line}`, `命令：${line}`),
      say(`Folder: ${cwd}`, `所在文件夹：${cwd}`),
      ...settingLines(heading, env, "="),
    );
  }

  if (variables.length > 0) lines.push(say("Variables:", "变量："));
  lines.push(...variables.map((variable) => variableLine(variable, origins)));
  const unused = settings.keys.filter((key) => NOT_USED.includes(key)).map((key) => `"${key}"`);
  if (unused.length > 0)
    lines.push(say(`Not used here: ${listOf(unused, "and").en}.`, `这里不会使用 ${listOf(unused, "and").zh}。`));
  return { lines: lines.map(({ en, zh }) => say(onOneLine(en), onOneLine(zh))), secrets };
}

function variableLine(variable: Variable, { settings, hidden, defaulted, given }: Origins): Text {
  const host = settings.host ?? "a Host";
  const isSecret = hidden.has(variable.written);
  const written = `- ${maskSecrets(withoutDefault(variable.written))}`;
  if (variable.kind === "place") return say(`${written} = ${variable.value}`, `${written} = ${variable.value}`);
  if (!("name" in variable))
    return say(
      `${written} stays as text, since ${host} does not fill it in`,
      `${written} 保持原样，${settings.host ?? "Host"} 不会替换它`,
    );
  let source = say("from the environment", "取自环境变量");
  if (given?.has(variable.written)) source = say("as you gave it", "取自你的输入");
  if (defaulted.has(variable.written)) source = say("from its default in the file", "取自文件里写的默认值");
  return isSecret
    ? say(`${written} ${source.en}; its value is not shown`, `${written} ${source.zh}，不显示它的值`)
    : say(`${written} ${source.en}`, `${written} ${source.zh}`);
}

/** A line break in a value could otherwise pass for a line of ours. */
function onOneLine(line: string): string {
  return shorten(line.replace(/\r?\n|\r/g, "\\n"), Infinity);
}
