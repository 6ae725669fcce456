import { asObject, valueAt, type JsonObject, type Path } from "../base/json";
import type { Exchange, Message, Session } from "../model/conversation";
import { CAPABILITIES_KEY } from "../protocol/meta-keys";
import type { Side } from "../protocol/revisions";
import { isElidedAt } from "./elisions";

/** Where one side declared its capabilities. */
export interface Declaration {
  readonly side: Side;
  readonly message: Message;
  readonly path: Path;
  readonly capabilities: JsonObject;
}

/** What a side declared in the handshake. */
export function declaredInHandshake({ handshake }: Session, side: Side): Declaration | undefined {
  return side === "client"
    ? declarationAt(side, handshake?.request, ["params", "capabilities"])
    : declaredInResult(handshake?.response);
}

/** What the Server declared in its response to `initialize` or `server/discover`. */
export function declaredInResult(response: Message | undefined): Declaration | undefined {
  return declarationAt("server", response, ["result", "capabilities"]);
}

/** What the Client declared for one request of 2026-07-28. */
export function declaredInRequest(exchange: Exchange | undefined): Declaration | undefined {
  return declarationAt("client", exchange?.request, ["params", "_meta", CAPABILITIES_KEY]);
}

export function declares({ capabilities }: Declaration, capability: Path): boolean {
  const value = valueAt(capabilities, capability);
  return value !== undefined && value !== false;
}

function declarationAt(side: Side, message: Message | undefined, path: Path): Declaration | undefined {
  const capabilities = message?.condition === "whole" ? asObject(valueAt(message.value, path)) : undefined;
  if (!message || !capabilities || isElidedAt(message, path)) return undefined;
  return { side, message, path, capabilities };
}

/** Whether the handshake declares the feature that a method belongs to, even if its revision lacks that feature. */
export function wasNegotiated(method: string, session: Session): boolean {
  const feature = method.replace("notifications/", "").split("/", 1);
  return (["client", "server"] as const).some((side) => {
    const declaration = declaredInHandshake(session, side);
    return declaration !== undefined && declares(declaration, feature);
  });
}
