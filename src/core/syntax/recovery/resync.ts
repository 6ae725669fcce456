import { FIXTURE_KEY_SET } from "../fixture-keys";
import { FIRST_KEYS, matchAt } from "../scan";
import { closeWith, fixOf } from "./candidates";
import { holdsMessages, type Frame, type State } from "./grammar";
import type { Fix, TokenStep } from "./token-cursor";

/** A line that begins like this is prose or a log line, not JSON with a typo in it. */
const PROSE = /(?!\w+"\s*:)[\p{L}\p{N}]|\[(?!true|false|null)[\p{L}*+]|\[[\w :.,+/-]{1,60}\] *[^\s/,]/uy;
const UP_TO_MESSAGE = /.*?(?=\{\s*"jsonrpc"|[\r\n\u2028\u2029]|$)/y;
const MESSAGE_OPENER = /\{(?=\s*"(\w+)")/y;
/** Where reading might go on: a `{` with its first key, or a key. */
const LANDMARKS = /\{(?=\s*"(\w+)")|"(\w+)"\s*:/g;

export function isProse({ before, token, fix }: TokenStep, text: string): boolean {
  // Most files give only these, and so are spared the compiling of a pattern that lists every letter.
  if (token.kind === "{" || token.kind === "end") return false;
  const startsLine = token.indent !== undefined || before.last.end === 0;
  return !fix && !before.frame.parent && startsLine && matchAt(PROSE, text, token.start) !== undefined;
}

/** Blanks out other text, up to the end of its line or a message on it. */
export function skipStrayText({ token: { start } }: TokenStep, text: string): Fix {
  const stray = text.charAt(start) + (matchAt(UP_TO_MESSAGE, text, start + 1) ?? "").trimEnd();
  const span = { start, end: start + stray.length };
  return { span, text: "", flaw: { kind: "stray-text", span, text: stray, onWire: false } };
}

/** Gives up on what is open, and goes on with the next message or the next key of the fixture. */
export function skipDamage(step: TokenStep, text: string): Fix {
  LANDMARKS.lastIndex = step.token.start;
  for (let landmark = LANDMARKS.exec(text); landmark; landmark = LANDMARKS.exec(text)) {
    const home = homeOf(landmark, step.before.frame);
    if (home) return skipTo(landmark.index, home, step, text);
  }
  return skipTo(text.length, undefined, step, text);
}

/** For a `{` that begins the next message although this one is still open. */
export function cutBefore(step: TokenStep, text: string): Fix | undefined {
  const { before, token } = step;
  MESSAGE_OPENER.lastIndex = token.start;
  const landmark = MESSAGE_OPENER.exec(text);
  const home = landmark && homeOf(landmark, before.frame);
  return home && home !== before.frame ? skipTo(token.start, home, step, text) : undefined;
}

/** The open frame that a place to resume belongs to, judged by its key or by its indentation. */
function homeOf({ 1: firstKey, 2: key = "", index, input }: RegExpExecArray, frame: Frame): Frame | undefined {
  const isOpener = firstKey !== undefined;
  if (!isOpener && !FIXTURE_KEY_SET.has(key)) return undefined;
  let home: Frame | undefined = frame;
  let damaged = frame;
  while (home && !(isOpener ? holdsMessages(home) : home.place === "fixture")) [home, damaged] = [home.parent, home];

  const lead = input.slice(Math.max(0, index - 100), index);
  const indent = /[\r\n]([ \t]*)$/.exec(lead)?.[1]?.length ?? Infinity;
  if (indent <= damaged.indent && !damaged.isFlat) return home;
  const isValue = indent === Infinity && lead.trimEnd().endsWith(":");
  const isSure = isOpener ? FIRST_KEYS.includes(firstKey) : key === "request" || key === "response";
  return isSure && !isValue ? home : undefined;
}

function skipTo(offset: number, home: Frame | undefined, { before, token }: TokenStep, text: string): Fix {
  const skipped = text.slice(token.start, offset).trimEnd();
  const completion = completionOf(before, home);
  if (skipped === "") return closeWith(completion, before);
  const span = { start: token.start, end: token.start + skipped.length };
  // The closers come last, so that what was skipped stays inside the message that it damaged.
  const padded = completion.padStart(skipped.length + 1);
  return fixOf(span, padded, token.kind === "unclosed-string" ? "missing-quote" : "unexpected", token);
}

/** Finishes the member being read, and closes every frame inside `home`. */
function completionOf({ frame, expects }: State, home: Frame | undefined): string {
  const member = { first: '"":null', next: '"":null', colon: ":null", value: "null", separator: "" }[expects];
  let completion = frame.closer === "]" && member ? "null" : member;
  for (let open: Frame | undefined = frame; open && open !== home; open = open.parent) completion += open.closer;
  return home?.parent ? `${completion},` : completion;
}
