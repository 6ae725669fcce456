import { CHECK_NAMES, CHECK_TITLES } from "../../core";
import type { Path } from "../../core/base/json";
import { say } from "../../core/base/text";
import { exchangeAt } from "../lesson/exercise";
import type { Exercise } from "../lesson/format";
import type { BuiltFile } from "./built-file";
import { hidden, keyToken, nothingAt, unsolvable, valueToken, type LessonFault } from "./fault";

export function isPrediction({ repair, checks }: Exercise): boolean {
  return !repair && checks?.length !== 0;
}

/** The index of the exchange that the student predicts, in a step that asks for a prediction. */
export function predictedIn({ file, text }: BuiltFile, exercise: Exercise): number | undefined {
  return isPrediction(exercise) ? exchangeAt(file, text, exercise.request) : undefined;
}

/** A prediction needs a request, and has to ask about each check that the request fails. */
export function predictionFaults(exercise: Exercise, solved: BuiltFile, at: Path): LessonFault[] {
  const { request, checks: asked = CHECK_NAMES } = exercise;
  const exchange = predictedIn(solved, exercise);
  if (exchange === undefined) {
    if (request === undefined) return [unsolvable(keyToken(...at), NO_REQUEST)];
    const known = solved.places.messages.map(({ path }) => path);
    return [
      unsolvable(
        valueToken(...at, "request"),
        solved.places.named(request) ? NOT_A_REQUEST : nothingAt(request, known),
      ),
    ];
  }
  const { checks } = solved.file.exchange(exchange);
  return CHECK_NAMES.filter((name) => checks[name].state === "fail" && !asked.includes(name)).map((name) =>
    hidden(
      keyToken(...at, "checks"),
      say(
        `The check "${name}" fails, but the student is not asked about it:`,
        `“${CHECK_TITLES[name].zh}”（${name}）这一项不通过，却没有让学生预测：`,
      ),
      checks[name].reason,
    ),
  );
}

const NO_REQUEST = say("This step's file has no request to predict.", "这一步的文件里没有可以预测的请求。");
const NOT_A_REQUEST = say(
  "What stands here in this step's file is no request. Positions count from 0.",
  "在这一步的文件里，这个位置上的不是请求。位置从 0 数起。",
);
