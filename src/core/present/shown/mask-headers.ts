import { MASK } from "../../base/mask";
import { findSecrets } from "../secrets/find";

/** A vendor may put a key under any name, so only the headers that are known to be harmless keep their values. */
const PLAIN_HEADER =
  /^(?:accept(?:-\w+)?|content-(?:type|length|encoding)|mcp-(?:method|name|protocol-version|param-.+)|allow|cache-control|connection|date|last-event-id|origin|retry-after|server|transfer-encoding|user-agent|www-authenticate)$/;

/** `body` is the message that travelled with the headers. */
export function maskHeaders(
  headers: readonly (readonly [name: string, value: string])[],
  body: string,
  mask: (json: string) => string,
): Record<string, string> {
  const isPlain = (name: string): boolean => PLAIN_HEADER.test(name) && !mayMirrorSecret(name, body);
  const plain = headers.map(([name, value]) => [name, isPlain(name.toLowerCase()) ? value : MASK]);
  return JSON.parse(mask(JSON.stringify(Object.fromEntries(plain)))) as Record<string, string>;
}

/** Such a header repeats an argument, under a name that need not tell which one. */
export function mayMirrorSecret(header: string, body: string): boolean {
  return header.startsWith("mcp-param-") && findSecrets(body).length > 0;
}
