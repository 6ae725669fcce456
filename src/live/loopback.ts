import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { say, UserError, type Text } from "../core/base/text";

export interface Loopback {
  /** As in `http://127.0.0.1:3000`, with the port that was really taken. */
  readonly origin: string;
  /** Stops listening, and ends the connections that are still open. */
  close(): Promise<void>;
}

const ADDRESS = "127.0.0.1";
const LOCAL_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d{1,5})?$/i;

/**
 * Starts an HTTP server that only this computer can reach. Port 0 takes any free port. A web page from elsewhere can
 * still make the user's browser call a local port, so a foreign `Origin` or `Host` is refused before `handle` runs.
 */
export async function listenOnLoopback(port: number, handle: RequestListener): Promise<Loopback> {
  const server = createServer((request, response) => {
    const header = foreignHeaderOf(request);
    if (header === undefined) {
      handle(request, response);
      return;
    }
    refuse(
      response,
      403,
      say(`Refused: the ${header} header does not name this computer.`, `已拒绝：HTTP 头 ${header} 指向的不是本机。`),
    );
  });
  try {
    await once(server.listen(port, ADDRESS), "listening");
  } catch (error) {
    throw new UserError(whyNotListening(error as NodeJS.ErrnoException, port));
  }
  return { origin: `http://${ADDRESS}:${(server.address() as AddressInfo).port}`, close: () => close(server) };
}

export function refuse(response: ServerResponse, status: number, { en, zh }: Text): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(`${en}\n${zh}\n`);
}

function foreignHeaderOf({ headers: { host = "", origin } }: IncomingMessage): "Host" | "Origin" | undefined {
  if (!LOCAL_HOST.test(host)) return "Host";
  // Only browsers send an Origin.
  const isLocal = origin === undefined || LOCAL_HOST.test(/^https?:\/\/(.*)$/i.exec(origin)?.[1] ?? "");
  return isLocal ? undefined : "Origin";
}

function whyNotListening({ code, message }: NodeJS.ErrnoException, port: number): Text {
  const advice = say("Choose another port, or 0 for any free one.", "请换一个端口，或者写 0 让系统任选一个空闲端口。");
  if (code === "EADDRINUSE")
    return say(`Another program is using port ${port}. ${advice.en}`, `端口 ${port} 已被别的程序占用。${advice.zh}`);
  if (code === "EACCES")
    return say(`The system does not allow port ${port}. ${advice.en}`, `系统不允许使用端口 ${port}。${advice.zh}`);
  return say(`Port ${port} could not be opened: ${message}`, `无法打开端口 ${port}：${message}`);
}

async function close(server: Server): Promise<void> {
  const closed = once(server.close(), "close");
  server.closeAllConnections();
  await closed;
}
