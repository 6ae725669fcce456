import { findNodeAtLocation, parseTree, type Node } from "jsonc-parser";
import type { Path } from "../base/json";
import { shorten, showInvisible, startOfText } from "../base/text";

/** One line of foldable JSON. */
export interface JsonLine {
  readonly depth: number;
  readonly key?: string;
  /** `brackets`: an object or a list, or one end of it. `omitted`: stands for what is not shown. */
  readonly kind: "string" | "literal" | "brackets" | "omitted";
  readonly text: string;
  readonly hasComma?: boolean;
  /** Present where the line can be folded or unfolded. */
  readonly fold?: Fold;
  /** How much of the value is not shown. */
  readonly hidden?: { readonly count: number; readonly unit: "item" | "field" | "character" };
}

interface Fold {
  readonly id: number;
  readonly isOpen: boolean;
}

/** The folds that the user has opened or closed, by their ids. */
export type Folds = ReadonlyMap<number, boolean>;

/** An object or a list that is this short takes one line. */
const SHORT_VALUE = 56;
const STRING_LENGTH = { folded: 200, open: 10_000 };
/** Folds start open, the outermost first, until there are about this many lines. */
const LINES_AT_FIRST = 50;
const MOST_MEMBERS = 200;
/** Characters in all lines together, with a line's own weight in a page counted in. */
const MOST_SIZE = 100_000;
const LINE_SIZE = 80;

/** Lays JSON out from its text, which keeps large numbers and repeated keys. The result is small whatever the text's size. */
export function jsonLinesOf(json: string, folds: Folds): JsonLine[] {
  const root = parseTree(json);
  if (!root) return [];
  const openAtFirst = firstOpen(root, json);
  const lines: JsonLine[] = [];
  let size = 0;
  const add = (line: JsonLine): void => {
    lines.push(line);
    size += LINE_SIZE + line.text.length + (line.key?.length ?? 0);
  };

  const visit = ({ key, value }: Member, depth: number, hasComma: boolean): void => {
    const line = lineOf(value, json, { id: value.offset, isOpen: folds.get(value.offset) ?? openAtFirst.has(value) });
    if (!value.children || !line.fold?.isOpen) {
      add({ depth, key, hasComma, ...line });
      return;
    }
    const [opening, closing] = value.type === "array" ? ["[", "]"] : ["{", "}"];
    add({ depth, key, kind: "brackets", text: opening, fold: line.fold });
    let count = value.children.length;
    for (const member of membersOf(value)) {
      if (size > MOST_SIZE) break;
      count--;
      visit(member, depth + 1, count > 0);
    }
    if (count > 0) add({ depth: depth + 1, kind: "omitted", text: "…", hidden: { count, unit: unitOf(value) } });
    add({ depth, kind: "brackets", text: closing, hasComma });
  };
  visit({ value: root }, 0, false);
  return lines;
}

/** The start of the value at a path, on one line. */
export function inlineJsonAt(json: string, path: Path, limit: number): string | undefined {
  const root = parseTree(json);
  const node = root && findNodeAtLocation(root, [...path]);
  return node && inline(node, json, limit);
}

interface Member {
  readonly key?: string;
  readonly value: Node;
}

function membersOf({ children = [] }: Node): Member[] {
  return children.slice(0, MOST_MEMBERS).flatMap((child) => {
    if (child.type !== "property") return { value: child };
    const [key, value] = child.children ?? [];
    return value ? { key: shorten(JSON.stringify(key?.value), 100), value } : [];
  });
}

/** A value on one line. */
function lineOf(node: Node, json: string, fold: Fold): Omit<JsonLine, "depth"> {
  if (node.type === "string") return stringLine(node, json, fold);
  const text = inline(node, json, SHORT_VALUE);
  if (!node.children) return { kind: "literal", text };
  if (!isFoldable(node, json)) return { kind: "brackets", text };
  return { kind: "brackets", text, fold, hidden: { count: node.children.length, unit: unitOf(node) } };
}

function unitOf({ type }: Node): "item" | "field" {
  return type === "array" ? "item" : "field";
}

function isFoldable(node: Node, json: string): boolean {
  return node.children !== undefined && (!node.parent || inline(node, json, SHORT_VALUE).endsWith("…"));
}

/** The items of a list open all together or not at all, so that like things look alike. */
function firstOpen(root: Node, json: string): Set<Node> {
  const open = new Set<Node>();
  const groups = [{ nodes: [root], depth: 0 }];
  let lineCount = 0;
  for (const { nodes, depth } of groups) {
    const added = nodes.reduce((sum, { children = [] }) => sum + Math.min(children.length, MOST_MEMBERS) + 1, 0);
    // The message, its result and a list in that are what the reader came for.
    const isMain = depth < 2 || (depth === 2 && nodes[0]?.type === "array");
    if (!isMain && lineCount + added > LINES_AT_FIRST) continue;
    lineCount += added;
    for (const node of nodes) {
      open.add(node);
      const inner = membersOf(node)
        .filter(({ key, value }) => key !== '"_meta"' && isFoldable(value, json))
        .map(({ value }) => value);
      for (const nodes of node.type === "array" ? [inner] : inner.map((each) => [each]))
        groups.push({ nodes, depth: depth + 1 });
    }
  }
  return open;
}

/** An open string shows its line breaks, since it is often a stack trace or a document. */
function stringLine(node: Node, json: string, fold: Fold): Omit<JsonLine, "depth"> {
  const value = String(node.value);
  const isLong = value.length > STRING_LENGTH.folded;
  if (!isLong && !value.includes("\n")) return { kind: "string", text: shorten(textOf(node, json), Infinity) };
  const limit = STRING_LENGTH[fold.isOpen ? "open" : "folded"];
  const start = startOfText(value, limit);
  const text = fold.isOpen ? showInvisible(start) : shorten(JSON.stringify(start).slice(1, -1), Infinity);
  const count = value.length - start.length;
  return count > 0
    ? { kind: "string", text: `"${text}…`, fold, hidden: { count, unit: "character" } }
    : { kind: "string", text: `"${text}"`, fold };
}

function inline(root: Node, json: string, limit: number): string {
  let text = "";
  const write = (node: Node): void => {
    if (!node.children) {
      text += textOf(node, json).slice(0, limit + 1);
      return;
    }
    const [opening, separator, closing] =
      node.type === "property" ? ["", ": ", ""] : node.type === "array" ? ["[", ", ", "]"] : ["{", ", ", "}"];
    text += opening;
    for (const [index, child] of node.children.entries()) {
      if (text.length > limit) return;
      if (index > 0) text += separator;
      write(child);
    }
    text += closing;
  };
  write(root);
  return shorten(text, limit);
}

/** A string is written anew, so that `\u4e24` reads as the character that it stands for. */
function textOf({ type, value, offset, length }: Node, json: string): string {
  return type === "string"
    ? JSON.stringify(String(value).slice(0, STRING_LENGTH.open))
    : json.slice(offset, offset + length);
}
