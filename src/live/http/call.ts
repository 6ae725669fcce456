import { createParser } from "eventsource-parser";
import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import { StringDecoder } from "node:string_decoder";
import { valueAt, type Json } from "../../core/base/json";
import { say, shorten } from "../../core/base/text";
import type { Log, Recording } from "../recording";
import type { Loss } from "../transport";
import {
  isRequest,
  isResponse,
  LARGEST_MESSAGE,
  LimitedBytes,
  parseMessage,
  TOO_LARGE,
  type MessageListener,
} from "../wire";
import { describeNetworkError, endToEndHeaders, redirectOf, request, type HttpRequest } from "./request";

export interface CallOptions extends HttpRequest {
  /** Ties the entries of a POST together. */
  readonly post?: number;
  /** The connection's name in the recording. */
  readonly server?: string;
  readonly onMessage?: MessageListener;
}

/** Where a stream that ended before its response can be taken up again. */
export interface Resumption {
  readonly lastEventId: string;
  readonly retryMs: number | undefined;
}

const LONGEST_EXCERPT = 500;
const NEVER_CONNECTED = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH)$|CERT|SSL|TLS|EPROTO/;
const ENDED_EARLY = say(
  "The HTTP response ended without an MCP response in it.",
  "HTTP 响应已经结束，里面却没有 MCP 响应。",
);

/** One HTTP request with its response, logged as it passes. The sender and the recording proxy both use it. */
export class HttpCall {
  resumption: Resumption | undefined;
  private readonly log: Log;
  private readonly sent: Json | undefined;
  private hasResponse = false;
  private isTooLarge = false;

  constructor(
    private readonly url: string,
    private readonly recording: Recording,
    private readonly options: CallOptions,
  ) {
    const { body, headers, post, server } = options;
    this.log = (entry) => recording.log({ ...entry, server });
    const json = body?.toString() ?? "";
    this.sent = parseMessage(json);
    if (this.sent) this.log({ from: "client", headers, post, json });
    else if (json.trim() !== "") this.log({ from: "client", text: this.excerpt(json) });
  }

  /** It carries a request whose response has not come. */
  get isAwaited(): boolean {
    return isRequest(this.sent) && !this.hasResponse;
  }

  async send(): Promise<IncomingMessage | Loss> {
    try {
      return await request(this.url, this.options);
    } catch (error) {
      return this.broken(error);
    }
  }

  /** Reads the response to its end. Gives the reason if it was refused, or held no response to the request. */
  async read(response: IncomingMessage): Promise<Loss | undefined> {
    const { statusCode: status = 0, headers } = response;
    const isStream = status < 300 && /^text\/event-stream/i.test(headers["content-type"] ?? "");
    const body = new LimitedBytes();
    response.on("data", isStream ? this.streamReader(response) : (chunk: Buffer) => body.add(chunk));
    try {
      await finished(response);
    } catch (error) {
      // A stream that can be taken up again has not failed.
      return this.resumption || this.hasResponse ? undefined : this.broken(error);
    }

    const bytes = body.take();
    if (!bytes) this.tooLarge();
    const text = bytes?.toString().trim() ?? "";
    if (this.sent && (status !== 200 || !isRequest(this.sent))) this.logStatus(response, text);
    if (status >= 300) {
      // A Server need not offer GET or DELETE, and its refusal of them is no response to any message.
      if (this.options.verb === "POST" && parseMessage(text)) this.receive(text, response);
      return {
        kind: "refused",
        reason: say(`The Server refused it with HTTP ${status}.`, `Server 拒绝了这条报文（HTTP ${status}）。`),
      };
    }
    if (!this.isAwaited && !parseMessage(text)) return undefined;
    const type = headers["content-type"];
    if (text !== "" && status !== 202 && !/json/i.test(type ?? "") && !parseMessage(text))
      return this.fail(`Unexpected content type: ${type ?? "none"}`, "ended");
    if (text !== "" && (status !== 202 || parseMessage(text))) this.receive(text, response);
    if (this.isTooLarge) return { kind: "ended", reason: TOO_LARGE };
    if (!this.isAwaited || this.resumption) return undefined;
    // A wrong status or a body that is no message gets a finding of its own.
    if (status === 200 && text === "" && this.options.verb === "POST")
      this.log({ event: "failure", detail: "HTTP 200 with no MCP response" });
    return { kind: "ended", reason: ENDED_EARLY };
  }

