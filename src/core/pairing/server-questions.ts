// Up to 2025-11-25 a Server asks a Client something in a request, and after that inside a result. This gives both forms
// one shape, so that each rule about them is written once.
import { asObject, asString, valueAt, type JsonObject, type Path } from "../base/json";
import { memoize } from "../base/memoize";
import type { Message, Session } from "../model/conversation";
import { TASKS_EXTENSION } from "../protocol/meta-keys";
import { declaredInHandshake, declaredInRequest, declares, type Declaration } from "./declarations";
import { roundsIn } from "./input-rounds";
import { isLegacy, paramsOf, responseTo, resultsOf, sent } from "./session-facts";
import { statesOfTasks } from "./task-states";

export interface Question {
  readonly method: string;
  readonly about: Message;
  /** Leads to the object that holds `method` and `params`. */
  readonly path: Path;
  readonly params: JsonObject;
  /** What the Client had declared when it was asked. */
  readonly declaration: Declaration | undefined;
  readonly answer: Answer | undefined;
}

export interface Answer {
  readonly about: Message;
  readonly path: Path;
  readonly value: JsonObject;
}

/** Each method that a Server may ask for, with the member that marks its answer. */
export const ANSWER_MARKS: ReadonlyMap<string, string> = new Map([
  ["elicitation/create", "action"],
  ["sampling/createMessage", "role"],
  ["roots/list", "roots"],
]);

export const questionsIn = memoize((session: Session): readonly Question[] => [
  ...requested(session),
  ...inResults(session),
  ...inTasks(session),
]);

function requested(session: Session): Question[] {
  const declaration = declaredInHandshake(session, "client");
  return [...ANSWER_MARKS.keys()].flatMap((method) =>
    sent(session, method)
      .filter(({ condition }) => condition === "whole")
      .map((about) => ({
        method,
        about,
        path: [],
        params: about.params ?? {},
        declaration: isLegacy(about) ? declaration : undefined,
        answer: answerAt(responseTo(about), ["result"]),
      })),
  );
}

function inResults(session: Session): Question[] {
  const { unfinished, retries } = roundsIn(session);
  const retryOf = new Map(
    retries.flatMap(({ interim, request, state }) => (state === "echoed" ? [[interim, request]] : [])),
  );
  return unfinished.flatMap((about) => embedded(about, () => retryOf.get(about)));
}

/** A task repeats its questions at every poll, under keys that it never uses for another question. */
function inTasks(session: Session): Question[] {
  const place = (taskId: unknown, key: string | number | undefined): string => JSON.stringify([asString(taskId), key]);
  const updates = new Map<string, Message>();
  for (const update of sent(session, "tasks/update")) {
    const params = paramsOf(update);
    for (const key in asObject(params?.inputResponses)) updates.set(place(params?.taskId, key), update);
  }
  const creations = statesOfTasks(session).filter(({ isCreation }) => isCreation);
  const declarations = new Map(creations.map(({ taskId, about }) => [taskId, declaredInRequest(about.exchange)]));
  const questions = new Map<string, Question>();
  for (const about of resultsOf(session, "tasks/get")) {
    const taskId = about.result?.taskId;
    // A task uses the capabilities of its first request, which later requests need not repeat. If that request did not
    // even declare tasks, the task itself is the mistake.
    const declared = declarations.get(asString(taskId) ?? "");
    const declaration = declared && declares(declared, ["extensions", TASKS_EXTENSION]) ? declared : undefined;
    for (const question of embedded(about, (key) => updates.get(place(taskId, key)))) {
      const key = place(taskId, question.path.at(-1));

      if (!questions.has(key)) questions.set(key, { ...question, declaration });
    }
  }
  return [...questions.values()];
}

function embedded(about: Message, responderOf: (key: string) => Message | undefined): Question[] {
  return Object.entries(asObject(about.result?.inputRequests) ?? {}).flatMap(([key, value]) => {
    const question = asObject(value);
    const method = asString(question?.method) ?? "";
    if (!ANSWER_MARKS.has(method)) return [];
    return {
      method,
      about,
      path: ["result", "inputRequests", key],
      params: asObject(question?.params) ?? {},
      declaration: declaredInRequest(about.exchange),
      answer: answerAt(responderOf(key), ["params", "inputResponses", key]),
    };
  });
}

function answerAt(about: Message | undefined, path: Path): Answer | undefined {
  const value = asObject(valueAt(about?.value, path));
  return about && value && { about, path, value };
}
