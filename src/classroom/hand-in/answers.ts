import { say, type Text } from "../../core/base/text";
import { textOf, type Question, type Words } from "../lesson/format";
import type { AnswerValue, Mark, ShownQuestion } from "./format";

// A hand-in may hold any kind of value for any question. These give the part that suits one kind, or nothing.

export function optionsIn(value: AnswerValue | undefined): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

export function marksIn(value: AnswerValue | undefined): Mark[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "object") : [];
}

/** The id of each card's place, by the card's id. */
export function placesIn(value: AnswerValue | undefined): Map<string, string> {
  return new Map(typeof value === "object" && !Array.isArray(value) ? Object.entries(value) : []);
}

/** An answer in words, with a line for each option, card or mark. */
export function answerLines(question: ShownQuestion, value: AnswerValue): Text[] {
  if (typeof value === "string") return [textOf(value)];
  const named = (items: readonly { id: string; text: Words }[], id = ""): Text =>
    textOf(items.find((item) => item.id === id)?.text ?? "?");
  const arrow = (from: Text, to: Text): Text => say(`${from.en} → ${to.en}`, `${from.zh} → ${to.zh}`);
  switch (question.kind) {
    case "text":
      return [];
    case "choice":
      return optionsIn(value).map((id) => named(question.options, id));
    case "sort":
      return question.cards.map(({ id, text }) => arrow(textOf(text), named(question.places, placesIn(value).get(id))));
    case "mark":
      return marksIn(value).map(({ role, label }) => arrow(named(question.roles, role), textOf(label)));
  }
}

/** The lesson's own answer to a choice or a sorting, in the form in which a student's is kept. */
export function keyOf(question: Question): AnswerValue | undefined {
  if (question.kind === "choice") return question.answer;
  if (question.kind !== "sort") return undefined;
  const places = question.cards.flatMap(({ id, answer }) => (answer ? [[id, answer] as const] : []));
  return places.length === question.cards.length ? Object.fromEntries(places) : undefined;
}

/** Whether there is enough of an answer to hand in. */
export function isComplete(question: ShownQuestion, value: AnswerValue): boolean {
  switch (question.kind) {
    case "text":
      return typeof value === "string" && value.trim() !== "";
    case "choice":
      return optionsIn(value).length > 0;
    case "sort":
      return question.cards.every(({ id }) => placesIn(value).has(id));
    case "mark":
      return question.roles.every(({ id }) => marksIn(value).some(({ role }) => role === id));
  }
}
