/** Characters in one file. */
export const MAX_LENGTH = 100_000_000;

/** Levels of brackets. Real tool schemas reach a few dozen. */
export const MAX_DEPTH = 200;

/** Messages in one file, counting whatever else stands in a message's place. */
export const MAX_MESSAGES = 250_000;

/** Mistakes of syntax in one file, and likewise its comments and look-alike punctuation. */
export const MAX_FLAWS = 200_000;

export type Refusal = "too-long" | "too-deep" | "too-many" | "too-damaged" | "binary";

/** Thrown while reading a file that is past a limit. `read` turns it into a finding. */
export class Refused extends Error {
  constructor(
    readonly reason: Refusal,
    readonly offset = 0,
  ) {
    super(reason);
  }
}
