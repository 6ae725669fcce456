import { asArray, asObject, pathName, valueAt, type Json, type Path } from "../../core/base/json";
import type { Mark } from "../hand-in/format";
import { pathsIn } from "./paths";
import type { Places } from "./places";
import { valuesOf } from "./values";

/**
 * A corrected lesson may add, remove or reorder messages. This gives a mark that was made in the text `from` its path
 * and label in `to`, or undefined if what it marked is no longer there.
 */
export function markMover(from: string, to: Places): (mark: Mark) => Mark | undefined {
  if (from === to.text) return (mark) => mark;
  const [before, after] = [valuesOf(from), valuesOf(to.text)];
  const paths = pathsIn(before);
  return ({ role, path }) => {
    const old = paths.get(path);
    const moved = old && movedPath(old, before, after);
    const place = moved && to.named(pathName(moved));
    return place && { role, path: place.path, label: to.labelOf(place) };
  };
}

function movedPath([step, ...rest]: Path, before: Json | undefined, after: Json | undefined): Path | undefined {
  if (step === undefined) return [];
  const moved = typeof step === "number" ? movedIndex(step, asArray(before) ?? [], asArray(after) ?? []) : step;
  if (moved === undefined) return undefined;
  const inner = movedPath(rest, valueAt(before, [step]), valueAt(after, [moved]));
  return inner && [moved, ...inner];
}

/** Of several items that look alike, the second stays the second. An item that is not found was edited where it stands. */
function movedIndex(index: number, before: readonly Json[], after: readonly Json[]): number | undefined {
  for (const keyOf of [(item: Json | undefined): string => JSON.stringify(item), identityOf]) {
    const key = keyOf(before[index]);
    const alikeIn = (list: readonly Json[]): number[] => list.flatMap((item, at) => (keyOf(item) === key ? at : []));
    const moved = alikeIn(after)[alikeIn(before).indexOf(index)];
    if (moved !== undefined) return moved;
  }
  return before.length === after.length ? index : undefined;
}

/** What a message, a tool or a resource keeps when it is reworded or translated. */
function identityOf(item: Json | undefined): string {
  const entry = asObject(item);
  const { id, method, name, uri } = asObject(entry?.message) ?? entry ?? {};
  return JSON.stringify([entry?.server, entry?.from, id, method, name, uri]);
}
