import { asObject } from "../base/json";
import type { Message } from "../model/conversation";
import { CAPABILITIES_KEY, SUBSCRIPTION_KEY, VERSION_KEY } from "../protocol/meta-keys";
import { METHODS } from "../protocol/methods";
import { asRevision, FIRST_MODERN, isModernRevision, type Revision } from "../protocol/revisions";
import type { SessionDraft } from "./drafts";

/**
 * Each exchange has its own revision, since one connection may carry both eras. The sources, in order: the request
 * itself, the handshake, the HTTP header, the fixture, and last the messages' content. With none of them, it stays
 * undefined.
 */
export function assignRevisions(session: SessionDraft, given: Revision | undefined): void {
  const { handshake } = session;
  const agreedVersion = handshake?.response?.result?.protocolVersion;
  // A handshake cannot agree on a revision that has no handshake. That is reported once, and the revision stays
  // unknown.
  const agreed = isModernRevision(agreedVersion) ? undefined : asRevision(agreedVersion);
  /** The revision of the latest request that stated its own revision and was accepted. */
  let accepted: Revision | undefined;

  const revisionOfCall = (message: Message): Revision | undefined => {
    const meta = asObject(message.params?._meta);
    if (meta && typeof meta[VERSION_KEY] === "string") return asRevision(meta[VERSION_KEY]);
    if (meta && SUBSCRIPTION_KEY in meta) return FIRST_MODERN;
    if (agreedVersion !== undefined && message.method !== "server/discover") return agreed;
    if (message.method === "initialize") return undefined;
    const header = asRevision(message.transport.headers?.get("mcp-protocol-version")?.value);
    return header ?? given ?? accepted ?? (looksModern(message) ? FIRST_MODERN : undefined);
  };

  for (const message of session.messages) {
    const request = message.kind === "response" ? message.exchange?.request : undefined;
    if (!request) {
      message.revision =
        revisionOfCall(message) ?? (message.kind === "response" ? revisionOfResult(message) : undefined);
      if (message.method === "initialize") accepted = undefined;
      // A probe may yet be followed by an older handshake; any other modern request shows what the Client speaks.
      else if (message.kind === "request" && isModernRevision(message.revision) && message.method !== "server/discover")
        accepted = FIRST_MODERN;
    } else if (request.method === "server/discover" && !message.result) {
      // An older Server refuses the probe by the rules of its own revision.
      message.revision = undefined;
    } else {
      message.revision = request.revision;
      if (message.result && isModernRevision(request.revision)) accepted = FIRST_MODERN;
    }
  }
}

/** For a call that does not state its revision, only its own content shows it. */
function looksModern({ method = "", params }: Message): boolean {
  const meta = asObject(params?._meta);
  if (meta && (CAPABILITIES_KEY in meta || isModernRevision(meta.protocolVersion))) return true;
  return isModernRevision(METHODS.get(method)?.revisions[0]);
}

/** For a result with no request, only its own content shows the revision. */
function revisionOfResult({ result }: Message): Revision | undefined {
  if (!result) return undefined;
  if ("resultType" in result || "ttlMs" in result || "cacheScope" in result) return FIRST_MODERN;
  return "serverInfo" in result && !isModernRevision(result.protocolVersion)
    ? asRevision(result.protocolVersion)
    : undefined;
}
