import { asObject, asString, isObject, type JsonObject } from "../../base/json";
import { overlaps } from "../../base/span";
import type { Header, HeaderList, TransportInfo, WireMessage } from "../../model/message";
import { EVENT_KINDS } from "../../model/transcript";
import { breaksJson, isOutsized } from "../../syntax/flaw";
import type { Item } from "../../syntax/parsed-file";
import type { JsonSource } from "../../syntax/source-map";
import type { TranscriptBuilder } from "../transcript-builder";
import { isMessage } from "../wire-message";

export function isEntry(value: unknown): value is JsonObject {
  if (!isObject(value) || "jsonrpc" in value) return false;
  if ("message" in value) return "from" in value || typeof value.message === "object";
  return (
    ("from" in value && ("text" in value || ("post" in value && "status" in value))) ||
    EVENT_KINDS.some((kind) => kind === value.event)
  );
}

/** Adds a message, a batch or an entry, or notes that the value is none of them. */
export function addItem(transcript: TranscriptBuilder, item: Item, transport: TransportInfo): WireMessage | undefined {
  if (isMessage(item.value) || !isEntry(item.value)) return addContent(transcript, item, transport, addItem);
  return addEntry(transcript, item.value, item, transport);
}

/**
 * Adds what a Client or Server sent. It is never read as an entry, or the sender could write false events into the
 * capture.
 */
export function addContent(
  transcript: TranscriptBuilder,
  { value, source, flaws }: Item,
  transport: TransportInfo,
  addMember: typeof addItem = addContent,
): WireMessage | undefined {
  if (isMessage(value)) return transcript.addMessage(value, source, transport, flaws);
  const isOutsizedOther = flaws.some(isOutsized) && !(Array.isArray(value) && value.some(isMessage));
  if (flaws.some(breaksJson) || isOutsizedOther) {
    // Too little is left to tell what it was, so it is recorded as a gap.
    transcript.addEvent({ kind: "gap", server: transport.server, span: source.extent });
  } else if (Array.isArray(value) && !transport.batch) {
    if (value.length === 0) transcript.flaws.push({ kind: "empty-batch", span: source.valueSpan() });
    const batched = { ...transport, batch: source };
    value.forEach((member, index) => {
      const place = source.child(index);
      const own = flaws.filter((flaw) => !isOutsized(flaw) || overlaps(flaw.span, place.valueSpan()));
      addMember(transcript, { value: member, source: place, flaws: own }, batched);
    });
  } else {
    transcript.flaws.push({ kind: "not-a-message", span: source.valueSpan(), value: value ?? null });
  }
  return undefined;
}

function addEntry(
  transcript: TranscriptBuilder,
  entry: JsonObject,
  item: Item,
  outer: TransportInfo,
): WireMessage | undefined {
  const { source, flaws } = item;
  const headers = asObject(entry.headers);
  const transport: TransportInfo = {
    from: entry.from === "client" || entry.from === "server" ? entry.from : outer.from,
    server: asString(entry.server) ?? outer.server,
    at: timeOf(asString(entry.at)),
    headers: headers && headersOf(headers, source.child("headers")),
    status: typeof entry.status === "number" ? entry.status : undefined,
    statusDetail: "status" in entry ? asString(entry.detail) : undefined,
    post: typeof entry.post === "number" ? entry.post : undefined,
    partial: entry.partial === true,
  };
  if (entry.from !== undefined && transport.from !== entry.from) {
    transcript.flaws.push({ kind: "unknown-sender", span: source.valueSpan(["from"]) });
  }
  if ("message" in entry)
    return addContent(transcript, { value: entry.message, source: source.child("message"), flaws }, transport);

  const kind = EVENT_KINDS.find((known) => known === entry.event);
  const { server, at, post, status, statusDetail } = transport;
  // A finding about such an event is about its words.
  const path = kind === "failure" || kind === "stderr" || kind === "exception" ? ["detail"] : undefined;
  if (kind)
    transcript.addEvent({
      kind,
      server,
      at,
      detail: asString(entry.detail),
      span: path ? source.valueSpan(path) : source.extent,
    });
  else if (post !== undefined && !("text" in entry)) transcript.addStatus(post, { status, statusDetail });
  else
    transcript.flaws.push({
      kind: "stray-text",
      from: transport.from,
      span: source.valueSpan(["text"]),
      text: asString(entry.text) ?? "",
      onWire: true,
      isUnterminated: entry.unterminated === true,
    });
  return undefined;
}

const MOST_SEARCHED = 50;

/** Reads headers given as `{ name: value }`. */
export function headersOf(headers: JsonObject, source: JsonSource): HeaderList {
  const written = new WrittenHeaders(headers, source);
  return Object.keys(headers).length > MOST_SEARCHED ? new Map(written) : written;
}

/** Makes each header when it is asked for. A `Map` of them would take as much memory as all the rest of a message. */
class WrittenHeaders implements HeaderList {
  constructor(
    private readonly written: JsonObject,
    private readonly source: JsonSource,
  ) {}

  get(name: string): Header | undefined {
    const key = Object.keys(this.written).findLast((each) => each.toLowerCase() === name);
    return key === undefined ? undefined : this.headerAt(key);
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  keys(): MapIterator<string> {
    return new Map(this).keys();
  }

  [Symbol.iterator](): MapIterator<[string, Header]> {
    return new Map(Object.keys(this.written).map((key) => [key.toLowerCase(), this.headerAt(key)])).entries();
  }

  private headerAt(key: string): Header {
    const value = this.written[key];
    return { value: asString(value) ?? JSON.stringify(value), source: this.source.child(key) };
  }
}

export function timeOf(written: string | undefined): number | undefined {
  const time = written === undefined ? NaN : Date.parse(written);
  return Number.isNaN(time) ? undefined : time;
}
