import { say, sentences, type Text } from "../base/text";
import type { Rule } from "../model/rule";
import type { Sighting } from "./family";

const TOO_MANY = say("There are too many such findings to list each.", "这类问题太多，不再逐个列出。");

/** No rule gives this as a cause. */
const CROWDED = "\0";

/** Past a limit, a rule's sightings lose their own wording and are counted in one finding. Each still fails its check. */
export class Crowding {
  private readonly byRule = new Map<Rule, { count: number; causes: Set<string | undefined>; message?: Text }>();

  constructor(private readonly mostListed: number) {}

  admit(sighting: Sighting): Sighting {
    const { rule, cause } = sighting;
    let seen = this.byRule.get(rule);
    if (!seen) this.byRule.set(rule, (seen = { count: 0, causes: new Set() }));
    if (++seen.count <= this.mostListed) {
      if (cause !== undefined) seen.causes.add(cause);
      return sighting;
    }
    const { about, at, severity, needs, suppressedBy, restsOn, explains } = sighting;
    const message = (seen.message ??= sentences(say(`${rule.title.en}.`, `${rule.title.zh}。`), TOO_MANY));
    const shared = seen.causes.has(cause) ? cause : CROWDED;
    return { rule, about, at, severity, needs, suppressedBy, restsOn, explains, message, cause: shared };
  }
}
