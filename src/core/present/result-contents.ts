import { asArray, asObject, asString, type Json, type JsonObject } from "../base/json";
import { counted, listOf, say, shorten, type Text } from "../base/text";
import { serverInfoIn } from "../pairing/session-facts";
import { isOpeningMethod } from "../protocol/revisions";
import type { ShownMessage } from "./shown/shown-message";

/** A result that is a list of things. */
export interface Listed {
  /** As in "12 tools". */
  readonly count: Text;
  /** The first few names. Absent for an empty list. */
  readonly names?: Text;
}

const LISTS: ReadonlyMap<string | undefined, { key: string; noun: Text }> = new Map([
  ["tools/list", { key: "tools", noun: say("tool", "个工具") }],
  ["resources/list", { key: "resources", noun: say("resource", "个资源") }],
  ["resources/templates/list", { key: "resourceTemplates", noun: say("resource template", "个资源模板") }],
  ["prompts/list", { key: "prompts", noun: say("prompt", "个提示模板") }],
  ["roots/list", { key: "roots", noun: say("folder", "个目录") }],
  ["tasks/list", { key: "tasks", noun: say("task", "个任务") }],
  ["completion/complete", { key: "values", noun: say("suggestion", "条补全建议") }],
]);

const BLOCK_NOUNS: ReadonlyMap<Json | undefined, Text> = new Map([
  ["image", say("image", "张图片")],
  ["audio", say("audio clip", "段音频")],
  ["resource_link", say("resource link", "个资源链接")],
  ["tool_use", say("tool call", "个工具调用")],
  ["blob", say("binary resource", "个二进制资源")],
]);

/** Members that say nothing about this one result. */
const ROUTINE_KEYS = new Set(["_meta", "resultType", "isError"]);

/** One more than a sentence names, so that it can show that there are more. */
const MOST_NAMES = 9;

export function listedIn(result: JsonObject, { method, transport }: ShownMessage): Listed | undefined {
  const list = LISTS.get(method);
  const items = list && asArray((asObject(result.completion) ?? result)[list.key]);
  if (!items) return undefined;
  const names = items.slice(0, MOST_NAMES).map((item) => {
    const { name = item, uri, taskId } = asObject(item) ?? {};
    return shorten(asString(name) ?? asString(uri ?? taskId) ?? "?");
  });
  const shown = countOf(items.length, list.noun);
  // What an author left out may be more items.
  const count = transport.elided ? say(`at least ${shown.en}`, `${shown.zh}或更多`) : shown;
  const hasMorePages = typeof result.nextCursor === "string";
  return {
    count: hasMorePages ? say(`${count.en} (more on the next page)`, `${count.zh}（还有下一页）`) : count,
    names: names.length > 0 ? listOf(names, "and") : undefined,
  };
}

/** The texts of a tool's result, a resource's contents or a prompt's messages. */
export function textsIn(result: JsonObject): string[] {
  return blocksIn(result).flatMap(({ text }) => asString(text) ?? []);
}

/** The content that is not text, as in "2 images and 1 resource link". */
export function mediaIn(result: JsonObject): Text | undefined {
  const kinds = blocksIn(result).map(({ type, blob }) => (blob === undefined ? type : "blob"));
  const counts = [...BLOCK_NOUNS].flatMap(([kind, noun]) => {
    const count = kinds.filter((each) => each === kind).length;
    return count > 0 ? countOf(count, noun) : [];
  });
  if (counts.length === 0) return undefined;
  return say(counts.map(({ en }) => en).join(", "), counts.map(({ zh }) => zh).join("、"));
}

/** The name and version by which a Server introduces itself. */
export function serverNameIn(result: JsonObject, method: string | undefined): string | undefined {
  if (!isOpeningMethod(method)) return undefined;
  const info = serverInfoIn(result);
  return shorten([info?.name, info?.version].map(asString).filter(Boolean).join(" ")) || undefined;
}

/** The names of the members that hold something, for a result that is of no better known kind. */
export function fieldsIn(result: JsonObject): Text | undefined {
  const keys = Object.keys(result).filter((key) => !ROUTINE_KEYS.has(key) && asArray(result[key])?.length !== 0);
  const names = keys.slice(0, MOST_NAMES).map((key) => shorten(key));
  return names.length > 0 ? listOf(names, "and") : undefined;
}

function blocksIn(result: JsonObject): JsonObject[] {
  return innerBlocks(result.content ?? result.contents ?? result.messages);
}

/** A prompt's message and an embedded resource each wrap the block that has the content. */
function innerBlocks(value: Json | undefined): JsonObject[] {
  if (Array.isArray(value)) return value.flatMap(innerBlocks);
  const block = asObject(value);
  if (!block) return [];
  const inner = block.text === undefined ? (block.content ?? block.resource) : undefined;
  return inner === undefined ? [block] : innerBlocks(inner);
}

function countOf(count: number, noun: Text): Text {
  return say(counted(count, noun.en), `${count} ${noun.zh}`);
}
