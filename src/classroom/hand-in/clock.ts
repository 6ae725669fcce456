import type { HandIn, Work } from "./format";

// Copies of a hand-in are merged by time, and a computer's clock may be behind the one that wrote it before.

/** Now, as an ISO time that is later than all those in the hand-in. */
export function nextTimeIn({ position, handedInAt, steps }: HandIn): string {
  return timeAfter([position.at, handedInAt, ...steps.flatMap(timesIn)]);
}

export function nextTimeOf(work: Work): string {
  return timeAfter(timesIn(work));
}

function timesIn(work: Work): (string | undefined)[] {
  const { latest, draftPrediction, rounds, answers, drafts, calls, formerPlans } = work;
  const newest = [latest, draftPrediction, rounds.at(-1), answers.at(-1), calls.at(-1), ...drafts];
  return [...newest.map((item) => item?.at), formerPlans?.at(-1)?.until];
}

function timeAfter(times: readonly (string | undefined)[]): string {
  const earliest = times.reduce((most, time) => (time ? Math.max(most, Date.parse(time) + 1) : most), Date.now());
  return new Date(earliest).toISOString();
}
