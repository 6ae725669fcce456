import { asObject, asString, isObject, objectsIn, type Json, type JsonObject, type Path } from "../base/json";
import { append } from "../base/lists";
import { isMasked } from "../base/mask";
import { counted, listOf, quote, say, sentences, type Text } from "../base/text";
import { request, response } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { contrast } from "../lint/session-examples";
import type { Message } from "../model/conversation";
import type { Rule, RuleSource } from "../model/rule";
import { resultsOf } from "../pairing/session-facts";
import { FIELD_RULES } from "./fields";
import { toolNameInvalid } from "./tool-definitions";

const HOSTS: RuleSource = {
  name: say(
    "Error texts of Claude Desktop, VS Code and the APIs of Claude, OpenAI and Gemini, not a rule of MCP",
    "Claude Desktop、VS Code 以及 Claude、OpenAI、Gemini 的 API 的错误信息，不是 MCP 规范的要求",
  ),
};
const WHY = say(
  "A Host hands each tool to a model's API, whose limits are stricter than MCP's. One tool that it refuses may take all the Server's tools with it, or every chat.",
  "Host 要把每个工具交给模型的 API，而这些 API 的限制比 MCP 更严。只要有一个工具被拒绝，这个 Server 的所有工具，甚至每一次对话，都可能用不了。",
);
const MAY_DIFFER = say(
  "The tool may be valid MCP, and work in other Hosts. These limits change between versions.",
  "这个工具可能完全符合 MCP，在别的 Host 里也能用。这些限制还会随版本变化。",
);

function listing(name: string, rows: JsonObject): Json {
  return [
    request(1, "tools/list"),
    response(1, { tools: [{ name, inputSchema: { type: "object", properties: { rows } } }] }),
  ];
}

export const toolRefused: Rule = {
  name: "tool-refused",
  severity: "error",
  source: HOSTS,
  title: say("A Host or its model refused a tool", "Host 或它使用的模型拒绝了某个工具"),
  why: WHY,
  doesNotProve: MAY_DIFFER,
  next: say(
    "Rename the tool, simplify its inputSchema, or switch it off.",
    "请给这个工具改名、简化它的 inputSchema，或者停用它。",
  ),
  examples: () => ({
    wrong: "2026-03-02 08:00:00.000 [info] Starting server rules\nInvalid function name: rules/lookup",
    right: listing("lookup_rule", { type: "string" }),
  }),
};

const toolNotPortable: Rule = {
  name: "tool-not-portable",
  severity: "info",
  suppressedBy: [...FIELD_RULES, toolNameInvalid],
  source: HOSTS,
  title: say("A tool that some Hosts refuse", "有些 Host 不接受这个工具"),
  why: WHY,
  doesNotProve: MAY_DIFFER,
  next: say("Does the Server have to work in the Host that is named?", "这个 Server 需要在提到的那个 Host 里使用吗？"),
  examples: contrast("rules.lookup", "lookup_rule", (name) => listing(name, { type: "string" })),
};

export const hostLimitsFamily: RuleFamily = {
  name: "host-limits",
  title: say("Limits of particular Hosts", "个别 Host 的限制"),
  layer: "transport",
  rules: [toolRefused, toolNotPortable],
  checkFile({ sessions }, context) {
    // A Host lists the same tools again at every start.
    const byServer = new Map<string | undefined, Message[]>();
    for (const session of sessions)
      for (const list of resultsOf(session, "tools/list")) append(byServer, session.server, list);
    for (const lists of byServer.values()) for (const limit of LIMITS) checkLimit(limit, lists, context);
  },
};

interface Limit {
  /** Who refuses what, and the way out. */
  readonly says: Text;
  /** The first place in the tool that goes past the limit. */
  find(name: string, schema: JsonObject): Path | undefined;
}

const LIMITS: readonly Limit[] = [
  {
    says: say(
      "Claude Desktop and OpenAI's API refuse a name with anything but letters, digits, _ and -.",
      "名称里只要有字母、数字、_ 和 - 以外的字符，Claude Desktop 和 OpenAI 的 API 就会拒绝。",
    ),
    find: (name) => (/[^\w-]/.test(name) ? ["name"] : undefined),
  },
  {
    says: say(
      "Claude Desktop and Gemini refuse a name of more than 64 characters.",
      "名称超过 64 个字符，Claude Desktop 和 Gemini 就会拒绝。",
    ),
    find: (name) => (name.length > 64 ? ["name"] : undefined),
  },
  {
    says: say(
      "Claude's API refuses oneOf, allOf or anyOf at the top of an inputSchema.",
      "inputSchema 的最外层有 oneOf、allOf 或 anyOf，Claude 的 API 就会拒绝。",
    ),
    find(_, schema) {
      const key = COMBINERS.find((combiner) => combiner in schema);
      return key ? ["inputSchema", key] : undefined;
    },
  },
  {
    says: say(
      "Claude's API refuses a parameter whose name is not 1 to 64 ASCII letters, digits, _, - or dots.",
      "参数名必须由 1 到 64 个 ASCII 字母、数字、_、- 或 . 组成，否则 Claude 的 API 会拒绝。",
    ),
    find(_, schema) {
      const key = Object.keys(asObject(schema.properties) ?? {}).find((name) => !/^[\w.-]{1,64}$/.test(name));
      return key === undefined ? undefined : ["inputSchema", "properties", key];
    },
  },
  {
    says: say(
      'Copilot in VS Code refuses an array that has no "items".',
      '数组没有写 "items"，VS Code 里的 Copilot 就会拒绝。',
    ),
    find(_, schema) {
      const path = arrayWithoutItems(schema);
      return path && ["inputSchema", ...path];
    },
  },
];

const COMBINERS = ["oneOf", "allOf", "anyOf"];

function arrayWithoutItems(schema: Json | undefined): Path | undefined {
  if (!isObject(schema)) return undefined;
  if (schema.type === "array" && !("items" in schema)) return ["type"];
  const inItems = arrayWithoutItems(schema.items);
  if (inItems) return ["items", ...inItems];
  for (const group of ["properties", ...COMBINERS]) {
    const members = schema[group];
    if (typeof members !== "object" || members === null) continue;
    for (const [key, member] of Array.isArray(members) ? members.entries() : Object.entries(members)) {
      const path = arrayWithoutItems(member);
      if (path) return [group, key, ...path];
    }
  }
  return undefined;
}

/** One finding for all the tools of a Server that go past the limit. */
function checkLimit(limit: Limit, lists: readonly Message[], context: RuleContext): void {
  const names = new Set<string>();
  let first: { about: Message; at: Path } | undefined;
  for (const about of lists) {
    for (const [tool, index] of objectsIn(about.result?.tools)) {
      const name = asString(tool.name);
      if (name === undefined || isMasked(name)) continue;
      const path = limit.find(name, asObject(tool.inputSchema) ?? {});
      if (!path) continue;
      names.add(name);
      first ??= { about, at: ["result", "tools", index, ...path] };
    }
  }
  if (!first) return;
  const listed = listOf([...names].map(quote), "and");
  const which =
    names.size === 1
      ? say(`The tool ${listed.en} may not work everywhere.`, `工具 ${listed.zh} 在有些 Host 里可能用不了。`)
      : say(
          `${counted(names.size, "tool")} may not work everywhere (${listed.en}).`,
          `有 ${names.size} 个工具在有些 Host 里可能用不了（${listed.zh}）。`,
        );
  context.report({ rule: toolNotPortable, ...first, message: sentences(which, limit.says) });
}
