import { applyEdits, modify } from "jsonc-parser";
import { ISSUED_PARAMETERS, issuedIn, type OutgoingMessage } from "../core";
import { asString, type JsonObject } from "../core/base/json";

/** A cursor or task id in a file means nothing to the real Server, so it is replaced by the one that this Server issued. */
export class IssuedValues {
  private readonly real = new Map<string, string | undefined>();
  /** The file's request states for which the real Server asked for input, and issued none. They are left out. */
  private readonly needless = new Set<string>();

  /** `result` is undefined where the request was not sent, or failed. */
  learn({ ownResult }: OutgoingMessage, result: JsonObject | undefined): void {
    for (const parameter of ISSUED_PARAMETERS) {
      const own = issuedIn(ownResult, parameter);
      const [key, real] = [`${parameter} ${own}`, issuedIn(result, parameter)];
      if (own && !real && result?.resultType === "input_required") this.needless.add(key);
      // A later response only repeats a task's id, and must not unlearn it by failing.
      if (own && (real || parameter !== "taskId" || !this.real.has(key))) this.real.set(key, real || undefined);
    }
  }

  /** Undefined if the message needs a value that the real Server has not issued. */
  renew(message: OutgoingMessage): OutgoingMessage | undefined {
    let { json, params } = message;
    for (const parameter of ISSUED_PARAMETERS) {
      const key = `${parameter} ${asString(params?.[parameter])}`;
      if (!this.real.has(key)) continue;
      const real = this.real.get(key);
      if (real === undefined && !this.needless.has(key)) return undefined;
      json = applyEdits(json, modify(json, ["params", parameter], real, {}));
      params = { ...params, [parameter]: real };
    }
    return { ...message, json, params };
  }
}
