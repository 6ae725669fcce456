/** A range of a file, in UTF-16 offsets. The end is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Edit {
  readonly span: Span;
  readonly text: string;
}

export function insertion(offset: number, text: string): Edit {
  return { span: { start: offset, end: offset }, text };
}

/** A cursor just after the last character still counts as being in the span. */
export function touches(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.span.start - b.span.start)) {
    result += text.slice(copied, edit.span.start) + edit.text;
    copied = edit.span.end;
  }
  return result + text.slice(copied);
}

/** The index of the last item whose key is at most `target`, or -1. The keys must ascend. */
export function lastAtOrBefore<T>(items: readonly T[], target: number, keyOf: (item: T) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyOf(items[middle] as T) <= target) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** `spans` must be in order, and must not overlap. */
export function overlapsAny(spans: readonly Span[], { start, end }: Span): boolean {
  return (spans[lastAtOrBefore(spans, end - 1, (span) => span.start)]?.end ?? 0) > start;
}

/** The parts of a text that none of the spans covers, in order. */
export function gapsBetween(spans: readonly Span[], length: number): Span[] {
  const gaps: Span[] = [];
  let reached = 0;
  for (const { start, end } of [...spans.toSorted((a, b) => a.start - b.start), { start: length, end: length }]) {
    if (start > reached) gaps.push({ start: reached, end: start });
    reached = Math.max(reached, end);
  }
  return gaps;
}
