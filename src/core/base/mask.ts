import { say } from "./text";

/** What stands in a secret's place. A value that holds it is never checked, and never causes a finding. */
export const MASK = "[REDACTED]";

export const MASKED = say("A masked secret cannot be checked.", "已遮盖的机密内容无法检查。");

export function isMasked(value: unknown): boolean {
  return typeof value === "string" && value.length >= MASK.length && value.includes(MASK);
}

/** Whether `text` could be `masked` with its secrets put back. */
export function fitsAroundMasks(masked: string, text: string): boolean {
  const [first = "", ...parts] = masked.split(MASK);
  const last = parts.pop();
  if (last === undefined) return masked === text;
  let reached = first.length;
  for (const part of parts) {
    const found = text.indexOf(part, reached);
    if (found < 0) return false;
    reached = found + part.length;
  }
  return text.startsWith(first) && text.slice(reached).endsWith(last);
}
