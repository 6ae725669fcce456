import type { Json } from "../../base/json";
import type { Span } from "../../base/span";
import type { Side } from "../../protocol/revisions";
import { markLateStart } from "../lines";
import type { TranscriptBuilder } from "../transcript-builder";
import { connectionName } from "./connection-name";
import { addPayload, messageIn, type Payload } from "./payload";

/** Starts that are closer together than this, in milliseconds, with no end between them, are taken to overlap. */
const OVERLAP = 10_000;
const MOST_INSTANCES = 8;

/**
 * The running instances of one Server in Claude Desktop's log. The app may start two at once. Their lines are mixed and
 * both count from id 0, so each message goes to the first instance that has not had such a message yet.
 */
export class ConcurrentServers {
  /** For each instance, the requests, responses and handshake steps that it has had. */
  private seen = [new Set<string>()];
  private startedAt: number | undefined;
  private unopened: Span | undefined;
  private isClosed = false;

  constructor(
    private readonly transcript: TranscriptBuilder,
    private readonly name: string,
  ) {}

  start(at: number | undefined, span: Span): void {
    const { transcript, name } = this;
    const isNear = at !== undefined && this.startedAt !== undefined && at - this.startedAt < OVERLAP;
    if (!isNear || this.isClosed || this.seen.length === MOST_INSTANCES) this.seen = [];
    const server = connectionName(name, this.seen.push(new Set()) - 1);
    transcript.addEvent({ kind: "start", server, at, span });
    // Which instance a line belongs to is a guess, so no rule may report that a message is missing from either.
    if (server !== name)
      for (const instance of [name, server]) transcript.addEvent({ kind: "gap", server: instance, span });
    [this.startedAt, this.unopened, this.isClosed] = [at, span, false];
  }

  close(at: number | undefined, span: Span): void {
    if (!this.isClosed && this.seen.length === 1)
      this.transcript.addEvent({ kind: "exit", server: this.name, at, span });
    this.isClosed = true;
  }

  add(payload: Payload, from: Side, at: number | undefined): void {
    const { transcript, name, seen } = this;
    const { id, method } = messageIn(payload) ?? {};
    if (this.unopened && seen.length === 1) markLateStart(transcript, name, method, this.unopened);
    this.unopened = undefined;

    const key = keyOf(from, id ?? method, method === undefined);
    const isCounted = id !== undefined || method === "notifications/initialized";
    const firstWithout = isCounted ? seen.findIndex((keys) => !keys.has(key)) : 0;
    const number = Math.max(0, firstWithout);
    if (isCounted) seen[number]?.add(key);

    const partial = method === undefined && this.isAskedBySeveral(id);
    addPayload(transcript, payload, { from, server: connectionName(name, number), at, partial });
  }

  /** A response could then belong to either instance. That does not matter in the handshake, which has the id 0. */
  private isAskedBySeveral(id: Json | undefined): boolean {
    if (this.seen.length < 2 || id === 0) return false;
    const request = keyOf("client", id, false);
    return this.seen.filter((keys) => keys.has(request)).length > 1;
  }
}

function keyOf(from: Side, idOrMethod: Json | undefined, isResponse: boolean): string {
  return JSON.stringify([from, idOrMethod, isResponse]);
}
