import type { Span } from "../../base/span";
import type { Exchange, Message } from "../../model/conversation";
import type { Milestone } from "./landmarks";
import type { Sign, Values } from "./sign";

interface Located {
  readonly span: Span;
  /** Where it names none, it is about the Server that was named last. */
  readonly server?: string;
}

export interface SeenSign extends Located {
  readonly sign: Sign;
  readonly values: Values;
  /** The lines of text that show it. */
  readonly passage?: Span;
  /** The message that shows it. */
  readonly about?: Message;
  /** Another rule reports it. Here it only explains what follows. */
  readonly isReported?: boolean;
}

export interface SeenMilestone extends Located {
  readonly milestone: Milestone;
  readonly command?: string;
}

/** A Client's request that never gets a response. */
export interface SeenRequest extends Located {
  readonly unanswered: Exchange;
}

/** One thing that a file shows about a connection. */
export type Observation = SeenSign | SeenMilestone | SeenRequest;
