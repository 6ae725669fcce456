import type { RuleFamily } from "../rule";

/** The rules for captures that hold HTTP headers. */
export const HTTP_FAMILIES: readonly RuleFamily[] = [];
