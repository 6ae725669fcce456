import { COLOUR_CODE } from "../../base/colour-codes";
import { currentLimits, limitMessages } from "../../base/limits";
import type { Span } from "../../base/span";
import type { FlawOf } from "../../syntax/flaw";
import { contentOf, offsetInFile, spanInFile } from "../../syntax/mapped-text";
import type { MappedText } from "../../syntax/source-map";
import { EXCERPT_HINT } from "./excerpts";
import { scanObject } from "./object-scanner";
import { readCut, readPrinted, type Author, type FoundMessage } from "./printed-message";
import { endOfQuoted, unescaped } from "./quoted-text";

export interface SearchResult {
  /** In the order of the text. */
  readonly messages: FoundMessage[];
  /** The places where a message evidently stands, but could not be read. */
  readonly unread: FlawOf<"unread">[];
}

const GAP = String.raw`(?:\s|${COLOUR_CODE}){0,40}`;
/** A brace before a key, an elision, a note or the end of its line; or the start of Python's bytes. */
const OPENER = new RegExp(String.raw`\{(?=(?:[ \t│┃║|]|${COLOUR_CODE}){0,200}["“.…/\r\n])|\bb'`, "g");
const ESCAPED_OPENER = /\{(?:\s|\\+[nrt]){0,200}\\+"/g;
/** How a message begins in any notation: `"jsonrpc": "2.0"`, `jsonrpc: '2.0'`, `jsonrpc='2.0'`, `JSONRPCError(id=1`. */
const MENTION = new RegExp(
  String.raw`jsonrpc(\\*(?:["'”]|&quot;)?)${GAP}[:=：]${GAP}\\*(?:["'“]|&quot;)?2\.0(?!["'”]\p{P}?\p{Script=Han})|jsonrpc(?:request|response|error)\(id=\d`,
  "giu",
);
/** Strings inside strings, as when Docker keeps the line of a logger that quotes a message. */
const MOST_QUOTINGS = 4;

/** Finds the messages in any text, wherever they stand. Time is linear: no part is searched twice at one depth. */
export function findMessages(text: MappedText, author: Author = "either"): SearchResult {
  const result: SearchResult = { messages: [], unread: [] };
  search(text, 0, result, author);
  return result;
}

function search(part: MappedText, quotings: number, result: SearchResult, author: Author = "program"): void {
  const within = onItsOwn(part);
  const { text } = within;
  if (!/jsonrpc/i.test(text) && !EXCERPT_HINT.test(text) && !text.includes('\\"')) return;
  const opener = new RegExp(OPENER);
  let searched = 0;
  const take = (span: Span, message?: FoundMessage): void => {
    searchBetween({ ...within, start: searched, end: span.start }, quotings, result);
    searched = span.end;
    if (message) limitMessages(result.messages.push(message));
  };

  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    if (match[0] === "b'") {
      const bytes = { ...within, start: opener.lastIndex, end: endOfQuoted(within, opener.lastIndex, "'") };
      if (text[bytes.end] !== "'" || quotings >= MOST_QUOTINGS) continue;
      take(bytes);
      search(unescaped(bytes), quotings + 1, result);
      opener.lastIndex = bytes.end + 1;
      continue;
    }
    const { objects, end } = scanObject(text, match.index, text.length);
    for (const object of objects) {
      if (object.start < searched) continue;
      const printed = readPrinted(object, within, author);
      if (printed) take({ start: object.start, end: printed.end }, printed.message);
      else if (object.isMessage) {
        take(object, object.isClosed ? undefined : readCut(object, within));
        const span = spanInFile({ ...within, start: object.start, end: object.start + 1 });
        result.unread.push({ kind: "unread", reason: "damaged", span });
      }
    }
    opener.lastIndex = Math.max(end, searched);
  }
  take({ start: text.length, end: text.length });
}

/** Searches what stands between two plain messages: for escaped ones, and then for any that cannot be read. */
function searchBetween(part: MappedText, quotings: number, result: SearchResult): void {
  if (part.end - part.start < "jsonrpc".length) return;
  const within = onItsOwn(part);
  const { text } = within;
  const opener = new RegExp(ESCAPED_OPENER);
  let searched = 0;
  for (let match = opener.exec(text); match && quotings < MOST_QUOTINGS; match = opener.exec(text)) {
    const inside = { ...within, start: match.index, end: endOfQuoted(within, match.index, '"') };
    opener.lastIndex = inside.end;
    if (!/jsonrpc|inputSchema|serverInfo/.test(contentOf(inside))) continue;
    noteUnread({ ...within, start: searched, end: inside.start }, result);
    search(unescaped(inside), quotings + 1, result);
    searched = inside.end;
  }
  noteUnread({ ...within, start: searched }, result);
}

function noteUnread(part: MappedText, { unread }: SearchResult): void {
  const content = contentOf(part);
  // `matchAll` copies its pattern, which takes longer than searching a line.
  if (content.search(MENTION) < 0) return;
  for (const { index, 1: quote = "" } of content.matchAll(MENTION)) {
    if (unread.length >= currentLimits().messages) return;
    const start = part.start + index;
    const span = spanInFile({ ...part, start, end: start + "jsonrpc".length });
    unread.push({ kind: "unread", reason: /["”&]/.test(quote) ? "damaged" : "notation", span });
  }
}

/** Copies a part into a text of its own, so that no search goes past its end. */
function onItsOwn(part: MappedText): MappedText {
  const { text, start, end } = part;
  if (start === 0 && end === text.length) return part;
  const inFile = (offset: number): number => offsetInFile(part, start + offset);
  return { text: contentOf(part), start: 0, end: end - start, toFile: inFile };
}
