import { asArray, asObject, asString, isObject, valueAt, type Json, type JsonObject, type Path } from "../base/json";
import type { Span } from "../base/span";
import type { Message } from "../model/conversation";
import type { Fixture } from "../model/fixture";
import { pathOfReference } from "../schema/pointer";

/** A document's name as it stands in a message. */
export interface Label {
  readonly text: string;
  readonly path: Path;
}

const LEADING_TOKEN = /^[a-z\dａ-ｚ０-９]+(?:[-_./][a-z\dａ-ｚ０-９]+)*/i;
const LEADING_WORD = /^[\p{L}\p{N}]+(?:[-_./][\p{L}\p{N}]+)*/u;
/** The colon in an address or a time of day does not mark a label. */
const COLON = /^\s*(?::(?!\/\/|\d\d\b)|：)/;
const CONTINUES_TOKEN = /^[-_./]?[a-z\dａ-ｚ０-９]/i;
const LETTERS_THEN_DIGITS = /^([a-z]+)\d+(?:[-_.]\d+)*$/;
const LOOKS_LIKE_LABEL = /^\s*([a-z]+\d+(?:[-_.]\d+)*)/i;
const LONGEST_LABEL = 200;

/** The document that a tool call asks for. */
export function requestedLabel(request: Message, argument: string): Label | undefined {
  const text = nameOf(asObject(request.params?.arguments)?.[argument]);
  return request.method === "tools/call" && text ? { text, path: ["params", "arguments", argument] } : undefined;
}

/**
 * The labels of a result, in its body and in `structuredContent`. A label that differs from the request comes first,
 * and is the one that is checked.
 */
export function returnedLabels(response: Message, fixture: Fixture, requested: string | undefined): Label[] {
  const { result, exchange } = response;
  const argument = fixture.labelArgument;
  const structured = nameOf(asObject(result?.structuredContent)?.[argument]);
  const { block, text } = firstTextOf(result);
  const leading =
    requested === undefined
      ? undefined
      : leadingLabel(text, {
          requested,
          choices: () => choicesFor(argument, exchange?.offer?.listed?.definition.inputSchema),
          isArgumentNamed: fixture.settings.has("labelArgument"),
          isConfirmed: structured === requested,
        });
  const labels: Label[] = [];
  if (leading !== undefined) labels.push({ text: leading, path: ["result", "content", block, "text"] });
  if (structured !== undefined) labels.push({ text: structured, path: ["result", "structuredContent", argument] });
  return leading === requested ? labels.reverse() : labels;
}

/** What looks like a label, whatever was asked for. Used in exercises, where the real check would give the answer away. */
export function apparentLabel({ result }: Message): string | undefined {
  return LOOKS_LIKE_LABEL.exec(firstTextOf(result).text)?.[1];
}

/** The label's own characters, or the whole value where they are written with escapes. */
export function labelSpan({ source }: Message, { text, path }: Label, fileText: string): Span {
  const span = source.valueSpan(path);
  const offset = fileText.slice(span.start, Math.min(span.end, span.start + 2 * LONGEST_LABEL)).indexOf(text);
  return offset < 0 ? span : { start: span.start + offset, end: span.start + offset + text.length };
}

function firstTextOf(result: JsonObject | undefined): { block: number; text: string } {
  const content = asArray(result?.content) ?? [];
  const block = content.findIndex((item) => isObject(item) && item.type === "text");
  return { block, text: asString(asObject(content[block])?.text) ?? "" };
}

function nameOf(value: unknown): string | undefined {
  return Number.isSafeInteger(value) ? String(value) : asString(value);
}

/** The facts that help to tell a label from the first word of an ordinary sentence. */
interface LabelContext {
  readonly requested: string;
  /** The values that the argument's `enum` lists. */
  readonly choices: () => readonly string[];
  /** The fixture sets `labelArgument`, so its author means bodies to begin with a label. */
  readonly isArgumentNamed: boolean;
  /** `structuredContent` names the requested document. */
  readonly isConfirmed: boolean;
}

function leadingLabel(
  body: string,
  { requested, choices, isArgumentNamed, isConfirmed }: LabelContext,
): string | undefined {
  const start = body.trimStart().slice(0, requested.length + LONGEST_LABEL);
  if (start.startsWith(requested) && isWholeToken(requested, start.slice(requested.length))) return requested;
  const standsBeforeColon = (token: string): boolean =>
    token !== "" && start.startsWith(token) && COLON.test(start.slice(token.length));

  const token = LEADING_TOKEN.exec(start)?.[0];
  const letters = token && lettersOf(token);
  if (letters && letters === lettersOf(requested)) return token;
  const choice = choices().find(standsBeforeColon);
  if (choice !== undefined || isConfirmed) return choice;

  const word = LEADING_WORD.exec(start)?.[0] ?? "";
  if (!standsBeforeColon(word)) return undefined;
  return isArgumentNamed || (lettersOf(word) && lettersOf(requested)) ? word : undefined;
}

function choicesFor(argument: string, inputSchema: Json | undefined): string[] {
  const property = asObject(valueAt(inputSchema, ["properties", argument]));
  // Python's SDK keeps each enum in a definition of its own.
  const path = pathOfReference(property?.$ref);
  const schema = path ? asObject(valueAt(inputSchema, path)) : property;
  return asArray(schema?.enum)?.flatMap((value) => nameOf(value) ?? []) ?? [];
}

/** Chinese has no spaces: `D2最多` ends its label at the change of script, but `规则二` does not end after `规则`. */
function isWholeToken(token: string, rest: string): boolean {
  if (CONTINUES_TOKEN.test(rest) || token !== token.trim()) return false;
  return /[a-z\d]$/i.test(token) || !/^\p{L}/u.test(rest);
}

function lettersOf(token: string): string | undefined {
  return LETTERS_THEN_DIGITS.exec(token.normalize("NFKC").trim().toLowerCase())?.[1];
}
