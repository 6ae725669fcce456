import { validateHeaderName, validateHeaderValue } from "node:http";
import { unescape } from "node:querystring";
import { maskSecrets, RecordingMasker } from "../core";
import { quote, say, shorten, type Text } from "../core/base/text";

interface HasSecrets {
  /** Values that a recording could not tell to be secrets by their names or shapes alone. */
  readonly secrets?: readonly string[];
}

/** A stdio Server's program and arguments. Nothing in them is expanded. */
export interface CommandTarget extends HasSecrets {
  /** What a recording gives as the command, where the real one would only confuse. */
  readonly recordedAs?: readonly string[];
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd?: string;
  /** Added to this process's own environment. */
  readonly env?: Readonly<Record<string, string>>;
}

/** A Streamable HTTP Server. */
export interface UrlTarget extends HasSecrets {
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
}

export type Target = CommandTarget | UrlTarget;

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;

/**
 * Reads a typed command, or a URL with any `--header "Name: value"` after it. Words are split at spaces, with quotes for
 * those that hold them. A backslash is itself, as in a Windows path.
 */
export function parseTarget(line: string): Target | { refusal: Text } {
  const [first, ...rest] = (line.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  if (!first || line.replace(WORD, "").trim() !== "")
    return { refusal: say("Type a command or a URL, and close every quote.", "请输入命令或网址，引号要成对。") };
  if (!/^https?:\/\//i.test(first)) return { command: first, args: rest };
  return urlTarget(
    first,
    rest.filter((word) => word !== "--header" && word !== "-H"),
  );
}

/** Each header is written `Name: value`. A faulty one is not quoted, since it may hold a secret. */
export function urlTarget(url: string, headerLines: readonly string[]): UrlTarget | { refusal: Text } {
  if (!isHttpUrl(url))
    return {
      refusal: say(
        "The URL has to be whole, and begin with http:// or https://.",
        "网址要写完整，并以 http:// 或 https:// 开头。",
      ),
    };
  const headers: Record<string, string> = {};
  for (const [index, line] of headerLines.entries()) {
    const [, name = "", value = ""] = /^([^:]*):(.*)$/s.exec(line) ?? [];
    try {
      validateHeaderName(name.trim());
      validateHeaderValue(name, value);
    } catch {
      const form = quote("Name: value");
      return {
        refusal: say(
          `Header ${index + 1} cannot be sent. Write it as ${form}, in quotes, on one line, and in Latin letters.`,
          `第 ${index + 1} 个 HTTP 头无法发送。请写成 ${form} 的形式，加上引号，不要换行，也不要含有汉字或全角标点。`,
        ),
      };
    }
    headers[name.trim().toLowerCase()] = value.trim();
  }
  return { url, headers };
}

export function isHttpUrl(url: string): boolean {
  return URL.canParse(url) && /^https?:$/.test(new URL(url).protocol);
}

/** A masker that knows the target's secrets beforehand, in case the Server repeats one without its name. */
export function maskerFor(target: Target): RecordingMasker {
  const masker = new RecordingMasker(target.secrets);
  if ("url" in target) {
    const { username, password, pathname, searchParams } = new URL(target.url);
    if (password) masker.learnNamed({ password: Buffer.from(unescape(`${username}:${password}`)).toString("base64") });
    masker.learnNamed([target.url, target.headers]);
    // Some hosted Servers put the user's key into the path.
    masker.learnValues([...Object.values(target.headers), password, ...pathname.split("/"), ...searchParams.values()]);
  } else {
    masker.learnNamed([[target.command, ...target.args], process.env, target.env]);
    masker.learnValues(Object.values(target.env ?? {}));
  }
  return masker;
}

/** What will run or be contacted. Secrets are masked, nothing is shortened, and invisible characters are escaped. */
export function describeTarget(target: Target): Text {
  if ("url" in target) {
    const masker = maskerFor(target);
    const lines = [target.url, ...Object.entries(target.headers).map(([name, value]) => `${name}: ${value}`)];
    const shown = lines.map((line) => shorten(masker.mask(line), Infinity)).join("\n");
    return say(`This address will be contacted:\n${shown}`, `将连接这个地址：\n${shown}`);
  }
  const words = JSON.parse(maskSecrets(JSON.stringify([target.command, ...target.args]))) as string[];
  const shown = shorten(words.map(quotedIfNeeded).join(" "), Infinity);
  return say(`This command will run under your user account:\n${shown}`, `将以你的身份运行这条命令：\n${shown}`);
}

export function quotedIfNeeded(word: string): string {
  return /^[^\s"']+$/.test(word) ? word : JSON.stringify(word);
}
