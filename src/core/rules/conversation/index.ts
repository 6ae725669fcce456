import type { RuleFamily } from "../rule";

/** The rules that need more than one message to decide. */
export const CONVERSATION_FAMILIES: readonly RuleFamily[] = [];
