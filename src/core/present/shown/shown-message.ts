import { asObject, valueAt, type Json, type JsonObject, type Path } from "../../base/json";
import { isMasked, MASK } from "../../base/mask";
import { memoize } from "../../base/memoize";
import type { Span } from "../../base/span";
import { fixtureFor, type Message } from "../../model/conversation";
import type { Fixture } from "../../model/fixture";
import { idAt, type Id, type MessageKind, type TransportInfo } from "../../model/message";
import { apparentLabel, labelSpan, requestedLabel, returnedLabels, type Label } from "../../pairing/labels";
import { exchangeOfNotification } from "../../pairing/session-facts";
import type { Revision, Side } from "../../protocol/revisions";
import { isOutsized } from "../../syntax/flaw";
import { contentOf } from "../../syntax/mapped-text";
import type { Positions } from "../../syntax/source-map";
import type { Analysis } from "../analysis";
import { findSecrets } from "../secrets";
import { mayRepeatSecret } from "../secrets/known-secrets";
import { maskHeaders } from "./mask-headers";
import type { Redactor } from "./redactor";
import type { Servers } from "./servers";
import type { ShownExchange } from "./shown-exchange";
import { shownFixtureOf } from "./shown-fixture";

/** Where a message names a document. */
export interface DocumentId {
  readonly path: Path;
  span(): Span;
  /** Absent where the body is withheld. */
  readonly text?: string;
}

/** What a message needs of its file in order to be shown. */
export interface FileContext {
  readonly analysis: Analysis;
  readonly redactor: Redactor;
  readonly servers: Servers;
  readonly exchanges: readonly ShownExchange[];
}

/** A message as any view may show it. Masking is costly, so its content is worked out when it is first asked for. */
export class ShownMessage {
  readonly index: number;
  readonly kind: MessageKind;
  readonly id: Id | undefined;
  readonly method: string | undefined;
  readonly sender: Side;
  readonly revision: Revision | undefined;
  readonly condition: Message["condition"];
  /** For positions only. What the message says is in `value`. */
  readonly source: Positions;
  readonly #message: Message;
  readonly #file: FileContext;
  #value: JsonObject | undefined;
  #hasOwnSecret: boolean | undefined;

  constructor(message: Message, file: FileContext) {
    this.index = message.index;
    this.kind = message.kind;
    // An exercise was paired without its ids.
    this.id = file.analysis.transcript.messages[message.index]?.id;
    this.method = message.method;
    this.sender = message.sender;
    this.revision = message.revision;
    this.condition = message.condition;
    this.source = message.source;
    this.#message = message;
    this.#file = file;
  }

  /** It is partial only because it is too large or too deep. The file holds all of it. */
  get isOutsized(): boolean {
    return this.#message.flaws.some(isOutsized);
  }

  get isWithheld(): boolean {
    return this.#file.redactor.isBodyWithheld(this.#message);
  }

