import { COLOUR_CODE } from "../../base/colour-codes";
import { MASK } from "../../base/mask";
import { applyEdits, type Edit, type Span } from "../../base/span";
import { replacements, rewritten } from "../../syntax/mapped-text";
import { findAssignments } from "./assignments";
import { escapedEdits, unescaped } from "./escapes";
import { mayHoldSecret } from "./first-test";
import { scanJson } from "./json-scanner";
import type { KnownSecrets } from "./known-secrets";
import { findPrivateKeys } from "./private-keys";
import { findShapes } from "../../base/secrets/shapes";

const DEEPEST_ESCAPING = 8;
/** Signs that a line is the inside of a string whose opening quote is single, or out of view. */
const ESCAPED_LINE = /\\"|\\u[\da-f]{4}|-----\\+[rn]|\\n(?:-----|[\w \u4e00-\u9fff-]{1,64}[=:：])/i;
const MOST_ROUNDS = 4;
const COLOUR = new RegExp(COLOUR_CODE, "g");

/** Masks the secrets of any text. All else stays as written, and valid JSON stays valid. */
export function maskSecrets(text: string, known?: KnownSecrets): string {
  const edits = findSecrets(text, known);
  return edits.length === 0 ? text : applyEdits(text, edits);
}

/** Ascending, disjoint edits, each on a secret's own characters. A JSON number becomes a string. */
export function findSecrets(text: string, known?: KnownSecrets): Edit[] {
  let edits = findAtDepth(text, 0, known);
  // A mask can change how the text around it reads. What that uncovers is masked too, so masking twice changes nothing.
  for (let round = 1; edits.length > 0 && round < MOST_ROUNDS; round++) {
    const more = findAtDepth(applyEdits(text, edits), 0, known);
    if (more.length === 0) break;
    edits = merged([...edits, ...inOriginal(more, edits)]);
  }
  return edits;
}

/** Turns edits of the text that `applied` made into edits of the original. One that reaches into a mask takes it whole. */
function inOriginal(edits: readonly Edit[], applied: readonly Edit[]): Edit[] {
  let index = 0;
  let shift = 0;
  const original = (offset: number, edge: keyof Span): number => {
    for (let mask; (mask = applied[index]) && offset + shift > mask.span.start; index++) {
      if (offset + shift < mask.span.start + mask.text.length) return mask.span[edge];
      shift += mask.span.end - mask.span.start - mask.text.length;
    }
    return offset + shift;
  };
  return edits.map(({ span, text }) => ({
    span: { start: original(span.start, "start"), end: original(span.end, "end") },
    text,
  }));
}

function findAtDepth(text: string, depth: number, known: KnownSecrets | undefined): Edit[] {
  if (!mayHoldSecret(text) && !known?.mayBeIn(text)) return [];
  if (!text.includes("\x1b")) return findInUncoloured(text, depth, known);
  // A terminal's colour codes may stand between a name and its value.
  const whole = { text, start: 0, end: text.length };
  const { text: uncoloured, toFile = Number } = rewritten(whole, () => replacements(whole, COLOUR, () => ""));
  return findInUncoloured(uncoloured, depth, known).map(({ span, text: mask }) => ({
    span: { start: toFile(span.start), end: toFile(span.end - 1) + 1 },
    text: mask,
  }));
}

function findInUncoloured(text: string, depth: number, known: KnownSecrets | undefined): Edit[] {
  const { secrets, strings, prose } = scanJson(text);
  const edits = secrets.map(({ span, isNumber }) => ({ span, text: isNumber ? `"${MASK}"` : MASK }));
  const add = (offset: number, { start, end }: Span, replacement = MASK): void =>
    void edits.push({ span: { start: offset + start, end: offset + end }, text: replacement });

  const isWorthSearch = (written: string): boolean => mayHoldSecret(written) || known?.mayBeIn(written) === true;
  const searchEscaped = ({ start, end }: Span): void => {
    const written = text.slice(start, end);
    if (depth === DEEPEST_ESCAPING || !isWorthSearch(written)) return;
    const inner = findAtDepth(unescaped(written), depth + 1, known);
    for (const edit of escapedEdits(written, inner)) add(start, edit.span, edit.text);
  };
  const searchPlain = (span: Span): void => {
    const plain = text.slice(span.start, span.end);
    for (const secret of [...findShapes(plain), ...findPrivateKeys(plain), ...(known?.findIn(plain) ?? [])])
      add(span.start, secret);
    for (const secret of findAssignments(text, span)) add(0, secret);
  };

  strings.forEach(searchEscaped);
  for (const span of prose) {
    const written = text.slice(span.start, span.end);
    if (!isWorthSearch(written)) continue;
    let start = span.start;
    for (const line of escapedLines(written, span.start)) {
      searchPlain({ start, end: line.start });
      searchEscaped(line);
      start = line.end;
    }
    searchPlain({ start, end: span.end });
  }
  return merged(edits).filter(({ span }) => text.slice(span.start, span.end) !== MASK);
}

function escapedLines(prose: string, offset: number): Span[] {
  if (!prose.includes("\\")) return [];
  return Array.from(prose.matchAll(/[^\r\n]+/g))
    .filter(([line]) => ESCAPED_LINE.test(line))
    .map((line) => ({ start: offset + line.index, end: offset + line.index + line[0].length }));
}

/** Ascending and disjoint: masks that overlap or touch become one. */
export function merged(edits: Edit[]): Edit[] {
  const separate: Edit[] = [];
  for (const edit of edits.sort((a, b) => a.span.start - b.span.start)) {
    const last = separate.at(-1);
    if (!last || edit.span.start > last.span.end) separate.push(edit);
    else if (edit.span.end > last.span.end)
      separate[separate.length - 1] = { span: { start: last.span.start, end: edit.span.end }, text: MASK };
  }
  return separate;
}
