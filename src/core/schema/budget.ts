import type { Json } from "../base/json";

/** A step is about the work of trying one small subschema on one value. */
const STEPS_FOR_ANY_VALUE = 10_000;
const STEPS_PER_CHARACTER = 50;
const MOST_STEPS = 3_000_000;

/** This many characters can be scanned, copied or matched in one step. */
const CHARACTERS_PER_STEP = 50;

export class OverBudget extends Error {}

/**
 * Limits the work of one check to a multiple of the value's size, so a file takes linear time whatever its schemas say.
 * It counts steps and not time, so the verdict is the same on every machine.
 */
export class Budget {
  private spent = 0;
  private limit = STEPS_FOR_ANY_VALUE;

  constructor(private readonly value: Json) {}

  spend(steps: number): void {
    this.spent += steps;
    if (this.spent <= this.limit) return;
    // Few checks get this far, so the value is not measured before.
    if (this.limit === STEPS_FOR_ANY_VALUE) {
      this.limit = Math.min(MOST_STEPS, this.limit + STEPS_PER_CHARACTER * JSON.stringify(this.value).length);
    }
    if (this.spent > this.limit) throw new OverBudget();
  }

  spendOnKey({ length }: string): void {
    this.spend(1 + Math.floor(length / CHARACTERS_PER_STEP));
  }

  spendOnCharacters(count: number): void {
    this.spend(Math.floor(count / CHARACTERS_PER_STEP));
  }
}
