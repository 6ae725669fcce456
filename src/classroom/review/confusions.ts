import { CHECK_NAMES } from "../../core";
import { quote, say, type Text } from "../../core/base/text";
import { optionsIn, placesIn } from "../hand-in/answers";
import type { AnswerValue, Prediction } from "../hand-in/format";
import { textOf, type Question } from "../lesson/format";
import { changesRequestId, type Change } from "../lesson/values";

const IDS_MIXED_UP = say("Mixing up the request id and the document id", "混淆了请求编号和文档编号");
const VALID_AS_PERMITTED = say("Taking a valid message for a permitted one", "把报文合规当成了获得允许");
const BODY_EXCUSES_ID = say("Ignoring the request id because the text looks right", "觉得正文像答案，请求编号就不要紧");
const ID_PROVES_DOCUMENT = say(
  "Thinking that equal request ids mean the right document",
  "以为请求编号对上了，文档就对了",
);
const FAILED_AS_MALFORMED = say(
  "Thinking that a failed call means a badly written message",
  "把调用没办成当成了报文写错",
);
const CHECKS_GO_ON = say(
  "Expecting later checks to go on after the permission or the id has failed",
  "以为权限或请求编号没通过之后，后面的检查还有结论",
);

/**
 * The confusion that a prediction suggests. One confusion often changes several of the four predictions, so a round
 * gives at most one. A difference that fits no pattern gives none.
 */
export function confusionInPrediction(predicted: Prediction, result: Prediction): Text | undefined {
  const took = (check: keyof Prediction, as: string, actual: string): boolean =>
    predicted[check] === as && result[check] === actual;
  const isStopped = result.permission === "fail" || result.id === "fail";
  if (took("id", "pass", "fail") && predicted.label === "fail") return IDS_MIXED_UP;
  if (took("id", "fail", "pass") && result.label === "fail") return IDS_MIXED_UP;
  if (took("structure", "fail", "pass") && (isStopped || result.label === "fail")) return FAILED_AS_MALFORMED;
  if (took("permission", "pass", "fail")) return VALID_AS_PERMITTED;
  if (took("id", "pass", "fail")) return BODY_EXCUSES_ID;
  if (took("label", "pass", "fail")) return ID_PROVES_DOCUMENT;
  const goesOn = CHECK_NAMES.some((check) => result[check] === "unchecked" && predicted[check] !== "unchecked");
  return isStopped && goesOn ? CHECKS_GO_ON : undefined;
}

/** The value asked for went into an argument instead of an id, or the other way round. */
export function confusionInChanges(made: readonly Change[], asked: readonly Change[]): Text | undefined {
  const isArgument = ({ path }: Change): boolean => path.includes(".params.arguments.");
  const typed = ({ after }: Change): string => quote(after).replaceAll('"', "");
  const isMisplaced = (change: Change, wanted: Change): boolean =>
    typed(change) === typed(wanted) &&
    ((changesRequestId(change) && isArgument(wanted)) || (isArgument(change) && changesRequestId(wanted)));
  const unasked = made.filter(({ path, after }) => !asked.some((one) => one.path === path && one.after === after));
  return unasked.some((change) => asked.some((wanted) => isMisplaced(change, wanted))) ? IDS_MIXED_UP : undefined;
}

/**
 * The confusions that the lesson names for the chosen options and misplaced cards. For a card without one, it is the
 * two places that were mixed up.
 */
export function confusionsInAnswer(question: Question, value: AnswerValue): Text[] {
  if (question.kind === "text" || question.kind === "mark" || typeof value === "string") return [];
  if (question.kind === "choice")
    return question.options.flatMap(({ id, confusion }) =>
      confusion && optionsIn(value).includes(id) ? textOf(confusion) : [],
    );
  return question.cards.flatMap(({ id: card, answer, confusion }) => {
    const [a, b] = question.places
      .filter(({ id }) => id === answer || id === placesIn(value).get(card))
      .map(({ text }) => textOf(text));
    if (a && b && confusion) return textOf(confusion);
    return a && b ? say(`Mixing up “${a.en}” and “${b.en}”`, `混淆了“${a.zh}”和“${b.zh}”`) : [];
  });
}
