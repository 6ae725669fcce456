// A message is judged in two parts: its envelope, and the params or result that its method calls for.
import { asObject, type JsonObject } from "../base/json";
import { memoize } from "../base/memoize";
import { ENVELOPES } from "./description/envelope";
import { INPUT_REQUIRED } from "./description/input";
import { result } from "./description/metadata";
import { TASK_RESULT } from "./description/tasks";
import { METHODS } from "./methods";
import { isModernRevision, type Revision } from "./revisions";
import { alternativesOf, type Method, type Plain, type Revisions, type Shape } from "./shape";

export interface Subject {
  value: JsonObject;
  kind: "request" | "notification" | "response";
  /** For a response, the method of its request. */
  method: string | undefined;
  revision: Revision | undefined;
}

const EXTENSION_RESULT = result();

/** Every shape that `envelopeOf` and `bodyOf` can give, in the order of their generated validators. */
export const PARTS: readonly Shape[] = [
  ...Object.values(ENVELOPES),
  INPUT_REQUIRED,
  TASK_RESULT,
  EXTENSION_RESULT,
  ...new Set([...METHODS.values()].flatMap(({ params, result }) => (result ? [params, result] : [params]))),
];

export function envelopeOf({ kind, value }: Subject, method: Method | undefined, revision: Revision): Plain {
  if (kind === "response") return value.result === undefined ? ENVELOPES.error : ENVELOPES.result;
  const lacksParams =
    value.params === undefined && method !== undefined && revisionsNeedingParams(method).includes(revision);
  if (kind === "request") return lacksParams ? ENVELOPES.requestWithParams : ENVELOPES.request;
  return lacksParams ? ENVELOPES.notificationWithParams : ENVELOPES.notification;
}

export function bodyKeyOf({ kind }: Subject): "params" | "result" {
  return kind === "response" ? "result" : "params";
}

export function bodyOf({ kind, value }: Subject, method: Method, revision: Revision | undefined): Shape | undefined {
  if (kind !== "response") return method.params;
  if (revision && !isModernRevision(revision)) return method.result;
  const resultType = resultTypeOf(asObject(value.result), method);
  if (resultType === "complete") return method.result;
  if (resultType === "input_required") return INPUT_REQUIRED;
  return resultType === "task" ? TASK_RESULT : EXTENSION_RESULT;
}

/** A result that does not say is complete, unless it plainly asks for input. */
function resultTypeOf(result: JsonObject | undefined, method: Method): string {
  if (typeof result?.resultType === "string") return result.resultType;
  const asksForInput = result?.inputRequests !== undefined || result?.requestState !== undefined;
  return asksForInput && method.resultTypes?.includes("input_required") ? "input_required" : "complete";
}

/** `params` may be left out wherever it need hold nothing. */
export const revisionsNeedingParams = memoize((method: Method): Revisions =>
  method.revisions.filter((revision) =>
    alternativesOf(method.params, revision).every(({ fields = {} }) =>
      Object.values(fields).some(({ requiredIn }) => requiredIn.includes(revision)),
    ),
  ),
);
