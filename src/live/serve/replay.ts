import { INVALID_PARAMS, METHOD_NOT_FOUND } from "@modelcontextprotocol/server";
import { asObject, asString, type JsonObject } from "../../core/base/json";
import type { Text } from "../../core/base/text";
import { fillBlanks } from "./blanks";
import { completePage, entriesOf, LISTS } from "./lists";
import { notCovered, responseMissing } from "./nearest";
import { essenceOf, firstRoundOf, type Call } from "./request-key";
import { Responses, type Sequence } from "./responses";
import type { Served } from "./source";

export type ChosenResponse = { readonly result: JsonObject } | { readonly error: JsonObject };

/** Chooses the response to each request. A repeated request gets its stored responses in order, then the last again. */
export class Replay {
  readonly #served: Served;
  readonly #withRounds: Responses;
  readonly #withoutRounds: Responses;
  readonly #entries: ReadonlyMap<string, ReadonlyMap<string, JsonObject>>;
  readonly #timesAsked = new Map<Sequence, number>();

  constructor(served: Served) {
    const { sources } = (this.#served = served);
    this.#withRounds = new Responses(sources, false);
    this.#withoutRounds = new Responses(sources, true);
    this.#entries = new Map(Array.from(LISTS.keys(), (method) => [method, entriesOf(sources, method)]));
  }

  entries(list: string): ReadonlyMap<string, JsonObject> {
    return this.#entries.get(list) ?? new Map();
  }

  rewind(): void {
    this.#timesAsked.clear();
  }

  /** `capabilities` are those that came with the request, as they do from 2026-07-28 on. */
  respond(call: Call, capabilities: JsonObject | undefined): ChosenResponse {
    const asked = essenceOf(call);
    const sequence = this.#find(asked, capabilities);
    const stored = sequence && this.#next(sequence);
    const { method } = asked;
    if (LISTS.has(method)) {
      if (stored && "result" in stored)
        return { result: completePage(stored.result, method, sequence.source, this.entries(method)) };
      if (!(stored && "error" in stored) && asked.params.cursor === undefined)
        return { result: completePage({}, method, undefined, this.entries(method)) };
    }
    if (!stored) return this.#failure(asked, notCovered(asked, this.#withRounds.sequences));
    if ("missing" in stored) return this.#failure(asked, responseMissing(sequence, stored.missing));
    return "error" in stored
      ? { error: fillBlanks(stored.error, sequence.request, asked) }
      : { result: fillBlanks(stored.result, sequence.request, asked) };
  }

  #find(asked: Call, capabilities: JsonObject | undefined): Sequence | undefined {
    const suits = (sequence: Sequence | undefined): sequence is Sequence =>
      sequence?.responses.every((stored) => !("result" in stored) || canTake(stored.result, capabilities)) ?? false;
    const found = this.#withRounds.find(asked);
    if (suits(found)) return found;
    // A Client that has given other input than the file's must not get the file's outcome.
    const isFirstRound = Object.keys(firstRoundOf(asked).params).length === Object.keys(asked.params).length;
    const final = isFirstRound ? this.#withoutRounds.find(asked) : undefined;
    return suits(final) ? final : undefined;
  }

  #next(sequence: Sequence): Sequence["responses"][number] | undefined {
    const times = this.#timesAsked.get(sequence) ?? 0;
    this.#timesAsked.set(sequence, times + 1);
    return sequence.responses[times] ?? sequence.responses.at(-1);
  }

  /** A listed tool fails in its result, as a real one does, so that a model can read the reason and try again. */
  #failure({ method, params }: Call, reason: Text): ChosenResponse {
    const text = reason[this.#served.language];
    if (method === "tools/call" && this.entries("tools/list").has(asString(params.name) ?? ""))
      return { result: { content: [{ type: "text", text }], isError: true } };
    const isKnown =
      [...LISTS].some(([list, { use }]) => method === list || method === use?.method) ||
      this.#withRounds.sequences.some(({ request }) => request.method === method);
    return { error: { code: isKnown ? INVALID_PARAMS : METHOD_NOT_FOUND, message: text } };
  }
}

/** A result that asks for input, or starts a task, is only for a Client that has said it can take one. */
function canTake({ resultType, inputRequests }: JsonObject, capabilities: JsonObject | undefined): boolean {
  if (resultType === "task") return asObject(capabilities?.extensions)?.["io.modelcontextprotocol/tasks"] !== undefined;
  if (resultType !== "input_required") return true;
  const needed = Object.values(asObject(inputRequests) ?? {}).map(
    (request) => asString(asObject(request)?.method)?.split("/")[0] ?? "",
  );
  return capabilities !== undefined && needed.every((capability) => capability in capabilities);
}
