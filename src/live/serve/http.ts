import type { IncomingMessage, ServerResponse } from "node:http";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { exactInput, exactOutput } from "./exact-streams";

/** Joins Node's HTTP server to a handler that takes a `Request` and gives a `Response`, as the SDK's does. */
export async function relay(
  handle: (request: Request) => Promise<Response>,
  incoming: IncomingMessage,
  outgoing: ServerResponse,
): Promise<void> {
  const hungUp = new AbortController();
  outgoing.once("close", () => hungUp.abort());
  try {
    const { method, headersDistinct } = incoming;
    const pairs = Object.entries(headersDistinct).map(([name, values = []]): [string, string] => [
      name,
      values.join(", "),
    ]);
    // The compiler has a browser's types for these, which know nothing of Node's streams.
    const options = {
      method,
      headers: pairs,
      body: method === "POST" ? bodyOf(incoming) : undefined,
      duplex: "half",
      signal: hungUp.signal,
    };
    const request = new Request(`http://${incoming.headers.host ?? ""}/mcp`, options as RequestInit);
    const { status, headers, body } = await handle(request);
    outgoing.writeHead(status, Object.fromEntries(headers)).flushHeaders();
    await pipeline((body ?? []) as AsyncIterable<Uint8Array>, exactOutput(), outgoing);
  } catch {
    // The Client has gone, or has sent something that is no HTTP request of MCP's.
    if (!outgoing.headersSent) outgoing.writeHead(400);
    outgoing.end();
  }
}

function bodyOf(incoming: IncomingMessage): Readable {
  const body = exactInput();
  // The SDK meets the same failure when it reads the body, if it ever does.
  pipeline(incoming, body).catch(() => undefined);
  return body;
}
