import { asObject, pathName, startsWith, valueAt, type Json, type JsonObject, type Path } from "../base/json";
import { listOf, say } from "../base/text";
import { handshake, lookup, response, textResponse } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { addMember, replaceWith } from "../lint/quick-fixes";
import { aboutTool, sightingInTool, sightingOf } from "../lint/violations";
import type { Message } from "../model/conversation";
import type { QuickFix } from "../model/finding";
import { specification, type Rule } from "../model/rule";
import type { Transcript } from "../model/transcript";
import { METHODS } from "../protocol/methods";
import { validateMessage } from "../protocol/validate";
import type { Violation } from "../schema/violation";
import { duplicateKey } from "./json-punctuation";

const SCHEMA = specification("2026-07-28", "schema");
const ONLY_THE_SHAPE = say(
  "It is about the message's shape. Fixing it does not show that the call was allowed, got a response, or returned the right thing.",
  "这只关系到报文的结构。改好之后，也不能证明调用得到了允许、得到了响应，或者返回的内容是对的。",
);

const fieldMissing: Rule = {
  name: "field-missing",
  severity: "error",
  check: "structure",
  source: SCHEMA,
  title: say("A required field is missing", "缺少必需的字段"),
  why: say(
    "The other side counts on every required field, and may refuse a message that lacks one.",
    "对方默认必需的字段都在，少了任何一个，都可能拒收这条报文。",
  ),
  doesNotProve: ONLY_THE_SHAPE,
  next: say(
    "Which revision is this exchange in? Newer ones require fields that older tutorials leave out.",
    "这次往返用的是哪个协议版本？新版本要求的一些字段，旧教程里是没有的。",
  ),
  examples: () => ({ wrong: [lookup(3), response(3, { isError: false })], right: [lookup(3), textResponse(3)] }),
};

const fieldInvalid: Rule = {
  name: "field-invalid",
  severity: "error",
  check: "structure",
  source: SCHEMA,
  title: say("A field has a value that it may not have", "字段的值不符合要求"),
  why: say(
    'Programs do not guess: to them the text "false" is not false, and a value that the protocol does not list means nothing.',
    '程序不会猜：在它看来，文字 "false" 不等于 false，协议里没有列出的值也没有任何含义。',
  ),
  doesNotProve: ONLY_THE_SHAPE,
  next: say("Hover over the field's name to see what it may hold.", "把鼠标停在字段名上，看看它可以取哪些值。"),
  examples: () => ({
    wrong: [lookup(3), response(3, { content: [], isError: "false" })],
    right: [lookup(3), response(3, { content: [], isError: false })],
  }),
};

export const keyMisspelt: Rule = {
  name: "key-misspelt",
  severity: "error",
  check: "structure",
  source: SCHEMA,
  title: say("A key looks misspelt", "字段名像是拼错了"),
  why: say(
    "Keys must match exactly, including upper and lower case. The other side ignores a key that it does not know, as if the field were absent.",
    "字段名必须一字不差，大小写也算。对方会忽略不认识的字段，就像没写一样。",
  ),
  doesNotProve: say(
    "Extra keys are allowed, so the spelling may be intended. For an optional field this is therefore only a warning.",
    "多写字段是允许的，所以对可选字段只给警告：也许这个字段名本来就是这样。",
  ),
  next: say("Compare the two spellings letter by letter.", "把两种写法逐个字母对一遍。"),
  examples: () => ({
    wrong: [lookup(3), response(3, { contnet: [] })],
    right: [lookup(3), response(3, { content: [] })],
  }),
};

const valueTooNew: Rule = {
  name: "value-too-new",
  severity: "error",
  check: "structure",
  source: specification("2025-11-25", "basic/lifecycle#version-negotiation"),
  title: say("Something from a later revision", "用了更新的协议版本才有的内容"),
  why: say(
    "Both sides agreed on one revision. A peer that speaks only that revision does not know this value, and may refuse the message.",
    "双方已经约定了一个协议版本。只懂这个版本的一方不认识这个值，可能会拒收报文。",
  ),
  doesNotProve: say("The same message may be right in a later revision.", "同一条报文在更新的协议版本里可能是正确的。"),
  next: say(
    "Does the sender look at the agreed revision before it uses this?",
    "发送方在使用它之前，有没有先看约定的协议版本？",
  ),
  examples: () => {
    const call = [
      lookup(1),
      response(1, { content: [{ type: "resource_link", name: "D2", uri: "school://rules/D2" }] }),
    ];
    return {
      wrong: [...handshake("2024-11-05", { tools: {} }), ...call],
      right: [...handshake("2025-06-18", { tools: {} }), ...call],
    };
  },
};

/** Rules that draw conclusions from a message's content name these in `suppressedBy`. */
export const FIELD_RULES: readonly Rule[] = [fieldMissing, fieldInvalid, keyMisspelt, valueTooNew, duplicateKey];

