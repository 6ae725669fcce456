import { createStore, get, set, update, values } from "idb-keyval";

/** Values by key. Whoever reads one must be ready for anything, since other pages on the disk share the database. */
export interface Database {
  /** False where the browser will not store anything, so that the values last only as long as the tab. */
  readonly isLasting: boolean;
  get(key: string): Promise<unknown>;
  values(): Promise<unknown[]>;
  /** No other tab writes between the reading and the writing. */
  update(key: string, change: (old: unknown) => unknown): Promise<void>;
}

/** A browser that blocks storage may never say so. */
const PATIENCE_MS = 4000;

export async function openDatabase(): Promise<Database> {
  try {
    const store = createStore("mcp-roundtrip", "values");
    await Promise.race([set("probe", true, store), new Promise((_, reject) => setTimeout(reject, PATIENCE_MS))]);
    return {
      isLasting: true,
      get: (key) => get(key, store),
      values: () => values(store),
      update: (key, change) => update(key, change, store),
    };
  } catch {
    const kept = new Map<string, unknown>();
    return {
      isLasting: false,
      get: (key) => Promise.resolve(kept.get(key)),
      values: () => Promise.resolve([...kept.values()]),
      update: (key, change) => Promise.resolve(void kept.set(key, change(kept.get(key)))),
    };
  }
}
