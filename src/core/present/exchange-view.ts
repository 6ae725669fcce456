import { asObject } from "../base/json";
import { quote, say, shorten, type Text } from "../base/text";
import type { Outcome } from "../model/conversation";
import type { Evidence } from "../model/fixture";
import { CHECK_NAMES, type CheckName, type Checks } from "../model/verdict";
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
  /** The checks that get a line of their own, and one line for those that have nothing to go on in this file. */
  readonly shortChecks: { readonly names: readonly CheckName[]; readonly quietLine?: Text };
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
    shortChecks: shortChecksOf(exchange),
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

const NO_PERMISSION = say("permission (the file states none)", "权限（文件没有写明）");
const NO_DOCUMENT = say("document label (the request names no document)", "文档标签（请求没有指定文档）");

/** Real traffic states no permission and names no document, so these two verdicts would only take up room. */
function shortChecksOf(exchange: ShownExchange): ExchangeView["shortChecks"] {
  const { request, checks } = exchange;
  const quiet = new Map<CheckName, Text>();
  if (request.fixture.permission === undefined && checks.permission.state === "unchecked")
    quiet.set("permission", NO_PERMISSION);
  if (request.documentIds.length === 0 && checks.label.state === "unchecked") quiet.set("label", NO_DOCUMENT);
  // A message that was not read in full may name a document after all.
  if (quiet.size === 0 || !isWhole(exchange)) return { names: CHECK_NAMES };
  const reasons = [...quiet.values()];
  const quietLine = say(
    `Unchecked: ${reasons.map(({ en }) => en).join(" and ")}.`,
    `未检查：${reasons.map(({ zh }) => zh).join("、")}。`,
  );
  return { names: CHECK_NAMES.filter((name) => !quiet.has(name)), quietLine };
}

function isWhole({ request, response }: ShownExchange): boolean {
  return request.condition === "whole" && (response?.condition ?? "whole") === "whole";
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

export function itemOfExchange(exchange: ShownExchange, { layout }: ShownFile): ExchangeItem {
  const { index, request } = exchange;
  return {
    index,
    method: request.method && shorten(request.method),
    subject: subjectOf(request),
    id: request.id === undefined ? undefined : quote(request.id),
    line: layout.lines.positionAt(request.source.extent.start).line,
    isWhole: isWhole(exchange),
  };
}
