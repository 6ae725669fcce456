export type Language = "en" | "zh";

/** A sentence that a user sees. Having both languages in one value keeps either from being forgotten. */
export type Text = Readonly<Record<Language, string>>;

export function say(en: string, zh: string): Text {
  return { en, zh };
}

/** Words that are not translated, such as a name from a file. */
export function verbatim(text: string): Text {
  return say(text, text);
}

/** Reads a locale such as `zh-cn` or `zh_CN.UTF-8`. Every other language gets English. */
export function languageOf(locale: string): Language {
  return /^zh(?![a-z])/i.test(locale) ? "zh" : "en";
}

/** Joins whole sentences: with a space in English, and without one in Chinese. */
export function sentences(...parts: (Text | false | undefined)[]): Text {
  const present = parts.filter((part) => typeof part === "object");
  return say(present.map((part) => part.en).join(" "), present.map((part) => part.zh).join(""));
}

const MOST_LISTED = 8;

/** "a, b or c". A long list is cut short. */
export function listOf(items: readonly string[], joiner: "and" | "or"): Text {
  if (items.length > MOST_LISTED) {
    const shown = items.slice(0, MOST_LISTED);
    return say(`${shown.join(", ")}, …`, `${shown.join("、")}……`);
  }
  const [first, last] = [items.slice(0, -1), items.at(-1) ?? ""];
  if (first.length === 0) return verbatim(last);
  return say(`${first.join(", ")} ${joiner} ${last}`, `${first.join("、")} ${joiner === "or" ? "或" : "和"} ${last}`);
}

/** "1 error", "2 errors". Chinese needs no plural, so it is written in place. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Invisible characters, except the joiners inside an emoji or a Persian word, which are part of its spelling. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\uFFFE\uFFFF](?<![\u200c\u200d](?=\P{ASCII}))/gu;

/** Most text has only these, and this test for them is several times quicker. */
const PLAIN = /^[ -~\t\r\n\u3000-\u9fff\uff00-\uffef]*$/;

/** Shortens text from a file to fit in one line of a sentence, and escapes any control characters. */
export function shorten(text: string, limit = 60): string {
  const start = text.length > limit ? `${startOfText(text, limit - 1)}…` : text;
  return start.replace(INVISIBLE, (character) => (/[\t\r\n]/.test(character) ? " " : escapeOf(character)));
}

/** Like `shorten`, for a text that keeps its line breaks. */
export function shortenLines(text: string, limit: number): string {
  return showInvisible(text.length > limit ? `${startOfText(text, limit)}…` : text);
}

/** At most `length` units of a text. An emoji takes two, and is never cut in half. */
export function startOfText(text: string, length: number): string {
  return text.slice(0, length).replace(/\p{Cs}$/u, "");
}

export function endOfText(text: string, length: number): string {
  return text.slice(-length).replace(/^\p{Cs}/u, "");
}

/** Writes invisible and control characters as escapes. Line breaks and tabs are kept. */
export function showInvisible(text: string): string {
  if (PLAIN.test(text)) return text;
  return text.replace(INVISIBLE, (character) => (/[\t\r\n]/.test(character) ? character : escapeOf(character)));
}

function escapeOf(character: string): string {
  return `\\u${(character.codePointAt(0) ?? 0).toString(16).padStart(4, "0")}`;
}

/** A value from a file as it would be typed in JSON, so that `3` and `"3"` look different. */
export function quote(value: unknown): string {
  if (typeof value === "string") return `"${shorten(value)}"`;
  if (Array.isArray(value)) return value.length === 0 ? "[]" : "[…]";
  if (typeof value === "object" && value !== null) return Object.keys(value).length === 0 ? "{}" : "{…}";
  return String(value);
}

/** A failure that the user can act on. The shells show its text, and no stack trace. */
export class UserError extends Error {
  override readonly name = "UserError";

  /** Each bundle has its own copy of this class, and the shells catch what the others throw. */
  static override [Symbol.hasInstance](value: unknown): value is UserError {
    return value instanceof Error && value.name === "UserError";
  }

  constructor(readonly text: Text) {
    super(text.en);
  }

  /** The same error, with the file's name in front. */
  about(path: string): UserError {
    const name = shorten(path, 500);
    return new UserError(say(`${name}: ${this.text.en}`, `${name}：${this.text.zh}`));
  }
}
