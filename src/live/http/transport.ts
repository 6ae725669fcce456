import { setTimeout as pause } from "node:timers/promises";
import { name, version } from "../../../package.json";
import { asString, valueAt } from "../../core/base/json";
import { say } from "../../core/base/text";
import type { Recording } from "../recording";
import type { UrlTarget } from "../target";
import type { Delivery, Loss, Transport } from "../transport";
import { isResponse, type MessageListener } from "../wire";
import { HttpCall, type CallOptions } from "./call";

const STANDARD_HEADERS = { accept: "application/json, text/event-stream", "user-agent": `${name}/${version}` };
const DEFAULT_RETRY_MS = 1000;

const LISTENING_MS = 500;

const NOT_RESUMED: Loss = {
  kind: "ended",
  reason: say(
    "The Server ended its stream early, and would not give the rest.",
    "Server 提前结束了事件流，之后也不让接着读。",
  ),
};

const NOT_ITS_RESPONSE: Loss = {
  kind: "ended",
  reason: say("The HTTP response held no response with this request's id.", "HTTP 响应里没有请求编号相同的响应。"),
};

/** Streamable HTTP, with or without a session. */
export class HttpTransport implements Transport {
  /** The headers that follow from the handshake. */
  private readonly agreed: Record<string, string> = {};
  private readonly open = new Set<AbortController>();
  private responses = 0;

  constructor(
    private readonly target: UrlTarget,
    private readonly recording: Recording,
    private readonly onMessage: MessageListener,
  ) {
    recording.log({ event: "start" });
  }

  async send({ json, isRequest, headers }: Delivery): Promise<Loss | undefined> {
    const giveUp = new AbortController();
    const { signal } = giveUp;
    this.open.add(giveUp);
    const before = this.responses;
    const post = this.recording.nextPost();
    let call = this.call({
      verb: "POST",
      post,
      body: Buffer.from(json),
      signal,
      headers: { "content-type": "application/json", ...headers },
    });
    let loss = await this.complete(call);
    // A Server may end a stream early, and let the Client fetch the rest. The request itself is not sent again.
    let from = isRequest ? call.resumption : undefined;
    while (from && !loss && this.responses === before) {
      await pause(from.retryMs ?? DEFAULT_RETRY_MS, undefined, { signal }).catch(() => undefined);
      call = this.call({ verb: "GET", signal, headers: { "last-event-id": from.lastEventId } });
      loss = (await this.complete(call)) && NOT_RESUMED;
      if (loss && !signal.aborted) this.recording.log({ event: "failure", detail: "Stream could not be resumed" });
      from = call.resumption ?? from;
    }
    this.open.delete(giveUp);
    return loss ?? (isRequest ? NOT_ITS_RESPONSE : undefined);
  }

  /** A Server need not offer this stream. One that does may hold its headers back until it has something to say. */
  async listen(): Promise<void> {
    const giveUp = new AbortController();
    this.open.add(giveUp);
    const call = this.call({ verb: "GET", headers: {}, signal: giveUp.signal });
    const opened = call.send().then((response) => void ("kind" in response || call.read(response)));
    await Promise.race([opened, pause(LISTENING_MS, undefined, { ref: false })]);
  }

  async close(graceMs: number): Promise<void> {
    for (const giveUp of this.open) giveUp.abort();
    if (!this.agreed["mcp-session-id"]) return;
    await this.complete(this.call({ verb: "DELETE", headers: {}, signal: AbortSignal.timeout(graceMs) }));
  }

  private call(options: CallOptions): HttpCall {
    const own = Object.entries(this.target.headers).map(([name, value]) => [name.toLowerCase(), value] as const);
    return new HttpCall(this.target.url, this.recording, {
      ...options,
      headers: { ...STANDARD_HEADERS, ...this.agreed, ...options.headers, ...Object.fromEntries(own) },
      onMessage: (message, json) => {
        const revision = asString(valueAt(message, ["result", "protocolVersion"]));
        if (revision !== undefined) this.agreed["mcp-protocol-version"] ??= revision;
        if (isResponse(message)) this.responses++;
        this.onMessage(message, json);
      },
    });
  }

  private async complete(call: HttpCall): Promise<Loss | undefined> {
    const response = await call.send();
    if ("kind" in response) return response;
    const session = asString(response.headers["mcp-session-id"]);
    if (session !== undefined) this.agreed["mcp-session-id"] ??= session;
    return call.read(response);
  }
}
