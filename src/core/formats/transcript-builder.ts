import type { JsonObject } from "../base/json";
import { limitMessages } from "../base/limits";
import { Lines } from "../base/lines";
import { append } from "../base/lists";
import { nearMiss } from "../base/near-miss";
import type { Span } from "../base/span";
import type { Configuration } from "../model/configuration";
import type { Fixture, Setting } from "../model/fixture";
import type { TransportInfo, WireMessage } from "../model/message";
import type { Expectation, FileKind, FixtureBlock, LogFormat, Transcript, WireEvent } from "../model/transcript";
import { breaksJson, isOutsized, NO_FLAWS, type Flaw } from "../syntax/flaw";
import type { JsonSource } from "../syntax/source-map";
import { mentionsExercise } from "./own/exercise-mark";
import { fixtureOf } from "./own/fixture";
import { RepeatedSchemas } from "./repeated-schemas";
import { wireMessageOf } from "./wire-message";

/** Collects what a format's reader finds. */
export class TranscriptBuilder {
  readonly settings = new Map<string, Setting>();
  readonly fixtureBlocks: FixtureBlock[] = [];
  readonly messages: WireMessage[] = [];
  readonly events: WireEvent[] = [];
  readonly pairs = new Map<number, number>();
  readonly flaws: Flaw[] = [];
  readonly expectations: Expectation[] = [];
  comments: readonly Span[] = [];
  values: readonly Span[] = [];
  isMisdecoded = false;
  /** One of the fixture blocks is an exercise. */
  holdsExercise = false;
  kind: FileKind;
  readonly log: LogFormat | undefined;
  exported: Span | undefined;
  configuration: Configuration | undefined;
  /** The indexes of the Client's messages in each HTTP POST. */
  private readonly posts = new Map<number, number[]>();
  private readonly schemas = new RepeatedSchemas();

  constructor(
    readonly text: string,
    format: LogFormat | Exclude<FileKind, "log"> = "messages",
  ) {
    this.kind = typeof format === "string" ? format : "log";
    this.log = typeof format === "string" ? undefined : format;
  }

  /** `flaws` are those inside the message. They have to be in `this.flaws` as well to be reported. */
  addMessage(value: JsonObject, source: JsonSource, transport: TransportInfo, flaws = NO_FLAWS): WireMessage {
    limitMessages(this.messages.length + 1);
    this.schemas.shareIn(value);
    const known = flaws.some(isOutsized) ? { ...transport, partial: true } : transport;
    const message = wireMessageOf(this.messages.length, value, source, known, flaws);
    this.messages.push(message);
    if (transport.post !== undefined && transport.from === "client") append(this.posts, transport.post, message.index);
    return message;
  }

  /** A recorder writes a message down before it is sent, and learns the status of its POST later. */
  addStatus(post: number, answer: Pick<TransportInfo, "status" | "statusDetail">): void {
    for (const index of this.posts.get(post) ?? []) {
      const message = this.messages[index];
      if (message) this.messages[index] = { ...message, transport: { ...message.transport, ...answer } };
    }
    this.posts.delete(post);
  }

  addEvent(event: Omit<WireEvent, "before">): void {
    this.events.push({ ...event, before: this.messages.length });
  }

  /** `part` is given where only that part of the text was read. */
  finish(part: Span = { start: 0, end: this.text.length }): Transcript {
    const { text, log, kind, messages, events, pairs, flaws, comments, values, isMisdecoded } = this;
    const fixture = fixtureOf(this.settings);
    const isReadable = !isMisdecoded && !flaws.some((flaw) => breaksJson(flaw) || flaw.kind === "refused");
    return {
      text,
      lines: new Lines(text),
      kind,
      log,
      exported: this.exported,
      configuration: this.configuration,
      evidence: log ? "recorded" : (fixture.evidence ?? "fixed"),
      isEvidenceKnown: true,
      fixture,
      fixtureBlocks: this.fixtureBlocks,
      messages,
      events,
      pairs,
      flaws,
      expectations: this.expectations,
      comments,
      values,
      isExercise: this.holdsExercise || this.isExercise(fixture, isReadable, text.slice(part.start, part.end)),
      isMisdecoded,
      isReadable,
    };
  }

  /** True even while the key itself is unreadable, so that a typo cannot give the answers away. */
  private isExercise({ settings, recording }: Fixture, isReadable: boolean, text: string): boolean {
    if ([...settings.keys()].some((key) => key === "exercise" || nearMiss(key, ["exercise"]))) return true;
    const isDamaged = !isReadable || this.flaws.some(({ kind }) => kind === "stray-text");
    return isDamaged && this.kind === "messages" && !recording && mentionsExercise(this, text);
  }
}
