import { setTimeout } from "node:timers/promises";

/** Repeats `attempt` until it stops throwing, and returns its value. Out of time, it throws the last error. */
export async function eventually<T>(attempt: () => T | PromiseLike<T>, timeout = 30_000): Promise<T> {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(50);
    }
  }
}
