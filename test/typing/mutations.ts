import fc from "fast-check";

const TYPED = [
  ..."{}[],:\"'\\/ \n\t，：｛｝【】“”‘’、;　\u200b\uFFFD8x",
  "//",
  "/*",
  "```",
  "True",
  "null",
  '"id": 8,',
  "😀",
];

/** One of the texts after up to `most` edits: typing, deleting, overtyping, losing a stretch, or pasting one twice. */
export function mutationsOf(texts: readonly string[], most = 3): fc.Arbitrary<string> {
  const edit = fc.record({
    place: fc.noBias(fc.nat(1_000_000)),
    isAtMark: fc.boolean(),
    removed: fc.constantFrom(0, 0, 1, 1, 1, 2, 30),
    typed: fc.oneof(
      fc.constant(""),
      fc.constantFrom(...TYPED),
      fc.constantFrom(...TYPED),
      fc.integer({ min: 1, max: 40 }),
    ),
  });
  return fc.tuple(fc.constantFrom(...texts), fc.array(edit, { minLength: 1, maxLength: most })).map(([clean, edits]) =>
    edits.reduce((text, { place, isAtMark, removed, typed }) => {
      const anywhere = place % (text.length + 1);
      const at = anywhere + (isAtMark ? Math.max(0, text.slice(anywhere).search(/[{}[\],:"]/)) : 0);
      const inserted = typeof typed === "number" ? text.slice(at, at + typed) : typed;
      return text.slice(0, at) + inserted + text.slice(at + removed);
    }, clean),
  );
}

/** Any sequence of the characters that the reader cares about. */
export const soup = fc
  .array(fc.constantFrom(...TYPED, '"jsonrpc"', '{"jsonrpc":', '"messages":', '"response":', '"a"', "\r", "\u2028"), {
    maxLength: 40,
    size: "max",
  })
  .map((parts) => parts.join(""));

export function holds<T>(arbitrary: fc.Arbitrary<T>, predicate: (value: T) => void, numRuns = 500): void {
  fc.assert(fc.property(arbitrary, predicate), { seed: 20260728, numRuns });
}
