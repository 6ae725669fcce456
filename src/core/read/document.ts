import { asArray, isObject, type Json, type JsonObject } from "../json";
import { nearMiss } from "../schema/near-miss";
import { addItem, isEntry, type Item } from "./entry";
import { FIXTURE_KEYS } from "./fixture";
import { breaksJson } from "./flaw";
import { isMessage, type Envelope, type Message } from "./message";
import { Parser, type Node } from "./parser";
import { JsonSource } from "./source";
import { tidy } from "./tidy";
import { Transcript } from "./transcript";

const BARE: Envelope = {};

/** Reads this product's own forms: bare messages, entries, fixtures and recordings. */
export function readDocument(text: string): Transcript {
  const tidied = tidy(text);
  const parser = new Parser(tidied);
  const nodes: Node[] = [];
  for (let node = parser.next(); node; node = parser.next()) nodes.push(node);

  const transcript = new Transcript(text);
  transcript.comments = tidied.comments;
  transcript.values = nodes.filter(({ value }) => value !== undefined);
  const reader = new DocumentReader(transcript, tidied.text);
  for (const node of nodes) reader.readTopLevel(node, nodes.length === 1);

  if (transcript.messages.length === 0 && nodes.some((node) => isConfiguration(node.value))) {
    return Object.assign(new Transcript(text), { isConfiguration: true });
  }
  const cut = cutLastLine(transcript, nodes.at(-1));
  for (const flaw of parser.flaws) if (!cut?.flaws.includes(flaw)) transcript.flaws.push(flaw);
  return transcript;
}

class DocumentReader {
  constructor(
    private readonly transcript: Transcript,
    private readonly tidyText: string,
  ) {}

  readTopLevel(node: Node, isAlone: boolean): void {
    const { transcript } = this;
    const { value } = node;
    if (value === undefined) {
      const text = transcript.text.slice(node.start, node.end);
      transcript.flaws.push({ kind: "stray-text", span: node, text, onWire: false });
    } else if (Array.isArray(value) && (isAlone || !this.isOneLine(node))) {
      // An array is just the file's container, unless it is one line among others: then it went over the wire.
      this.readList(node);
    } else if (isFixture(value)) {
      this.readFixture(node);
    } else {
      addItem(transcript, this.itemOf(node), BARE);
    }
  }

  private readList(list: Node): void {
    for (const part of list.parts ?? []) addItem(this.transcript, this.itemOf(part), BARE);
  }

  private readFixture(fixture: Node): void {
    const { transcript } = this;
    const parts = new Map<string, Node>();
    for (const { key = "", keySpan = fixture, ...part } of fixture.parts ?? []) {
      const isReadable = !parts.has(key) && part.flaws.every((flaw) => flaw.kind === "trailing-comma");
      transcript.fixture.settings.set(key, {
        value: part.value,
        source: this.itemOf(part).source,
        keySpan,
        isReadable,
      });
      parts.set(key, part);
    }
    const list = parts.get("messages");
    if (Array.isArray(list?.value)) this.readList(list);
    const request = this.readHalf(parts.get("request"));
    const response = this.readHalf(parts.get("response"));
    if (request?.kind === "request" && response?.kind === "response") transcript.pairs.set(response, request);
  }

  /** Whatever has a `method` or a `result` is meant as the message here, even with no `jsonrpc` and no `id`. */
  private readHalf(node: Node | undefined): Message | undefined {
    if (!node || !isObject(node.value)) return undefined;
    const item = this.itemOf(node);
    const isHalf = "method" in node.value || "result" in node.value || "error" in node.value;
    return isHalf
      ? this.transcript.addMessage(node.value, item.source, BARE, node.flaws)
      : addItem(this.transcript, item, BARE);
  }

  private itemOf({ start, end, value, flaws }: Node): Item {
    return { value, flaws, source: new JsonSource({ text: this.tidyText, start, end }) };
  }

  private isOneLine(node: Node): boolean {
    return !this.tidyText.slice(node.start, node.end).includes("\n");
  }
}

function isFixture(value: Json): boolean {
  if (!isObject(value) || [isMessage, isEntry].some((is) => is(value))) return false;
  // A tool definition has a `title` and a prompt's result has `messages`, yet neither is a fixture.
  if (asArray(value.messages)?.some((first) => isObject(first) && "role" in first)) return false;
  const isOurs = (key: string): boolean => FIXTURE_KEYS.has(key) || nearMiss(key, FIXTURE_KEYS.keys()) !== undefined;
  const keys = Object.keys(value).filter(isOurs);
  return "name" in value ? keys.some((key) => key !== "title" && key !== "task") : keys.length > 0;
}

function isConfiguration(value: Json | undefined): boolean {
  if (!isObject(value)) return false;
  if ("mcpServers" in value || "servers" in value || (isObject(value.mcp) && "servers" in value.mcp)) return true;
  const servers = Object.values(value);
  return startsServer(value) || (servers.length > 0 && servers.every(startsServer));
}

function startsServer(value: Json | undefined): value is JsonObject {
  return isObject(value) && ("command" in value || "url" in value);
}

/** A recorder that is killed, or is still writing, leaves half a line at the end. That is nobody's mistake. */
function cutLastLine(transcript: Transcript, last: Node | undefined): Node | undefined {
  const isCut =
    transcript.fixture.recording && last?.flaws.some(breaksJson) && !transcript.text.includes("\n", last.start);
  if (!last || !isCut) return undefined;
  const message = transcript.messages.at(-1);
  if (message && message.source.extent.start >= last.start) transcript.messages.pop();
  return last;
}
