import { asObject, type JsonObject } from "../../base/json";
import { lastAtOrBefore } from "../../base/span";
import type { JudgedVerdict } from "../../lint/verdicts";
import type { Exchange, Link, Offer, Outcome } from "../../model/conversation";
import type { WireEvent } from "../../model/transcript";
import {
  allChecks,
  UNFINISHED,
  type CheckName,
  type Checks,
  type Verdict,
  type VerdictState,
} from "../../model/verdict";
import { troubleWith } from "../../pairing/outcome";
import { httpStatusOf } from "../../pairing/session-facts";
import type { Positions } from "../../syntax/source-map";
import type { FileContext, ShownMessage } from "./shown-message";

/** A tool's or a prompt's definition, masked. */
export interface ShownDefinition {
  readonly definition: JsonObject;
  readonly source: Positions;
}

/** An exchange as any view may show it. */
export class ShownExchange {
  readonly index: number;
  readonly link: Link;
  readonly isDenied: boolean;
  readonly isCancelled: boolean;
  readonly #exchange: Exchange;
  readonly #file: FileContext;

  constructor(
    exchange: Exchange,
    readonly request: ShownMessage,
    readonly response: ShownMessage | undefined,
    file: FileContext,
  ) {
    this.index = exchange.index;
    this.link = exchange.link;
    this.isDenied = exchange.isDenied;
    this.isCancelled = exchange.cancellation !== undefined;
    this.#exchange = exchange;
    this.#file = file;
  }

  get outcome(): Outcome {
    return this.#file.analysis.isHeldBack ? "unknown" : this.#exchange.outcome;
  }

  get trouble(): ReturnType<typeof troubleWith> {
    return this.#file.analysis.isHeldBack ? undefined : troubleWith(this.#exchange);
  }

  get httpStatus(): number | undefined {
    return httpStatusOf(this.#exchange);
  }

  get checks(): Checks {
    const { structure, permission, id, label } = this.#judged;
    return {
      structure: this.#show(structure),
      permission: this.#show(permission),
      id: this.#show(id),
      label: this.#show(label),
    };
  }

  stateOf(check: CheckName): VerdictState {
    return this.#judged[check].state;
  }

  /** What ended the wait for a response, if the file shows it. After a `gap`, the response may have come unrecorded. */
  get ending(): WireEvent["kind"] | undefined {
    const { session, request } = this.#exchange;
    const next = lastAtOrBefore(session.events, request.index, ({ before }) => before) + 1;
    return session.events.slice(next, next + 3).find(({ kind }) => kind !== "stderr" && kind !== "exception")?.kind;
  }

  /** The tool or prompt that the request names, as it was listed. */
  get called(): ShownDefinition | undefined {
    const listed = this.#offer?.listed;
    const definition = listed && asObject(this.#file.redactor.value(listed.definition, listed.source));
    return definition && { definition, source: listed.source };
  }

  /** The text of the tool that is called. For one that was not offered, only the whole list shows as much. */
  get toolsInQuestion(): string[] | undefined {
    const offer = this.request.method === "tools/call" ? this.#offer : undefined;
    const tools = offer?.listed ? [offer.listed] : offer?.isComplete ? [...offer.listing.entries.values()] : undefined;
    return tools?.flatMap(({ source }) => this.#file.redactor.json(source, "typed") ?? []);
  }

  /** Showing that a tool is offered would give away the structure verdict. */
  get #offer(): Offer | undefined {
    return this.#file.analysis.isHeldBack ? undefined : this.#exchange.offer;
  }

  get #judged(): Checks<JudgedVerdict> {
    return this.#file.analysis.checks[this.index] ?? allChecks(UNFINISHED);
  }

  #show({ state, reason, finding }: JudgedVerdict): Verdict {
    if (finding) return { state, reason: this.#file.redactor.wording(finding).message };
    return { state, reason: reason.en.includes('"') ? this.#file.redactor.sentence(reason) : reason };
  }
}
