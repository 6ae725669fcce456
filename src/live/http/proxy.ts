import type { IncomingMessage, ServerResponse } from "node:http";
import { finished } from "node:stream/promises";
import { asString, valueAt } from "../../core/base/json";
import { say } from "../../core/base/text";
import { listenOnLoopback, refuse, type Loopback } from "../loopback";
import type { Recording } from "../recording";
import type { UrlTarget } from "../target";
import { LimitedBytes, parseMessage, TOO_LARGE } from "../wire";
import { HttpCall } from "./call";
import { endToEndHeaders, redirectOf } from "./request";
import { Sessions } from "./sessions";

export const PROXY_PATH = "/mcp";

const NO_SUCH_PATH = say(
  `The recorder takes MCP requests at ${PROXY_PATH}.`,
  `录制程序只在 ${PROXY_PATH} 上接收 MCP 请求。`,
);
const REDIRECTED = say(
  "The Server redirected the request, and the recorder does not pass that on. The recording has the new address.",
  "Server 要求把请求重定向到别处，录制程序不会照做。新地址写在录制记录里。",
);

/** Stands between a Host and a Streamable HTTP Server. It contacts the target's address, and no other. */
export function startProxy(target: UrlTarget, recording: Recording, port: number): Promise<Loopback> {
  const proxy = new Proxy(target, recording);
  return listenOnLoopback(port, (request, response) => {
    // What is left to fail is the connection to a Host that has gone away.
    proxy.forward(request, response).catch(() => response.destroy());
  });
}

class Proxy {
  private readonly sessions: Sessions;
  private readonly paths: readonly string[];

  constructor(
    private readonly target: UrlTarget,
    private readonly recording: Recording,
  ) {
    const { host, pathname } = new URL(target.url);
    this.sessions = new Sessions(host, recording.log);
    this.paths = [PROXY_PATH, `${PROXY_PATH}/`, "/", pathname];
  }

  async forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method: verb = "GET", url = "/" } = request;
    if (!this.paths.includes(url.replace(/\?.*/s, ""))) {
      refuse(response, 404, NO_SUCH_PATH);
      return;
    }
    const body = await bodyOf(request);
    if (!body) {
      this.recording.log({ event: "gap", words: TOO_LARGE });
      refuse(response, 413, TOO_LARGE);
      return;
    }

    const isHandshake = valueAt(parseMessage(body.toString()), ["method"]) === "initialize";
    const sessionId = asString(request.headers["mcp-session-id"]);
    const connection = this.sessions.connectionOf(sessionId, isHandshake);
    const server = this.sessions.nameOf(connection);
    const hostLeft = new AbortController();
    const headers = { ...endToEndHeaders(request), ...this.target.headers };
    const post = verb === "POST" ? this.recording.nextPost() : undefined;
    const call = new HttpCall(this.target.url, this.recording, {
      verb,
      headers,
      body,
      post,
      server,
      signal: hostLeft.signal,
    });
    response.once("close", () => {
      if (response.writableEnded || response.errored) return;
      if (call.isAwaited) this.recording.log({ event: "cancel", server });
      hostLeft.abort();
    });

    const upstream = await call.send();
    if (isHandshake)
      this.sessions.settleHandshake(
        connection,
        "kind" in upstream ? undefined : asString(upstream.headers["mcp-session-id"]),
      );
    if ("kind" in upstream) {
      refuse(response, 502, upstream.reason);
      return;
    }
    if (verb === "DELETE" && sessionId !== undefined && (upstream.statusCode ?? 0) < 300)
      this.sessions.close(connection);
    const read = call.read(upstream);
    // The Host would follow a redirect with its headers, and past the recorder.
    if (redirectOf(upstream, this.target.url)) refuse(response, 502, REDIRECTED);
    else passOn(upstream, response);
    await read;
  }
}

async function bodyOf(request: IncomingMessage): Promise<Buffer | undefined> {
  const body = new LimitedBytes();
  await finished(request.on("data", (chunk: Buffer) => body.add(chunk)));
  return body.take();
}

function passOn(upstream: IncomingMessage, response: ServerResponse): void {
  const cookies = upstream.headers["set-cookie"];
  response.writeHead(upstream.statusCode ?? 502, {
    ...endToEndHeaders(upstream),
    ...(cookies && { "set-cookie": cookies }),
  });
  // A stream may stay empty for a long time, and the Host waits for its headers.
  if (upstream.headers["content-length"] === undefined) response.flushHeaders();
  upstream.once("error", (error) => response.destroy(error)).pipe(response);
}
