import { asArray, asString, type Json } from "../../base/json";
import { issuedIn, LIST_MEMBERS } from "../../protocol/issued-values";
import type { ShownExchange } from "../shown/shown-exchange";
import type { ShownFile } from "../shown/shown-file";

/** One list, with all the pages of it that a file holds. */
export interface PagedList {
  readonly first: ShownExchange;
  readonly items: Json[];
  /** Its last page is in the file. */
  isWhole: boolean;
}

/** The list that each list request of a file belongs to. */
export function listsIn({ exchanges }: ShownFile): ReadonlyMap<ShownExchange, PagedList> {
  const lists = new Map<ShownExchange, PagedList>();
  const byCursor = new Map<string, PagedList>();
  for (const exchange of exchanges) {
    const { request, response, outcome } = exchange;
    const member = LIST_MEMBERS.get(request.method ?? "");
    if (member === undefined) continue;
    const keyOf = (cursor: string | undefined): string => JSON.stringify([request.connection, member, cursor]);
    const list = byCursor.get(keyOf(asString(request.params?.cursor))) ?? {
      first: exchange,
      items: [],
      isWhole: false,
    };
    lists.set(exchange, list);
    if (outcome !== "result") continue;
    for (const item of asArray(response?.result?.[member]) ?? []) list.items.push(item);
    const next = issuedIn(response?.result, "cursor");
    list.isWhole = !next;
    if (next) byCursor.set(keyOf(next), list);
  }
  return lists;
}
