import type { Severity } from "../../core";
import type { Path } from "../../core/base/json";
import { didYouMean, nearMiss } from "../../core/base/near-miss";
import { quote, say, sentences, type Text } from "../../core/base/text";
import type { Fault } from "../lesson/shape-faults";

export interface LessonFault extends Fault {
  readonly rule: string;
  readonly severity?: Severity;
}

/** A token of the lesson's file: the value at a path, or its key. */
export type Token = Pick<Fault, "path" | "isKey">;

export const valueToken = (...path: Path): Token => ({ path });
export const keyToken = (...path: Path): Token => ({ path, isKey: true });

function faultUnder(rule: string): (token: Token, ...message: (Text | false | undefined)[]) => LessonFault {
  return (token, ...message) => ({ ...token, rule, message: sentences(...message) });
}

export const invalid = faultUnder("lesson-invalid");
export const unsolvable = faultUnder("lesson-step-unsolvable");
export const hidden = faultUnder("lesson-error-hidden");
export const likelyMistake = faultUnder("lesson-likely-mistake");

export function nothingAt(name: string, known: Iterable<string>): Text {
  return sentences(
    say(`This step's file has nothing at ${quote(name)}.`, `这一步的文件里没有 ${quote(name)} 这个位置。`),
    didYouMean(nearMiss(name, known)),
  );
}