  /** With its secrets masked. Of a withheld message, only the members that say which message it is. */
  get value(): JsonObject {
    return (this.#value ??= this.#maskedValue() ?? identityOf(this.#message.value));
  }

  get params(): JsonObject | undefined {
    return asObject(this.value.params);
  }

  get result(): JsonObject | undefined {
    return asObject(this.value.result);
  }

  get error(): JsonObject | undefined {
    return asObject(this.value.error);
  }

  get exchange(): ShownExchange | undefined {
    const { exchange } = this.#message;
    return exchange && this.#file.exchanges[exchange.index];
  }

  /** The fixture that governs it. */
  get fixture(): Fixture {
    const { transcript } = this.#file.analysis;
    return shownFixtureOf(transcript, fixtureFor(this.#message.session, transcript));
  }

  /** The index of its connection among the file's `servers`. */
  get connection(): number {
    return this.#file.servers.indexOf(this.#message.transport.server);
  }

  /** The name of its connection. */
  get server(): string | undefined {
    const { server } = this.#message.transport;
    return server && this.#file.redactor.mask(server);
  }

  get transport(): ShownTransport {
    const { from, at, status, statusDetail, post, partial, elided, batch, headers } = this.#message.transport;
    return {
      from: from ?? (this.#message.isSenderCertain ? this.sender : undefined),
      server: this.server,
      at,
      status,
      statusDetail: statusDetail && this.#file.redactor.mask(statusDetail),
      post,
      partial,
      elided,
      batch,
      headers:
        headers &&
        maskHeaders(
          Array.from(headers, ([name, { value }]) => [name, value]),
          contentOf(this.#message.source.mapped),
          (json) => this.#file.redactor.mask(json),
        ),
    };
  }

  /** The document that a call asks for, or the labels that a response gives itself. The one that counts is first. */
  get documentIds(): DocumentId[] {
    const message = this.#message;
    const { text: fileText } = this.#file.analysis.transcript;
    return labelsOf(message, this.#file.analysis).map((label) => {
      const isInProse = label.path[1] === "content";
      const shown = isInProse ? label.text : valueAt(this.value, label.path);
      return {
        path: label.path,
        text: this.isWithheld ? undefined : isMasked(shown) ? MASK : this.#file.redactor.mask(label.text),
        span: () => (isInProse ? labelSpan(message, label, fileText) : message.source.valueSpan(label.path)),
      };
    });
  }

  /** The request that a cancellation or a progress notification is about. */
  get notifiedRequest(): ShownMessage | undefined {
    const exchange = this.#file.analysis.isHeldBack ? undefined : exchangeOfNotification(this.#message);
    return exchange && this.#file.exchanges[exchange.index]?.request;
  }

  /**
   * What `pick` takes from `value`. Unlike `value`, this does not search the whole file for secrets just because some
   * other part of the message looks random. `pick` must not shorten a text, since half a secret would not be recognised.
   */
  part<Part extends Json | undefined>(pick: (value: JsonObject) => Part): Part {
    const { value, source, transport } = this.#message;
    if (this.#value || this.isWithheld || transport.batch) return pick(this.value);
    const part = pick(value);
    if (part === undefined) return part;
    this.#hasOwnSecret ??= findSecrets(contentOf(source.mapped)).length > 0;
    return this.#hasOwnSecret || mayRepeatSecret(JSON.stringify(part)) ? pick(this.value) : part;
  }

  /** The id or token at a path. These tie messages together, and are never masked. */
  idAt(path: Path): Id | undefined {
    return this.isWithheld ? undefined : idAt(this.#message, path);
  }

  /** Its own text, masked, which keeps large ids and repeated keys. Undefined if it is withheld. */
  json(form: "typed" | "plain"): string | undefined {
    return this.isWithheld ? undefined : this.#file.redactor.json(this.#message.source, form);
  }

  #maskedValue(): JsonObject | undefined {
    if (this.isWithheld) return undefined;
    const { value, source, transport } = this.#message;
    return asObject(this.#file.redactor.value(value, source, transport.batch !== undefined));
  }
}

export interface ShownTransport extends Omit<TransportInfo, "headers" | "batch"> {
  readonly headers?: Readonly<Record<string, string>>;
  readonly batch?: Positions;
}

function identityOf({ jsonrpc, id, method }: JsonObject): JsonObject {
  const isPlain = (member: Json | undefined): boolean => typeof member !== "object";
  return Object.fromEntries(
    Object.entries({ jsonrpc, id, method }).filter(([, member]) => member !== undefined && isPlain(member)),
  );
}

const asksForDocument = memoize(({ messages, transcript }: Analysis) =>
  messages.some((message) => requestedLabel(message, fixtureFor(message.session, transcript).labelArgument)),
);

function labelsOf(message: Message, analysis: Analysis): Label[] {
  const { transcript, isHeldBack } = analysis;
  const fixture = fixtureFor(message.session, transcript);
  const request = message.kind === "response" ? message.exchange?.request : message;
  const requested = request && requestedLabel(request, fixture.labelArgument);
  if (message === request) return requested ? [requested] : [];
  return returnedLabels(
    message,
    fixture,
    isHeldBack && asksForDocument(analysis) ? apparentLabel(message) : requested?.text,
  );
}
