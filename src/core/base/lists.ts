/** The items that remain after removing one item for each of the names. */
export function without<Item>(
  items: readonly Item[],
  names: readonly string[],
  nameOf: (item: Item) => string,
): Item[] {
  const unused = new Map<string, number>();
  for (const name of names) unused.set(name, (unused.get(name) ?? 0) + 1);
  return items.filter((item) => {
    const count = unused.get(nameOf(item)) ?? 0;
    unused.set(nameOf(item), count - 1);
    return count <= 0;
  });
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** In the order in which each key first appears. */
export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}
