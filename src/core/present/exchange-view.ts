import { asObject } from "../base/json";
import { quote, shorten } from "../base/text";
import type { Outcome } from "../model/conversation";
import type { Evidence } from "../model/fixture";
import type { Checks } from "../model/verdict";
import { completionOf, type CompletionState } from "./completion-states";
import { obtainedBy, type Obtained } from "./obtained";
import { arrowOf, subjectOf, type Arrow } from "./rows";
import type { ShownExchange } from "./shown/shown-exchange";
import type { ShownFile } from "./shown/shown-file";
import type { ShownMessage } from "./shown/shown-message";
import type { Trouble } from "./timeline";

/** Everything that is shown about one exchange, as plain data. */
export interface ExchangeView {
  readonly evidence: Evidence;
  readonly isHeldBack: boolean;
  /** It is about a permission or a document, as in the lesson, and so is shown by its four checks first. */
  readonly isForClass: boolean;
  readonly servers: readonly string[];
  readonly task?: string;
  /** The granted scopes, as written. Undefined where the file does not say. */
  readonly permission?: string;

  readonly request: Arrow;
  readonly response?: Arrow;
  /** The call's arguments, as `name: value`. */
  readonly arguments: readonly string[];
  readonly outcome: Outcome;
  readonly trouble?: Trouble;
  readonly checks: Checks;
  readonly obtained: Obtained;
  /** Empty while the verdicts are held back. */
  readonly completion: readonly CompletionState[];
}

const MOST_ARGUMENTS = 6;

export function viewOfExchange(exchange: ShownExchange, file: ShownFile): ExchangeView {
  const {
    isHeldBack,
    servers,
    layout: { evidence },
  } = file;
  const { request, response, checks } = exchange;
  const { fixture } = request;
  const isForClass = isExchangeForClass(exchange, file);
  return {
    evidence,
    isHeldBack,
    isForClass,
    checks,
    servers,
    task: fixture.task && shorten(fixture.task, 300),
    permission: fixture.permission && shorten(fixture.permission.join(", ") || "none"),

    request: arrowOf(request, file),
    // In the lesson's view the body is shown in the four columns, after the checks.
    response: response && { ...arrowOf(response, file), ...(isForClass && { preview: undefined, subject: undefined }) },
    arguments: argumentLines(request),
    outcome: exchange.outcome,
    trouble: exchange.trouble,
    obtained: obtainedBy(exchange, file),
    completion: isHeldBack ? [] : completionOf(exchange, file),
  };
}

function isExchangeForClass({ request }: ShownExchange, { isHeldBack, layout }: ShownFile): boolean {
  const { fixture } = request;
  if (isHeldBack || layout.isExercise || fixture.permission !== undefined) return true;
  // A real Server may well have an argument named `doc_id`.
  const isWrittenByHand = layout.evidence !== "recorded" || fixture.recording?.fixture !== undefined;
  return isWrittenByHand && request.documentIds.length > 0;
}

function argumentLines({ condition, params }: ShownMessage): string[] {
  const entries = condition === "whole" ? Object.entries(asObject(params?.arguments) ?? {}) : [];
  const shown = entries
    .slice(0, MOST_ARGUMENTS)
    .map(([name, value]) =>
      shorten(`${/^[\w-]+$/.test(name) ? name : JSON.stringify(name)}: ${JSON.stringify(value)}`, 80),
    );
  return entries.length > MOST_ARGUMENTS ? [...shown, "…"] : shown;
}

/** An exchange in a few words, for a list to choose from. */
export interface ExchangeItem extends Pick<Arrow, "method" | "subject" | "id"> {
  readonly index: number;
  readonly line: number;
  /** Both halves were captured in full. */
  readonly isWhole: boolean;
}

export function itemOfExchange({ index, request, response }: ShownExchange, { layout }: ShownFile): ExchangeItem {
  return {
    index,
    method: request.method && shorten(request.method),
    subject: subjectOf(request),
    id: request.id === undefined ? undefined : quote(request.id),
    line: layout.lines.positionAt(request.source.extent.start).line,
    isWhole: request.condition === "whole" && (response?.condition ?? "whole") === "whole",
  };
}
