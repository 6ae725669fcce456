import type { HandIn, Work } from "./format";
import { keepingNotes, withNotes } from "./notes";

/** Joins two copies of one hand-in, such as two windows make, so that the work of both is kept. */
export function merge(ours: HandIn, theirs: HandIn, replaceNotes = keepingNotes): HandIn {
  const steps = new Map(theirs.steps.map((work) => [work.id, work]));
  for (const work of ours.steps) steps.set(work.id, mergeWork(work, steps.get(work.id) ?? work, replaceNotes));
  const handedInAt = [ours.handedInAt, theirs.handedInAt].filter(Boolean).sort().at(-1);
  return { ...ours, handedInAt, position: later(ours.position, theirs.position), steps: [...steps.values()] };
}

/** For each save. The other copy is then a moment old, and its wording of a note that is being typed is not worth keeping. */
export function mergeSaved(ours: HandIn, theirs: HandIn): HandIn {
  return merge(ours, theirs, withNotes);
}

function mergeWork(ours: Work, theirs: Work, replaceNotes: typeof withNotes): Work {
  const [older, newer] = later(ours.latest, theirs.latest) === ours.latest ? [theirs, ours] : [ours, theirs];
  const removedNotes = [...theirs.removedNotes, ...ours.removedNotes];
  const revisedAt = ({ formerPlans }: Work): string => formerPlans?.at(-1)?.until ?? "";
  const { plan, formerPlans } = theirs.plan && revisedAt(theirs) >= revisedAt(ours) ? theirs : ours;
  return {
    ...replaceNotes({ ...older, removedNotes }, newer.notes),
    plan,
    formerPlans,
    hintAt: theirs.hintAt ?? ours.hintAt,
    callSkippedAt: theirs.callSkippedAt ?? ours.callSkippedAt,
    latest: newer.latest,
    rounds: union(theirs.rounds, ours.rounds, ({ at, text }) => at + text),
    answers: union(theirs.answers, ours.answers, ({ at, question, value }) => JSON.stringify([at, question, value])),
    drafts: union(theirs.drafts, ours.drafts, ({ question }) => question),
    draftPrediction: later(ours.draftPrediction, theirs.draftPrediction),
    calls: union(theirs.calls, ours.calls, ({ at }) => at),
  };
}

/** In order of time. Of two items with one key, the later stays. */
function union<Item extends { at: string }>(first: Item[], second: Item[], keyOf: (item: Item) => string): Item[] {
  const byTime = (a: Item, b: Item): number => Date.parse(a.at) - Date.parse(b.at);
  const items = [...first, ...second].sort(byTime);
  return [...new Map(items.map((item) => [keyOf(item), item])).values()].sort(byTime);
}

function later<Item extends { at: string } | undefined>(ours: Item, theirs: Item): Item {
  return theirs && (!ours || theirs.at > ours.at) ? theirs : ours;
}
