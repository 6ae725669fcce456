import { shorten } from "../../base/text";
import type { Session } from "../../model/conversation";
import { serverNameIn } from "../../pairing/session-facts";
import type { Redactor } from "./redactor";

/** Each connection is one Client and one Server, however often it was restarted. */
export interface Servers {
  /** A name is empty where neither the file nor the Server gives one. There is always at least one. */
  readonly names: readonly string[];
  indexOf(server: string | undefined): number;
}

export function serversOf(sessions: readonly Session[], redactor: Redactor): Servers {
  const indexes = new Map<string | undefined, number>();
  const names: string[] = [];
  for (const session of sessions) {
    const index = indexes.get(session.server) ?? indexes.size;
    indexes.set(session.server, index);
    // A connection may be named by its address, password and all.
    names[index] ||= shorten(redactor.mask(session.server ?? ownNameOf(session, redactor) ?? ""), 40);
  }
  return { names: names.length > 0 ? names : [""], indexOf: (server) => indexes.get(server) ?? 0 };
}

function ownNameOf({ handshake, exchanges }: Session, redactor: Redactor): string | undefined {
  const response = (handshake ?? exchanges[0])?.response;
  return response && !redactor.isBodyWithheld(response) ? serverNameIn(response) : undefined;
}
