import { asString, tryParse } from "../../base/json";
import { memoize } from "../../base/memoize";
import { lastAtOrBefore, overlaps, type Span } from "../../base/span";
import type { WireMessage } from "../../model/message";
import type { Transcript } from "../../model/transcript";
import { contentOf, partOf, spanInFile } from "../../syntax/mapped-text";
import type { MappedText } from "../../syntax/source-map";
import { findSecrets, maskSecrets } from "../secrets";
import { mayHoldSecret } from "../secrets/first-test";
import { KnownSecrets, mayRepeatSecret, randomPartsOf } from "../secrets/known-secrets";
import { valuesOfConfiguration } from "./configuration";
import { mayMirrorSecret } from "./mask-headers";
import { valuesOfPastedConfigurations } from "./pasted-configurations";

/** A secret as it stands in the file. */
export interface Secret {
  readonly span: Span;
  /** What it says, without JSON's escapes. */
  readonly value: string;
}

export const secretIndexOf = memoize((transcript: Transcript) => new SecretIndex(transcript));

/**
 * Finds the secrets around a place. A secret is known by its name, which may stand far before it, so the whole message
 * is searched. Each is searched once, and only when something in it is shown.
 */
export class SecretIndex {
  #segments: readonly Segment[] | undefined;
  #suspects: readonly Segment[] | undefined;
  #byPlace: readonly Secret[] | undefined;
  #known: KnownSecrets | undefined;

  constructor(private readonly transcript: Transcript) {}

  /** Masks a text that is taken from the file, also where it repeats one of the file's secrets without its name. */
  mask(text: string): string {
    return maskSecrets(text, this.mayRepeat(text) ? this.known : undefined);
  }

  /** Whether a part of the file has nothing to mask. Once the whole file was searched, most parts need no second search. */
  isClean(part: MappedText): boolean {
    const written = contentOf(part);
    const foundNothing = (suspect: Segment): boolean => holdsOnly(suspect, written) && secretsOf(suspect).length === 0;
    const isCleared =
      this.#known && !part.toFile && overlappingIn(this.suspects, part, (each) => each).every(foundNothing);
    return (isCleared && !this.known.mayBeIn(written)) || this.mask(written) === written;
  }

  /** In the order of the text. */
  overlapping(span: Span): Secret[] {
    const found: Secret[] = [];
    const addFrom = (secrets: readonly Secret[]): void => {
      if (secrets.length > 0)
        for (const secret of overlappingIn(secrets, span, (each) => each.span)) found.push(secret);
    };
    for (const segment of overlappingIn(this.segments, span, (each) => each)) {
      addFrom(secretsOf(segment));
      addFrom(this.pastedIn(segment));
      addFrom(this.repeatedIn(segment));
    }
    addFrom(this.byPlace);
    return found.sort(byStart);
  }

  /** Most files prove to have no secret to repeat, and then no text needs the test. */
  private mayRepeat(text: string): boolean {
    return !this.#known?.isEmpty && mayRepeatSecret(text);
  }

