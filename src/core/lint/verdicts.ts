import { say } from "../base/text";
import type { Exchange } from "../model/conversation";
import type { Finding } from "../model/finding";
import { unchecked, UNFINISHED, type CheckName, type Checks, type Verdict } from "../model/verdict";
import type { Sighting } from "./family";
import { severityOf } from "./findings";
import { judgeStructure } from "./structure-verdict";

export interface JudgedVerdict extends Verdict {
  /** The error that fails the check. The reason is its sentence. */
  readonly finding?: Finding;
}

/**
 * Works out each exchange's four verdicts from the families' conclusions and findings. If there are several for one
 * check, the first counts.
 */
export class Verdicts {
  /** By the index of the exchange. */
  private readonly concluded: Checks<(JudgedVerdict | undefined)[]>;
  private isStructureOpen = false;

  constructor(private readonly exchanges: readonly Exchange[]) {
    const open = (): undefined[] => new Array<undefined>(exchanges.length).fill(undefined);
    this.concluded = { structure: open(), permission: open(), id: open(), label: open() };
  }

  conclude({ index }: Exchange, check: CheckName, verdict: Verdict): void {
    this.concluded[check][index] ??= verdict;
  }

  /** Some rules about structure did not finish, so no exchange may pass it. */
  leaveStructureOpen(): void {
    this.isStructureOpen = true;
  }

  /** An error that was left out may still be real, so its check cannot pass. */
  noteSuppressed(sighting: Sighting): void {
    const [exchange, check] = [sighting.about?.exchange, sighting.rule.check];
    if (exchange && check && severityOf(sighting) === "error") this.conclude(exchange, check, EXPLAINED);
  }

  noteFinding(finding: Finding): void {
    const { about, rule, severity, message } = finding;
    if (!about?.exchange || !rule.check || severity !== "error") return;
    const [verdicts, { index }] = [this.concluded[rule.check], about.exchange];
    if (!verdicts[index]?.finding) verdicts[index] = { state: "fail", reason: message, finding };
  }

  finish(): Checks<JudgedVerdict>[] {
    const { structure, permission, id, label } = this.concluded;
    return this.exchanges.map((exchange, index) => ({
      structure: structure[index]?.finding
        ? structure[index]
        : judgeStructure(exchange, this.isStructureOpen ? UNFINISHED : structure[index]),
      permission: permission[index] ?? UNFINISHED,
      id: id[index] ?? UNFINISHED,
      label: label[index] ?? UNFINISHED,
    }));
  }
}

const EXPLAINED = unchecked(
  say("Another finding has to be dealt with before this can be checked.", "要先处理另一个问题，这一项才能检查。"),
);
