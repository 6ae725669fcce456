import { searchFor } from "./search";
import type { ShownEvent, ShownFile } from "./shown/shown-file";
import type { ShownMessage } from "./shown/shown-message";
import { hasProblem, timelineOf } from "./timeline";

export interface Filter {
  readonly search?: string;
  readonly connection?: number;
  readonly method?: string;
  readonly problemsOnly?: boolean;
}

/** The rows that pass, in wire order. */
export interface RowList {
  /** Each row's place in the whole timeline, by which it is asked for. */
  readonly positions: readonly number[];
  /** Each row's message, or -1 for an event. */
  readonly messages: readonly number[];
}

/** A request and its response stay or go together. */
export function filterRows(file: ShownFile, { search, connection, method, problemsOnly }: Filter): RowList {
  const words = search?.trim();
  const mentions = words ? searchFor(words, file) : undefined;
  const passes = (item: ShownMessage | ShownEvent): boolean => {
    const message = "before" in item ? undefined : item;
    if (connection !== undefined && item.connection !== connection) return false;
    if (method !== undefined && message?.method !== method) return false;
    if (problemsOnly && !hasProblem(item, file)) return false;
    const { request = item, response = item } = message?.exchange ?? {};
    return !mentions || mentions(request) || mentions(response);
  };

  const [positions, messages]: [number[], number[]] = [[], []];
  timelineOf(file).forEach((item, position) => {
    if (!passes(item)) return;
    positions.push(position);
    messages.push("before" in item ? -1 : item.index);
  });
  return { positions, messages };
}
