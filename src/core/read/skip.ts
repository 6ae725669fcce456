import { FIXTURE_KEYS } from "./fixture";
import { holdsMessages, type Frame, type State } from "./grammar";
import { endOf, mend } from "./guesses";
import { matchAt } from "./scan";
import type { Mend, Step } from "./walk";

/** A line that begins like this is prose or a log line, not JSON with a slip in it. */
const PROSE = /(?!\w+"\s*:)[\p{L}\p{N}]|\[(?!true|false|null)[\p{L}*+]|\[[\w :.,+/-]{1,60}\] *[^\s/,]/uy;
const UP_TO_MESSAGE = /.*?(?=\{\s*"jsonrpc"|[\r\n\u2028\u2029]|$)/y;
const OPENER_OR_KEY = /\{(?=\s*"(\w+)")|"(\w+)"\s*:/g;
const SURE_MESSAGE_KEYS = new Set(["jsonrpc", "method", "result", "from"]);

export function isProse({ before, token }: Step, text: string): boolean {
  const startsLine = token.indent !== undefined || before.last.end === 0;
  return before.frame.place === "file" && startsLine && matchAt(PROSE, text, token.start) !== undefined;
}

/** Blanks out other text, up to the end of its line or a message on it. */
export function skipStrayText({ token: { start } }: Step, text: string): Mend {
  const stray = text.charAt(start) + (matchAt(UP_TO_MESSAGE, text, start + 1) ?? "").trimEnd();
  const span = { start, end: start + stray.length };
  return { span, text: "", flaw: { kind: "stray-text", span, text: stray, onWire: false } };
}

/** Gives up on what is open, and goes on with the next message or the next key of the fixture. */
export function skipDamage({ before, token }: Step, text: string): Mend {
  OPENER_OR_KEY.lastIndex = token.start;
  for (let match = OPENER_OR_KEY.exec(text); match; match = OPENER_OR_KEY.exec(text)) {
    const { 1: firstKey, 2: key, index } = match;
    const home = homeOf(before.frame, text, index, firstKey, key);
    if (home) return skipTo(index, home, before, token, text);
  }
  return skipTo(text.length, undefined, before, token, text);
}

/** For a `{` that begins the next message although this one is still open. */
export function cutBefore({ before, token }: Step, text: string): Mend | undefined {
  const firstKey = token.kind === "{" ? /^\s*"(\w+)"/.exec(text.slice(token.end, token.end + 100))?.[1] : undefined;
  const home = firstKey === undefined ? undefined : homeOf(before.frame, text, token.start, firstKey, undefined);
  return home && home !== before.frame ? skipTo(token.start, home, before, token, text) : undefined;
}

/** The open frame that a `{"firstKey"` or a `"key":` evidently belongs to, by its words or by its indentation. */
function homeOf(frame: Frame, text: string, offset: number, firstKey?: string, key = ""): Frame | undefined {
  if (firstKey === undefined && !FIXTURE_KEYS.has(key)) return undefined;
  const isHome = firstKey === undefined ? ({ place }: Frame) => place === "fixture" : holdsMessages;
  let [home, item]: (Frame | undefined)[] = [frame, frame];
  while (home && !isHome(home)) [home, item] = [home.parent, home];

  const lead = text.slice(Math.max(0, offset - 100), offset);
  const indent = /[\r\n]([ \t]*)$/.exec(lead)?.[1]?.length ?? Infinity;
  const isSure = firstKey === undefined ? /^re(?:quest|sponse)$/.test(key) : SURE_MESSAGE_KEYS.has(firstKey);
  const isValue = indent === Infinity && lead.trimEnd().endsWith(":");
  return (isSure && !isValue) || (item && indent <= item.indent && !item.isFlat) ? home : undefined;
}

function skipTo(offset: number, home: Frame | undefined, before: State, token: Step["token"], text: string): Mend {
  const { frame, last } = before;
  const skipped = text.slice(token.start, offset).trimEnd();
  const completion = completionOf(before, home);
  if (skipped === "" && frame.closer) {
    const details = { mark: frame.closer, opener: frame.opener };
    return mend({ start: last.end, end: last.end }, completion, "missing-closer", endOf(last), details);
  }
  const span = { start: token.start, end: token.start + skipped.length };
  // The closers come last, so that what was skipped stays inside the message that it damaged.
  const padded = completion.padStart(skipped.length + 1);
  return mend(span, padded, token.kind === "unclosed-string" ? "missing-quote" : "unexpected", token);
}

/** Finishes the member being read, and closes every frame inside `home`. */
function completionOf({ frame, expects }: State, home: Frame | undefined): string {
  const member = { first: '"":null', next: '"":null', colon: ":null", value: "null", separator: "" }[expects];
  let completion = frame.closer === "]" && member ? "null" : member;
  for (let open: Frame | undefined = frame; open && open !== home; open = open.parent) completion += open.closer;
  return home?.parent ? `${completion},` : completion;
}
