import type { Span } from "../../base/span";
import { UserError, type Text } from "../../base/text";
import { notesOf, type Note } from "../../formats/own/notes";
import type { Finding } from "../../model/finding";
import type { Fixture } from "../../model/fixture";
import type { Transcript, WireEvent } from "../../model/transcript";
import { PREDICT_FIRST } from "../../model/verdict";
import { diagnose, isLastingFailure } from "../../pairing/causes/diagnose";
import type { Side } from "../../protocol/revisions";
import type { Analysis } from "../analysis";
import { refusalOf } from "../facts";
import { LineMasker } from "../secrets/line-masker";
import { configurationFactsOf, type ConfigurationFacts } from "./configuration";
import { Redactor, type Quotation, type Wording } from "./redactor";
import { serversOf } from "./servers";
import { ShownExchange } from "./shown-exchange";
import { shownFixtureOf } from "./shown-fixture";
import { ShownMessage } from "./shown-message";

export interface ShownFinding extends Pick<Finding, "rule" | "severity" | "span" | "quickFix"> {
  readonly index: number;
  readonly about: ShownMessage | undefined;
  readonly relatedSpans: readonly Span[];
  wording(): Wording;
}

export interface ShownEvent extends Omit<WireEvent, "span"> {
  readonly connection: number;
}

export interface ShownNote extends Omit<Note, "message"> {
  readonly message: ShownMessage | undefined;
}

/** Where things stand in a file. Its text is for finding places and making edits, and is never to be shown. */
export type Layout = Omit<
  Transcript,
  "messages" | "events" | "fixture" | "fixtureBlocks" | "flaws" | "pairs" | "configuration"
>;

/**
 * A file with its exercise held back, its denied bodies withheld and its secrets masked. Every view is drawn from this,
 * so none can leak by forgetting. The one way to the original is `layout.text`, which the editor's features need.
 */
export class ShownFile {
  readonly layout: Layout;
  readonly isHeldBack: boolean;
  readonly servers: readonly string[];
  readonly messages: readonly ShownMessage[];
  readonly exchanges: readonly ShownExchange[];
  readonly events: readonly ShownEvent[];
  /** In the order of the text. */
  readonly findings: readonly ShownFinding[];
  readonly #analysis: Analysis;
  readonly #transcript: Transcript;
  readonly #redactor: Redactor;

  constructor(analysis: Analysis) {
    const { transcript } = analysis;
    const redactor = new Redactor(analysis);
    const servers = serversOf(analysis.sessions, redactor);
    const exchanges: ShownExchange[] = [];
    const fileContext = { analysis, redactor, servers, exchanges };
    const messages = analysis.messages.map((message) => new ShownMessage(message, fileContext));
    for (const exchange of analysis.exchanges) {
      const [request, response] = [
        messages[exchange.request.index],
        exchange.response && messages[exchange.response.index],
      ];
      if (request) exchanges.push(new ShownExchange(exchange, request, response, fileContext));
    }

    this.layout = this.#transcript = transcript;
    this.#analysis = analysis;
    this.#redactor = redactor;
    this.isHeldBack = analysis.isHeldBack;
    this.servers = servers.names;
    this.messages = messages;
    this.exchanges = exchanges;
    this.events = transcript.events.map(({ kind, server, at, detail, before }) => ({
      kind,
      at,
      before,
      server: server && redactor.mask(server),
      detail: detail && redactor.mask(detail),
      connection: servers.indexOf(server),
    }));
    this.findings = analysis.findings.map((finding, index) => ({
      index,
      rule: finding.rule,
      severity: finding.severity,
      span: finding.span,
      about: finding.about && messages[finding.about.index],
      relatedSpans: finding.related?.map(({ span }) => span) ?? [],
      // Saving a wrongly decoded file loses its text, so no edit is offered.
      quickFix: transcript.isMisdecoded ? undefined : finding.quickFix,
      wording: () => redactor.wording(finding),
    }));
  }

  get configuration(): ConfigurationFacts | undefined {
    return configurationFactsOf(this.#transcript);
  }

  /** Why the file was not read at all, if it is past a limit. */
  get refusal(): Text | undefined {
    return refusalOf(this.#transcript);
  }

  get fixture(): Fixture {
    return shownFixtureOf(this.#transcript);
  }

  /** The one fixture that governs every message. On a page with several, there is none. */
  get sharedFixture(): Fixture | undefined {
    const fixture = this.messages[0]?.fixture ?? this.fixture;
    return this.messages.every((message) => message.fixture === fixture) ? fixture : undefined;
  }

  get notes(): ShownNote[] {
    return notesOf(this.#transcript).flatMap(({ text, field, span, message: wire }) => {
      const message = wire && this.messages[wire.index];
      // A student's note on a denied response may well quote its body.
      return message?.isWithheld || this.#redactor.isWithheld(span)
        ? []
        : { text: this.#redactor.mask(text), field, span, message };
    });
  }

  /** Whatever stood in a message's place without being one. */
  get nonMessages(): NonMessage[] {
    // A private key may be spread over several lines.
    const masker = new LineMasker();
    return this.#transcript.flaws.flatMap((flaw): NonMessage | [] => {
      const { span } = flaw;
      if (this.#redactor.isWithheld(span)) return [];
      if (flaw.kind === "empty-batch") return { span, json: "[]" };
      if (flaw.kind === "not-a-message")
        return { span, from: "server", json: this.#redactor.mask(JSON.stringify(flaw.value)) };
      if (flaw.kind !== "stray-text") return [];
      return flaw.onWire
        ? {
            span,
            from: flaw.from ?? "server",
            text: this.#redactor.mask(masker.mask(flaw.text)),
            unterminated: flaw.isUnterminated || undefined,
          }
        : { span, text: this.#redactor.excerpt(span) };
    });
  }

  /** The lines of a log or a paste that show why a connection failed and stayed so. */
  get failuresInText(): FailureInText[] {
    if (this.layout.kind === "messages") return [];
    return diagnose(this.#analysis)
      .filter(isLastingFailure)
      .flatMap(({ seen: { passage, server } }) =>
        passage && !this.#redactor.isWithheld(passage)
          ? { span: passage, server: server && this.#redactor.mask(server), detail: this.#redactor.excerpt(passage) }
          : [],
      );
  }

  /** For a view that cannot be made without the verdicts. Throws a `UserError` until they have been predicted. */
  refuseIfHeldBack(): void {
    if (this.isHeldBack) throw new UserError(PREDICT_FIRST);
  }

  /** Whether the file ties the response to its request, whatever their ids. */
  isTiedByFile({ index }: ShownMessage): boolean {
    return this.#transcript.pairs.has(index);
  }

  /** The text of a fixture's own field. Undefined if it is absent or withheld. */
  settingJson({ settings }: Fixture, key: string, form: "typed" | "plain"): string | undefined {
    const source = settings.get(key)?.source;
    return source && this.#redactor.json(source, form);
  }

  isWithheld(span: Span): boolean {
    return this.#redactor.isWithheld(span);
  }

  quotation(span: Span): Quotation | undefined {
    return this.#redactor.quotation(span);
  }
}

export interface FailureInText {
  readonly span: Span;
  readonly server: string | undefined;
  readonly detail: string;
}

/** `from` is absent for a line that only the file holds, and that no peer is known to have sent. */
export type NonMessage = { readonly span: Span; readonly from?: Side } & (
  { readonly text: string; readonly unterminated?: boolean } | { readonly json: string }
);
