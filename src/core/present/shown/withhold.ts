import { tryParse, type Json } from "../../base/json";
import { gapsBetween, overlapsAny, type Span } from "../../base/span";
import type { Conversation, Message } from "../../model/conversation";
import { FIXTURE_KEYS, MESSAGE_SETTINGS, scopesOf, type Fixture } from "../../model/fixture";
import { fixturesIn, type Transcript } from "../../model/transcript";

const STRING_OR_LIST = String.raw`\s*:\s*("[^"]{0,200}"|\[[^[\]]{0,2000}\])`;
const PERMISSION = new RegExp(String.raw`[{,]\s*"permission"${STRING_OR_LIST}`, "g");
const PERMISSION_KEY = /"permission\\{0,7}"/;
const PART_OF_TOOL = new RegExp(`[{}]|"(name|requires)"${STRING_OR_LIST}`, "g");
/** A log may keep a fixture inside a string. */
const ESCAPE = /\\+[nrt]?/g;
export const MAY_HOLD_A_BODY = /result|error|content|text|respon/i;

/**
 * The parts of the file that no output may quote once a call is denied, in order. A body may also stand in a second response,
 * under a misspelt key or in damaged text, so whatever is not known to be something else counts.
 */
export function withheldSpans({ transcript, messages, exchanges }: Conversation): Span[] {
  const { text, fixture, fixtureBlocks } = transcript;
  const denying = new Set(exchanges.filter(({ isDenied }) => isDenied).map(({ session }) => session.block));
  const mayHideSetting = ({ start, end }: Span): boolean =>
    !transcript.isReadable && /permission\W{1,5}none/.test(text.slice(start, end));
  // This holds even where damage has hidden the call, or the setting itself.
  const deniesEverything = ({ settings }: Fixture, span: Span): boolean =>
    settings.has("permission") ? scopesOf(settings.get("permission")?.value)?.length === 0 : mayHideSetting(span);
  if (fixtureBlocks.length === 0 && deniesEverything(fixture, { start: 0, end: text.length })) denying.add(-1);
  for (const [index, block] of fixtureBlocks.entries()) if (deniesEverything(block.fixture, block)) denying.add(index);
  const hasBuried = hasBuriedDenial(transcript);
  if (hasBuried) denying.add(-1);
  if (denying.size === 0) return [];
  const governed = messages.filter(({ session }) => denying.has(session.block));
  // On a page, one fixture's denial withholds nothing of the other examples.
  const scope = denying.has(-1)
    ? [{ start: 0, end: text.length }]
    : [...fixtureBlocks.filter((_, index) => denying.has(index)), ...governed.map(({ source }) => source.extent)];
  const mayHoldBody = ({ start, end }: Span): boolean => MAY_HOLD_A_BODY.test(text.slice(start, end));
  const holdsNoBody = ({ kind, condition, exchange, source, params }: Message): boolean => {
    if (kind === "response") return !hasBuried && exchange?.link === "matched" && !exchange.isDenied;
    // In the tasks extension, a notification brings the task's result.
    if (kind === "notification" && params?.result !== undefined) return false;
    return condition === "whole" || !mayHoldBody(source.extent);
  };
  // The messages of a batch share one extent.
  const suspect = new Set(governed.filter((message) => !holdsNoBody(message)).map(({ source }) => source.extent.start));
  const safe = [
    ...gapsBetween(scope, text.length),
    ...governed.map(({ source }) => source.extent).filter(({ start }) => !suspect.has(start)),
    ...fixturesIn(transcript)
      .flatMap(({ settings }) => [...settings])
      .filter(([key, { isReadable }]) => isReadable && FIXTURE_KEYS.has(key) && !MESSAGE_SETTINGS.has(key))
      .map(([, { keySpan, source }]) => ({ start: keySpan.start, end: source.extent.end })),
  ];
  const nonMessages = transcript.flaws.filter(({ kind }) => kind === "not-a-message").map(({ span }) => span);
  return gapsBetween(safe, text.length).filter((gap) => mayHoldBody(gap) || overlapsAny(nonMessages, gap));
}

/** A fixture inside other JSON or behind a log's prefix is read as loose messages, but its permission still holds. */
export function hasBuriedDenial({ text, fixture, messages, fixtureBlocks }: Transcript): boolean {
  if (fixture.settings.has("permission") || !PERMISSION_KEY.test(text)) return false;
  const understood = [...fixtureBlocks, ...messages.map(({ source }) => source.extent)];
  const mentioning = gapsBetween(understood, text.length).filter(
    ({ start, end }) => end - start > "permission".length && PERMISSION_KEY.test(text.slice(start, end)),
  );
  const grants = mentioning.flatMap(({ start, end }) => {
    const between = text.slice(start, end).replace(ESCAPE, "");
    // It has to stand in one object with a message: after one, or before the key of one.
    const isBesideMessage = /^[\s\]]*,/.test(between) || /"(?:request|messages)"\s*:[\s[]*$/.test(between.slice(-200));
    return isBesideMessage ? Array.from(between.matchAll(PERMISSION), ([, json = ""]) => scopesOf(tryParse(json))) : [];
  });
  if (grants.length === 0) return false;
  const called = new Set(messages.filter(({ method }) => method === "tools/call").map(({ params }) => params?.name));
  const required = scopesRequiredIn(text.replace(ESCAPE, ""), called);
  return grants.some(
    (granted) => granted?.length === 0 || required.some((scope) => granted?.includes(scope) === false),
  );
}

/** The scopes that the called tools require. The text need not be valid JSON, so a `requires` with no name counts too. */
function scopesRequiredIn(text: string, called: ReadonlySet<unknown>): string[] {
  const objects: Record<string, Json | undefined>[] = [];
  const open: typeof objects = [];
  for (const [mark, key, json = ""] of text.matchAll(PART_OF_TOOL)) {
    if (mark === "}") open.pop();
    else if (key === undefined) open.push({});
    else objects.push(Object.assign(open.at(-1) ?? {}, { [key]: tryParse(json) }));
  }
  const tools = objects.filter(({ name }) => name === undefined || called.has(name));
  return [...new Set(tools.flatMap(({ requires }) => scopesOf(requires) ?? []))];
}
