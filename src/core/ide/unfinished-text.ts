import { tryParse, type Json, type JsonObject, type Path } from "../base/json";
import type { Span } from "../base/span";
import type { ShownFile } from "../present/shown/shown-file";
import { normalize } from "../syntax/recovery/normalize";
import { matchAt } from "../syntax/scan";

/**
 * A file that may have changed since it was last read. Even fetching its whole text is too slow to do at each
 * keystroke.
 */
export interface Typing {
  readonly offset: number;
  /** As when a snippet's placeholder has linked copies. */
  readonly hasSeveralCursors?: boolean;
  /** The text is still the one that was read, up to here. */
  readonly unchangedUpTo: number;
  /** A part of the text as it is now. It may reach past the end. */
  textIn(span: Span): string;
}

/** The text around the cursor, read as far as it can be while it is still being typed. */
export interface UnfinishedText {
  /** The file's top-level values, without the token at the cursor and without messages far from it. */
  readonly values: Json[];
  /** From `values` to the cursor. A key that is being typed counts as "". */
  readonly path: Path;
  readonly isKey: boolean;
  /** The token at the cursor, with its quotes. It is empty between tokens. */
  readonly span: Span;
  readonly token: string;
  /** The nearest characters outside the token that are neither space nor comment, or "". */
  readonly previous: string;
  readonly next: string;
}

const TOKEN = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*("?)|[{}[\],:]|[^\s"{}[\],:]+/g;
const REST_OF_STRING = /[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"(?=[ \t]*(?:[,:}\]]|$))/my;
const REST_OF_WORD = /[^\s"{}[\],:]*/y;
const LOOKAHEAD = 20_000;

/** `known` is the file as last read. Undefined inside a comment, a log, Markdown or a configuration. */
export function unfinishedTextAt(typing: Typing, known: ShownFile): UnfinishedText | undefined {
  // A message that has only just been begun may count as other text.
  if (known.layout.kind !== "messages" && known.layout.kind !== "text") return undefined;
  const { offset } = typing;
  const skipped = skippable(known, Math.min(offset, typing.unchangedUpTo));
  const shift = skipped.end - skipped.start;
  const cursor = offset - shift;
  const near = typing.textIn({ start: skipped.end, end: offset + LOOKAHEAD });
  const { text: excerpt, comments } = normalize(known.layout.text.slice(0, skipped.start) + near);
  if (comments.some(({ start, end }) => start < cursor && cursor <= end)) return undefined;

  const before = [...excerpt.slice(0, cursor).matchAll(TOKEN)];
  const last = before.at(-1);
  const typed =
    last && last.index + last[0].length === cursor && !"{}[],:".includes(last[0]) ? before.pop() : undefined;
  // Just after a closing quote there is nothing to complete.
  if (typed?.[1]) return undefined;
  const closing = typed?.[0].startsWith('"') ? matchAt(REST_OF_STRING, excerpt, cursor) : undefined;
  const start = typed?.index ?? cursor;
  const end = cursor + (closing ?? matchAt(REST_OF_WORD, excerpt, cursor) ?? "").length;
  const after = excerpt.slice(end).match(TOKEN) ?? [];

  const builder = new Builder();
  for (const [token] of before) builder.add(token);
  const { path, isKey } = builder;
  if (!isKey) builder.add("null");
  for (const token of after) builder.add(token);
  return {
    values: builder.values,
    path,
    isKey,
    span: { start: start + shift, end: end + shift },
    token: excerpt.slice(start, end),
    previous: before.at(-1)?.[0].at(-1) ?? "",
    next: after[0]?.[0] ?? "",
  };
}

/** The messages before the last one that starts ahead of `limit`. Without them, the rest has the file's own shape. */
function skippable({ messages, fixture }: ShownFile, limit: number): Span {
  const start = messages[0]?.source.extent.start;
  const end = messages.findLast(({ source }) => source.extent.start < limit)?.source.extent.start;
  const hasHalves = fixture.settings.has("request") || fixture.settings.has("response");
  return start === undefined || end === undefined || hasHalves ? { start: 0, end: 0 } : { start, end };
}

interface Frame {
  readonly container: JsonObject | Json[];
  /** Its key or index in the frame around it. */
  readonly step: string | number;
  key?: string;
  awaitsValue?: boolean;
}

/**
 * Builds values from any tokens at all. The reader stops at a message's first mistake, and jsonc-parser at the end of
 * the first value; completion needs what stands on both sides of the mistake, in a file of many values.
 */
class Builder {
  readonly values: Json[] = [];
  private readonly frames: Frame[] = [];
  private readonly file: Frame = { container: this.values, step: "" };

  get isKey(): boolean {
    return !Array.isArray(this.frame.container) && !this.frame.awaitsValue;
  }

  get path(): Path {
    return [...this.frames.map(({ step }) => step), this.isKey ? "" : this.nextStep];
  }

  add(token: string): void {
    const { frame, frames } = this;
    if (token === "{" || token === "[") {
      // No value can begin here, so the message before was left unclosed.
      if (this.isKey) frames.length = frames.findLastIndex(holdsMessages) + 1;
      const container = token === "[" ? [] : (Object.create(null) as JsonObject);
      frames.push({ container, step: this.put(container) });
    } else if (token === "}" || token === "]") {
      const opener = frames.findLastIndex(({ container }) => Array.isArray(container) === (token === "]"));
      if (opener >= 0) frames.length = opener;
    } else if (token === ":") {
      frame.awaitsValue = true;
    } else if (token === ",") {
      endMember(frame);
    } else {
      const value = tryParse(token) ?? null;
      if (this.isKey) frame.key = typeof value === "string" ? value : token;
      else this.put(value);
    }
  }

  private get frame(): Frame {
    return this.frames.at(-1) ?? this.file;
  }

  private get nextStep(): string | number {
    const { container, key } = this.frame;
    return Array.isArray(container) ? container.length : (key ?? "");
  }

  private put(value: Json): string | number {
    const { frame, nextStep } = this;
    (frame.container as JsonObject)[nextStep] = value;
    endMember(frame);
    return nextStep;
  }
}

function endMember(frame: Frame): void {
  frame.key = undefined;
  frame.awaitsValue = false;
}

function holdsMessages({ container, step }: Frame, depth: number): boolean {
  return Array.isArray(container) && (depth === 0 || (depth === 1 && step === "messages"));
}
