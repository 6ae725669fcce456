import { MAX_LISTED } from "../base/limits";
import type { Text } from "../base/text";
import type { Conversation, Exchange, Message } from "../model/conversation";
import type { Finding } from "../model/finding";
import type { Transcript } from "../model/transcript";
import { unchecked, type CheckName, type Checks, type Verdict } from "../model/verdict";
import { sightingOfFailure } from "./check-incomplete";
import { applyConditions } from "./conditions";
import { Crowding } from "./crowding";
import { ELIDED, restsOnElision } from "./elisions";
import { applyExpectations } from "./expectations";
import { LAYERS, type RuleContext, type RuleFamily, type Sighting } from "./family";
import { findingsFrom } from "./findings";
import { Verdicts, type JudgedVerdict } from "./verdicts";

/** The rules' results for a conversation, before any setting changes a severity. */
export interface Judgement {
  /** In the order of the text. */
  readonly findings: readonly Finding[];
  /** One for each exchange, under the same index. */
  readonly checks: readonly Checks<JudgedVerdict>[];
}

export function lint(conversation: Conversation, families: readonly RuleFamily[], mostListed = MAX_LISTED): Judgement {
  const verdicts = new Verdicts(conversation.exchanges);
  const runs = families
    .toSorted(byLayerThenName)
    .map((family) => new FamilyRun(family, conversation, verdicts, new Crowding(mostListed)));
  const { standing, suppressed } = applyConditions(runs.flatMap(({ sightings }) => sightings));
  const { shown, all } = findingsFrom(standing);
  if (runs.some((run) => run.hasFailed && run.family.rules.some(({ check }) => check === "structure")))
    verdicts.leaveStructureOpen();
  suppressed.forEach((sighting) => verdicts.noteSuppressed(sighting));
  all.forEach((finding) => verdicts.noteFinding(finding));
  const findings = applyExpectations(shown, conversation.transcript.expectations, families);
  return { findings: findings.sort((a, b) => a.span.start - b.span.start), checks: verdicts.finish() };
}

function byLayerThenName(a: RuleFamily, b: RuleFamily): number {
  return LAYERS.indexOf(a.layer) - LAYERS.indexOf(b.layer) || (a.name < b.name ? -1 : 1);
}

/** One family's pass over a conversation. If it throws, the others still run. */
class FamilyRun implements RuleContext {
  readonly transcript: Transcript;
  readonly sightings: Sighting[] = [];
  readonly hasFailed: boolean = false;

  constructor(
    readonly family: RuleFamily,
    conversation: Conversation,
    private readonly verdicts: Verdicts,
    private readonly crowding: Crowding,
  ) {
    this.transcript = conversation.transcript;
    try {
      family.checkFile?.(conversation, this);
      for (const session of conversation.sessions) family.checkSession?.(session, this);
    } catch (error) {
      this.hasFailed = true;
      this.report(sightingOfFailure(family, error));
    }
  }

  report(sighting: Sighting): void {
    const exchange = sighting.about?.exchange;
    if (!restsOnElision(sighting, this.transcript)) this.sightings.push(this.crowding.admit(sighting));
    else if (exchange && sighting.rule.check) this.conclude(exchange, sighting.rule.check, ELIDED);
  }

  conclude(exchange: Exchange, check: CheckName, verdict: Verdict): void {
    this.verdicts.conclude(exchange, check, verdict);
  }

  leaveUnchecked({ exchange }: Message, reason: Text): void {
    if (exchange) this.conclude(exchange, "structure", unchecked(reason));
  }
}
