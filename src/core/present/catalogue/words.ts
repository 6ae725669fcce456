// The wording that the terminal and the panel share.
import { asObject, type JsonObject } from "../../base/json";
import { say, type Text } from "../../base/text";
import type { CatalogueList, ListKind } from "./types";

export const BYTES_PER_TOKEN = 4;

export const CATALOGUE_WORDS = {
  unnamed: say("Unnamed Server", "未命名的 Server"),
  revisions: say("Revisions", "协议版本"),
  instructions: say("The Server's instructions", "Server 的使用说明"),
  offersNothing: say("It declares no tools, resources or prompts.", "它没有声明任何工具、资源或提示模板。"),
  noDescription: say("No description.", "没有说明。"),
  arguments: say("Arguments", "参数"),
  noArguments: say("No arguments are listed.", "没有列出参数。"),
  results: say("Structured result", "结构化结果"),
  required: say("required", "必填"),
  alwaysGiven: say("always given", "必有"),
  claims: say("Claims", "自称"),
  aboutClaims: say(
    "Descriptions and claims are the Server's own words. Nothing enforces them.",
    "说明和“自称”都是 Server 自己的说法，没有任何机制保证属实。",
  ),
} as const;

const LIST_NAMES: Readonly<Record<ListKind, Text>> = {
  tools: say("Tools", "工具"),
  resources: say("Resources", "资源"),
  resourceTemplates: say("Resource templates", "资源模板"),
  prompts: say("Prompts", "提示模板"),
};

export function headingOfList({ kind, items, gap }: CatalogueList): Text {
  const { en, zh } = LIST_NAMES[kind];
  // A list that was not obtained is not an empty one.
  return gap && items.length === 0 ? LIST_NAMES[kind] : say(`${en} (${items.length})`, `${zh}（${items.length}）`);
}

/** Hosts put the whole list of tools before the model, so only its size is also given in tokens. */
export function sizeOfList({ kind, bytes, tokens }: CatalogueList): Text {
  const [size, estimate] = [bytes.toLocaleString("en"), tokens.toLocaleString("en")];
  return kind === "tools"
    ? say(
        `${size} bytes, or roughly ${estimate} tokens of a model's context (estimated at ${BYTES_PER_TOKEN} bytes a token).`,
        `共 ${size} 字节，约占模型上下文 ${estimate} 个 token（按每个 token ${BYTES_PER_TOKEN} 字节粗略估算）。`,
      )
    : say(`${size} bytes.`, `共 ${size} 字节。`);
}

/** What each hint claims when it is true, and when it is false. */
const HINTS: Readonly<Record<string, readonly [Text, Text]>> = {
  readOnlyHint: [say("only reads", "只读取，不修改"), say("may change things", "可能修改数据")],
  destructiveHint: [say("may delete or overwrite", "可能删除或覆盖数据"), say("only adds", "只增加，不删改")],
  idempotentHint: [
    say("repeating a call changes nothing more", "重复调用没有额外影响"),
    say("each repeat may have its own effect", "每次重复调用都可能有新的影响"),
  ],
  openWorldHint: [
    say("reaches outside systems", "会接触外部系统"),
    say("stays within its own data", "只接触自己的数据"),
  ],
};

const TASK_SUPPORT: ReadonlyMap<unknown, Text> = new Map([
  ["optional", say("may run as a task", "可以作为任务运行")],
  ["required", say("runs only as a task", "只能作为任务运行")],
]);

export function claimsOf({ annotations, execution }: JsonObject): Text[] {
  const hints = asObject(annotations) ?? {};
  // The specification gives these two no meaning for a tool that only reads.
  const moot = hints.readOnlyHint === true ? ["destructiveHint", "idempotentHint"] : [];
  const claims = Object.entries(HINTS)
    .filter(([name]) => typeof hints[name] === "boolean" && !moot.includes(name))
    .map(([name, [ifTrue, ifFalse]]) => (hints[name] ? ifTrue : ifFalse));
  const asTask = TASK_SUPPORT.get(asObject(execution)?.taskSupport);
  return asTask ? [...claims, asTask] : claims;
}
