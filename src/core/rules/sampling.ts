import { asObject, objectsIn, type Json, type JsonObject, type Path } from "../base/json";
import { quote, say, type Text } from "../base/text";
import { lookupTool, request, response } from "../lint/examples";
import type { RuleContext, RuleFamily } from "../lint/family";
import { atToken } from "../lint/place";
import { contrast } from "../lint/session-examples";
import { specification, type Rule } from "../model/rule";
import { questionsIn, type Answer, type Question } from "../pairing/server-questions";
import { FIELD_RULES } from "./fields";

const SAMPLE = "sampling/createMessage";

const ASKING = { role: "user", content: { type: "text", text: "How many may I borrow?" } };
const USING = { role: "assistant", content: [{ type: "tool_use", id: "u1", name: "lookup_rule", input: {} }] };

const samplingToolUnbalanced: Rule = {
  name: "sampling-tool-unbalanced",
  severity: "error",
  check: "structure",
  suppressedBy: FIELD_RULES,
  source: specification("2026-07-28", "client/sampling#tool-use-and-result-balance"),
  title: say("Tool uses and their results do not pair up", "tool_use 和 tool_result 没有一一对应"),
  why: say(
    "After the model uses tools, the very next message has to hold one result for each use, and nothing else. Model providers refuse any other history.",
    "模型使用工具之后，紧接着的那条消息必须为每次使用给出一个结果，并且不能夹带别的内容。否则模型服务会拒绝这段对话。",
  ),
  doesNotProve: say(
    "These ids are the model's own, and are not request ids.",
    "这里的 id 是模型自己用的，不是请求编号。",
  ),
  next: say(
    "Compare each toolUseId with the ids in the message before.",
    "把每个 toolUseId 和上一条消息里的 id 对照一下。",
  ),
  examples: contrast("u2", "u1", (toolUseId) => [
    request(1, SAMPLE, {
      maxTokens: 100,
      messages: [ASKING, USING, { role: "user", content: [{ type: "tool_result", toolUseId, content: [] }] }],
    }),
  ]),
};

const samplingChoiceIgnored: Rule = {
  name: "sampling-choice-ignored",
  severity: "error",
  suppressedBy: FIELD_RULES,
  source: specification("2026-07-28", "client/sampling#tool-choice-modes"),
  title: say("The model's answer ignores toolChoice", "模型的回答没有遵守 toolChoice"),
  why: say(
    'The Server counts on it: with "none" the model uses no tool, and with "required" at least one.',
    'Server 依赖这个约定："none" 表示模型不得使用工具，"required" 表示至少要用一个。',
  ),
  doesNotProve: say(
    "A tool_use is only the model's proposal. No tool has run.",
    "tool_use 只是模型的提议，并没有哪个工具被执行。",
  ),
  next: say("Does the Client pass toolChoice on to the model?", "Client 有没有把 toolChoice 传给模型？"),
  examples: contrast("none", "auto", (mode) => [
    request(1, SAMPLE, { maxTokens: 100, messages: [ASKING], tools: [lookupTool()], toolChoice: { mode } }),
    response(1, { ...USING, model: "example", stopReason: "toolUse" }),
  ]),
};

export const samplingFamily: RuleFamily = {
  name: "sampling",
  title: say("Sampling", "借用模型（sampling）"),
  layer: "session",
  rules: [samplingToolUnbalanced, samplingChoiceIgnored],
  checkSession(session, context) {
    for (const question of questionsIn(session)) {
      const { method, about, path, params, answer } = question;
      if (method !== SAMPLE) continue;
      const fault = firstImbalance(params.messages);
      if (fault)
        context.report({
          rule: samplingToolUnbalanced,
          about,
          at: [...path, "params", "messages", ...fault.path],
          message: fault.message,
        });
      if (answer) checkChoice(question, answer, context);
    }
  },
};

/** Content is one block or a list of them. */
function blocksOf(content: Json | undefined): [block: JsonObject, path: Path][] {
  const only = asObject(content);
  return only ? [[only, ["content"]]] : objectsIn(content).map(([block, index]) => [block, ["content", index]]);
}

function firstImbalance(messages: Json | undefined): { path: Path; message: Text } | undefined {
  let waiting = new Map<Json | undefined, Path>();
  for (const [{ role, content }, index] of objectsIn(messages)) {
    const blocks = blocksOf(content);
    const hasResults = blocks.some(([{ type }]) => type === "tool_result");
    if (hasResults && role === "assistant") {
      const message = say(
        'Tool results belong in a message whose role is "user".',
        'tool_result 必须放在 role 为 "user" 的消息里。',
      );
      return { path: [index, "role"], message };
    }
    for (const [{ type, toolUseId }, path] of hasResults ? blocks : []) {
      if (type !== "tool_result") {
        const message = say(
          "A message with tool results may hold nothing else.",
          "带有 tool_result 的消息不能再包含其他内容。",
        );
        return { path: [index, ...path, "type"], message };
      }
      if (waiting.delete(toolUseId)) continue;
      const id = quote(toolUseId);
      const message = say(
        `The message before has no tool use ${id} that still needs a result.`,
        `上一条消息里没有还在等结果的 tool_use ${id}。`,
      );
      return { path: [index, ...path, "toolUseId"], message };
    }
    if (waiting.size > 0) break;
    waiting = new Map(
      blocks.filter(([{ type }]) => type === "tool_use").map(([{ id }, path]) => [id, [index, ...path, "id"]]),
    );
  }
  const [unanswered] = waiting;
  if (!unanswered) return undefined;
  const [id, path] = [quote(unanswered[0]), unanswered[1]];
  return {
    path,
    message: say(
      `The tool use ${id} gets no result in the next message.`,
      `tool_use ${id} 在下一条消息里没有得到结果。`,
    ),
  };
}

function checkChoice(question: Question, { about, path, value }: Answer, context: RuleContext): void {
  const mode = asObject(question.params.toolChoice)?.mode;
  const usesTool = blocksOf(value.content).some(([{ type }]) => type === "tool_use");
  // A model that was cut off, or that refused, had no chance to choose a tool.
  const isFinished = value.content !== undefined && (value.stopReason ?? "endTurn") === "endTurn";
  const isIgnored = usesTool ? mode === "none" : mode === "required" && isFinished;
  if (!isIgnored) return;
  const message = usesTool
    ? say('The model uses a tool, although toolChoice is "none".', 'toolChoice 是 "none"，模型却使用了工具。')
    : say(
        'The model uses no tool, although toolChoice is "required".',
        'toolChoice 是 "required"，模型却没有使用工具。',
      );
  context.report({
    rule: samplingChoiceIgnored,
    restsOn: [question.about],
    about,
    at: [...path, "content"],
    message,
    related: [
      {
        at: atToken(question.about.source, [...question.path, "params", "toolChoice"]),
        message: say("What the Server asked for.", "Server 的要求。"),
      },
    ],
  });
}