export const fieldsFamily: RuleFamily = {
  name: "fields",
  title: say("Fields", "字段"),
  layer: "message",
  rules: [fieldMissing, fieldInvalid, keyMisspelt, valueTooNew],
  checkFile({ messages, transcript }, context) {
    for (const message of messages) {
      if (message.condition !== "whole") continue;
      const { value, method, revision } = message;
      // A notification that was given an id has a rule of its own; its fields are still a notification's.
      const kind = message.kind === "request" ? (METHODS.get(method ?? "")?.kind ?? "request") : message.kind;
      const violations = validateMessage({ value, kind, method, revision });
      if (violations.length > 0) reportViolations(message, violations, transcript, context);
    }
  },
};

function reportViolations(
  about: Message,
  all: readonly Violation[],
  transcript: Transcript,
  context: RuleContext,
): void {
  const violations = all.filter(({ path }) => !isEmptyBesideTheOther(path[0], about));
  for (const found of violations) {
    const violation = isResultOrErrorMisspelt(found, about) ? { ...found, required: true } : found;
    const details = { ...describe(violation, about, transcript), about };
    const quickFix = details.quickFix ?? constantRepair(violation, about, transcript);
    const place = pathName(violation.path);
    const missing = violation.kind === "missing" ? keysMissingAt(place, violations) : [];
    // Keys missing from one object share a token, so the first finding there has to name them all.
    if (missing.length > 1) {
      const keys = listOf(missing, "and");
      details.message = aboutTool(
        listedToolAt(violation.path, about),
        say(
          `${place || "The message"} lacks ${keys.en}, which are required.`,
          `${place ? `${place} ` : "报文"}缺少必需的字段 ${keys.zh}。`,
        ),
      );
    }
    context.report({ rule: ruleFor(violation), ...details, quickFix });
  }
}

function describe(violation: Violation, about: Message, transcript: Transcript): ReturnType<typeof sightingOf> {
  const { path } = violation;
  const tool = listedToolAt(path, about);
  if (tool === undefined) return sightingOf(violation, about.value, about.source, transcript);
  const [outer, inner] = [path.slice(0, TOOL_DEPTH), path.slice(TOOL_DEPTH)];
  return sightingInTool({ ...violation, path: inner }, tool, about.source.child(...outer), transcript);
}

const TOOL_DEPTH = ["result", "tools", 0].length;

/** The named tool whose definition a path leads into. */
function listedToolAt(path: Path, { value }: Message): JsonObject | undefined {
  const tool = startsWith(path, "result", "tools") ? asObject(valueAt(value, path.slice(0, TOOL_DEPTH))) : undefined;
  return typeof tool?.name === "string" ? tool : undefined;
}

/** An empty `error` beside a result, or the reverse, should not be there at all. That has a rule of its own. */
function isEmptyBesideTheOther(key: unknown, { value }: Message): boolean {
  if ((key !== "result" && key !== "error") || !("result" in value && "error" in value)) return false;
  return Object.keys(value[key] ?? {}).length === 0;
}

/** Neither `result` nor `error` is required alone, but a response with a typo in the only one has none. */
function isResultOrErrorMisspelt(violation: Violation, { value }: Message): boolean {
  if (violation.kind !== "misspelt" || violation.path.length > 0 || "result" in value || "error" in value) return false;
  return violation.meant === "result" || violation.meant === "error";
}

export function ruleFor({ kind }: Violation): Rule {
  if (kind === "missing") return fieldMissing;
  if (kind === "misspelt") return keyMisspelt;
  return kind === "too-early" ? valueTooNew : fieldInvalid;
}

function keysMissingAt(place: string, violations: readonly Violation[]): string[] {
  return violations.flatMap((other) =>
    other.kind === "missing" && pathName(other.path) === place ? [`"${other.key}"`] : [],
  );
}

/** `jsonrpc` has one right value, and so has the `resultType` of a result that is plainly final. */
function constantRepair(
  violation: Violation,
  { source, result }: Message,
  transcript: Transcript,
): QuickFix | undefined {
  const { path } = violation;
  const add = (key: string, value: Json): QuickFix => addMember(source.valueSpan(path), key, value, transcript);
  if (violation.kind !== "missing") {
    // Anything but a version was meant for another field, and is not to be thrown away.
    const isVersion = pathName(path) === "jsonrpc" && /^"?[12](?:\.\d*)?"?$/.test(source.textAt(path));
    return isVersion ? replaceWith(source.valueSpan(path), '"2.0"') : undefined;
  }
  const place = pathName([...path, violation.key]);
  if (place === "jsonrpc") return add("jsonrpc", "2.0");
  const isFinal = result && !("inputRequests" in result || "requestState" in result || "taskId" in result);
  return place === "result.resultType" && isFinal ? add("resultType", "complete") : undefined;
}
