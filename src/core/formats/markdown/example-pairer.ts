import { asObject } from "../../base/json";
import type { WireMessage } from "../../model/message";
import { METHODS, resemblesResponseTo } from "../../protocol/methods";
import type { FoundMessage } from "../text/printed-message";
import { addFound, isSketchOfResponse } from "../text/read-text";
import type { TranscriptBuilder } from "../transcript-builder";
import { isCall, isMcpCall, methodsShownBy } from "./mcp-evidence";

/** How many requests may wait for their responses at once. */
const MOST_WAITING = 32;
/** How much text may stand between two messages of one section. */
const FARTHEST = 5000;
const HEADING = /^#{1,6} .*/gm;
const ANNOUNCES_REQUEST = /request|请求/i;
const ANNOUNCES_RESPONSE = /respon|repl[yi]|answer|result|return|响应|回复|返回|结果/i;

/** Takes a page's messages that are meant as MCP, and ties each response to a request before it. */
export class ExamplePairer {
  private waiting: WireMessage[] = [];
  private readonly requestIds = new Set<WireMessage["id"]>();
  /** The response that was tied to a waiting request under another id, until one comes with the right id. */
  private readonly mismatched = new Map<WireMessage, number>();
  /** The last request was a lesson in plain JSON-RPC, or a sketch, so the next response is one too. */
  private isAfterOther = false;

  constructor(private readonly transcript: TranscriptBuilder) {}

  /** A fixture that ends with a request may have its response in the next block, and its permission covers that too. */
  follow(fixtureMessages: readonly WireMessage[]): void {
    this.waiting = fixtureMessages.slice(-1).filter(({ kind }) => kind === "request");
    this.isAfterOther = false;
  }

  /** `isMeant`: the block expects an error, so its messages are MCP however wrong they are. */
  addBlock(messages: readonly FoundMessage[], isMeant: boolean): void {
    if (this.beginsExample(messages)) this.waiting = [];
    for (const found of messages) {
      const isMcp = isMeant || (isCall(found.value) ? isMcpCall(found.value) : this.isMcpResponse(found));
      if (isCall(found.value)) this.isAfterOther = !isMcp;
      if (isMcp) this.add(found);
    }
  }

  /** A request in a new section leaves the earlier ones behind, and so does a block of one request and its response. */
  private beginsExample([first, second, ...rest]: readonly FoundMessage[]): boolean {
    const last = this.transcript.messages.at(-1);
    if (!last || !first || !isCall(first.value) || !("id" in first.value)) return false;
    const isPair = second !== undefined && !isCall(second.value) && rest.length === 0;
    return isPair || !this.isSameSection(last, first.source.extent.start, ANNOUNCES_REQUEST);
  }

  private add(found: FoundMessage): void {
    const message = addFound(this.transcript, found);
    // An id that is used again begins a new example.
    if (message.kind === "request") {
      this.waiting = [...this.waiting.filter(({ id }) => id !== message.id).slice(-MOST_WAITING), message];
      this.requestIds.add(message.id);
    }
    const request = message.kind === "response" ? this.requestFor(message, found) : undefined;
    if (!request) return;
    const replaced = this.mismatched.get(request);
    if (replaced !== undefined) this.transcript.pairs.delete(replaced);
    this.transcript.pairs.set(message.index, request.index);
    if (message.id !== request.id) this.mismatched.set(request, message.index);
    else this.waiting = this.waiting.filter((other) => other !== request);
  }

  private isMcpResponse(found: FoundMessage): boolean {
    const { value } = found;
    if (methodsShownBy(value).length > 0) return true;
    if (this.isAfterOther || isSketchOfResponse(found)) return false;
    if (typeof asObject(value.error)?.code === "number") return true;
    const last = this.requestJustBefore(this.transcript.messages.length);
    return this.waiting.some(({ id }) => id === value.id) || (last !== undefined && this.mayBeMeantFor(last, found));
  }

  private requestFor({ id, index, value }: WireMessage, found: FoundMessage): WireMessage | undefined {
    const shown = methodsShownBy(value);
    const fits = ({ method = "" }: WireMessage): boolean =>
      shown.length === 0 || shown.includes(method) || !METHODS.has(method) || method === "tasks/result";
    const sameId = this.waiting.findLast((request) => request.id === id && fits(request));
    if (sameId && id !== undefined) return sameId;
    // With another id, a response has to follow the request directly.
    const last = this.requestJustBefore(index);
    if (!last || !fits(last)) return undefined;
    if (id === undefined || shown.includes(last.method ?? "")) return last;
    return shown.length === 0 && !this.requestIds.has(id) && this.mayBeMeantFor(last, found) ? last : undefined;
  }

  /** For a response with no telling shape, such as an error, that follows a request with another id. */
  private mayBeMeantFor(request: WireMessage, { value, source, elided }: FoundMessage): boolean {
    const { id } = value;
    const isIdNear = id === undefined || (typeof id !== "object" && String(id) === String(request.id));
    const isAlike = isIdNear || elided !== undefined || resemblesResponseTo(request.method ?? "", value);
    return isAlike && this.isSameSection(request, source.extent.start);
  }

  private requestJustBefore(index: number): WireMessage | undefined {
    const last = this.waiting.at(-1);
    return last?.index === index - 1 ? last : undefined;
  }

  /** Whether no heading stands between a message and an offset, apart from one that announces the next message. */
  private isSameSection({ source }: WireMessage, offset: number, announcement = ANNOUNCES_RESPONSE): boolean {
    const { end } = source.extent;
    if (offset - end > FARTHEST) return false;
    const [heading, ...others] = this.transcript.text.slice(end, offset).match(HEADING) ?? [];
    return heading === undefined || (others.length === 0 && announcement.test(heading));
  }
}
