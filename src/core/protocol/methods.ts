import { isObject, type JsonObject } from "../base/json";
import { nearMiss } from "../base/near-miss";
import { COMPLETION_METHOD } from "./description/completion";
import { ELICIT, ELICITATION_COMPLETE } from "./description/elicitation";
import { LIFECYCLE_METHODS } from "./description/lifecycle";
import { PROMPT_METHODS } from "./description/prompts";
import { RESOURCE_METHODS } from "./description/resources";
import { LIST_ROOTS, ROOTS_CHANGED } from "./description/roots";
import { CREATE_MESSAGE } from "./description/sampling";
import { SUBSCRIPTION_METHODS } from "./description/subscriptions";
import { TASK_METHODS } from "./description/tasks";
import { TOOL_METHODS } from "./description/tools";
import { UTILITY_METHODS } from "./description/utilities";
import { isModernRevision, type Revision } from "./revisions";
import { alternativesOf, type Method, type Senders } from "./shape";

export type { Method };

export const METHODS: ReadonlyMap<string, Method> = new Map(
  [
    ...TOOL_METHODS,
    ...LIFECYCLE_METHODS,
    ...RESOURCE_METHODS,
    ...PROMPT_METHODS,
    COMPLETION_METHOD,
    ...UTILITY_METHODS,
    ...SUBSCRIPTION_METHODS,
    CREATE_MESSAGE,
    ELICIT,
    ELICITATION_COMPLETE,
    LIST_ROOTS,
    ROOTS_CHANGED,
    ...TASK_METHODS,
  ].map((method) => [method.name, method]),
);

const NOBODY: Senders = [];

/** Who may send the method in this revision (nobody, if it lacks the method), or in any revision. */
export function sendersOf(method: Method, revision: Revision | undefined): Senders {
  if (revision === undefined) return method.senders;
  if (!method.revisions.includes(revision)) return NOBODY;
  return (isModernRevision(revision) && method.modernSenders) || method.senders;
}

const WITH_RESULT_TYPES = [...METHODS.values()].filter(({ resultTypes }) => resultTypes);

/** The methods whose results look most like this one. It is empty if no member points to a method. */
export function methodsAnsweredBy(result: JsonObject): Method[] {
  const { resultType } = result;
  const byType = WITH_RESULT_TYPES.filter((method) => method.resultTypes?.some((type) => type === resultType));
  if (byType.length > 0) return byType;
  const holds = (name: string): boolean => result[name] !== undefined;
  const candidates = (signatures ??= [...METHODS.values()].flatMap(signaturesOf))
    .filter(({ needed }) => needed.some(holds))
    .map(({ method, members, needed }) => ({
      method,
      // Explaining more members counts first. Lacking fewer breaks a tie.
      fit: members.filter(holds).length + needed.filter(holds).length / (needed.length + 0.5),
    }));
  const best = Math.max(...candidates.map(({ fit }) => fit));
  return [...new Set(candidates.filter(({ fit }) => fit === best).map(({ method }) => method))];
}

export const EMPTY_RESULTS: ReadonlySet<string | undefined> = new Set([
  "ping",
  "logging/setLevel",
  "resources/subscribe",
  "resources/unsubscribe",
  "tasks/update",
  "tasks/cancel",
]);

/** Whether something in a response's result points to this method. An error, or a vendor's method, rules nothing out. */
export function resemblesResponseTo(method: string, { result }: JsonObject): boolean {
  if (result === undefined || !METHODS.has(method) || method === "tasks/result") return true;
  if (!isObject(result)) return false;
  if (Object.keys(result).every((key) => key === "_meta" || key === "resultType")) return EMPTY_RESULTS.has(method);
  return "task" in result || methodsAnsweredBy(result).some(({ name }) => name === method);
}

interface Signature {
  method: Method;
  members: string[];
  needed: string[];
}

let signatures: Signature[] | undefined;

const SHARED_MEMBERS = ["resultType", "ttlMs", "cacheScope", "_meta"];

function signaturesOf(method: Method): Signature[] {
  return (method.result ? alternativesOf(method.result) : []).map(({ fields = {} }) => {
    const members = Object.keys(fields).filter((name) => !SHARED_MEMBERS.includes(name));
    return { method, members, needed: members.filter((name) => fields[name]?.requiredIn.length) };
  });
}

/** The method that an unknown name is evidently a typo for. */
export function methodMeantBy(name: string): string | undefined {
  const prefixed = `notifications/${name}`;
  return METHODS.has(prefixed) ? prefixed : (nearMiss(name, METHODS.keys()) ?? methodOfFunction(name));
}

/** The SDKs put the verb first: `list_tools` and `callTool` send `tools/list` and `tools/call`. */
function methodOfFunction(name: string): string | undefined {
  const [, verb, noun] = /^(list|call|read|get)[_./-]?([a-z]+?)s?$/.exec(name.slice(0, 40).toLowerCase()) ?? [];
  const method = `${noun}s/${verb}`;
  return METHODS.has(method) ? method : undefined;
}
