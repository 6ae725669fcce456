import { distance } from "fastest-levenshtein";
import { unwrapLargeIntegers } from "../../core/base/large-integers";
import { say, sentences, shorten, type Text } from "../../core/base/text";
import { keyOf, type Call } from "./request-key";
import type { Sequence } from "./responses";

const LONGEST = 300;

/** Says that no file covers a request, and which stored request is most like it. */
export function notCovered(asked: Call, sequences: readonly Sequence[]): Text {
  const nearest = nearestTo(asked, sequences);
  const [request, file] = nearest ? [describe(nearest.request), shorten(nearest.source.name)] : [];
  return sentences(
    say(
      "This Server only gives stored responses, and has none for this request.",
      "这个 Server 只提供事先存好的响应，其中没有这条请求的。",
    ),
    nearest && say(`The nearest is ${request}, in ${file}.`, `最接近的是 ${file} 里的 ${request}。`),
  );
}

export function responseMissing({ source }: Sequence, reason: Text): Text {
  const file = shorten(source.name);
  return say(
    `This Server only gives stored responses. ${file} holds this request, but ${reason.en}.`,
    `这个 Server 只提供事先存好的响应。${file} 里有这条请求，但${reason.zh}。`,
  );
}

/** The method counts most, then the name of the tool, prompt or resource, then the rest. */
function nearestTo(asked: Call, sequences: readonly Sequence[]): Sequence | undefined {
  const parts = [
    ({ method }: Call): string => method,
    ({ params }: Call): string => JSON.stringify(params.name ?? params.uri ?? ""),
    keyOf,
  ];
  let candidates = sequences.filter(({ responses }) => responses.every((response) => !("missing" in response)));
  for (const partOf of parts) {
    const wanted = partOf(asked).slice(0, LONGEST);
    const distances = candidates.map(({ request }) => distance(wanted, partOf(request).slice(0, LONGEST)));
    const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
    candidates = candidates.filter((_, index) => distances[index] === least);
  }
  return candidates[0];
}

function describe({ method, params }: Call): string {
  const json = unwrapLargeIntegers(JSON.stringify(params));
  return shorten(Object.keys(params).length > 0 ? `${method} ${json}` : method, LONGEST);
}
