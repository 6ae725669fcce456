import { asArray, isObject, tryParse, type Json } from "../../base/json";
import { Refused } from "../../base/limits";
import { nearMiss } from "../../base/near-miss";
import { overlapsAny } from "../../base/span";
import { FIXTURE_KEYS, MESSAGE_SETTINGS } from "../../model/fixture";
import type { TransportInfo, WireMessage } from "../../model/message";
import { isOutsized } from "../../syntax/flaw";
import { passOverNested } from "../../syntax/outsized";
import { ParsedFile } from "../../syntax/parsed-file";
import type { Node } from "../../syntax/parser";
import { namesServers } from "../configuration/read-configuration";
import { TranscriptBuilder } from "../transcript-builder";
import { isMessage } from "../wire-message";
import { addItem, isEntry } from "./entry";

const BARE: TransportInfo = {};

/** Reads this product's own forms: bare messages, entries, fixtures and recordings. */
export function readOwnFormat(text: string, parsed = new ParsedFile(withoutCutLine(text))): TranscriptBuilder {
  const { nodes } = parsed;
  const transcript = new TranscriptBuilder(text);
  transcript.comments = parsed.comments;
  transcript.values = nodes.map((node) => parsed.inFile(node));
  const reader = new OwnFormatReader(transcript, parsed);
  for (const node of nodes) reader.readTopLevel(node, nodes.length === 1);

  // A configuration pasted beside messages is passed over whole, since a finding would quote its lines.
  const configurations = nodes.filter(({ value }) => isConfiguration(value)).map((node) => parsed.inFile(node));
  for (const flaw of parsed.flaws) {
    if (!overlapsAny(configurations, flaw.span)) transcript.flaws.push(flaw);
  }
  return transcript;
}

class OwnFormatReader {
  constructor(
    private readonly transcript: TranscriptBuilder,
    private readonly parsed: ParsedFile,
  ) {}

  readTopLevel(node: Node, isAlone: boolean): void {
    const { value } = node;
    // An array only holds the file's messages, unless it is one line among others. Then it was sent as a batch.
    if (Array.isArray(value) && (isAlone || !this.isOneLine(node))) this.readList(node);
    else if (node.parts && isFixture(value)) this.readFixture(node);
    else if (!isConfiguration(value)) this.readItem(node);
  }

  private readList(list: Node): void {
    for (const part of list.parts ?? []) this.readItem(part);
  }

  private readItem(node: Node): WireMessage | undefined {
    const { transcript } = this;
    const item = this.parsed.itemOf(node);
    const flawCount = transcript.flaws.length;
    const message = addItem(transcript, item, BARE);
    // The values of a damaged entry are only guesses, so they get no findings.
    if (item.flaws.some(({ kind }) => kind === "syntax")) transcript.flaws.length = flawCount;
    return message;
  }

  private readFixture(fixture: Node): void {
    const { transcript, parsed } = this;
    const parts = new Map<string, Node>();
    for (const part of fixture.parts ?? []) {
      const { key = "", keySpan = part, value } = part;
      const flaws = part.parts ? [] : parsed.ownFlawsOf({ start: keySpan.start, end: part.end });
      // Every verdict may rest on a setting, so a part of one cannot be left out as a part of a message can.
      const outsized = MESSAGE_SETTINGS.has(key) ? undefined : flaws.find(isOutsized);
      if (outsized) throw new Refused(outsized.excess, outsized.span.start);
      transcript.settings.set(key, {
        value,
        source: parsed.sourceOf(part),
        keySpan: parsed.inFile(keySpan),
        isReadable: !parts.has(key) && !flaws.some(({ kind }) => kind === "syntax" || kind === "repeated-key"),
      });
      parts.set(key, part);
    }
    const list = parts.get("messages");
    if (list) this.readList(list);
    const request = this.readHalf(parts.get("request"));
    const response = this.readHalf(parts.get("response"));
    if (request?.kind === "request" && response?.kind === "response")
      transcript.pairs.set(response.index, request.index);
  }

  /** Whatever has a `method` or a `result` is meant as the message here, even with no `jsonrpc` and no `id`. */
  private readHalf(node: Node | undefined): WireMessage | undefined {
    if (!node || !isObject(node.value)) return undefined;
    if (!("method" in node.value || "result" in node.value || "error" in node.value)) return this.readItem(node);
    const { source, flaws } = this.parsed.itemOf(node);
    return this.transcript.addMessage(node.value, source, BARE, flaws);
  }

  private isOneLine(node: Node): boolean {
    const { start, end } = this.parsed.inFile(node);
    return !this.transcript.text.slice(start, end).includes("\n");
  }
}

function isConfiguration(value: Json): boolean {
  return !isMessage(value) && !isEntry(value) && !isFixture(value) && namesServers(value);
}

function isFixture(value: Json): boolean {
  if (!isObject(value) || [isMessage, isEntry].some((is) => is(value))) return false;
  // A tool definition has a `title` and a prompt's result has `messages`, yet neither is a fixture.
  if (asArray(value.messages)?.some((first) => isObject(first) && "role" in first)) return false;
  const isOurs = (key: string): boolean => FIXTURE_KEYS.has(key) || nearMiss(key, FIXTURE_KEYS.keys()) !== undefined;
  const keys = Object.keys(value).filter(isOurs);
  return "name" in value ? keys.some((key) => key !== "title" && key !== "task") : keys.length > 0;
}

/** A recorder that is killed, or is still writing, leaves half a line at the end. That is not reported as a mistake. */
function withoutCutLine(text: string): string {
  const lastLine = text.lastIndexOf("\n") + 1;
  if (lastLine === 0 || text[lastLine] !== "{" || passOverNested(text, lastLine).isClosed) return text;
  const header = tryParse(/^\{.*/m.exec(text)?.[0] ?? "");
  return isObject(header) && isObject(header.recording) ? text.slice(0, lastLine) : text;
}
