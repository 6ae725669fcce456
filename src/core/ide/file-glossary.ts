import { asArray, asObject, isPath, type Json, type JsonObject, type Path } from "../base/json";
import { say, type Text } from "../base/text";
import { EVIDENCE_STATES, FIXTURE_KEYS, scopesOf } from "../model/fixture";
import { EVENT_KINDS } from "../model/transcript";
import { EVIDENCE_WORDS } from "../present/evidence";
import { REVISIONS, type Revision } from "../protocol/revisions";
import { RULES } from "../rules";
import { messageGlossary } from "./message-glossary";
import { BOOLEANS, distinct, type Glossary, type Term } from "./term";

// The terms that a file has around its messages. None of them is part of MCP.

/**
 * An exercise gets no help with the permission, since naming the scope that a tool needs would give the answer away.
 */
export function fixtureGlossary(fixture: JsonObject, revision: Revision | undefined, isExercise: boolean): Glossary {
  const { tools } = fixture;
  const listing = messageGlossary({ kind: "response", method: "tools/list", revision, value: { result: { tools } } });
  return {
    keysAt(path) {
      if (path.length === 0) return fixtureKeys();
      if (path[0] !== "tools") return [];
      return [...listing.keysAt(["result", ...path]), ...(path.length === 2 ? TOOL_KEYS : [])];
    },
    valuesAt(path) {
      if (isPath(path, "evidence")) return EVIDENCE_STATES.map((value) => ({ value, ...EVIDENCE_WORDS[value] }));
      if (isPath(path, "protocolVersion")) return REVISIONS.toReversed().map((value) => ({ value }));
      if (path[0] === "permission") return isExercise ? [] : scopeTerms(tools);
      if (path[0] === "expect" && path.length === 2) return ruleTerms();
      return path[0] === "tools" ? listing.valuesAt(["result", ...path]) : [];
    },
  };
}

export const ENTRY_GLOSSARY: Glossary = {
  keysAt: (path: Path) => (path.length === 0 ? ENTRY_KEYS : []),
  valuesAt(path) {
    if (isPath(path, "from")) return SIDES;
    if (isPath(path, "event")) return EVENT_KINDS.map((value) => ({ value, meaning: EVENT_MEANINGS[value] }));
    return isPath(path, "partial") ? BOOLEANS : [];
  },
};

function fixtureKeys(): Term[] {
  return [...FIXTURE_KEYS].map(([value, { meaning, accepts }]) => ({
    value,
    meaning,
    types: [accepts({}) ? "object" : accepts([]) && !accepts("") ? "array" : "string"],
  }));
}

function scopeTerms(tools: Json | undefined): Term[] {
  const scopes = (asArray(tools) ?? []).flatMap((tool) => scopesOf(asObject(tool)?.requires) ?? []);
  const meaning = say("A scope that a listed tool requires.", "列表里有工具需要这项权限。");
  return distinct([
    { value: "none", meaning: say("Allows no call and no read.", "不允许任何调用和读取。") },
    ...scopes.map((value) => ({ value, meaning })),
  ]);
}

function ruleTerms(): Term[] {
  return [...RULES.values()].map(({ name, title }) => ({ value: name, meaning: say(`${title.en}.`, `${title.zh}。`) }));
}

function key(value: string, type: string, en: string, zh: string): Term {
  return { value, types: [type], meaning: say(en, zh) };
}

const TOOL_KEYS = [
  key(
    "requires",
    "array",
    "The scopes that the permission must cover for this tool. It is a classroom convention, not a field of MCP.",
    "调用这个工具所需的权限。这是课堂约定，不是 MCP 的字段。",
  ),
  key("server", "string", "The one connection on which this tool is offered.", "只在这一条连接上提供这个工具。"),
];

const ENTRY_KEYS = [
  key("from", "string", "Who sent the message. Without it, the sender is inferred.", "报文由谁发出。不写则自动推断。"),
  key(
    "message",
    "object",
    "The message itself. Only this travels over the wire.",
    "报文本身。真正传输的只有这一部分。",
  ),
  key(
    "server",
    "string",
    "The connection's name. Each connection has its own ids.",
    "连接的名称。每条连接的请求编号各算各的。",
  ),
  key("at", "string", "When it was seen, as an ISO time.", "记录的时刻，用 ISO 格式书写。"),
  key("headers", "object", "The HTTP headers that came with the message.", "随报文一起传输的 HTTP 头。"),
  key(
    "status",
    "integer",
    "The HTTP status. It is not a JSON-RPC error code.",
    "HTTP 状态码，不是 JSON-RPC 的错误码。",
  ),
  key(
    "post",
    "integer",
    "The number of an HTTP POST. A request and the response that came back in it have the same number.",
    "HTTP POST 的序号。请求和随这次 POST 返回的响应序号相同。",
  ),
  key(
    "partial",
    "boolean",
    "A logger cut or summarised the message, so only its id and method are trusted.",
    "日志截断或概括了这条报文，只有 id 和 method 可信。",
  ),
  key(
    "text",
    "string",
    "A line that was sent, but is not a JSON-RPC message.",
    "传输中出现的一行文字，它不是 JSON-RPC 报文。",
  ),
  key(
    "event",
    "string",
    "Something that happened to the connection. It is not a message.",
    "连接上发生的事，不是报文。",
  ),
  key(
    "unterminated",
    "boolean",
    "The text is a message with no line break after it.",
    "这段文字是一条报文，但后面没有换行符。",
  ),
  key(
    "detail",
    "string",
    "More about the event, or what came with the HTTP status.",
    "关于这件事的更多说明，或随 HTTP 状态码返回的说明。",
  ),
];

const SIDES = [
  {
    value: "client",
    meaning: say(
      "The part inside the Host that connects to one Server. It is neither the person nor the model.",
      "Host 内部负责连接一个 Server 的部件，不是用户，也不是模型。",
    ),
  },
  {
    value: "server",
    meaning: say("The program that offers tools, resources and prompts.", "提供工具、资源和提示模板的程序。"),
  },
];

const EVENT_MEANINGS: Readonly<Record<(typeof EVENT_KINDS)[number], Text>> = {
  start: say(
    "A new process or HTTP session began, so ids start again.",
    "新的进程或 HTTP 会话开始，请求编号重新计算。",
  ),
  exit: say("The process ended.", "进程结束了。"),
  timeout: say("The sender gave up waiting. The outcome is unknown.", "发送方不再等待，结果未知。"),
  cancel: say("The user stopped waiting. The outcome is unknown.", "用户中途停止了等待，结果未知。"),
  failure: say("The connection could not be made, or broke.", "连接没能建立，或者中途断了。"),
  exception: say(
    "An exception that the Server wrote to stderr while a call failed.",
    "某次调用失败时，Server 写到 stderr 的异常。",
  ),
  stderr: say("What the Server wrote to stderr before it failed.", "Server 出问题之前写到 stderr 的内容。"),
  gap: say("The capture dropped messages here.", "录制在这里漏掉了报文。"),
};
