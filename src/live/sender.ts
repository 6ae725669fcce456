import { isOpeningMethod, issuedIn, LIST_MEMBERS, type OutgoingMessage } from "../core";
import { valueAt, type JsonObject } from "../core/base/json";
import { counted, say, sentences, type Text } from "../core/base/text";
import { Caller, type Patience, type Waited } from "./caller";
import { IssuedValues } from "./issued-values";
import { INITIALIZED, META } from "./opening";
import type { SendingPlan } from "./plan";
import type { Recording } from "./recording";
import { refusalToOpen, stopAt, type Stop } from "./stopping";
import type { Target } from "./target";

export interface SenderOptions extends Patience {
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
    private readonly target: Target,
    private readonly recording: Recording,
    private readonly options: SenderOptions,
  ) {}

  async send({ sessions }: SendingPlan): Promise<StoppedEarly | undefined> {
    for (const session of sessions) {
      const caller = new Caller(this.target, this.recording, this.options, session);
      try {
        const stop = await this.converse(caller, session);
        if (stop) return { ...stop, reason: sentences(stop.reason, this.unsentIn(sessions)) };
      } finally {
        await caller.hangUp();
      }
    }
    return undefined;
  }

  private unsentIn(sessions: readonly Session[]): Text | false {
    const messages = sessions.flatMap((session) => session.messages);
    const count = messages.filter(({ exchange }) => exchange !== undefined && !this.sentAs.has(exchange)).length;
    return count > 0 && say(`That left ${counted(count, "request")} unsent.`, `有 ${count} 条请求没有发送。`);
  }

  private async converse(caller: Caller, { messages }: Session): Promise<StoppedEarly | undefined> {
    const issued = new IssuedValues();
    const opening = messages.findLast(({ method }) => isOpeningMethod(method));
    const ownCursors = new Set(messages.map(({ params }) => params?.cursor));
    let knowsTools = "command" in this.target;

    for (const [index, planned] of messages.entries()) {
      const stop = (at: OutgoingMessage, waited: Waited): StoppedEarly => ({
        ...stopAt(at, waited, this.recording),
        exchange: messages.slice(index).find(({ exchange }) => exchange !== undefined)?.exchange,
      });
      const message = issued.renew(planned);
      if (!message) {
        issued.learn(planned, undefined);
        this.counts.skipped++;
        continue;
      }
      const { method, params } = message;
      // Over HTTP a tool may want some of its arguments repeated in headers, and only its definition says which.
      if (method === "tools/call" && !knowsTools && valueAt(params, ["_meta", `${META}protocolVersion`])) {
        const [request, waited] = await caller.readPages("tools/list", opening?.params?._meta);
        if (endsConnection(waited)) return stop(request, waited);
        knowsTools = true;
      }

      const waited = await this.deliver(caller, message);
      if (!waited) continue;
      const result = "response" in waited ? waited.response.result : undefined;
      if (endsConnection(waited)) return stop(message, waited);
      const refusal = (planned === opening || method === INITIALIZED) && refusalToOpen(message, waited, this.recording);
      if (refusal) {
        const isExpected =
          !result &&
          ["error", "refused"].includes(planned.ownOutcome ?? "") &&
          planned === messages.findLast(({ exchange }) => exchange !== undefined);
        if (!isExpected) return { ...stop(message, waited), ...refusal };
        this.counts.errors++;
        return undefined;
      }
      if (result && isOpeningMethod(method)) this.options.onOpened?.(message, result);
      if (message.exchange !== undefined) this.counts[result && result.isError !== true ? "results" : "errors"]++;
      issued.learn(planned, result);

      const next = LIST_MEMBERS.has(method) ? issuedIn(result, "cursor") : undefined;
      const ownNext = issuedIn(planned.ownResult, "cursor");
      if (next && this.options.readsWholeLists && !(ownNext && ownCursors.has(ownNext))) {
        const [request, last] = await caller.readPages(method, params?._meta, next);
        if (endsConnection(last)) return stop(request, last);
      }
    }
    return undefined;
  }

  /** Undefined where there is no response to wait for. */
  private deliver(caller: Caller, message: OutgoingMessage): Promise<Waited | undefined> {
    const place = this.recording.clientMessages;
    const pending = caller.send(message);
    if (message.exchange !== undefined && this.recording.clientMessages > place)
      this.sentAs.set(message.exchange, place);
    return pending;
  }
}

/** HTTP may refuse one request and take the next. */
function endsConnection(waited: Waited): boolean {
  return "silence" in waited && waited.silence.kind !== "refused";
}
