import { isSecretValue } from "../../base/secrets/values";
import type { Span } from "../../base/span";
import { matchAt } from "../../syntax/scan";

const SHORTEST = 8;
/** A longer secret is known by this much of its start. */
const LONGEST = 256;
const SHORTEST_BINARY = 4096;
/** Printable ASCII but for quotes and backslashes, which leaves what is written the same at any depth of escaping. */
const WORD = /[!#-&(-[\]-~]+/g;
/** An image or the like. */
const BASE64 = /^[A-Za-z\d+/]+=*$/;
const NAME_CHARACTER = /[\w-]/;
const ENDS_WITH_ESCAPE = /\\(?:.|u[\da-fA-F]{4})$/;
const HASHES = 4096;
const REST_OF_TOKEN = /[\w+/=.~-]*/y;
/** Some writers of JSON escape `/`, `&` or `+`. */
const NEEDLESS_ESCAPE = /\\(?:\/|u00[2-7])/;

/** Whether a secret is so unlike a word, a name or a number that the same text elsewhere has to be that secret. */
export function isUnmistakable(word: string): boolean {
  if (word.length < SHORTEST || !isNaN(Number(word))) return false;
  return isRandom(word) || (/\d/.test(word) && /[a-z]/i.test(word) && isSecretValue(word, "", "likely"));
}

/** For a value that may be ordinary or may hold a secret, such as a cookie or a program's argument. */
export function randomPartsOf(value: string): string[] {
  return value.split(/[\s=;]/).filter(isRandom);
}

function isRandom(word: string): boolean {
  return isSecretValue(word, "", "possible");
}

/** A cheap test that most short texts fail, which spares the search of their file for secrets. */
export function mayRepeatSecret(text: string): boolean {
  for (const [word] of text.matchAll(WORD)) {
    if (word.length < SHORTEST || (word.length > SHORTEST_BINARY && BASE64.test(word))) continue;
    // The word may be more than the secret, such as an address around it, so it need not look random as a whole.
    if (/\d/.test(word) ? /[a-z]/i.test(word) : switchesCaseOften(word)) return true;
  }
  return NEEDLESS_ESCAPE.test(text);
}

/** Every random word without a digit does. */
function switchesCaseOften(word: string): boolean {
  return word.length >= 16 && (word.match(/[a-z][A-Z]/g)?.length ?? 0) >= 3;
}

/** Finds the secrets that were seen under their names, where a text repeats them with no name. */
export class KnownSecrets {
  private readonly words = new Set<string>();
  /** By their first characters, so that the time does not grow with the number of secrets. */
  private readonly lengths = new Map<string, Set<number>>();
  /** Marks the hash of each opening, which rules out most places of a text at little cost. */
  private readonly hashes = new Uint8Array(HASHES);

  constructor(values: Iterable<string> = []) {
    for (const value of values) this.add(value);
  }

  get isEmpty(): boolean {
    return this.words.size === 0;
  }

  add(value: string): void {
    for (const [found] of [value, ...randomPartsOf(value)].join(" ").matchAll(WORD)) {
      if (!isUnmistakable(found)) continue;
      // A copy, because V8 keeps a whole message alive for a slice of it.
      const word = Array.from(found.slice(0, LONGEST)).join("");
      const opening = word.slice(0, SHORTEST);
      this.words.add(word);
      this.lengths.set(opening, (this.lengths.get(opening) ?? new Set<number>()).add(word.length));
      this.hashes[hashAt(word, 0)] = 1;
    }
  }

  mayBeIn(text: string): boolean {
    return this.words.size > 0 && (NEEDLESS_ESCAPE.test(text) || text.includes("\x1b") || this.findIn(text).length > 0);
  }

  /** Ascending and disjoint. */
  findIn(text: string): Span[] {
    const spans: Span[] = [];
    for (let start = 0; this.words.size > 0 && start + SHORTEST <= text.length; start++) {
      const lengths = this.hashes[hashAt(text, start)] && this.lengths.get(text.slice(start, start + SHORTEST));
      if (!lengths) continue;
      let end = start + Math.max(0, ...[...lengths].filter((length) => this.standsAt(text, start, start + length)));
      if (end === start) continue;
      if (end - start === LONGEST) end += matchAt(REST_OF_TOKEN, text, end)?.length ?? 0;
      spans.push({ start, end });
      start = end - 1;
    }
    return spans;
  }

  private standsAt(text: string, start: number, end: number): boolean {
    const word = text.slice(start, end);
    if (end > text.length || !this.words.has(word)) return false;
    // A password such as `postgres16` may be part of a longer name by chance.
    const followsName =
      NAME_CHARACTER.test(text.charAt(start - 1)) && !ENDS_WITH_ESCAPE.test(text.slice(Math.max(0, start - 6), start));
    return isRandom(word) || !(followsName || NAME_CHARACTER.test(text.charAt(end)));
  }
}

function hashAt(text: string, start: number): number {
  return ((text.charCodeAt(start) << 6) ^ text.charCodeAt(start + SHORTEST - 1)) % HASHES;
}
