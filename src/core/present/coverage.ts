import type { ShownFile } from "./shown/shown-file";

/**
 * `checked`: there was something to check. `unreadable`: the file may hold messages, but none could be read. `empty`: it
 * holds none.
 */
export type Coverage = "checked" | "unreadable" | "empty";

/** These findings say that a text was not checked, and nothing about what it holds. */
const NOT_CHECKED = new Map<string, Coverage>([
  ["no-messages", "empty"],
  ["error-outside-mcp", "empty"],
  ["file-refused", "unreadable"],
  ["message-too-large", "unreadable"],
  ["message-unread", "unreadable"],
  ["excerpt", "unreadable"],
]);

export function coverageOf({ layout, messages, findings }: ShownFile): Coverage {
  if (messages.length > 0 || layout.kind === "configuration") return "checked";
  if (layout.kind === "lesson") return findings.some(({ rule }) => NOT_CHECKED.has(rule.name)) ? "empty" : "checked";
  // A warning that was read from error text is no check, and must not let the file pass.
  const isErrorText = layout.kind === "text" || layout.kind === "log";
  const said = new Set(
    findings.map(
      ({ rule, severity }) =>
        NOT_CHECKED.get(rule.name) ?? (isErrorText && severity === "warning" ? "unreadable" : "checked"),
    ),
  );
  return said.has("checked") ? "checked" : said.has("unreadable") ? "unreadable" : "empty";
}
