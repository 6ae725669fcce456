import type { Json } from "../base/json";
import { memoize } from "../base/memoize";
import { insertion, type Span } from "../base/span";
import { say } from "../base/text";
import type { QuickFix } from "../model/finding";
import { fixturesIn, type Transcript } from "../model/transcript";

const PROTECTED_KEYS = new Set(["id", "requestId", "doc_id", "name", "permission", "requires", "labelArgument"]);

/** The student has to think about these values, so no quick fix changes these keys or their values. */
export function isProtected(key: string, transcript: Transcript): boolean {
  return PROTECTED_KEYS.has(key) || labelArgumentsOf(transcript).has(key);
}

export function replaceWith(span: Span, text: string): QuickFix {
  return { title: say(`Change to ${text}`, `改为 ${text}`), edits: [{ span, text }] };
}

export function renameKey(span: Span, key: string, meant: string, transcript: Transcript): QuickFix | undefined {
  if (isProtected(key, transcript) || isProtected(meant, transcript)) return undefined;
  return replaceWith(span, JSON.stringify(meant));
}

/** Adds a first member to an object, spaced like the member that follows it. */
export function addMember(object: Span, key: string, value: Json, { text }: Transcript): QuickFix {
  const member = `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
  const inside = text.slice(object.start + 1, object.end - 1);
  const spacing = inside.slice(0, inside.length - inside.trimStart().length);

  return {
    title: say(`Add ${member}`, `补上 ${member}`),
    edits: [insertion(object.start + 1, inside.includes(":") ? `${spacing}${member},` : member)],
  };
}

const labelArgumentsOf = memoize(
  (transcript: Transcript) => new Set(fixturesIn(transcript).map(({ labelArgument }) => labelArgument)),
);

export function removeComma(span: Span): QuickFix {
  return { title: say("Remove the comma", "删去这个逗号"), edits: [{ span, text: "" }] };
}
