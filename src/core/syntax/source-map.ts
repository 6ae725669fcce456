import { parseTree, type Node } from "jsonc-parser";
import type { Path } from "../base/json";
import { memoize } from "../base/memoize";
import { touches, type Span } from "../base/span";
import { textOfMember } from "./scan";

/** Some JSON text, and how its offsets map to the file where a log holds it inside an escaped string. */
export interface MappedText extends Span {
  readonly text: string;
  readonly toFile?: (offset: number) => number;
}

/**
 * Building a tree takes ten times as long as parsing, so it is done only to place a finding or the cursor. The last few
 * are kept by weak reference, so they are freed with their file.
 */
class RecentTrees {
  private newer = new WeakMap<MappedText, Node | undefined>();
  private older = this.newer;
  private weight = 0;

  of(mapped: MappedText): Node | undefined {
    if (this.newer.has(mapped)) return this.newer.get(mapped);
    const tree = this.older.get(mapped) ?? parseTree(mapped.text.slice(mapped.start, mapped.end));
    this.weight += 1 + (mapped.end - mapped.start) / LENGTH_OF_SMALL_TREE;
    if (this.weight > TREES_KEPT) [this.older, this.newer, this.weight] = [this.newer, new WeakMap(), 0];
    this.newer.set(mapped, tree);
    return tree;
  }
}

const TREES_KEPT = 16;
/** A larger tree counts as several. */
const LENGTH_OF_SMALL_TREE = 100_000;
const FEW_MEMBERS = 50;
const trees = new RecentTrees();

/** One key or one plain value. */
export interface JsonToken {
  /** For a key, the path of the value that it names. */
  readonly path: Path;
  readonly isKey: boolean;
  readonly span: Span;
}

/** A source that tells where things are, and not what they say. */
export type Positions = Pick<JsonSource, "extent" | "valueSpan" | "keySpan" | "tokenSpan" | "tokenAt">;

const ROOT: Path = [];

/** Where a JSON value stands in the file. */
export class JsonSource {
  constructor(
    readonly mapped: MappedText,
    private readonly base: Path = ROOT,
  ) {}

  /** The value with whatever wraps it, such as an entry. Costs nothing. */
  get extent(): Span {
    return this.inFile(this.mapped.start, this.mapped.end);
  }

  child(...path: Path): JsonSource {
    return new JsonSource(this.mapped, this.base === ROOT ? path : [...this.base, ...path]);
  }

  /** The value at a path, or the deepest value on the way that exists. */
  valueSpan(path: Path = []): Span {
    return this.base.length + path.length === 0 ? this.extent : this.spanOf(this.nodeAt(path));
  }

  /** The key that names the value at a path, or the value's first character if it has none. */
  keySpan(path: Path = []): Span {
    const node = this.nodeAt(path);
    if (node?.parent?.type === "property") return this.spanOf(node.parent.children?.[0]);
    const start = this.mapped.start + (node?.offset ?? 0);
    return this.inFile(start, start + 1);
  }

  /** The smallest range to mark for a value: the value itself or, for an object or an array, its key. */
  tokenSpan(path: Path = []): Span {
    return this.nodeAt(path)?.children?.length ? this.keySpan(path) : this.valueSpan(path);
  }

  /** Goes by the value's own text rather than the file's, since a log may hold it in an escaped string. */
  tokenAt(offset: number): JsonToken | undefined {
    const search = (node: Node | undefined, path: Path): JsonToken | undefined => {
      if (!node?.children) return node && { path, isKey: false, span: this.spanOf(node) };
      const index = node.children.findIndex((child) => touches(this.spanOf(child), offset));
      const child = node.children[index];
      if (child?.type !== "property") return search(child, [...path, index]);
      const [key, value] = child.children ?? [];
      const inner = [...path, String(key?.value)];
      if (touches(this.spanOf(key), offset)) return { path: inner, isKey: true, span: this.spanOf(key) };
      return touches(this.spanOf(value), offset) ? search(value, inner) : undefined;
    };
    return search(this.nodeAt([]), []);
  }

  /** The JSON as it was written, with comments blanked out. */
  textAt(path: Path = []): string {
    const { text, start, end } = this.mapped;
    // Saving a recording asks this of every entry, and needs no tree for it.
    const [key, ...others] = [...this.base, ...path];
    const member =
      typeof key === "string" && others.length === 0 ? textOfMember(text.slice(start, end), key) : undefined;
    if (member !== undefined) return member;
    const node = key === undefined ? undefined : this.nodeAt(path);
    return node ? text.slice(start + node.offset, start + node.offset + node.length) : text.slice(start, end);
  }

  private nodeAt(path: Path): Node | undefined {
    let node = trees.of(this.mapped);
    for (const step of [...this.base, ...path]) {
      const child = node && childOf(node, step);
      if (!child) break;
      node = child;
    }
    return node;
  }

  private spanOf(node: Node | undefined): Span {
    if (!node) return this.extent;
    const start = this.mapped.start + node.offset;
    return this.inFile(start, start + node.length);
  }

  private inFile(start: number, end: number): Span {
    const { toFile } = this.mapped;
    return toFile ? { start: toFile(start), end: toFile(end) } : { start, end };
  }
}

/** Of two equal keys the last counts, as in `JSON.parse`. */
function childOf(node: Node, step: string | number): Node | undefined {
  if (node.type === "array") return node.children?.[Number(step)];
  const { children = [] } = node;
  if (children.length > FEW_MEMBERS) return membersOf(node).get(step);
  return children.findLast((member) => member.children?.[0]?.value === step)?.children?.[1];
}

/**
 * One object may have thousands of members, each with a finding. Small ones are searched instead, because this keeps a
 * whole tree alive until V8's next full collection.
 */
const membersOf = memoize(
  (node: Node) =>
    new Map<unknown, Node | undefined>(node.children?.map(({ children }) => [children?.[0]?.value, children?.[1]])),
);
