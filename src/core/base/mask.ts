import { say } from "./text";

/** What stands in a secret's place. A value that holds it is never checked, and never causes a finding. */
export const MASK = "[REDACTED]";

export const MASKED = say("A masked secret cannot be checked.", "已遮盖的机密内容无法检查。");

export function isMasked(value: unknown): boolean {
  return typeof value === "string" && value.length >= MASK.length && value.includes(MASK);
}
