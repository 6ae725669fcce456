import { tryParse, type Json } from "../../base/json";
import { MASK } from "../../base/mask";
import { lastAtOrBefore, overlaps, overlapsAny, type Span } from "../../base/span";
import { endOfText, say, sentences, shorten, type Text } from "../../base/text";
import type { Message } from "../../model/conversation";
import type { Finding } from "../../model/finding";
import type { JsonSource } from "../../syntax/source-map";
import type { Analysis } from "../analysis";
import { bodiesInLesson } from "./lesson-bodies";
import { withoutQuoted, type Quotable } from "./mask-sentence";
import { secretIndexOf, type SecretIndex } from "./secret-index";
import { withheldSpans } from "./withhold";

/** A line of the file, split around the part that a finding marks. */
export interface Quotation {
  /** From 1. */
  readonly line: number;
  readonly before: string;
  readonly marked: string;
  readonly after: string;
}

export type Wording = Pick<Finding, "message" | "related" | "next">;

const NOT_QUOTED = say(
  "The response is not quoted, because permission was denied.",
  "权限不足，所以这里不引用响应的内容。",
);

/** Characters quoted on each side of a finding. */
const CONTEXT = 50;
/** How far from a finding the values that it quotes may stand. */
const REACH = 500;
/** Enough text beside a secret to tell its place from another, even when written as escapes. */
const BESIDE = 40;
const BETWEEN_KEY_AND_VALUE = /^[\s"\\]*:[\s"\\]*$/;

/** Withholds a denied call's body and masks secrets, in whatever is taken from one file. */
export class Redactor {
  private readonly withheld: readonly Span[];
  private readonly secrets: SecretIndex;
  /** Nothing of a refused file is quoted, since searching all of it for secrets would make the refusal slow. */
  private readonly isRefused: boolean;
  /** What a quotation leaves out. */
  private unquoted: readonly Span[] | undefined;

  constructor(private readonly analysis: Analysis) {
    this.secrets = secretIndexOf(analysis.transcript);
    this.isRefused = analysis.transcript.flaws[0]?.kind === "refused";
    // In an exercise, a withheld body would give away that the call is denied.
    this.withheld = analysis.isHeldBack ? [] : withheldSpans(analysis);
  }

  isWithheld(span: Span): boolean {
    return overlapsAny(this.withheld, span);
  }

  isBodyWithheld({ kind, exchange, source }: Message): boolean {
    return (
      (kind === "response" && exchange?.isDenied === true) ||
      (this.withheld.length > 0 && this.isWithheld(source.extent))
    );
  }

  /** `value` is what stands at `source`. Undefined if it cannot be shown. */
  value(value: Json | undefined, source: JsonSource, isInBatch = false): Json | undefined {
    // Most values hold no secret, and this finds that out without a tree or a second parse. It searches all the text
    // that the value was parsed with, which for each member of a batch would be the whole batch again.
    if (!isInBatch && this.secrets.isClean(source.mapped)) return value;
    return tryParse(this.mask(source.textAt()));
  }

  /** A value of the file as text: as it is typed, with its comments, or as plain JSON. Undefined if it is withheld. */
  json(source: JsonSource, form: "typed" | "plain"): string | undefined {
    const { text, kind } = this.analysis.transcript;
    if (this.isWithheld(source.extent)) return undefined;
    const span = form === "typed" && kind === "messages" ? source.valueSpan() : undefined;
    return this.mask(span ? text.slice(span.start, span.end) : source.textAt());
  }

  wording({ rule, about, span, message, related, next, quotesNoBody }: Finding): Wording {
    if (this.isRefused) return { message };
    const isOfBody = this.isWithheld(span) || (about?.kind === "response" && this.isBodyWithheld(about));
    if (isOfBody && !quotesNoBody)
      return { message: sentences(say(`${rule.title.en}.`, `${rule.title.zh}。`), NOT_QUOTED) };

    const spans = [span, ...(related ?? []).map((other) => other.span)];
    const secrets = spans.flatMap((each) => this.quotableAt(each));
    const mask = (text: Text): Text => this.sentence(text, secrets);
    return {
      message: mask(message),
      related: related?.map((other) => ({ span: other.span, message: mask(other.message) })),
      next: next && mask(next),
    };
  }

  quotation(span: Span): Quotation | undefined {
    const { text, kind, lines, configuration } = this.analysis.transcript;
    if (this.isRefused || configuration?.isDamaged) return undefined;
    const number = lines.lineAt(span.start);
    const line = lines.spanOf(number);
    const unquoted = (this.unquoted ??= kind === "lesson" ? bodiesInLesson(text) : this.withheld);
    const index = lastAtOrBefore(unquoted, span.start, ({ start }) => start);
    const start = Math.max(line.start, span.start - REACH, unquoted[index]?.end ?? 0);
    const end = Math.min(line.end, span.start + REACH, unquoted[index + 1]?.start ?? Infinity);
    if (start > span.start) return undefined;

    const markEnd = Math.min(span.end, end);
    const before = this.excerpt({ start, end: span.start }).trimStart();
    return {
      line: number + 1,
      before: shorten(before.length > CONTEXT ? `…${endOfText(before, CONTEXT)}` : before, Infinity),
      marked: shorten(this.excerpt({ start: span.start, end: markEnd })),
      after: shorten(this.excerpt({ start: markEnd, end }), CONTEXT),
    };
  }

  /** A part of the file's text, with its secrets masked. */
  excerpt(span: Span): string {
    const { text } = this.analysis.transcript;
    let [excerpt, copied] = ["", span.start];
    for (const { start, end } of this.secrets.overlapping(span).map((secret) => secret.span)) {
      if (start >= copied || excerpt === "") excerpt += text.slice(copied, Math.max(copied, start)) + MASK;
      copied = Math.max(copied, end);
    }
    return excerpt + text.slice(copied, Math.max(copied, span.end));
  }

  sentence(text: Text, secrets: readonly Quotable[] = []): Text {
    return say(this.mask(withoutQuoted(text.en, secrets)), this.mask(withoutQuoted(text.zh, secrets)));
  }

  mask(text: string): string {
    return this.secrets.mask(text);
  }

  /** The secrets that a sentence about this span may quote. */
  private quotableAt({ start, end }: Span): Quotable[] {
    const { text } = this.analysis.transcript;
    return this.secrets.overlapping({ start: start - REACH, end: start + REACH }).flatMap(({ span, value }) => {
      const [from, to] = [Math.max(0, span.start - BESIDE), span.end + BESIDE];
      const isInside = overlaps(span, { start, end });
      const isOfMarkedKey =
        BETWEEN_KEY_AND_VALUE.test(text.slice(end, span.start)) && text.slice(start, end) !== `"${value}"`;
      const whole = {
        value,
        before: text.slice(from, span.start),
        after: text.slice(span.end, to),
        isMarked: isInside || isOfMarkedKey,
      };
      if (!isInside) return whole;
      // A finding on a typo repeats the text that it marks, with no quotes, and that may be only a part of the secret.
      const part = {
        value: text.slice(Math.max(start, span.start), Math.min(end, span.end)),
        before: text.slice(Math.max(start, from), span.start),
        after: text.slice(span.end, Math.min(end, to)),
        isMarked: true,
      };
      return [whole, part];
    });
  }
}
