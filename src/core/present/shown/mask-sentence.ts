import { MASK } from "../../base/mask";
import { applyEdits, type Span } from "../../base/span";
import { shorten } from "../../base/text";
import { matchAt } from "../../syntax/scan";
import { unescaped } from "../secrets/escapes";
import { merged } from "../secrets/find";
import { isUnmistakable } from "../secrets/known-secrets";

/** A secret that a sentence may quote, with the text that stands on each side of it in the file. */
export interface Quotable {
  readonly value: string;
  readonly before: string;
  readonly after: string;
  /** The finding points at it, so the sentence may quote it with nothing around it. */
  readonly isMarked: boolean;
}

/** So many equal characters beside a value show that the sentence copied it from that place. */
const ENOUGH_CONTEXT = 6;
const SHORTEST_CUT = 3;
const REST_OF_WORD = /\w[\w+/=-]*/y;
/** No sentence quotes this much of one value. */
const LONGEST_QUOTED = 1000;

/**
 * Takes secrets out of a sentence that a rule wrote from the file's values. A password may be an ordinary word, and
 * masking that word in our own wording would tell the reader what it is. So it is masked only where it is quoted.
 */
export function withoutQuoted(sentence: string, secrets: readonly Quotable[]): string {
  const edits = secrets.flatMap((secret) => placesOf(secret, sentence)).map((span) => ({ span, text: MASK }));
  return applyEdits(sentence, merged(edits));
}

function placesOf(secret: Quotable, sentence: string): Span[] {
  const value = shorten(secret.value.slice(0, LONGEST_QUOTED), Infinity);
  if (value === "" || MASK.includes(value)) return [];
  const opening = value.slice(0, SHORTEST_CUT);
  const places: Span[] = [];
  for (let start = sentence.indexOf(opening); start >= 0; start = sentence.indexOf(opening, start + 1)) {
    let end = start;
    while (end - start < value.length && sentence[end] === value[end - start]) end++;
    // A long value is quoted up to a `…`, which may fall inside the secret.
    const isCut = sentence[end] === "…";
    if (end - start < value.length && !isCut) continue;
    if (isQuoted(secret, sentence.slice(0, start), sentence.slice(end)) || (isCut && isUnmistakable(value)))
      // A terminal may have broken a secret in two. Only its first part is known, and a rule quotes both.
      places.push({ start, end: end + (matchAt(REST_OF_WORD, sentence, end)?.length ?? 0) });
  }
  return places;
}

/** `left` and `right` are the parts of the sentence around the secret's value. */
function isQuoted({ before, after, isMarked }: Quotable, left: string, right: string): boolean {
  if (left.endsWith('"') && /^["…]/.test(right)) return isMarked;
  if ((before === "" && /[\w.-]$/.test(left)) || (after === "" && /^[\w-]/.test(right))) return false;
  const backwards = (text: string): string[] => Array.from(text.slice(-ENOUGH_CONTEXT)).reverse();
  const forwards = (text: string): string[] => Array.from(text.slice(0, ENOUGH_CONTEXT));
  // Some rules quote what a string says, and others how it is written.
  return [unescaped, String].some(
    (read) =>
      agree(backwards(left), backwards(shorten(read(before), Infinity))) &&
      agree(forwards(right), forwards(shorten(read(after), Infinity))),
  );
}

/** Whether the sentence goes on as the file does, as far as its quotation reaches. */
function agree(inSentence: readonly string[], inFile: readonly string[]): boolean {
  const differing = inFile.findIndex((character, index) => character !== inSentence[index]);
  return differing < 0 || inSentence.slice(0, differing + 1).some((character) => /["…]/.test(character));
}
