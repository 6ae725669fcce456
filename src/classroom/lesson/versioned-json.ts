import { findNodeAtLocation, getNodeValue, parseTree, type Node, type ParseError } from "jsonc-parser";
import type * as z from "zod/mini";
import { asObject, isObject, pathName, valueAt, type Json, type JsonObject, type Path } from "../../core/base/json";
import { Lines } from "../../core/base/lines";
import { didYouMean, nearMiss } from "../../core/base/near-miss";
import type { Span } from "../../core/base/span";
import { listOf, quote, say, sentences, shorten, type Text } from "../../core/base/text";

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

/** A problem that has no line and column yet. */
export interface Fault {
  readonly path: Path;
  readonly message: Text;
  readonly isKey?: boolean;
}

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
  const place = (span: Span, message: Text): FormatProblem => ({ message, span, ...lines.positionAt(span.start) });
  const lines = new Lines(text);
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
  const { success, data, error } = format.shape.safeParse(json, { error: nameKnownKeys });
  if (success) return { value: data, faults: format.inspect?.(data) ?? [] };
  return { faults: withoutEchoes(error.issues.flatMap((issue) => faultsOf(issue, [], json))) };
}

/** An issue's schema is available only while the issue is created, so its known keys are passed on in the message. */
function nameKnownKeys(issue: z.core.$ZodRawIssue): string {
  const { shape } = (issue.inst?._zod.def ?? {}) as { shape?: object };
  return Object.keys(shape ?? {}).join(" ");
}

const TYPE_WORDS = new Map([
  ["string", say("text in quotes", "带引号的文字")],
  ["boolean", say("true or false", "true 或 false")],
  ["number", say("a number", "数字")],
  ["array", say("a list in [ ]", "用 [ ] 括起来的列表")],
]);
const OBJECT = say("an object in { }", "用 { } 括起来的对象");

interface WordedFault extends Fault {
  /** The path of the field that a misspelt key was meant to be. */
  readonly meant?: string;
}

function faultsOf(issue: z.core.$ZodIssue, base: Path, json: Json | undefined): WordedFault[] {
  const path = [...base, ...(issue.path as Path)];
  const name = path.length === 0 ? "JSON" : quote(path.findLast((step) => typeof step === "string"));
  const fault = (en: string, zh: string): Fault[] => [{ path, message: say(en, zh) }];
  if (valueAt(json, path) === undefined) return fault(`${name} is missing here.`, `这里缺少 ${name}。`);

  if (issue.code === "unrecognized_keys") {
    const known = issue.message.split(" ");
    return issue.keys.map((key) => ({
      path: [...path, key],
      isKey: true,
      meant: pathName([...path, nearMiss(key, known) ?? key]),
      message: sentences(
        say(`${quote(key)} is not a field here.`, `这里没有 ${quote(key)} 这个字段。`),
        didYouMean(nearMiss(key, known)),
      ),
    }));
  }
  if (issue.code === "invalid_union") {
    // An alternative of the right type that fails further in is the one that was meant.
    const meant = issue.errors.find((issues) => !issues.some((inner) => wantedBy(inner) && inner.path.length === 0));
    if (meant) return meant.flatMap((inner) => faultsOf(inner, path, json));
  }
  if (issue.code === "too_small") {
    return Number(issue.minimum) > 1
      ? fault(`${name} needs at least ${issue.minimum} items.`, `${name} 至少要有 ${issue.minimum} 项。`)
      : fault(`${name} cannot be empty.`, `${name} 不能为空。`);
  }
  if (issue.code === "invalid_format" && issue.format === "regex") {
    return fault(
      `${name} takes up to 40 lower-case letters, digits and hyphens.`,
      `${name} 只能用小写字母、数字和连字符，最多 40 个。`,
    );
  }
  const wanted = wantedBy(issue);
  if (!wanted) return fault(`${name} cannot have this value.`, `${name} 不能取这个值。`);
  return fault(`${name} has to be ${wanted.en}.`, `${name} 应当是${wanted.zh.replace(/^(?=[ -~])/, " ")}。`);
}

function wantedBy(issue: z.core.$ZodIssue): Text | undefined {
  if (issue.code === "invalid_type") return TYPE_WORDS.get(issue.expected) ?? OBJECT;
  if (issue.code === "invalid_value") return listOf(issue.values.map(quote), "or");
  if (issue.code !== "invalid_union") return undefined;
  if ("options" in issue && issue.options) return listOf(issue.options.map(quote), "or");
  const wanted = issue.errors.flatMap(([first]) => (first && wantedBy(first)) ?? []);
  return say(wanted.map(({ en }) => en).join(" or "), wanted.map(({ zh }) => zh).join("，或"));
}

/** A misspelt key is one mistake, although the field that was meant is missing too. */
function withoutEchoes(faults: WordedFault[]): Fault[] {
  const meant = new Set(faults.map((fault) => fault.meant));
  return faults.filter((fault) => fault.isKey ?? !meant.has(pathName(fault.path)));
}

export function spanOf(tree: Node | undefined, { path, isKey }: Fault): Span {
  const node = tree && findNodeAtLocation(tree, [...path]);
  if (!node)
    return path.length > 0 ? spanOf(tree, { path: path.slice(0, -1), message: UNREADABLE }) : { start: 0, end: 1 };
  const key = node.parent?.type === "property" ? node.parent.children?.[0] : undefined;
  const marked = isKey || node.children ? key : node;
  return marked
    ? { start: marked.offset, end: marked.offset + marked.length }
    : { start: node.offset, end: node.offset + 1 };
}
