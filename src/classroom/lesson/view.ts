import {
  allChecks,
  CheckedFile,
  scopesOf,
  UNFINISHED,
  type Checks,
  type ExchangeView,
  type Facts,
  type FindingView,
} from "../../core";
import { asArray, asObject, type Json } from "../../core/base/json";
import { say, type Text } from "../../core/base/text";
import type { Plan, Prediction, Round, Work } from "../hand-in/format";
import { checksOf, isAsked } from "./exercise";
import { changesBetween, valuesOf, type Change } from "./values";

export interface RoundView {
  readonly number: number;
  /** It is not the round that the step asks for. */
  readonly isExtra: boolean;
  readonly changes: readonly Change[];
  readonly prediction: Prediction;
  readonly checks: Checks;
}

/** Why a file cannot be checked. The student's prediction is then kept for the next try. */
export interface Obstacle {
  readonly message: Text;
  readonly line?: number;
  readonly repair?: Text;
}

/** An exercise as it stands. It holds a verdict only for values that were predicted. */
export interface ExerciseView {
  readonly file: string;
  readonly isCounted: boolean;
  readonly obstacle?: Obstacle;
  readonly permissions: readonly { readonly value: Json; readonly name: string; readonly isChosen: boolean }[];
  /** Since the step's start. */
  readonly changes: readonly Change[];
  /** What still differs from what the step asks for. */
  readonly missing: readonly Change[];
  readonly prediction: Partial<Prediction>;
  readonly roundCount: number;
  /** The round that checked these very values. */
  readonly round?: RoundView;
  readonly exchange?: ExchangeView;
  /** The same request in the recording of a real call, if one has followed the round. */
  readonly realExchange?: ExchangeView;
}

export function viewOfExercise(plan: Plan, work: Work, text: string, isMisdecoded = false): ExerciseView {
  const held = new CheckedFile(text, { isMisdecoded, holdBack: "always" });
  const round = roundFor(work, held);
  const file = round ? new CheckedFile(text) : held;
  const obstacle = obstacleIn(held);
  return {
    file: plan.file,
    isCounted: !plan.build,
    obstacle,
    permissions: permissionsFor([plan.start, plan.goal, text], held.facts()),
    changes: changesBetween(plan.start, text) ?? [],
    missing: isAsked(plan, text) ? [] : (changesBetween(text, plan.goal) ?? []),
    prediction: work.draftPrediction?.value ?? {},
    roundCount: work.rounds.length,
    round: round && viewOfRound(plan, round, work.rounds.length - 1),
    exchange: obstacle ? undefined : file.exchange(0),
    realExchange: round && !obstacle ? viewOfRealCall(work, round, file) : undefined,
  };
}

function viewOfRealCall({ calls }: Work, round: Round, sent: CheckedFile): ExchangeView | undefined {
  const call = calls.findLast(({ at }) => at >= round.at);
  return call && new CheckedFile(call.text).counterpartOf(sent, 0);
}

export function viewOfRound(plan: Plan, { text, prediction }: Round, index: number): RoundView {
  return {
    number: index + 1,
    isExtra: !isAsked(plan, text),
    changes: changesBetween(plan.start, text) ?? [],
    prediction,
    checks: checksOf(text, plan.request) ?? allChecks(UNFINISHED),
  };
}

/** The last round, while the file still holds its values. */
export function roundFor({ rounds }: Work, file: CheckedFile): Round | undefined {
  const last = rounds.at(-1);
  return last && file.hasSameValuesAs(new CheckedFile(last.text)) ? last : undefined;
}

export function obstacleIn(file: CheckedFile): Obstacle | undefined {
  const finding = unreadablePart(file);
  if (finding) return { message: finding.message, line: finding.line, repair: finding.quickFix?.title };
  if (file.summary().exchangeCount > 0) return undefined;
  return { message: say("The file holds no request any more.", "文件里已经找不到请求了。") };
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
  return [...choices].map(([name, value]) => ({ name, value, isChosen: name === chosen }));
}
