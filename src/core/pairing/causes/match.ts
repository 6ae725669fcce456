import { LANDMARKS, type Landmark } from "./landmarks";
import { isSymptom, type Sign, type Values } from "./sign";
import { SIGNS } from "./signs";

export interface Match {
  readonly row: Sign | Landmark;
  readonly values: Values;
  readonly index: number;
  readonly length: number;
  /** How far the row read, which may be past the line. */
  readonly reach: number;
}

const ROWS = [...SIGNS, ...LANDMARKS];
const CUES = [...new Set(ROWS.flatMap(({ cues }) => cues))].sort((a, b) => b.length - a.length);
const ANY_CUE = new RegExp(CUES.map((cue) => cue.replace(/[.$()[\]]/g, "\\$&")).join("|"), "g");
/** Each is filled at its first use. The keys are given, since one taken from a match would keep its whole file alive. */
const RANKS_BY_CUE = new Map<string, readonly number[] | undefined>(CUES.map((cue) => [cue, undefined]));
/** The rows as objects with the same keys, which V8 reads much faster than the table's own. */
const ENTRIES = ROWS.map((row) => ({
  row,
  pattern: row.pattern,
  followedBy: row.followedBy,
  isLast: "role" in row && isSymptom(row),
}));
const NO_VALUES: Values = {};

/** The next place that is worth a closer look. */
export function nextCue(text: string, from: number): RegExpExecArray | null {
  ANY_CUE.lastIndex = from;
  return ANY_CUE.exec(text);
}

/**
 * The first row that fits the line and, after a cause, also the first symptom. `textFrom` gives the text from a place in
 * the line on, with the lines after it. The search for cues begins at `firstCue`.
 */
export function matchLine(
  line: string,
  textFrom = (index: number): string => line.slice(index),
  firstCue = 0,
): Match[] {
  const matches: Match[] = [];
  for (const rank of candidatesFor(line, firstCue)) {
    const entry = ENTRIES[rank];
    if (!entry || (matches.length > 0 && !entry.isLast)) continue;
    const found = entry.pattern.exec(line);
    const following = found && entry.followedBy?.exec(textFrom(found.index));
    if (!found || following === null) continue;
    // "error: failed to connect" is a symptom, and no reason for one.
    if (isLoose(entry.row) && isLoose(matches[0]?.row)) matches.pop();
    matches.push({
      row: entry.row,
      values: following?.groups ? { ...found.groups, ...following.groups } : (found.groups ?? NO_VALUES),
      index: found.index,
      length: found[0].length,
      reach: found.index + (following ? following.index + following[0].length : 0),
    });
    if (entry.isLast) break;
  }
  return matches;
}

function isLoose(row: Sign | Landmark | undefined): boolean {
  return row !== undefined && "role" in row && row.isLoose === true;
}

/** The ranks of the rows that have a cue in the line, in order. */
function candidatesFor(line: string, firstCue: number): readonly number[] {
  let ranks: readonly number[] = [];
  for (let cue = nextCue(line, firstCue); cue; cue = nextCue(line, cue.index + 1))
    ranks = union(ranks, ranksOf(cue[0]));
  return ranks;
}

/** The search takes the longest cue at each place, so that one also stands for any cue inside it. */
function ranksOf(found: string): readonly number[] {
  let ranks = RANKS_BY_CUE.get(found);
  if (!ranks) {
    ranks = ROWS.flatMap(({ cues }, rank) => (cues.some((cue) => found.includes(cue)) ? rank : []));
    RANKS_BY_CUE.set(found, ranks);
  }
  return ranks;
}

/** Both lists ascend, and so does the result. */
function union(some: readonly number[], others: readonly number[]): readonly number[] {
  if (some.length === 0) return others;
  const all: number[] = [];
  for (let i = 0, j = 0; i < some.length || j < others.length;) {
    const rank = Math.min(some[i] ?? Infinity, others[j] ?? Infinity);
    if (some[i] === rank) i++;
    if (others[j] === rank) j++;
    all.push(rank);
  }
  return all;
}
