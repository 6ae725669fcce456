import { MASK } from "../../base/mask";
import type { Span } from "../../base/span";
import type { Secrecy } from "../../base/secrets/names";
import { continuesSentence, isCode, isDashedValue, isPlaceholder, isSentence, restOfPassphrase } from "./ordinary-text";
import { isSecretValue, isVariable } from "../../base/secrets/values";

/** A name that tells of a secret, and how a value is joined to it. */
export interface Assignment {
  readonly name: string;
  readonly secrecy: Secrecy;
  readonly link: "equals" | "colon" | "pair" | "tag" | "list" | "space";
  /** The text just before the name. */
  readonly before: string;
  /** Whether it is written `NAME=value`, as in a shell, where the value is never code. */
  readonly setsVariable: boolean;
}

/** Only a secret is read further than this, so a long line full of names takes linear time. */
const FIRST_LOOK = 256;

/** The secrets in the value that starts at `at`. */
export function assignedSecrets(text: string, at: number, assignment: Assignment): Span[] {
  if (text.startsWith(MASK, at)) return [];
  const items = listItems(text, at, assignment);
  if (items) return items.filter(({ start, end }) => isSecret(text.slice(start, end), assignment));
  const first = secretAtStart(text.slice(at, at + FIRST_LOOK), assignment);
  if (!first) return [];
  const { start, end } = (first.end > FIRST_LOOK / 2 && secretAtStart(text.slice(at), assignment)) || first;
  return [{ start: at + start, end: at + end }];
}

function isSecret(value: string, { name, secrecy }: Assignment): boolean {
  return isSecretValue(value, name, secrecy);
}

const ITEM = String.raw`"[^"\r\n]{0,4000}"|'[^'\r\n]{0,4000}'|\[REDACTED\]|[^\s'",[\]]{1,200}`;
const INLINE_LIST = new RegExp(
  String.raw`\[(?:\s{0,40}(?:${ITEM})(?:,|(?=\s{0,40}\]))){1,1000}\s{0,40}\](?![\w!-'])`,
  "y",
);
const INLINE_ITEM = new RegExp(`(?!^)(?:${ITEM})`, "g");
const YAML_LIST = /(?:\r?\n[ ]{0,40}- [^\s:]{1,4000}(?=\r?\n|$)){1,1000}/y;
const YAML_ITEM = /(?<=- )\S+/g;
const YAML_BLOCK = /[|>][+-]?\r?\n([ ]{1,40})\S.*(?:\r?\n\1.*){0,1000}/y;
const YAML_ONE_LINE = /[|>][+-]?\r?\n[ ]{1,40}\S+(?=\r?\n|$)/y;
const YAML_BLOCK_LINE = /(?<=\n[ ]{1,40})(?!-----)\S.*/g;

