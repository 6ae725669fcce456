import type { Json } from "../../core/base/json";
import { widthOf } from "../../core/base/width";

/** How many Latin characters fit across a printed message. */
const WIDTH = 86;

/** JSON with as many fields on a line as fit, so that a whole conversation fits on a page. */
export function denseJson(value: Json | undefined, indent = ""): string {
  const flat = flatJson(value);
  if (typeof value !== "object" || value === null || widthOf(indent + flat) <= WIDTH) return flat;
  const inner = `${indent}  `;
  const lines: string[] = [];
  for (const [label, item] of membersOf(value)) {
    const member = label + flatJson(item);
    const last = lines.at(-1);
    const joined = `${last ?? ""}, ${member}`;
    if (last && !last.includes("\n") && widthOf(inner + joined) <= WIDTH) lines[lines.length - 1] = joined;
    else if (!label || typeof item !== "object" || widthOf(inner + member) <= WIDTH)
      lines.push(label + denseJson(item, inner));
    else lines.push(label + denseJson(item, inner).replace(/^([[{]) ?/, `$1\n${inner}  `));
  }
  const body = lines.join(`,\n${inner}`);
  return Array.isArray(value) ? `[ ${body} ]` : `{ ${body} }`;
}

function flatJson(value: Json | undefined): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  const body = membersOf(value)
    .map(([label, item]) => label + flatJson(item))
    .join(", ");
  return Array.isArray(value) ? `[${body}]` : body === "" ? "{}" : `{ ${body} }`;
}

function membersOf(value: Json & object): [label: string, item: Json | undefined][] {
  return Object.entries(value).map(([key, item]) => [Array.isArray(value) ? "" : `${JSON.stringify(key)}: `, item]);
}
