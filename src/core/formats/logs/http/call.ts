import { asObject, asString, type JsonObject } from "../../../base/json";
import type { Span } from "../../../base/span";
import type { TransportInfo } from "../../../model/message";
import { PARSE_ERROR } from "../../../protocol/error-codes";
import { contentOf, trimmed } from "../../../syntax/mapped-text";
import type { MappedText } from "../../../syntax/source-map";
import { messageIn, payloadOf, withSyntaxFlaws, type Payload } from "../payload";
import { carriesMessage, isEventStream, streamEvents, type StreamEvent } from "./event-stream";

/** One HTTP request with its response, as far as a capture shows them. */
export interface HttpExchange {
  span: Span;
  verb?: string;
  url?: string;
  sentAt?: number;
  duration?: number;
  requestHeaders?: TransportInfo["headers"];
  requestBody?: MappedText;
  status?: number;
  responseHeaders?: TransportInfo["headers"];
  responseBody?: MappedText;
  /** The response's events, where the capture lists them apart from the body. */
  events?: StreamEvent[];
}

export interface Received {
  readonly payload: Payload;
  readonly event?: StreamEvent;
}

/** An HTTP exchange with its bodies read. */
export class Call {
  readonly url: URL | undefined;
  /** The address without its query, which may hold a key. */
  readonly place: string;
  readonly sent: Payload | undefined;
  readonly received: Received[];
  /** Where the older HTTP+SSE transport tells the Client to post. */
  readonly endpoint: URL | undefined;

  constructor(
    readonly http: HttpExchange,
    /** Its place in the capture, from 1. */
    readonly number: number,
    /** The time of the request or, in a capture with no times, its number. */
    readonly order: number,
  ) {
    const { requestBody, responseBody, status = 200 } = http;
    this.url = urlOf(http.url);
    this.place = this.url ? this.url.host + this.url.pathname : "";
    this.sent = requestBody && isJsonRpc(requestBody) ? payloadOf(trimmed(requestBody)) : undefined;

    const body = responseBody && trimmed(responseBody);
    const events = http.events ?? (body && isEventStream(body) && streamEvents(body));
    if (events) {
      const endpoint = events.find(({ name }) => name === "endpoint");
      this.endpoint = endpoint && urlOf(contentOf(endpoint.data), this.url?.href ?? "http://unknown");
      this.received = events.filter(carriesMessage).map((event) => ({ payload: payloadOf(event.data), event }));
    } else {
      // An error page, or the word "Accepted", belongs to HTTP and is not a message.
      const isResponse = body && (isJsonRpc(body) || (status === 200 && this.isRequest && body.end > body.start));
      this.received = isResponse ? [{ payload: payloadOf(body) }] : [];
    }
    // Broken JSON is taken to be damage in the capture, unless the Server could not parse it either.
    if (requestBody && this.sent && asObject(messageIn(this.received[0]?.payload)?.error)?.code === PARSE_ERROR)
      this.sent = withSyntaxFlaws(this.sent, trimmed(requestBody));
  }

  get method(): string | undefined {
    return asString(messageIn(this.sent)?.method);
  }

  get isRequest(): boolean {
    return this.method !== undefined && messageIn(this.sent)?.id !== undefined;
  }

  /** The one response that came back in the POST of one request. A 202 carries none: what follows it is another stream. */
  get ownResponse(): JsonObject | undefined {
    const responses = this.received
      .map(({ payload }) => messageIn(payload))
      .filter((message) => !message || !("method" in message));
    return this.isRequest && this.http.status !== 202 && responses.length === 1 ? responses[0] : undefined;
  }

  get isRefused(): boolean {
    return (this.http.status ?? 0) >= 300;
  }

  /** A Server need not support GET or DELETE. The error with which it refuses them is not a response to any message. */
  get isDeclined(): boolean {
    return this.isRefused && (this.http.verb === "GET" || this.http.verb === "DELETE");
  }
}

function isJsonRpc(body: MappedText): boolean {
  const content = contentOf(body);
  return /^\s*[{[]/.test(content) && /"(?:jsonrpc|method)"/.test(content);
}

function urlOf(address: string | undefined, base?: string): URL | undefined {
  return address !== undefined && URL.canParse(address, base) ? new URL(address, base) : undefined;
}
