import { request as plainRequest, type IncomingMessage } from "node:http";
import { request as secureRequest } from "node:https";

export interface HttpRequest {
  readonly verb: string;
  /** By lower-case name. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: Buffer;
  readonly signal: AbortSignal;
}

/** Only these keep the verb and the body. */
const FAITHFUL_REDIRECTS: readonly unknown[] = [307, 308];
const MOST_REDIRECTS = 5;

/**
 * Sends a request, and gives the response once its headers are in. A redirect is followed only within the origin, as from
 * `/mcp` to `/mcp/`: nothing goes to an address that the user did not confirm. Node's `fetch` is not used, because it ends
 * a stream that is quiet for five minutes.
 */
export async function request(address: string, { verb, headers, body, signal }: HttpRequest): Promise<IncomingMessage> {
  let url = new URL(address);
  for (let redirects = 0; ; redirects++) {
    const send = url.protocol === "https:" ? secureRequest : plainRequest;
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      send(url, { method: verb, headers, signal }, resolve).on("error", reject).end(body);
    });
    const next = redirectOf(response, url.href);
    if (
      next?.origin !== url.origin ||
      !FAITHFUL_REDIRECTS.includes(response.statusCode) ||
      redirects === MOST_REDIRECTS
    )
      return response;
    response.resume();
    url = next;
  }
}

export function redirectOf({ statusCode = 0, headers: { location } }: IncomingMessage, base: string): URL | undefined {
  const isRedirect = statusCode >= 300 && statusCode < 400 && location !== undefined && URL.canParse(location, base);
  return isRedirect ? new URL(location, base) : undefined;
}

/** These are about one hop. A compressed body could not be recorded, so none is asked for. */
const OF_ONE_HOP =
  /^(?:host|connection|keep-alive|proxy-.+|te|trailer|transfer-encoding|upgrade|expect|accept-encoding)$/;

export function endToEndHeaders({ headers }: IncomingMessage): Record<string, string> {
  const kept = Object.entries(headers).filter(([name]) => !OF_ONE_HOP.test(name));
  return Object.fromEntries(kept.map(([name, value = ""]) => [name, [value].flat().join(", ")]));
}

/** Node gives one error for each address of a host name, under an empty message. */
export function describeNetworkError(error: unknown): string {
  if (error instanceof AggregateError) return describeNetworkError(error.errors.at(-1));
  const { message, code = "" } = error as NodeJS.ErrnoException;
  return message.includes(code) ? message : `${message} (${code})`;
}