  /** This searches the whole file, once. */
  private get known(): KnownSecrets {
    return (this.#known ??= new KnownSecrets(this.values()));
  }

  private get segments(): readonly Segment[] {
    return (this.#segments ??= segmentsOf(this.transcript));
  }

  private get suspects(): readonly Segment[] {
    return (this.#suspects ??= this.segments.filter((each) => each.decoded ?? mayHoldSecret(contentOf(each))));
  }

  /** Those that are secrets by where they stand, whatever they look like. */
  private get byPlace(): readonly Secret[] {
    const { text, messages, configuration } = this.transcript;
    return (this.#byPlace ??= configuration
      ? valuesOfConfiguration(text, configuration)
      : messages
          .filter(({ transport }) => transport.headers)
          .flatMap(secretsInHeaders)
          .sort(byStart));
  }

  private *values(): Generator<string> {
    for (const segment of this.suspects) for (const { value } of secretsOf(segment)) yield value;
    // Most values of a configuration are ordinary names, which other texts need.
    for (const secrets of [this.byPlace, ...this.segments.filter(hasRoomForSetting).map(this.pastedIn)])
      for (const { value } of secrets) yield* randomPartsOf(value);
  }

  private readonly repeatedIn = keptAs("repeated", (segment) =>
    this.mayRepeat(contentOf(segment)) ? this.secretsAt(segment.start, this.known.findIn(contentOf(segment))) : [],
  );

  private readonly pastedIn = keptAs("pasted", ({ text, afterMessage, end }) => {
    const { kind } = this.transcript;
    if (kind === "configuration") return [];
    const isProse = kind === "text" || kind === "markdown";
    return this.secretsAt(afterMessage, valuesOfPastedConfigurations(text.slice(afterMessage, end), isProse));
  });

  private secretsAt(offset: number, spans: readonly Span[]): Secret[] {
    return spans.map(({ start, end }) => ({
      span: { start: offset + start, end: offset + end },
      value: this.transcript.text.slice(offset + start, offset + end),
    }));
  }
}

/** A message and the text up to the next one. They go together because a cut message may end at a secret's name. */
interface Segment extends MappedText {
  readonly afterMessage: number;
  readonly decoded?: MappedText;
  named?: readonly Secret[];
  pasted?: readonly Secret[];
  repeated?: readonly Secret[];
}

const NONE: readonly Secret[] = [];

/** Keeps what a search found in the segment itself. A `WeakMap` of a million segments is slow and large. */
function keptAs(
  field: "named" | "pasted" | "repeated",
  search: (segment: Segment) => Secret[],
): (segment: Segment) => readonly Secret[] {
  return (segment) => {
    if (segment[field]) return segment[field];
    const secrets = search(segment);
    return (segment[field] = secrets.length > 0 ? secrets : NONE);
  };
}

function holdsOnly(segment: Segment, message: string): boolean {
  const content = contentOf(segment);
  return content.slice(0, message.length) === message && /^[\s,]*$/.test(content.slice(message.length));
}

/** Most messages have only a comma or a line break after them. */
function hasRoomForSetting({ afterMessage, end }: Segment): boolean {
  return end - afterMessage > 'env":{'.length;
}

function segmentsOf({ text, messages, kind }: Transcript): Segment[] {
  const segments: Segment[] = [];
  let [start, afterMessage] = [0, 0];
  let decoded: MappedText | undefined;
  const sources = messages.map(({ source }) => source);
  for (const { extent, mapped } of sources.sort((a, b) => a.extent.start - b.extent.start)) {
    // The messages of a batch share one extent.
    if (extent.start < afterMessage) continue;
    segments.push({ text, start, end: extent.start, afterMessage, decoded });
    ({ start, end: afterMessage } = extent);
    // A log may hold the message escaped or encoded, and then both forms are searched.
    decoded = kind !== "messages" && mapped.toFile ? mapped : undefined;
  }
  segments.push({ text, start, end: text.length, afterMessage, decoded });
  return segments;
}

const secretsOf = keptAs("named", (segment) =>
  [segment, segment.decoded ?? []].flat().flatMap(secretsIn).sort(byStart),
);

function secretsIn(mapped: MappedText): Secret[] {
  return findSecrets(contentOf(mapped)).map(({ span }) => {
    const secret = partOf(mapped, span.start, span.end);
    const written = contentOf(secret);
    return { span: spanInFile(secret), value: asString(tryParse(`"${written}"`)) ?? written };
  });
}

function secretsInHeaders({ transport: { headers }, source }: WireMessage): Secret[] {
  if (!headers) return [];
  return [...headers]
    .filter(([name]) => mayMirrorSecret(name, contentOf(source.mapped)))
    .map(([, header]) => ({ span: header.source.valueSpan(), value: header.value.trim() }));
}

function byStart(a: Secret, b: Secret): number {
  return a.span.start - b.span.start;
}

function overlappingIn<Item>(ascending: readonly Item[], span: Span, spanOf: (item: Item) => Span): Item[] {
  const startOf = (item: Item): number => spanOf(item).start;
  // Two forms of one secret may overlap, so the search begins one item early.
  const first = Math.max(0, lastAtOrBefore(ascending, span.start, startOf) - 1);
  const last = lastAtOrBefore(ascending, span.end - 1, startOf);
  return ascending.slice(first, last + 1).filter((item) => overlaps(spanOf(item), span));
}