  private streamReader(response: IncomingMessage): (chunk: Buffer) => void {
    const decoder = new StringDecoder();
    let retryMs: number | undefined;
    const parser = createParser({
      maxBufferSize: LARGEST_MESSAGE,
      onRetry: (retry) => (retryMs = retry),
      onError: ({ type }) => type === "max-buffer-size-exceeded" && this.tooLarge(),
      onEvent: ({ event = "message", id, data }) => {
        if (id) this.resumption = { lastEventId: id, retryMs };
        if (event === "message" && data.trim() !== "") this.receive(data, response);
      },
    });
    return (chunk) => {
      if (!this.isTooLarge) parser.feed(decoder.write(chunk));
    };
  }

  private receive(json: string, response: IncomingMessage): void {
    const message = parseMessage(json);
    if (!message) {
      this.log({ from: "server", text: this.excerpt(json) });
      return;
    }
    const { verb, post, onMessage } = this.options;
    const facts = verb === "POST" ? { status: response.statusCode, headers: endToEndHeaders(response) } : {};
    this.log({ from: "server", ...facts, post: isResponse(message) && this.isAwaited ? post : undefined, json });
    this.hasResponse ||= isResponse(message);
    // No Client takes a result that comes with a refusal.
    if ((response.statusCode ?? 0) < 300 || valueAt(message, ["result"]) === undefined) onMessage?.(message, json);
  }

  private logStatus(response: IncomingMessage, body: string): void {
    const { statusCode: status = 0, headers } = response;
    const { post } = this.options;
    const location = redirectOf(response, this.url);
    // The query of a redirect may hold a key or a login's state.
    const said = headers["www-authenticate"] ?? (location ? location.origin + location.pathname : gistOf(body));
    const statusDetail = status >= 300 && said ? this.excerpt(said) : undefined;
    if (post !== undefined)
      this.log({ from: "server", post, status, statusDetail, headers: endToEndHeaders(response) });
  }

  private tooLarge(): void {
    this.isTooLarge = true;
    this.resumption = undefined;
    this.log({ event: "gap", words: TOO_LARGE });
  }

  private broken(error: unknown): Loss {
    const { code = "" } = error as NodeJS.ErrnoException;
    return this.fail(describeNetworkError(error), NEVER_CONNECTED.test(code) ? "unreached" : "ended");
  }

  private fail(detail: string, kind: Loss["kind"]): Loss {
    // Nothing has failed where the caller gave up, or where a stream that only listens has ended.
    if (!this.options.signal.aborted && this.options.verb === "POST") this.log({ event: "failure", detail });
    const said = this.excerpt(detail);
    return { kind, reason: say(`The connection failed (${said}).`, `连接失败了（${said}）。`) };
  }

  /** Masked before it is cut, or half a secret would not be recognised. */
  private excerpt(text: string): string {
    return shorten(this.recording.mask(text.slice(0, 20 * LONGEST_EXCERPT)), LONGEST_EXCERPT);
  }
}

/** Of an error page, only the title or its one line says anything. A message is recorded by itself. */
function gistOf(body: string): string | undefined {
  if (parseMessage(body)) return undefined;
  return body.startsWith("<")
    ? (/<(?:pre|h1)>([^<]{1,300})</i.exec(body)?.[1] ?? /<title>([^<]{1,300})</i.exec(body)?.[1])
    : body;
}
