import { asObject, isPath, valueAt, type Path } from "../base/json";
import type { Span } from "../base/span";
import { shorten, verbatim, type Text } from "../base/text";
import type { ShownFile } from "../present/shown/shown-file";
import { METHODS } from "../protocol/methods";
import type { Revision } from "../protocol/revisions";
import { cardOf, type Card } from "./card";
import { CompletionContext } from "./completion-context";
import { ENTRY_GLOSSARY, fixtureGlossary } from "./file-glossary";
import { messageGlossary } from "./message-glossary";
import { regionOf, type Region } from "./region";
import { escapeSnippet, snippetsFor } from "./snippets";
import { distinct, type Glossary, type Term } from "./term";
import { unfinishedTextAt, type Typing, type UnfinishedText } from "./unfinished-text";

export interface Suggestion {
  readonly kind: "key" | "value" | "snippet";
  readonly label: Text;
  readonly card: Card;
  /** What the typed token is matched against. */
  readonly filter: string;
  /** In the editor's snippet syntax. */
  readonly snippet: string;
  /** It leaves the cursor where there is more to suggest. */
  readonly leadsOn?: boolean;
}

export interface Completion {
  /** What a suggestion replaces. */
  readonly span: Span;
  /** The likeliest first. */
  readonly suggestions: readonly Suggestion[];
}

/**
 * The checked file may be a few keystrokes older than the text, since checking a large file takes too long to wait for.
 */
export function completionAt(typing: Typing, file: ShownFile, isJsonLines: boolean): Completion | undefined {
  const { offset } = typing;
  const unfinished = unfinishedTextAt(typing, file);
  const region = unfinished && regionOf(unfinished);
  if (!unfinished || !region) return undefined;
  const { span } = unfinished;
  const isQuoted = unfinished.token.startsWith('"');
  if (region === "gap") {
    const suggestions = isQuoted ? [] : snippetsFor(unfinished, file, new CompletionContext(file, offset), isJsonLines);
    return { span, suggestions };
  }

  const context = new CompletionContext(file, offset, region.server);
  const { glossary, revision } = glossaryOf(region, context);
  const usable = (terms: readonly Term[]): Term[] =>
    distinct(terms).filter(({ revisions }) => !revision || !revisions || revisions.includes(revision));
  const valuesAt = (path: Path): Term[] => usable(glossary.valuesAt(path)).filter(fitsMessage(region, path));
  const suggest = (term: Term, kind: "key" | "value", snippet: string, leadsOn?: boolean): Suggestion => {
    const label = shorten(String(term.value));
    const filter = isQuoted ? JSON.stringify(String(term.value)) : label;
    return { kind, label: verbatim(label), card: cardOf(term), filter, snippet, leadsOn };
  };
  const comma = /["{[\w]/.test(unfinished.next) && !endsMessage(unfinished) ? "," : "";
  if (!unfinished.isKey) {
    const values = valuesAt(region.path);
    const suggestions = values.map((term) => suggest(term, "value", literalOf(term) + comma));
    const isBetweenQuotes = CLOSED_STRING.test(unfinished.token) && span.start < offset && offset < span.end;
    const isInSlot = typing.hasSeveralCursors && isBetweenQuotes && !comma;
    if (!isInSlot || values.some(({ value }) => typeof value !== "string")) return { span, suggestions };
    // A snippet's placeholder lies between the quotes. An edit that went past them would damage the placeholder's
    // linked copies.
    return { span: { start: span.start + 1, end: span.end - 1 }, suggestions: suggestions.map(withoutQuotes) };
  }

  const parent = region.path.slice(0, -1);
  const present = asObject(valueAt(region.value, parent)) ?? {};
  const suggestions = usable(glossary.keysAt(parent))
    .filter(({ value }) => !Object.hasOwn(present, String(value)))
    // To call a missing field required is to say that the structure fails.
    .map((term) => (context.isExercise ? { ...term, required: false } : term))
    .sort((a, b) => Number(b.required ?? false) - Number(a.required ?? false))
    .map((term) => {
      if (unfinished.next === ":") return suggest(term, "key", literalOf(term));
      const values = valuesAt([...parent, String(term.value)]);
      return suggest(term, "key", `${literalOf(term)}: ${blankFor(term, values)}${comma}`, values.length > 1);
    });
  return { span, suggestions };
}

const CLOSED_STRING = /^"(?:[^"\\]|\\.)*"$/;

function withoutQuotes(suggestion: Suggestion): Suggestion {
  return { ...suggestion, filter: suggestion.filter.slice(1, -1), snippet: suggestion.snippet.slice(1, -1) };
}

function glossaryOf(
  region: Region,
  context: CompletionContext,
): { glossary: Glossary; revision: Revision | undefined } {
  const { roles, value } = region;
  const subjects = roles.includes("message") ? context.subjectsOf(region) : [];
  const revision = subjects[0]?.revision ?? context.revision;
  const all = [
    ...subjects.map((subject) => messageGlossary(subject, context.offeredTo(subject.method))),
    ...(roles.includes("fixture") ? [fixtureGlossary(value, revision, context.isExercise)] : []),
    ...(roles.includes("entry") ? [ENTRY_GLOSSARY] : []),
  ];
  const glossary: Glossary = {
    keysAt: (path) => all.flatMap((each) => each.keysAt(path)),
    valuesAt: (path) => all.flatMap((each) => each.valuesAt(path)),
  };
  return { glossary, revision };
}

/** A message that has an id is a request, so no notification's method suits it. */
function fitsMessage({ value, half }: Region, path: Path): (term: Term) => boolean {
  const wantsRequest = isPath(path, "method") && ("id" in value || half !== undefined);
  return (term) => !wantsRequest || METHODS.get(String(term.value))?.kind === "request";
}

/** Inside an object a brace cannot come next, so it opens the next message after an unclosed one. */
function endsMessage({ next, path }: UnfinishedText): boolean {
  return next === "{" && typeof path.at(-1) === "string";
}

function literalOf({ value }: Term): string {
  return escapeSnippet(JSON.stringify(value));
}

/** The value where only one is possible, or else a place for it. An id may be text or a number, and gets neither. */
function blankFor({ types = [] }: Term, values: readonly Term[]): string {
  const [only] = values;
  if (only && values.length === 1) return literalOf(only);
  const kinds = only ? [typeof only.value] : types.filter((type) => type !== "null");
  return (kinds.length === 1 && BLANKS.get(kinds[0])) || "$1";
}

const BLANKS: ReadonlyMap<string | undefined, string> = new Map([
  ["string", '"$1"'],
  ["object", "{$1}"],
  ["array", "[$1]"],
]);
