import {
  incomingMessages,
  issuedIn,
  METHOD_NOT_FOUND,
  mirroredHeaders,
  type Id,
  type IncomingMessage,
  type OutgoingMessage,
  type OutgoingResponse,
} from "../core";
import { asObject, asString, objectsIn, type Json, type JsonObject } from "../core/base/json";
import { HttpTransport } from "./http/transport";
import { addedMessage, INITIALIZED } from "./opening";
import type { Recording } from "./recording";
import { StdioTransport } from "./stdio/transport";
import type { Target } from "./target";
import type { Loss, Transport } from "./transport";

export interface WaitOptions {
  /** How long to wait for each response. */
  readonly timeoutSeconds?: number;
  readonly cancel?: AbortSignal;
}

type Silence = Loss | { readonly kind: "timeout"; readonly seconds: number } | { readonly kind: "cancel" };
export type Waited = { readonly response: IncomingMessage } | { readonly silence: Silence };

export const DEFAULT_TIMEOUT_SECONDS = 30;
const GRACE_MS = 1500;
/** A Server whose cursors never end must not keep a Client busy for ever. */
const MOST_PAGES = 1000;
const NOT_FOUND = `"error":{"code":${METHOD_NOT_FOUND},"message":"Method not found"}`;

/** The Client's end of one connection. It waits for one response at a time, and writes each message as it is given. */
export class Caller {
  private readonly transport: Transport;
  private readonly inputSchemas = new Map<string | undefined, Json | undefined>();
  private readonly responses: OutgoingResponse[];
  private readonly usedIds: Set<Id | undefined>;
  private readonly takesRequests: boolean;
  private lastId = 0;
  /** How many have been sent since the last response. */
  private notifications = 0;
  private waiting?: { readonly request: OutgoingMessage; readonly settle: (waited: Waited) => void };

  constructor(
    target: Target,
    private readonly recording: Recording,
    private readonly waitOptions: WaitOptions,
    script: { readonly messages: readonly OutgoingMessage[]; readonly responses?: readonly OutgoingResponse[] },
  ) {
    this.responses = [...(script.responses ?? [])];
    this.takesRequests =
      this.responses.length > 0 ||
      script.messages.some(({ params }) => Object.keys(asObject(params?.capabilities) ?? {}).length > 0);
    this.usedIds = new Set(script.messages.map(({ id }) => id));
    const receive = (message: Json, json: string): void => this.receive(message, json);
    this.transport =
      "url" in target ? new HttpTransport(target, recording, receive) : new StdioTransport(target, recording, receive);
  }

  /** Sends any message. Undefined where no response is due, and the message has been taken. */
  async send(message: OutgoingMessage): Promise<Waited | undefined> {
    if (message.ownOutcome === "cancelled") {
      void this.write(message);
      return undefined;
    }
    if (message.idText !== undefined) return this.ask(message);
    this.notifications++;
    const waited = await this.wait(message);
    if (!waited && message.method === INITIALIZED && this.takesRequests) await this.transport.listen?.();
    return waited;
  }

  private async ask(request: OutgoingMessage): Promise<Waited> {
    const waited = (await this.wait(request)) ?? { silence: { kind: "cancel" } };
    if (request.method === "tools/list" && "response" in waited) {
      for (const [tool] of objectsIn(waited.response.result?.tools))
        this.inputSchemas.set(asString(tool.name), tool.inputSchema);
    }
    return waited;
  }

  /** Asks for a list's pages, from `cursor` on. Gives the last request, with what became of it. */
  async readPages(method: string, _meta: Json | undefined, cursor?: string): Promise<[OutgoingMessage, Waited]> {
    const seen = new Set<string | undefined>();
    for (;;) {
      seen.add(cursor);
      const params: JsonObject | undefined = cursor === undefined && !_meta ? undefined : { cursor, _meta };
      const request = addedMessage(method, this.unusedId(), params);
      const waited = await this.ask(request);
      cursor = "response" in waited ? issuedIn(waited.response.result, "cursor") : undefined;
      if (!cursor || seen.has(cursor) || seen.size >= MOST_PAGES) return [request, waited];
    }
  }

  hangUp(graceMs = GRACE_MS): Promise<void> {
    return this.transport.close(graceMs);
  }

  /** Undefined once a notification has been taken. */
  private async wait(message: OutgoingMessage): Promise<Waited | undefined> {
    const { timeoutSeconds: seconds = DEFAULT_TIMEOUT_SECONDS, cancel } = this.waitOptions;
    let settle!: (waited: Waited | undefined) => void;
    const settled = new Promise<Waited | undefined>((resolve) => (settle = resolve));
    const onCancel = (): void => settle({ silence: { kind: "cancel" } });
    const timer = setTimeout(settle, seconds * 1000, { silence: { kind: "timeout", seconds } });
    cancel?.addEventListener("abort", onCancel);
    this.waiting = message.idText === undefined ? undefined : { request: message, settle };
    if (cancel?.aborted) onCancel();
    else void this.write(message).then((loss) => settle(loss && { silence: loss }));

    const waited = await settled;
    this.waiting = undefined;
    clearTimeout(timer);
    cancel?.removeEventListener("abort", onCancel);
    const kind = waited && "silence" in waited ? waited.silence.kind : undefined;
    if (kind === "timeout") this.transport.logClues?.();
    if (kind === "timeout" || kind === "cancel")
      this.recording.log({ event: kind, detail: kind === "timeout" ? `${seconds} s` : undefined });
    return waited;
  }

  private write({ json, method, params, idText }: OutgoingMessage): Promise<Loss | undefined> {
    const inputSchema = method === "tools/call" ? this.inputSchemas.get(asString(params?.name)) : undefined;
    const headers = mirroredHeaders({ method, params }, asObject(inputSchema));
    return this.transport.send({ json, headers, isRequest: idText !== undefined });
  }

  private unusedId(): number {
    do this.lastId++;
    while (this.usedIds.has(this.lastId));
    return this.lastId;
  }

  private receive(value: Json, json: string): void {
    for (const message of incomingMessages(value, json)) {
      if (message.idText !== undefined) this.respondToServer(message.method, message.idText);
      else if (this.notifications > 0 && mayBeToNotification(message)) this.notifications--;
      else if (this.waiting && isResponseTo(this.waiting.request, message)) {
        this.notifications = 0;
        this.waiting.settle({ response: message });
      }
    }
  }

  /** There is no user or model here to ask, so a Server gets what the file's Client said, or an error. */
  private respondToServer(method: string | undefined, idText: string): void {
    const index = this.responses.findIndex((response) => response.method === method);
    const own = index >= 0 ? this.responses.splice(index, 1)[0]?.body : undefined;
    const body = own ?? (method === "ping" ? '"result":{}' : NOT_FOUND);
    void this.transport.send({ json: `{"jsonrpc":"2.0","id":${idText},${body}}`, isRequest: false });
  }
}

/** A sloppy Server responds to a notification that it does not know. The checks report that. */
function mayBeToNotification({ id, error }: IncomingMessage): boolean {
  return id === undefined && error?.code === METHOD_NOT_FOUND;
}

function isResponseTo(request: OutgoingMessage, message: IncomingMessage): boolean {
  // A subscription stays open, so its acknowledgement is all that there is to wait for.
  if (message.kind !== "response")
    return request.method === "subscriptions/listen" && message.method === "notifications/subscriptions/acknowledged";
  // A Server that could not read a request responds with no id. Only one request is waiting, so the error is about that one.
  return message.id === request.id || (message.id === undefined && message.error !== undefined);
}
