import { findNodeAtLocation, getNodeValue, parseTree, type Node, type ParseError } from "jsonc-parser";
import type * as z from "zod/mini";
import { asObject, isObject, type Json, type JsonObject } from "../../core/base/json";
import { Lines } from "../../core/base/lines";
import type { Span } from "../../core/base/span";
import { say, shorten, type Text } from "../../core/base/text";
import { checkShape, type Fault } from "./shape-faults";

/** Something wrong in a lesson or a hand-in. Lines and columns count from 1. */
export interface FormatProblem {
  readonly message: Text;
  readonly span: Span;
  readonly line: number;
  readonly column: number;
  /** The text is not even JSON. */
  readonly isSyntax?: boolean;
}

export type ReadResult<Value> =
  | { readonly value: Value; readonly problems?: undefined }
  | { readonly value?: undefined; readonly problems: readonly [FormatProblem, ...FormatProblem[]] };

export interface Format<Value> {
  readonly shape: z.ZodMiniType<Value>;
  readonly versionKey: string;
  readonly version: number;
  /** Rewrites a file of an older version for this one. It is given any object, valid or not. */
  readonly migrate: (json: JsonObject) => JsonObject;
  /** Finds the problems that the schema cannot express. */
  readonly inspect?: (value: Value) => Fault[];
}

/** Reads JSON with comments into a value of a versioned format, or says in plain words where it goes wrong. */
export function readVersionedJson<Value>(text: string, format: Format<Value>): ReadResult<Value> {
  const lines = new Lines(text);
  const place = (span: Span, message: Text): FormatProblem => ({ message, span, ...lines.positionAt(span.start) });
  const { json, broken, isCutShort } = parseJson(text);
  if (broken) return { problems: [{ ...place(broken, isCutShort ? CUT_SHORT : UNREADABLE), isSyntax: true }] };

  const { value, faults } = examine(isObject(json) ? format.migrate(json) : json, format);
  if (value !== undefined && faults.length === 0) return { value };
  const tree = parseTree(text);
  const [first = place({ start: 0, end: 1 }, UNREADABLE), ...rest] = faults.map((fault) =>
    place(spanOf(tree, fault), fault.message),
  );
  return { problems: [first, ...rest] };
}

/** "a.lesson.json, line 3: …" */
export function describeProblem(fileName: string, { line, message }: FormatProblem): Text {
  const name = shorten(fileName);
  return say(`${name}, line ${line}: ${message.en}`, `${name} 第 ${line} 行：${message.zh}`);
}

const UNREADABLE = say(
  "The JSON cannot be read from here on. Look for a missing comma, quote or bracket, or for Chinese punctuation.",
  "JSON 从这里开始读不通。请看看是不是少了逗号、引号或括号，或者用了中文标点。",
);

const CUT_SHORT = say(
  "The JSON stops part-way. A closing bracket is missing, or the file was not copied whole.",
  "JSON 没有写完就结束了。可能少了结尾的括号，也可能文件没有复制完整。",
);

function parseJson(text: string): { json?: Json; broken?: Span; isCutShort?: boolean } {
  try {
    // A class's hand-ins are plain JSON, and this reads them many times faster.
    return { json: JSON.parse(text) as Json };
  } catch {
    const errors: ParseError[] = [];
    try {
      const tree = parseTree(text, errors, { allowTrailingComma: true });
      if (tree && errors.length === 0) return { json: getNodeValue(tree) as Json };
    } catch {
      // Nesting deep enough to exhaust the stack is unreadable too.
    }
    const { offset = 0, length = 1 } = errors[0] ?? {};
    const last = text.trimEnd().length;
    const isCutShort = offset + length >= last && errors.some((error) => error.offset >= last);
    return { broken: { start: offset, end: offset + length }, isCutShort };
  }
}

function examine<Value>(json: Json | undefined, format: Format<Value>): { value?: Value; faults: Fault[] } {
  const version = asObject(json)?.[format.versionKey];
  if (typeof version === "number" && version > format.version) {
    const message = say(
      `This file is in format ${version}, which needs a newer MCP Roundtrip.`,
      `这个文件的格式版本是 ${version}，需要更新版本的 MCP Roundtrip。`,
    );
    return { faults: [{ path: [format.versionKey], message }] };
  }
  const result = checkShape(json, format.shape);
  return result.value === undefined ? result : { value: result.value, faults: format.inspect?.(result.value) ?? [] };
}

export function spanOf(tree: Node | undefined, { path, isKey }: Pick<Fault, "path" | "isKey">): Span {
  const node = tree && findNodeAtLocation(tree, [...path]);
  if (!node) return path.length > 0 ? spanOf(tree, { path: path.slice(0, -1) }) : { start: 0, end: 1 };
  const key = node.parent?.type === "property" ? node.parent.children?.[0] : undefined;
  const marked = isKey || node.children ? key : node;
  return marked
    ? { start: marked.offset, end: marked.offset + marked.length }
    : { start: node.offset, end: node.offset + 1 };
}
