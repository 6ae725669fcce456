import { asString, valueAt, type JsonObject, type Path } from "../base/json";

/** A Server makes these up and a Client hands them back, so they differ from run to run. By the parameter's name. */
export const ISSUED_PARAMETERS = ["cursor", "requestState", "taskId"] as const;
export type IssuedParameter = (typeof ISSUED_PARAMETERS)[number];

const PLACES: Readonly<Record<IssuedParameter, readonly Path[]>> = {
  cursor: [["nextCursor"]],
  requestState: [["requestState"]],
  taskId: [["task", "taskId"], ["taskId"]],
};

export function issuedIn(result: JsonObject | undefined, parameter: IssuedParameter): string | undefined {
  return PLACES[parameter].map((path) => asString(valueAt(result, path))).find((value) => value !== undefined);
}

/** The member of each list's result that holds its items. */
export const LIST_MEMBERS: ReadonlyMap<string, string> = new Map([
  ["tools/list", "tools"],
  ["resources/list", "resources"],
  ["resources/templates/list", "resourceTemplates"],
  ["prompts/list", "prompts"],
]);
