import { visit } from "jsonc-parser";
import type { Span } from "../../base/span";
import { MAY_HOLD_A_BODY } from "./withhold";

const HOLDS_MESSAGES = new Set<unknown>(["fixture", "exercise", "practice"]);

/**
 * The values in a lesson's file that may be the body of a denied call, in order. Any step may deny any call of a lesson
 * that states a permission. Where the JSON is broken, nothing tells a body from the rest.
 */
export function bodiesInLesson(text: string): Span[] {
  if (!text.includes("permission")) return [];
  const bodies: Span[] = [];
  let isReadable = true;
  try {
    visit(
      text,
      {
        onError: () => void (isReadable = false),
        onLiteralValue(_value, start, length, _line, _column, pathOf) {
          const path = pathOf();
          if (path.some((step) => HOLDS_MESSAGES.has(step)) && path.some((step) => MAY_HOLD_A_BODY.test(String(step))))
            bodies.push({ start, end: start + length });
        },
      },
      { allowTrailingComma: true },
    );
  } catch {
    // Nesting deep enough to exhaust the stack is unreadable too.
    isReadable = false;
  }
  return isReadable ? bodies : [{ start: 0, end: text.length + 1 }];
}
