import type { Text } from "../core/base/text";

export interface Delivery {
  /** One message, on one line. */
  readonly json: string;
  readonly isRequest: boolean;
  /** The headers that repeat parts of the message. Only HTTP has any use for them. */
  readonly headers?: Readonly<Record<string, string>>;
}

/** Why no response can come. `unreached`: the Server never saw the message. `refused`: HTTP turned it away. */
export interface Loss {
  readonly kind: "unreached" | "refused" | "ended";
  readonly reason: Text;
}

/** One connection to a Server. It logs all that crosses it, and hands each of the Server's messages to its listener. */
export interface Transport {
  /**
   * For a request, settles when its response can no longer come, which may be never. For any other message, settles when
   * the next may be sent. It never rejects, and never sends a message twice.
   */
  send(delivery: Delivery): Promise<Loss | undefined>;
  /** Opens the way for the requests that a Server sends outside any response. Only HTTP has to. */
  listen?(): Promise<void>;
  /** Logs whatever may explain why the Server is silent. */
  logClues?(): void;
  /** Leaves nothing running. The Server has `graceMs` to finish before it is made to. */
  close(graceMs: number): Promise<void>;
}
