import type { Span } from "../../base/span";
import { shapeOf } from "./line-shape";
import type { Observation, SeenSign } from "./observation";
import { SIGNS } from "./signs";

/** A line, and the offset of its first cue. */
export interface CuedLine extends Span {
  readonly cue: number;
}

/** What one line shows. `readsOn`: that also rested on the lines after it. */
export type ObserveLine = (line: CuedLine) => { readonly seen: readonly Observation[]; readonly readsOn: boolean };

/** Which signs a line shows, and about which Server. */
interface Meaning {
  readonly key: string;
  readonly server: string | undefined;
}

const MOST_SHAPES = 100_000;
const RANKS = new Map(SIGNS.map((sign, rank) => [sign, rank]));

/**
 * A long log repeats its errors without end. While nothing new happens, a `History` uses only the first and the last
 * line with the same signs, so the lines between them are not searched.
 */
export class RepeatedLines {
  private readonly meanings = new Map<number, Meaning>();
  /** The meanings since the last milestone or change of Server, each with its latest line that is not observed yet. */
  private readonly run = new Map<string, CuedLine | undefined>();
  private server: string | undefined;

  constructor(
    private readonly text: string,
    private readonly observe: ObserveLine,
    private readonly keep: (seen: readonly Observation[]) => void,
  ) {}

  add(line: CuedLine): void {
    const shape = shapeOf(this.text, line);
    const known = this.meanings.get(shape);
    if (known && this.passesOver(line, known)) return;

    const { seen, readsOn } = this.observe(line);
    const meaning = seen.every((each) => "sign" in each) ? meaningOf(seen) : undefined;
    if (this.meanings.size === MOST_SHAPES) this.meanings.clear();
    // Servers' names may differ only in a long number.
    if (meaning && !readsOn && !/\d/.test(meaning.server ?? "")) this.meanings.set(shape, meaning);
    if (meaning && this.passesOver(line, meaning)) return;

    if (!meaning || (meaning.server ?? this.server) !== this.server) this.endRun();
    else this.observeLatest();
    this.server = seen.findLast(({ server }) => server !== undefined)?.server ?? this.server;
    if (meaning) this.run.set(meaning.key, undefined);
    this.keep(seen);
  }

  endRun(): void {
    this.observeLatest();
    this.run.clear();
  }

  private passesOver(line: CuedLine, { key }: Meaning): boolean {
    if (key === "") return true;
    if (!this.run.has(key)) return false;
    this.run.set(key, line);
    return true;
  }

  private observeLatest(): void {
    for (const [key, line] of this.run) {
      if (line) this.keep(this.observe(line).seen);
      this.run.set(key, undefined);
    }
  }
}

function meaningOf(seen: readonly SeenSign[]): Meaning {
  const keys = seen.map(({ sign, values, server }) => [RANKS.get(sign), values.status !== undefined, server].join());
  return { key: keys.join("\n"), server: seen.findLast(({ server }) => server !== undefined)?.server };
}
