import type { StoredExchange, StoredResponse } from "../../core";
import { append } from "../../core/base/lists";
import { blanksIn, covers, hasOpenValue } from "./blanks";
import { essenceOf, firstRoundOf, keyOf, type Call } from "./request-key";
import type { Source } from "./source";

/** One request, and every response that one source holds for it, in order. */
export interface Sequence {
  readonly source: Source;
  readonly request: Call;
  readonly responses: StoredResponse[];
  readonly isFaulty: boolean;
}

/** The sources' responses, by request. */
export class Responses {
  /** The best first. */
  readonly sequences: readonly Sequence[];
  readonly #exact = new Map<string, Sequence>();
  readonly #open = new Map<string, Sequence[]>();

  /** With `skipsRounds`, a request gets the response that came after the last `input_required`. */
  constructor(sources: readonly Source[], skipsRounds: boolean) {
    this.sequences = sources.flatMap((source) => sequencesOf(source, skipsRounds)).sort((a, b) => rank(a) - rank(b));
    for (const sequence of this.sequences) {
      const key = keyOf(sequence.request);
      if (hasOpenValue(sequence.request)) append(this.#open, subjectOf(sequence.request), sequence);
      else if (!this.#exact.has(key)) this.#exact.set(key, sequence);
    }
  }

  find(asked: Call): Sequence | undefined {
    return (
      this.#exact.get(keyOf(asked)) ?? this.#open.get(subjectOf(asked))?.find(({ request }) => covers(request, asked))
    );
  }
}

function subjectOf({ method, params }: Call): string {
  return JSON.stringify([method, params.name]);
}

function sequencesOf(source: Source, skipsRounds: boolean): Sequence[] {
  const repeats = new Map<string, StoredExchange[]>();
  for (const exchange of source.exchanges) {
    const { response } = exchange;
    if (skipsRounds && "result" in response && response.result.resultType === "input_required") continue;
    const request = essenceOf(skipsRounds ? firstRoundOf(exchange) : exchange);
    append(repeats, keyOf(request), { ...exchange, ...request });
  }
  return [...repeats.values()].flatMap((exchanges) => {
    const [first] = exchanges;
    if (!first) return [];
    const given = exchanges.filter(({ response }) => !("missing" in response));
    return {
      source,
      request: { method: first.method, params: first.params },
      responses: (given.length > 0 ? given : [first]).map(({ response }) => response),
      isFaulty: given.some(({ isFaulty }) => isFaulty),
    };
  });
}

/** A folder often holds a right fixture beside its faulty variants, and the right one is wanted. */
function rank({ request, responses, isFaulty }: Sequence): number {
  const isMissing = responses.some((response) => "missing" in response);
  return blanksIn(request).length * 3 + (isMissing ? 2 : Number(isFaulty));
}
