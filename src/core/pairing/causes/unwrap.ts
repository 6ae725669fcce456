import { applyEdits, lastAtOrBefore, type Edit } from "../../base/span";

/** A text as it was before a terminal wrapped it or drew a frame around it. */
export interface Unwrapped {
  readonly text: string;
  /** Where a character stands in the text as it was pasted. */
  readonly offsetOf: (index: number) => number;
}

/** A line without its frame and its indentation. */
interface Line {
  readonly start: number;
  readonly end: number;
  readonly words: string;
  readonly indent: number;
  readonly endsInSpace: boolean;
  /** The column at which the words end, and the one at which a frame would stop them. */
  readonly reach: number;
  readonly edge: number | undefined;
}

const WIDTHS = { least: 30, most: 260 };
const LEFT_EDGE = /^\s*(?:[│┃║]\s*)*/;
const FRAME = "│┃║█▄▀";
/** Python's Rich puts the place in the source at the right edge of an entry's first line. */
const SOURCE_COLUMN = / [\w-]{1,60}\.py:\d{1,5}$/;
export const HEADING = /^#{1,6} /;
const NEW_ENTRY =
  /^(?:#{1,6} |```|\[?\d{2,4}[-/:]\d\d|\[\w+\]|(?:INFO|WARN|ERRO|DEBUG)|at \S+ ?\(|File "|Traceback|Caused by|npm |HTTP\/|[$<>*⚠✕✖✗■⎿●•╭╰─]|[\w.]*(?:Error|Exception):|"\w+": |[}\]],?$)/;

/**
 * The ways in which a text may have looked, the likelier first, and none if it shows no frame or wrapping.
 * There can be two, since a line that fills the width was broken either between two words or inside one.
 */
export function unwrap(text: string): Unwrapped[] {
  const [likely, other]: [Edit[], Edit[]] = [[], []];
  let isChanged = false;
  let isInDoubt = false;
  let reached = 0;
  for (const block of blocksOf(text)) {
    const width = block.reduce((most, { reach }) => (reach > WIDTHS.most ? most : Math.max(most, reach)), 0);
    const isFixedWidth = block.filter(({ reach }) => reach === width).length > 1;
    for (const [index, line] of block.entries()) {
      const above = block[index - 1];
      const span = { start: reached, end: line.start };
      const isJoined = above !== undefined && continues(above, line, width, isFixedWidth);
      // Where the break fell just before a space, the next line begins with it.
      const mayBeInWord = isJoined && above.reach === width && !above.endsInSpace && line.indent !== above.indent + 1;
      const isInWord = mayBeInWord && (isFixedWidth || /[\d=_/\p{Script=Han}]\S*$/u.test(above.words.slice(-40)));
      const between = isJoined ? " " : "\n";
      likely.push({ span, text: isInWord ? "" : between });
      other.push({ span, text: mayBeInWord && !isInWord ? "" : between });
      isChanged ||= isJoined || line.edge !== undefined;
      isInDoubt ||= mayBeInWord;
      reached = line.end;
    }
  }
  if (!isChanged) return [];
  return (isInDoubt ? [likely, other] : [likely]).map((edits) => edited(text.slice(0, reached), edits));
}

/** The runs of lines that have words. */
function blocksOf(text: string): Line[][] {
  const blocks: Line[][] = [];
  let block: Line[] | undefined;
  let offset = 0;
  for (const written of text.split("\n")) {
    const line = lineOf(written, offset);
    offset += written.length + 1;
    if (line.words === "") block = undefined;
    else if (block) block.push(line);
    else blocks.push((block = [line]));
  }
  return blocks;
}

function lineOf(written: string, offset: number): Line {
  const whole = written.trimEnd();
  let inside = whole;
  while (inside !== "" && FRAME.includes(inside.slice(-1))) inside = inside.slice(0, -1).trimEnd();
  const source = SOURCE_COLUMN.exec(inside.slice(-70))?.[0].length ?? 0;
  const reach = inside.slice(0, inside.length - source).trimEnd().length;
  const indent = Math.min(reach, LEFT_EDGE.exec(inside)?.[0].length ?? 0);
  const isFramed = inside !== whole || written.slice(0, indent).trim() !== "";
  const edge = source > 0 ? inside.length - source : isFramed ? (inside === whole ? 0 : whole.length - 2) : undefined;
  return {
    start: offset + indent,
    end: offset + reach,
    words: written.slice(indent, reach),
    indent,
    reach,
    edge,
    endsInSpace: edge === undefined && written[reach] === " ",
  };
}

/** A line was wrapped if the first word of the next one would not have fitted on it. */
function continues(above: Line, { words }: Line, width: number, isFixedWidth: boolean): boolean {
  if (width < WIDTHS.least || above.reach > width || HEADING.test(above.words)) return false;
  if (NEW_ENTRY.test(words.slice(0, 200)) || words.startsWith(above.words.slice(0, 5))) return false;
  // The longest line always looks full, so without another sign of wrapping a new sentence is taken as a new line.
  const isNewSentence = /^[A-Z][a-z]/.test(words) && !/[:,(]$| ["']$/.test(above.words.slice(-2));
  if (isNewSentence && !isFixedWidth && above.edge === undefined) return false;
  const [word = ""] = words.split(" ", 1);
  return above.reach + 1 + word.length > Math.max(width, (above.edge ?? 0) - 4);
}

function edited(text: string, edits: readonly Edit[]): Unwrapped {
  let removed = 0;
  const shifts = edits.map(({ span, text: put }) => {
    removed += span.end - span.start - put.length;
    return { from: span.end - removed, removed };
  });
  return {
    text: applyEdits(text, edits),
    offsetOf: (index) => index + (shifts[lastAtOrBefore(shifts, index, ({ from }) => from)]?.removed ?? 0),
  };
}
