import { CHECK_NAMES } from "../core";
import { asArray, asObject, asString, isObject, type Json, type JsonObject } from "../core/base/json";

// From format 1 to format 2. Each function is given a file that nobody has checked yet, so it leaves alone whatever it
// does not recognise, for the format's own check to report.

/** Format 2 only adds fields. */
export function migrateLesson(lesson: JsonObject): JsonObject {
  return lesson.lessonFormat === 1 ? { ...lesson, lessonFormat: 2 } : lesson;
}

/** Format 1 always predicted all four checks, and kept a sorting as a list in the order of the cards. */
export function migrateHandIn(handIn: JsonObject): JsonObject {
  if (handIn.handInFormat !== 1) return handIn;
  const steps = mapObjects(handIn.steps, (work) => {
    const questions = withId(asObject(handIn.lesson)?.steps, work.id)?.questions;
    const byCard = (answer: JsonObject): JsonObject => {
      const [cards, places] = [asArray(withId(questions, answer.question)?.cards), asArray(answer.value)];
      if (!cards || !places) return answer;
      const pairs = cards.map((card, index) => [asString(asObject(card)?.id) ?? "", places[index]] as const);
      return { ...answer, value: Object.fromEntries(pairs.filter(([, place]) => place)) };
    };
    return {
      ...work,
      ...(isObject(work.plan) && { plan: { ...work.plan, checks: [...CHECK_NAMES] } }),
      answers: mapObjects(work.answers, byCard),
      drafts: mapObjects(work.drafts, byCard),
    };
  });
  return { ...handIn, handInFormat: 2, steps };
}

function mapObjects(list: Json | undefined, change: (item: JsonObject) => JsonObject): Json | undefined {
  return asArray(list)?.map((item) => (isObject(item) ? change(item) : item)) ?? list;
}

function withId(list: Json | undefined, id: Json | undefined): JsonObject | undefined {
  return asObject(asArray(list)?.find((item) => asObject(item)?.id === id));
}
