import { valueAt, type Json } from "../base/json";
import { append } from "../base/lists";
import { isMasked } from "../base/mask";
import { memoize } from "../base/memoize";
import type { Id } from "../model/message";
import type { ShownExchange } from "./shown/shown-exchange";
import type { ShownFile } from "./shown/shown-file";

/** Only this many of the latest requests under one id are compared, which keeps the time linear. */
const MOST_COMPARED = 50;

/** The exchange of another file that has the very same request, as a fixture and its recording do. */
export function sameRequestIn(other: ShownFile, { request }: ShownExchange): ShownExchange | undefined {
  const candidates = exchangesById(other).get(request.id) ?? [];
  return candidates.slice(-MOST_COMPARED).findLast((candidate) => mayBeEqual(candidate.request.value, request.value));
}

/** Each side of each session counts its own requests, so one id may stand for several. */
const exchangesById = memoize(({ exchanges }: ShownFile) => {
  const byId = new Map<Id | undefined, ShownExchange[]>();
  for (const exchange of exchanges) append(byId, exchange.request.id, exchange);
  return byId;
});

/** A recorder knows more secrets than the file shows, so a value that is masked on either side may be any value. */
function mayBeEqual(a: Json | undefined, b: Json | undefined): boolean {
  if (isMasked(a) || isMasked(b)) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  const keys = Object.keys(a);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && mayBeEqual(valueAt(a, [key]), valueAt(b, [key])))
  );
}
