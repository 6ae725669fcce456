import { CheckedFile, scopesOf, type CheckName, type ExchangeView, type Facts, type FindingView } from "../../core";
import { asArray, asObject, type Json } from "../../core/base/json";
import { say, shorten, type Text } from "../../core/base/text";
import type { Plan, Prediction, Work } from "../hand-in/format";
import { planAt } from "../hand-in/update";
import { viewOfConversation, type ConversationView } from "./conversation";
import { exchangeAt, isAsked } from "./exercise";
import type { MarkingView } from "./mark-view";
import { Places } from "./places";
import type { Disclosure } from "./progress";
import { viewOfCall, type CallView } from "./real-call";
import { MOST_FINDINGS, roundFor, viewOfRound, type RoundView } from "./round-view";
import { shownChanges } from "./shown-changes";
import { changesBetween, valuesOf, type Change } from "./values";

/** Why a file cannot be checked. The student's prediction is then kept for the next try. */
export interface Obstacle {
  readonly message: Text;
  readonly line?: number;
  readonly quickFix?: Text;
}

/** An exercise as it stands. It holds a verdict only where the student has earned it. */
export interface ExerciseView {
  readonly isCounted: boolean;
  /** The checks to predict. */
  readonly checks: readonly CheckName[];
  readonly isRepair: boolean;
  readonly obstacle?: Obstacle;
  /** Empty where there is nothing to choose. */
  readonly permissions: readonly { readonly value: Json; readonly name: string; readonly isChosen: boolean }[];
  /** Since the step's start. */
  readonly changes: readonly Change[];
  /** What still differs from what the step asks for. */
  readonly missing: readonly Change[];
  /** Those that may be shown. A note on a denied response is counted, and not shown. */
  readonly notes: readonly string[];
  readonly noteCount: number;
  readonly prediction: Prediction;
  readonly roundCount: number;
  /** The round that checked these very values. */
  readonly round?: RoundView;
  /** The exchange to predict. */
  readonly exchange?: ExchangeView;
  readonly conversation: ConversationView;
  /** The path of the request to predict and its name, where the file has several. */
  readonly request?: { readonly path: string; readonly label: Text };
  /** The findings of a file that is only read or marked. */
  readonly findings: readonly FindingView[];
  /** The last real call that has followed the round. */
  readonly call?: CallView;
  readonly marking?: MarkingView;
}

export function viewOfExercise(
  plan: Plan,
  work: Work,
  { text, isMisdecoded }: { text: string; isMisdecoded?: boolean },
  disclosure: Disclosure,
): ExerciseView {
  const held = new CheckedFile(text, { isMisdecoded, holdBack: "always" });
  const isShown = disclosure === "shown";
  const round = isShown ? roundFor(work, held) : undefined;
  const file = isShown ? new CheckedFile(text, { isMisdecoded }) : held;
  const obstacle = obstacleIn(held, text, plan);
  const places = new Places(text, file);
  const isPredicted = plan.checks.length > 0 && disclosure !== "plain";
  const index = isPredicted && !obstacle ? exchangeAt(file, text, plan.request) : undefined;
  const exchange = index === undefined ? undefined : file.exchange(index);
  const request = exchange && !file.summary().isOneExchange ? places.ofMessage(exchange.request.index) : undefined;
  const changes = changesBetween(plan.start, text) ?? [];
  const call = round && work.calls.findLast(({ at }) => at >= round.at);
  return {
    isCounted: !plan.build && !plan.repair,
    checks: plan.checks,
    isRepair: plan.repair !== undefined,
    obstacle,
    permissions: plan.checks.includes("permission") ? permissionsFor([plan.start, plan.goal, text], held.facts()) : [],
    changes: isShown ? shownChanges(changes, plan.start, text) : changes,
    missing: plan.repair || isAsked(plan, text) ? [] : (changesBetween(text, plan.goal) ?? []),
    notes: file.notes().map(({ field, text: note }) => shorten(field ? `${field}: ${note}` : note, 600)),
    noteCount: work.notes.length,
    prediction: work.draftPrediction?.value ?? {},
    roundCount: work.rounds.length,
    round: round && viewOfRound(planAt(work, round) ?? plan, round, work.rounds.length - 1),
    exchange,
    conversation: viewOfConversation(places, disclosure === "plain"),
    request: request && { path: request.path, label: places.labelOf(request) },
    findings: isShown && !round ? file.findings({}, MOST_FINDINGS) : [],
    call: call && index !== undefined ? viewOfCall(call.text, file, index) : undefined,
  };
}

export function obstacleIn(file: CheckedFile, text: string, { request, checks }: Plan): Obstacle | undefined {
  const finding = unreadablePart(file);
  if (finding) return { message: finding.message, line: finding.line, quickFix: finding.quickFix?.title };
  if (checks.length > 0 ? exchangeAt(file, text, request) !== undefined : file.facts().messageCount > 0)
    return undefined;
  return { message: say("The file no longer holds this step's request.", "文件里已经找不到这一步的请求了。") };
}

export function unreadablePart(file: CheckedFile): FindingView | undefined {
  return file.facts().isReadable ? undefined : file.findings({}, 1)[0];
}

/** The permissions to choose from: none, those that the step uses, and those that its tools require. */
function permissionsFor(texts: readonly string[], { permission }: Facts): ExerciseView["permissions"] {
  const fixtures = texts.map(valuesOf);
  const required = asArray(fixtures[0]?.tools)?.map((tool) => asObject(tool)?.requires) ?? [];
  const nameOf = (scopes: readonly string[]): string => scopes.join(" + ") || "none";
  const choices = new Map<string, Json>();
  const [start, goal, current] = fixtures.map((values) => values?.permission);
  for (const value of ["none", start, goal, ...required, current]) {
    const scopes = scopesOf(value);
    if (scopes && value !== undefined && !choices.has(nameOf(scopes))) choices.set(nameOf(scopes), value);
  }
  const chosen = permission && nameOf(permission);
  const narrowestFirst = [...choices].sort(([, a], [, b]) => (scopesOf(a)?.length ?? 0) - (scopesOf(b)?.length ?? 0));
  return choices.size < 2 ? [] : narrowestFirst.map(([name, value]) => ({ name, value, isChosen: name === chosen }));
}
