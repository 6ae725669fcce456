import type { Span } from "../../base/span";
import { FIXTURE_KEY_SET } from "../fixture-keys";
import type { Token } from "./tokens";

/** What an open bracket holds. An object at the top level is `undecided` until its first key. */
export type Place = "file" | "list" | "undecided" | "fixture" | "message" | "inner";

export interface Frame {
  readonly place: Place;
  /** Empty for the file itself. */
  readonly closer: "}" | "]" | "";
  readonly opener: Span;
  /** The indentation of the opening bracket's line. */
  readonly indent: number;
  /** What it holds is not indented, so the layout says nothing about where it ends. */
  readonly isFlat: boolean;
  readonly depth: number;
  /** How many of its keys are `jsonrpc` or `from`. One message has exactly one. */
  readonly signatures: number;
  readonly parent: Frame | undefined;
}

/** A point in reading. States never change, so going back to one costs nothing. */
export interface State {
  readonly frame: Frame;
  /** `first` follows an opener and `next` a comma; either is a key in an object and a value elsewhere. */
  readonly expects: "first" | "next" | "colon" | "value" | "separator";
  readonly last: Token;
  /** The key of the member being read. */
  readonly key: Token | undefined;
  readonly lineIndent: number;
  /**
   * How many places so far were legal but unlikely: the indentation disagrees with the brackets, or a key is out of
   * place.
   */
  readonly oddness: number;
}

const NOTHING: Token = { kind: "end", start: 0, end: 0, text: "", indent: undefined };

export const START: State = {
  frame: {
    place: "file",
    closer: "",
    opener: NOTHING,
    indent: 0,
    isFlat: false,
    depth: 0,
    signatures: 0,
    parent: undefined,
  },
  expects: "first",
  last: NOTHING,
  key: undefined,
  lineIndent: 0,
  oddness: 0,
};

/** The keys of a message, and of the entry around one. */
const MESSAGE_KEYS: ReadonlySet<string> = new Set(
  "jsonrpc id method params result error from message server at headers status post partial text event detail".split(
    " ",
  ),
);

/**
 * JSON's grammar, a token at a time: the state after the token, or undefined if it cannot stand here. Words without
 * quotes and trailing commas are let through, since they leave no doubt about the brackets.
 */
export function advance(state: State, token: Token): State | undefined {
  const { frame, expects } = state;
  const { kind } = token;
  if (expects === "first" && token.indent === frame.indent && frame.parent && !frame.isFlat) {
    return advance({ ...state, frame: { ...frame, isFlat: true } }, token);
  }
  const wantsItem = expects === "first" || expects === "next";
  const wantsKey = wantsItem && frame.closer === "}";
  const wantsValue = expects === "value" || (wantsItem && !wantsKey);
  const isTopLevel = frame.place === "file";

  switch (kind) {
    case "{":
    case "[":
      return wantsValue ? move(state, token, open(state, token), "first", opensOddly(state, token)) : undefined;
    case "}":
    case "]":
      if (kind !== frame.closer || !frame.parent || !(wantsItem || expects === "separator")) return undefined;
      // A comma that a fix added has no text. If nothing follows it, the fix was useless.
      if (expects === "next" && state.last.text === "") return undefined;
      return move(state, token, frame.parent, frame.parent.parent ? "separator" : "first", endsOddly(state));
    case ",":
      // Commas between pasted messages do no harm.
      if (isTopLevel) return move(state, token, frame, "first", true);
      return expects === "separator" ? move(state, token, frame, "next") : undefined;
    case ":":
      return expects === "colon" ? move(state, token, frame, "value") : undefined;
    case "string":
    case "literal":
    case "word":
      if (wantsKey) return readKey(state, token);
      if (!wantsValue || isTopLevel) return undefined;
      return move(state, token, frame, "separator", frame.place === "list");
    case "unclosed-string":
    case "end":
      return undefined;
  }
}

/** Whether a value that begins here stands in a message's place, among others. */
export function holdsMessages({ place }: Frame): boolean {
  return place === "file" || place === "list";
}

function readKey(state: State, token: Token): State {
  let { frame } = state;
  if (frame.place === "undecided") frame = { ...frame, place: MESSAGE_KEYS.has(token.text) ? "message" : "fixture" };
  if (frame.place === "message" && (token.text === "jsonrpc" || token.text === "from")) {
    frame = { ...frame, signatures: frame.signatures + 1 };
  }
  const known = frame.place === "message" ? MESSAGE_KEYS : frame.place === "fixture" ? FIXTURE_KEY_SET : undefined;
  return move(state, token, frame, "colon", known ? !known.has(token.text) : token.text === "jsonrpc");
}

/** Batches are rare, and a fixture's lists are not objects. */
function opensOddly({ frame, key, last }: State, { kind }: Token): boolean {
  if (kind === "[") return holdsMessages(frame) && last.end > 0;
  return frame.place === "fixture" && (key?.text === "tools" || key?.text === "messages");
}

function endsOddly({ frame, expects }: State): boolean {
  return expects === "next" || frame.place === "undecided" || (frame.place === "message" && frame.signatures !== 1);
}

function open(state: State, opener: Token): Frame {
  const parent = state.frame;
  return {
    place: placeOf(opener.kind === "{", parent.place, state.key?.text),
    closer: opener.kind === "{" ? "}" : "]",
    opener,
    indent: opener.indent ?? state.lineIndent,
    isFlat: false,
    depth: parent.depth + 1,
    signatures: 0,
    parent,
  };
}

function placeOf(isObject: boolean, parent: Place, key: string | undefined): Place {
  if (parent === "file") return isObject ? "undecided" : "list";
  if (parent === "list") return isObject ? "message" : "list";
  if (parent === "fixture" && !isObject) return key === "messages" ? "list" : "inner";
  const holdsMessage = parent === "fixture" ? key === "request" || key === "response" : key === "message";
  return isObject && holdsMessage && parent !== "inner" ? "message" : "inner";
}

function move(state: State, token: Token, frame: Frame, expects: State["expects"], isOdd = false): State {
  return {
    frame,
    expects,
    last: token,
    key: expects === "colon" ? token : expects === "value" ? state.key : undefined,
    lineIndent: token.indent ?? state.lineIndent,
    oddness: state.oddness + Number(isOdd) + Number(token.kind === "word") + Number(isOddlyIndented(token, state)),
  };
}

function isOddlyIndented({ kind, indent }: Token, { frame, expects, lineIndent }: State): boolean {
  if (indent === undefined) return false;
  if (expects === "value" || (expects === "next" && indent > lineIndent)) return true;
  return kind === frame.closer || frame.place === "file"
    ? indent !== frame.indent
    : !frame.isFlat && indent <= frame.indent;
}
