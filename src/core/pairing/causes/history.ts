import { overlaps, type Span } from "../../base/span";
import type { Exchange } from "../../model/conversation";
import type { Observation, SeenSign, SeenMilestone } from "./observation";
import { isSymptom, sparesConnection, type Role, type Sign, type Situation } from "./sign";
import { SIGNS } from "./signs";

export interface Command {
  readonly text: string;
  readonly span: Span;
}

/** One failure of one Server, under the sign that explains it best. */
export interface Failure {
  readonly seen: SeenSign;
  readonly situation: Situation;
  readonly command: Command | undefined;
  /** The requests that it left without a response. */
  readonly unanswered: readonly Exchange[];
  /** The Server worked again afterwards. */
  isMadeGood: boolean;
}

const RANKS = new Map(SIGNS.map((sign, rank) => [sign, rank]));

/** Follows one Server through a file. The signs between two starts or successes belong to one failure. */
export class History {
  private readonly failures: Failure[] = [];
  /** The failures that the next success will make good. */
  private pending: Failure[] = [];
  /** A fault outlasts the successes of its own run. */
  private faultsOfRun: Failure[] = [];
  /** One sighting of each sign, since a log may repeat a line without end. */
  private readonly signs = new Map<Sign, SeenSign>();
  private unanswered: Exchange[] = [];
  private hasSymptom = false;
  private hasWorked = false;
  private isStopping = false;
  private wasStarted = false;

  constructor(private command: Command | undefined) {}

  add(observation: Observation): void {
    if ("milestone" in observation) this.addMilestone(observation);
    else if ("sign" in observation) this.addSign(observation);
    else this.unanswered.push(observation.unanswered);
  }

  finish(): readonly Failure[] {
    this.conclude(false);
    return this.failures;
  }

  private addMilestone({ milestone, command, span }: SeenMilestone): void {
    if (milestone === "stop") {
      this.isStopping = true;
      return;
    }
    this.conclude(milestone === "success");
    this.hasWorked = milestone === "success";
    this.isStopping = false;
    if (milestone === "success") {
      for (const failure of this.pending.splice(0)) failure.isMadeGood = true;
      return;
    }
    for (const fault of this.faultsOfRun.splice(0)) this.pending.push(fault);
    this.unanswered = [];
    this.wasStarted = true;
    if (command !== undefined) this.command = { text: command, span };
  }

  private addSign(seen: SeenSign): void {
    const { sign } = seen;
    if (sign.role === "ending" && !this.isInHandshake) return;
    // Once the Host has hung up on a Server that worked, whatever that Server says is part of shutting down.
    if (this.isStopping && this.hasWorked && sign.role !== "fault" && !seen.about) return;
    // Of several errors, the last is the one that a program died of.
    const isLastWords = sign.isGeneral && !this.hasSymptom;
    this.hasSymptom ||= isSymptom(sign);
    if (!this.signs.has(sign) || isLastWords || (seen.isReported && !this.signs.get(sign)?.isReported))
      this.signs.set(sign, seen);
  }

  private get isInHandshake(): boolean {
    const { request, session } = this.unanswered.at(-1) ?? {};
    const isOpening =
      request?.method === "initialize" ||
      (request?.method === "server/discover" && !this.hasWorked && !session?.byMethod.has("initialize"));
    return isOpening && session?.gaps.length === 0;
  }

  private best(...roles: Role[]): SeenSign | undefined {
    return this.ranked().find(({ sign }) => roles.includes(sign.role));
  }

  private ranked(): SeenSign[] {
    const rankOf = ({ sign }: SeenSign): number => RANKS.get(sign) ?? -1;
    return [...this.signs.values()].sort((a, b) => rankOf(a) - rankOf(b));
  }

  private conclude(worksNext: boolean): void {
    if (this.signs.size === 0) return;
    const symptom = this.best("symptom", "ending");
    // "Failed to connect: MCP error -32603" tells of one failure, and not of two.
    const isPartOfSymptom = ({ sign, span }: SeenSign): boolean =>
      sign.kind === "request-failed" && symptom !== undefined && overlaps(span, symptom.passage ?? symptom.span);
    const faults = this.ranked().filter((seen) => seen.sign.role === "fault" && !isPartOfSymptom(seen));
    const isFirstOfKind = (fault: SeenSign): boolean =>
      fault === faults.find(({ sign }) => sign.kind === fault.sign.kind);
    for (const fault of faults.filter(isFirstOfKind)) this.faultsOfRun.push(this.fail(fault, symptom));

    const isExplained = faults.some(({ sign }) => !sparesConnection(sign));
    const mayUseClues = symptom !== undefined || (!this.hasWorked && !worksNext);
    let cause = mayUseClues ? this.best("cause", "clue") : this.best("cause");
    // The success that follows may be another Server's, so a command that was not found is always worth a word.
    if (!this.hasWorked) cause ??= this.ranked().find(({ sign }) => sign.kind === "command-not-found");
    // A fault is often printed again, or with an exception of its own.
    const isRepeated = faults.some(({ sign }) => sign.kind === cause?.sign.kind);
    if (isRepeated || (isExplained && cause?.sign.isGeneral)) cause = undefined;
    if (this.wasStarted && !this.hasWorked && !worksNext) cause ??= this.reasonForSilence(symptom, faults);
    if (symptom && !isExplained) cause ??= this.best("hint") ?? symptom;
    if (faults.length === 0 && mayUseClues) cause ??= this.best("mention");
    if (cause) this.pending.push(this.fail(this.withException(cause), symptom));
    this.signs.clear();
    this.hasSymptom = false;
  }

  private reasonForSilence(symptom: SeenSign | undefined, faults: readonly SeenSign[]): SeenSign | undefined {
    const [silence, reason] = [symptom ?? this.best("mention"), this.best("circumstance")];
    if (!reason || silence?.sign.kind !== "response-timed-out") return undefined;
    // A line on stdout has a finding of its own, which would hide a second one.
    return faults.some(({ span }) => overlaps(span, reason.span)) ? { ...reason, span: silence.span } : reason;
  }

  /** The status 500 says only that the Server's code failed. An exception nearby may say how. */
  private withException(cause: SeenSign): SeenSign {
    if (cause.values.status !== "500") return cause;
    const raised = this.ranked().find(({ sign }) => sign.isGeneral && sign.role === "clue")?.values.reason;
    return raised === undefined || /\b500\b|HTTP/.test(raised)
      ? cause
      : { ...cause, values: { ...cause.values, raised } };
  }

  private fail(seen: SeenSign, symptom: SeenSign | undefined): Failure {
    const { command, hasWorked } = this;
    const unanswered = symptom ? this.unanswered : [];
    const open = unanswered.findLast(({ cancellation, request }) => !cancellation || request.method === "initialize");
    const situation = {
      command: command?.text,
      hasWorked,
      openMethod: open?.request.method,
      hasSymptom: symptom !== undefined,
    };
    const failure = { seen, situation, command, unanswered, isMadeGood: false };
    if (symptom) this.unanswered = [];
    this.failures.push(failure);
    return failure;
  }
}