/** The parts of a value that is a list, or a YAML block of several lines. */
function listItems(text: string, at: number, { link, secrecy }: Assignment): Span[] | undefined {
  if (link !== "colon" && link !== "equals") return undefined;
  for (const [list, item] of [
    [INLINE_LIST, INLINE_ITEM],
    [YAML_LIST, YAML_ITEM],
    [secrecy === "sure" ? YAML_BLOCK : YAML_ONE_LINE, YAML_BLOCK_LINE],
  ] as const) {
    list.lastIndex = at;
    const written = list.exec(text)?.[0];
    if (!written) continue;
    return Array.from(written.matchAll(item), ({ 0: value, index }) => {
      const quotes = /^(['"]).*\1$/.test(value) ? 1 : 0;
      return { start: at + index + quotes, end: at + index + value.length - quotes };
    });
  }
  return undefined;
}

/** Without an end tag, `<password>` is a blank to fill in. */
const ELEMENT_CONTENT = /^[^<\r\n]*\s*<\/|^[\w+/=.-]+$/;
const BRACED_AT_START = /^(?:\w{1,12} )?\$?(?:\{\{[^{}]{1,80}\}\}|\{[^{}]{1,80}\})(?![\w!#-&])/;

function secretAtStart(rest: string, assignment: Assignment): Span | undefined {
  const { name, link, before } = assignment;
  if (link === "tag" && (!/<(?:\w+:)?$/.test(before) || !ELEMENT_CONTENT.test(rest))) return undefined;
  if (isVariable(BRACED_AT_START.exec(rest)?.[0] ?? "")) return undefined;
  const quoted = quotedAtStart(rest, before);
  const span = quoted ?? { start: 0, end: endOfBareValue(rest, assignment) };
  const value = rest.slice(span.start, Math.min(span.end, FIRST_LOOK / 2));
  if (!quoted) {
    if (isPlaceholder(value) || (!assignment.setsVariable && isCode(value))) return undefined;
    const followsFlag = link === "space" && isDashedValue(value, name);
    if (link !== "equals" && link !== "tag" && !followsFlag && continuesSentence(value)) return undefined;
  }
  return isSecretValue(value, name, secrecyIn(assignment, value, quoted !== undefined)) ? span : undefined;
}

/** A name may also be a word in a sentence. The weaker the link, the more the value must look like a secret. */
function secrecyIn({ name, secrecy, link, before }: Assignment, value: string, isQuoted: boolean): Secrecy | undefined {
  if (name.startsWith("-")) return link === "colon" && !isQuoted && secrecy === "sure" ? "likely" : secrecy;
  if (link === "list")
    return secrecy === "sure" && /^[A-Z_]+$/.test(name) && !/^[A-Z_]+$/.test(value) ? "likely" : "possible";
  if (link === "space") {
    if (secrecy !== "sure") return secrecy === "likely" && value.length >= 16 ? "possible" : undefined;
    // A Dockerfile, `.netrc` and Redis put only a space there.
    if (/(?:^|\n)ENV $|\blogin \S+\s+$/.test(before) || name === "requirepass") return "sure";
    const isPassword = /password$|密码|口令/i.test(name) && (isQuoted || /^\d{6,}$|^[a-z]+\d{3,}$/i.test(value));
    return isPassword ? "sure" : "likely";
  }
  // A test runner's verdict.
  return link === "colon" && name === "PASS" ? undefined : secrecy;
}

const OPENING_QUOTE = /^(?:[bru]?(?:"""|'''|["'])|[`“”‘’「])/;
const CLOSING_QUOTES: Record<string, string> = { "“": '“”"', "”": '“”"', "‘": "‘’'", "’": "‘’'", "「": "」" };

/** A value whose closing quote is missing ends with its line. */
function quotedAtStart(rest: string, before: string): Span | undefined {
  const opening = OPENING_QUOTE.exec(rest)?.[0];
  if (!opening) return undefined;
  const [start, quote] = [opening.length, opening.slice(-1)];
  // In `grep "password=" file`, the quote closes what began before the name.
  if (before.endsWith(quote) && /^[\s,.)\]}，。]|^$/.test(rest.slice(start, start + 1))) return { start, end: start };
  if (/^[,;)\]}]{1,3}(?:\s|$)/.test(rest.slice(start, start + 4))) return { start, end: start };
  if (start >= 3) {
    const end = rest.indexOf(quote.repeat(3), start);
    return { start, end: end < 0 ? rest.length : end };
  }
  const closers = `${CLOSING_QUOTES[quote] ?? quote}\r\n`;
  let end = start;
  while (end < rest.length) {
    const pair = rest.slice(end, end + 2);
    if (/^\\./.test(pair) || (pair === "''" && quote === "'")) end += 2;
    else if (closers.includes(pair.charAt(0))) break;
    else end++;
  }
  return { start, end };
}

/** Indentation, a list's dash, a comment sign, a line number, a logger's prefix or a shell's keyword. */
const STARTS_LINE = /(?:(?:^|\n)[\s\d#>+*:|→-]*|\] |\b(?:export|set|ENV) |\$env:)$/;
const HEADER_VALUE = /^(?:basic|bearer|digest|token|negotiate|apikey|bot|AWS4-\S+) \S/i;

/** These end any value: the line's end, Chinese punctuation, and a quote that closes something around the name. */
const ALWAYS = String.raw`[\r\n，。；、）]|["'\x60”](?=[\s,;:.)\]}>]|$)`;
const NEXT_SETTING = String.raw`[;,] ?[A-Za-z][\w ]{0,30}=|;(?=\s|$)`;
const NEXT_PARAMETER = String.raw`&[\w.[\]-]{1,40}=`;
const NEXT_ON_LINE = String.raw`[ \t](?:#|//|--?[a-zA-Z]|&&|\||\\$|[\w.-]{1,40}(?:=|: ))`;
const END_OF = {
  tag: /<\/|[\r\n]|^<\w/,
  header: new RegExp(ALWAYS),
  variable: new RegExp(`${ALWAYS}|${NEXT_ON_LINE}|;(?=\\s|$)|;[A-Z_]{2,40}=`),
  line: new RegExp(`${ALWAYS}|${NEXT_ON_LINE}|${NEXT_SETTING}|${NEXT_PARAMETER}|,(?=[\\r\\n]|$)`),
  setting: new RegExp(`${ALWAYS}|;`),
  bracedSetting: /[\r\n]|(?<=\});/,
  word: new RegExp(
    `${ALWAYS}|\\s|(?<=[!-~])[\\u4e00-\\u9fff（]|${NEXT_SETTING}|${NEXT_PARAMETER}|,["'“]|[)]?\\][(]|[,.)\\]}]{1,8}(?=[\\s"']|$)`,
  ),
};

function endOfBareValue(rest: string, assignment: Assignment): number {
  const { name, link, before, setsVariable } = assignment;
  const upTo = (end: RegExp): number => {
    const index = rest.search(end);
    return rest.slice(0, index < 0 ? undefined : index).trimEnd().length;
  };
  if (link === "tag") return upTo(END_OF.tag);
  if (link === "space" || link === "list") return upTo(END_OF.word);
  if (link === "colon" && /cookie$/i.test(name)) return upTo(END_OF.header);
  const scheme = HEADER_VALUE.exec(rest)?.[0];
  if (scheme) {
    const start = scheme.length - 1;
    if (/^(?:digest|aws)/i.test(scheme)) return upTo(/[\r\n]|'/);
    const end = start + endOfBareValue(rest.slice(start), { ...assignment, link: "space" });
    const token = rest.slice(start, Math.min(end, FIRST_LOOK / 2));
    return isPlaceholder(token) || isCode(token) || continuesSentence(token) ? 0 : end;
  }
  const startsLine = link === "pair" || STARTS_LINE.test(before);
  if (link === "equals") {
    const isSetting = before.endsWith(";") || (before.endsWith("; ") && /^[A-Z][a-z]/.test(name));
    if (isSetting) return upTo(rest.startsWith("{") ? END_OF.bracedSetting : END_OF.setting);
    if (setsVariable && (startsLine || /(?:: |^--env=)$/.test(before))) return upTo(END_OF.variable);
    if (startsLine) return upTo(END_OF.line);
    const end = upTo(END_OF.word);
    // In a command or a URL, a space always ends the value.
    const mayHoldSpace = !setsVariable && /^(?!-).*(?:pass|pwd)/i.test(name) && !/[?&]$/.test(before);
    return mayHoldSpace && end > 0 ? end + restOfPassphrase(rest.slice(end, end + FIRST_LOOK / 2)).length : end;
  }

  // After a colon, words are as likely as a secret: "password: at least eight letters".
  const [word, line] = [upTo(END_OF.word), upTo(END_OF.line)];
  const isOneWord = !/^\s/.test(rest.slice(word, line));
  const hasDigitOrSign = word >= 4 && /[\d@#$%^&*!]/.test(rest.slice(0, word));
  if (startsLine && !name.startsWith("-") && !isSentence(rest.slice(0, Math.min(line, FIRST_LOOK / 2)))) return line;
  return isOneWord || hasDigitOrSign ? word : 0;
}
