import { createMcpHandler, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { randomUUID } from "node:crypto";
import { onTestFinished } from "vitest";
import { listenOnLoopback } from "../../src/live/loopback";
import { relay } from "../../src/live/serve/http";
import { serverThat } from "./sdk-behaviours.mjs";

/** Gives a target, with a list of the requests that have come to it. */
export async function listening(handle) {
  const seen = [];
  const { origin, close } = await listenOnLoopback(0, (request, response) => {
    seen.push({ verb: request.method, path: request.url, headers: request.headers });
    handle(request, response);
  });
  onTestFinished(close);
  return { url: `${origin}/mcp`, headers: {}, seen, close };
}

/** The official SDK with no sessions. It serves both eras. */
export function stateless(behaviour = "answers", options = {}) {
  const { fetch } = createMcpHandler(() => serverThat(behaviour), options);
  return (request, response) => void relay(fetch, request, response);
}

/** The official SDK with a session for each handshake. */
export function withSessions(behaviour = "answers", options = {}) {
  const sessions = new Map();
  const fetch = async (request) => {
    const known = sessions.get(request.headers.get("mcp-session-id"));
    if (known) return known.handleRequest(request);
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
      ...options,
    });
    await serverThat(behaviour).connect(transport);
    return transport.handleRequest(request);
  };
  return (request, response) => void relay(fetch, request, response);
}

/** What the SDK needs in order to take a stream up again. */
export function eventStore() {
  const events = [];
  return {
    storeEvent: async (stream, message) => String(events.push({ stream, message })),
    async replayEventsAfter(lastId, { send }) {
      const { stream } = events[lastId - 1];
      for (const [index, event] of events.entries())
        if (index >= lastId && event.stream === stream) await send(String(index + 1), event.message);
      return stream;
    },
  };
}

export const respondingWith =
  (status, headers = {}, body = "") =>
  (_request, response) =>
    response.writeHead(status, headers).end(body);

/** Lets a connection open, and gives each tool call to `onCall`. */
export function atCalls(onCall) {
  const others = stateless();
  return (request, response) => (request.headers["mcp-method"] === "tools/call" ? onCall : others)(request, response);
}
