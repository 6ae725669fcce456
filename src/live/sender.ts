import { isOpeningMethod, issuedIn, LIST_MEMBERS, type OutgoingMessage } from "../core";
import { valueAt, type JsonObject } from "../core/base/json";
import { counted, say, sentences, type Text } from "../core/base/text";
import { Caller, type WaitOptions, type Waited } from "./caller";
import { IssuedValues } from "./issued-values";
import { INITIALIZED, META } from "./opening";
import type { SendingPlan } from "./plan";
import type { Recording } from "./recording";
import { refusalToOpen, stopAt, type Stop } from "./stopping";
import type { Target } from "./target";

export interface SenderOptions extends WaitOptions {
  /** Reads each list to its end, also where the file asks for fewer pages. */
  readonly readsWholeLists?: boolean;
  /** Gets the request that opened a connection, and its result. */
  readonly onOpened?: (request: OutgoingMessage, result: JsonObject) => void;
}

export interface StoppedEarly extends Stop {
  /** The first of the file's exchanges that was left without a response. */
  readonly exchange: number | undefined;
}

type Session = SendingPlan["sessions"][number];

/** Sends each of a plan's messages once, in order, with a new connection for each session. It stops at the first silence. */
export class Sender {
  /** For each of the file's exchanges that was sent, its place among the Client's messages in the recording. */
  readonly sentAs = new Map<number, number>();
  /** How many of the file's requests got a result, got an error or a refusal, or had nothing to go on from. */
  readonly counts = { results: 0, errors: 0, skipped: 0 };

  constructor(
    readonly target: Target,
    readonly recording: Recording,
    readonly options: SenderOptions,
  ) {}

  async send({ sessions }: SendingPlan): Promise<StoppedEarly | undefined> {
    for (const session of sessions) {
      const stop = await new SessionSender(this, session).run();
      if (stop) return { ...stop, reason: sentences(stop.reason, this.unsentIn(sessions)) };
    }
    return undefined;
  }

  private unsentIn(sessions: readonly Session[]): Text | false {
    const messages = sessions.flatMap((session) => session.messages);
    const count = messages.filter(({ exchange }) => exchange !== undefined && !this.sentAs.has(exchange)).length;
    return count > 0 && say(`That left ${counted(count, "request")} unsent.`, `有 ${count} 条请求没有发送。`);
  }
}

/** One session, on a connection of its own. */
class SessionSender {
  private readonly caller: Caller;
  private readonly issued = new IssuedValues();
  private readonly opening: OutgoingMessage | undefined;
  private readonly ownCursors: ReadonlySet<unknown>;
  private needsTools: boolean;

  constructor(
    private readonly sender: Sender,
    private readonly session: Session,
  ) {
    const { target, recording, options } = sender;
    this.caller = new Caller(target, recording, options, session);
    this.opening = session.messages.findLast(({ method }) => isOpeningMethod(method));
    this.ownCursors = new Set(session.messages.map(({ params }) => params?.cursor));
    this.needsTools = "url" in target;
  }

  async run(): Promise<StoppedEarly | undefined> {
    const { messages } = this.session;
    try {
      for (const [index, planned] of messages.entries()) {
        const stop = await this.send(planned);
        if (stop === "as-expected") break;
        if (stop) return { ...stop, exchange: messages.slice(index).find(isOwnRequest)?.exchange };
      }
      return undefined;
    } finally {
      await this.caller.hangUp();
    }
  }

  /** `as-expected`: the Server would not open the connection, and that is all that the file wanted to see. */
  private async send(planned: OutgoingMessage): Promise<Stop | "as-expected" | undefined> {
    const { recording, counts, options } = this.sender;
    const message = this.issued.renew(planned);
    if (!message) {
      this.issued.learn(planned, undefined);
      counts.skipped++;
      return undefined;
    }
    const unprepared = await this.learnToolsFor(message);
    if (unprepared) return unprepared;

    const waited = await this.deliver(message);
    if (!waited) return undefined;
    if (endsConnection(waited)) return stopAt(message, waited, recording);
    const result = "response" in waited ? waited.response.result : undefined;
    if (isOwnRequest(message)) counts[result && result.isError !== true ? "results" : "errors"]++;
    if (planned === this.opening || planned.method === INITIALIZED) {
      const refusal = refusalToOpen(message, waited, recording);
      if (refusal) return !result && this.expectsRefusalOf(planned) ? "as-expected" : refusal;
    }
    if (result && isOpeningMethod(message.method)) options.onOpened?.(message, result);
    this.issued.learn(planned, result);
    return options.readsWholeLists ? this.finishList(message, result) : undefined;
  }

  /** Undefined where there is no response to wait for. */
  private deliver(message: OutgoingMessage): Promise<Waited | undefined> {
    const { recording, sentAs } = this.sender;
    const place = recording.clientMessages;
    const pending = this.caller.send(message);
    if (message.exchange !== undefined && recording.clientMessages > place) sentAs.set(message.exchange, place);
    return pending;
  }

  /** Over HTTP in 2026-07-28 a tool may want some of its arguments repeated in headers, and only its definition says which. */
  private async learnToolsFor({ method, params }: OutgoingMessage): Promise<Stop | undefined> {
    if (!this.needsTools || method !== "tools/call" || !valueAt(params, ["_meta", `${META}protocolVersion`]))
      return undefined;
    this.needsTools = false;
    return this.readPages("tools/list", this.opening?.params);
  }

  private async finishList(
    { method, params, ownResult }: OutgoingMessage,
    result: JsonObject | undefined,
  ): Promise<Stop | undefined> {
    const next = LIST_MEMBERS.has(method) ? issuedIn(result, "cursor") : undefined;
    const ownNext = issuedIn(ownResult, "cursor");
    const isAskedByFile = ownNext !== undefined && this.ownCursors.has(ownNext);
    return next && !isAskedByFile ? this.readPages(method, params, next) : undefined;
  }

  private async readPages(method: string, params: JsonObject | undefined, cursor?: string): Promise<Stop | undefined> {
    const [request, waited] = await this.caller.readPages(method, params?._meta, cursor);
    return endsConnection(waited) ? stopAt(request, waited, this.sender.recording) : undefined;
  }

  private expectsRefusalOf(planned: OutgoingMessage): boolean {
    const isLast = planned === this.session.messages.findLast(isOwnRequest);
    return isLast && (planned.ownOutcome === "error" || planned.ownOutcome === "refused");
  }
}

function isOwnRequest({ exchange }: OutgoingMessage): boolean {
  return exchange !== undefined;
}

/** HTTP may refuse one request and take the next. */
function endsConnection(waited: Waited): boolean {
  return "silence" in waited && waited.silence.kind !== "refused";
}
