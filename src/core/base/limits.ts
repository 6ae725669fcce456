/** How much one file may hold. It depends on the memory at hand, so it is a setting. */
export interface Limits {
  /** Characters, or bytes where the text is not read yet. */
  readonly length: number;
  readonly messages: number;
  /** Numbers, strings, objects and so on. Each takes far more memory than its text. */
  readonly values: number;
}

/** For the editor and the web page. A check runs at each edit there, so it has to end within seconds. */
export const EDITOR_LIMITS: Limits = { length: 70_000_000, messages: 120_000, values: 4_000_000 };

/** 400 MB by either way of counting, and a million messages with room for a recording's handshake. */
export const LARGEST_LIMITS: Limits = { length: 420_000_000, messages: 1_001_000, values: 30_000_000 };

/** The heap, in bytes, that the largest limits need. */
export const HEAP_FOR_LARGEST = 2000 * 2 ** 20;

/** Memory grows in step with a file, so a smaller heap gets its share of each limit. */
export function limitsFor(heapBytes: number): Limits {
  if (heapBytes >= HEAP_FOR_LARGEST) return LARGEST_LIMITS;
  const share = (limit: number): number => Number(((limit * heapBytes) / HEAP_FOR_LARGEST).toPrecision(2));
  const { length, messages, values } = LARGEST_LIMITS;
  return { length: share(length), messages: share(messages), values: share(values) };
}

/** So much of a refused file is read, to learn its evidence state. */
export const START_LENGTH = 65_536;

/** Levels of brackets in one message. Real tool schemas reach a few dozen. */
export const MAX_DEPTH = 200;

/** Values in one message. Placing a finding in it takes about 300 bytes for each. */
export const MAX_VALUES = 1_000_000;

/** Mistakes of syntax in one file, and likewise its comments and look-alike punctuation. */
export const MAX_FLAWS = 100_000;

/** Findings under one rule that are worded and placed one by one. Each takes more memory than its message. */
export const MAX_LISTED = 50_000;

/** The limit that one message, or another part of a file, goes past. */
export type Excess = "too-deep" | "too-wide";

export type Refusal = Excess | "too-long" | "too-many" | "too-many-values" | "too-damaged" | "binary";

/** Thrown while reading a file that is past a limit. `read` turns it into a finding. */
export class Refused extends Error {
  constructor(
    readonly reason: Refusal,
    readonly offset = 0,
  ) {
    super(reason);
  }
}

let current = EDITOR_LIMITS;

/** Sets the limits while one text is read. Reading is synchronous, so they never reach another file. */
export function withLimits<Result>(limits: Limits, read: () => Result): Result {
  const outer = current;
  current = limits;
  try {
    return read();
  } finally {
    current = outer;
  }
}

export function currentLimits(): Limits {
  return current;
}

/** Refuses a file with so many messages. The finding goes at the file's start, where it is seen. */
export function limitMessages(count: number): void {
  if (count > current.messages) throw new Refused("too-many");
}

/** The same for all that stands where a message may. A recording also has lines for events and HTTP statuses. */
export function limitItems(count: number): void {
  limitMessages(count / 2);
}
