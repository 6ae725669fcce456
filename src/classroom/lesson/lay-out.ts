import type { Json } from "../../core/base/json";

const WIDTH = 60;

/** JSON with short values kept on one line, so that a request and its response fit on a small screen together. */
export function layOut(value: Json | undefined, indent = "", used = 0): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  const inner = `${indent}  `;
  const parts = Object.entries(value).map(([key, item]) => {
    const label = Array.isArray(value) ? "" : `${JSON.stringify(key)}: `;
    return label + layOut(item, inner, label.length);
  });
  const [open, close, gap] = Array.isArray(value) ? ["[", "]", ""] : ["{", "}", parts.length > 0 ? " " : ""];
  const line = open + gap + parts.join(", ") + gap + close;
  // A message and a content block always get a line for each field, so that an id or a body is easy to edit.
  const fits = indent.length > 2 && used > 0 && !line.includes("\n") && indent.length + used + line.length <= WIDTH;
  return fits || parts.length === 0 ? line : `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}
