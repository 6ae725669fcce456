// Node cannot catch its own running out of memory, but it can catch a worker thread's. So a command with a large file
// is run again in one. That also leaves the main thread free to show progress.
import { statSync } from "node:fs";
import type * as V8 from "node:v8";
import { LARGEST_LIMITS, limitsFor, type Limits } from "../core/base/limits";
import type { Language } from "../core/base/text";
import { readContent, STANDARD_INPUT, type Content } from "./reading";

/** What the worker tells the main thread. */
export type JobMessage = { readonly output: Uint8Array } | { readonly path: string; readonly progress: string };

export interface JobData {
  readonly piped: Map<string, Content>;
  readonly hasColours: boolean;
}

/** Set for the worker. Asking `node:worker_threads` instead would slow every start. */
export const IN_WORKER = "MCP_ROUNDTRIP_WORKER";

/** A file of up to this many bytes fits any usual heap. */
const SMALL = 100_000;
/** The worst files that we know of take less memory than this for each of their bytes. */
const HEAP_PER_BYTE = 550;

/** A pipe can be read only once, and only then is its size known. */
let piped = new Map<string, Content>();
let post: ((message: JobMessage) => void) | undefined;

/** Runs a command's work on these files. It must not have printed or written anything yet. */
export async function runJob(paths: readonly string[], language: Language, work: () => number): Promise<number> {
  if (process.env[IN_WORKER]) {
    const threads = await import("node:worker_threads");
    const { parentPort } = threads;
    if (parentPort) {
      const data = threads.workerData as JobData;
      piped = data.piped;
      process.stdout.isTTY = data.hasColours;
      post = (message) => parentPort.postMessage(message);
      return work();
    }
  }
  if (!paths.map(sizeOf).some(isLong)) return work();
  const { watchWorker } = await import("./watch-worker");
  return watchWorker(piped, heapBytes(), language);
}

/** False on the main thread, which then has to act for itself. */
export function tellMainThread(message: JobMessage): boolean {
  post?.(message);
  return post !== undefined;
}

/** Where nothing would catch running out of memory, half of the heap is kept in reserve. */
export function limitsForSize(size: number, isWatched = post !== undefined): Limits {
  return size <= SMALL ? LARGEST_LIMITS : limitsFor(heapBytes() / (isWatched ? 1 : 2));
}

export function contentOf(path: string): Content {
  const content = piped.get(path) ?? readContent(path, (size) => limitsForSize(size).length);
  piped.delete(path);
  return content;
}

/** Whatever is wrong with the path is reported when the work reads it. */
function sizeOf(path: string): number {
  try {
    const facts = path === STANDARD_INPUT ? undefined : statSync(path);
    if (facts?.isFile()) return facts.size;
    const content = piped.get(path) ?? readContent(path, (size) => limitsForSize(size, true).length);
    piped.set(path, content);
    return content.isTooLong ? Infinity : content.bytes.length;
  } catch {
    return 0;
  }
}

function isLong(size: number): boolean {
  return size > SMALL && size * HEAP_PER_BYTE > heapBytes();
}

function heapBytes(): number {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- An import would load it at every start.
  return (require("node:v8") as typeof V8).getHeapStatistics().heap_size_limit;
}
