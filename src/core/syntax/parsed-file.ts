import { visit } from "jsonc-parser";
import type { Json } from "../base/json";
import { lastAtOrBefore, type Span } from "../base/span";
import { flawInFile, NO_FLAWS, type Flaw } from "./flaw";
import { contentOf, offsetInFile, partOf, spanInFile } from "./mapped-text";
import { withEmptied, type Emptied } from "./outsized";
import { parseValues, type Node } from "./parser";
import { recover } from "./recovery/recover";
import type { PlacedFlaw, RepairedText } from "./recovery/repaired-text";
import { JsonSource, type MappedText } from "./source-map";

/** A value that stands in a message's place. */
export interface Item {
  readonly value: Json | undefined;
  readonly source: JsonSource;
  readonly flaws: readonly Flaw[];
}

/** The values of a file as people type it, with the flaws that each of them holds. */
export class ParsedFile {
  readonly nodes: readonly Node[];
  readonly comments: readonly Span[];
  private readonly repaired: RepairedText;
  private readonly placed: readonly PlacedFlaw[];
  private readonly emptied: readonly Emptied[];
  private readonly followOn = new Set<Flaw>();

  /**
   * Strict JSON is parsed as it is. Anything else is first repaired, and then parsed in the same way. `origin` is given
   * where the text is only a part of the file.
   */
  constructor(text: string, origin?: MappedText) {
    const strict = parseValues(text);
    const repaired = strict ? { text, comments: [], flaws: [] } : recover(text);
    this.repaired = origin ? movedTo(origin, repaired) : repaired;
    const values = strict ?? parseValues(this.repaired.text);
    if (!values) throw new Error("The repaired text is not JSON.");
    const { nodes, emptied } = values;
    this.nodes = nodes;
    this.emptied = emptied;
    this.comments = this.repaired.comments;
    const outsized = emptied.map(({ flaw }) => ({
      at: flaw.span.start,
      flaw: { ...flaw, span: this.inFile(flaw.span) },
    }));
    this.placed = [...this.repaired.flaws, ...outsized, ...nodes.flatMap((node) => this.repeatsIn(node))].sort(
      (a, b) => a.at - b.at,
    );
  }

  /** Every flaw of the file, except those that follow another flaw in the same item. */
  get flaws(): Flaw[] {
    return this.placed.map(({ flaw }) => flaw).filter((flaw) => !this.followOn.has(flaw));
  }

  itemOf(node: Node): Item {
    return { value: node.value, flaws: this.ownFlawsOf(node), source: this.sourceOf(node) };
  }

  sourceOf({ start, end }: Span): JsonSource {
    const { text, toFile } = this.repaired;
    const mapped = { text, start, end, toFile };
    return new JsonSource(this.emptied.length === 0 ? mapped : this.withoutOutsized(mapped));
  }

  /** An item keeps its flaws up to its first mistake of syntax, since the rest tend to follow from that. */
  ownFlawsOf({ start, end }: Span): readonly Flaw[] {
    const { placed } = this;
    if (placed.length === 0) return NO_FLAWS;
    const indexOf = (offset: number): number => lastAtOrBefore(placed, offset - 1, ({ at }) => at) + 1;
    const flaws = placed.slice(indexOf(start), indexOf(end)).map(({ flaw }) => flaw);
    const mistake = flaws.findIndex(({ kind }) => kind === "syntax");
    if (mistake >= 0) for (const flaw of flaws.splice(mistake + 1)) this.followOn.add(flaw);
    return flaws;
  }

  inFile({ start, end }: Span): Span {
    return { start: offsetInFile(this.repaired, start), end: offsetInFile(this.repaired, end) };
  }

  private withoutOutsized(mapped: MappedText): MappedText {
    const countBefore = (offset: number): number => lastAtOrBefore(this.emptied, offset, ({ start }) => start) + 1;
    const inside = this.emptied.slice(countBefore(mapped.start), countBefore(mapped.end));
    return inside.length === 0 ? mapped : withEmptied(mapped, inside);
  }

  private repeatsIn(node: Node): PlacedFlaw[] {
    if (!node.hasRepeatedKeys) return [];
    const repeats: PlacedFlaw[] = [];
    const open: Map<string, Span>[] = [];
    const json = this.withoutOutsized({ text: this.repaired.text, start: node.start, end: node.end });
    visit(contentOf(json), {
      onObjectBegin: () => void open.push(new Map()),
      onObjectEnd: () => void open.pop(),
      onObjectProperty: (key, offset, length) => {
        const at = spanInFile(partOf(json, offset, offset)).start;
        const [span, first] = [this.inFile({ start: at, end: at + length }), open.at(-1)?.get(key)];
        if (first) repeats.push({ at, flaw: { kind: "repeated-key", span, key, first } });
        open.at(-1)?.set(key, span);
      },
    });
    return repeats;
  }
}

function movedTo(origin: MappedText, { text, comments, flaws, toFile }: RepairedText): RepairedText {
  const inFile = ({ start, end }: Span): Span => spanInFile(partOf(origin, start, end));
  return {
    text,
    comments: comments.map(inFile),
    flaws: flaws.map((placed) => ({ ...placed, flaw: flawInFile(placed.flaw, origin) })),
    toFile: (offset) => offsetInFile(origin, origin.start + offsetInFile({ toFile }, offset)),
  };
}
