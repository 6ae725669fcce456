import type { ParseArgsConfig } from "node:util";
import { listOf, UserError, say, type Language, type Text } from "../core/base/text";

export const EXIT = { clean: 0, errors: 1, couldNotRun: 2 } as const;

export interface Verb {
  /** What follows the verb's name, as in `PATH… [--format text|json]`. */
  readonly usage: string;
  readonly summary: Text;
  /** `--lang` and `--help` are added to these. */
  readonly options: NonNullable<ParseArgsConfig["options"]>;
  /** Returns the exit status. A thrown `UserError` is printed and gives status 2. */
  run(invocation: Invocation): number | Promise<number>;
}

export interface Invocation {
  readonly options: Readonly<Record<string, unknown>>;
  readonly operands: readonly string[];
  /** Everything after a `--`, if there is one, for a verb that takes a target. For any other verb those are operands. */
  readonly command?: readonly string[];
  readonly language: Language;
}

/** The value of an option with fixed choices. The first is the default. */
export function choice<Choice extends string>(
  name: string,
  value: unknown,
  choices: readonly [Choice, ...Choice[]],
): Choice {
  const chosen = value === undefined ? choices[0] : choices.find((candidate) => candidate === value);
  if (chosen) return chosen;
  const { en, zh } = listOf(choices, "or");
  throw new UserError(say(`--${name} has to be ${en}.`, `--${name} 应当是 ${zh}。`));
}

export function complain(text: string): void {
  console.error(`mcp-roundtrip: ${text}`);
}
