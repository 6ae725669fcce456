import { asObject, asString, isObject } from "../base/json";
import { MASK, MASKED } from "../base/mask";
import { differenceBetween, nearMiss } from "../base/near-miss";
import { listOf, quote, say, sentences, shorten } from "../base/text";
import { lookup, lookupTool } from "../lint/examples";
import type { RelatedPlace, RuleContext, RuleFamily } from "../lint/family";
import { atKey, atValue } from "../lint/place";
import { sightingOf } from "../lint/violations";
import { fixtureFor, type Definition, type Exchange, type Listing, type Message } from "../model/conversation";
import { specification, type Rule } from "../model/rule";
import { fixturesIn, type Transcript } from "../model/transcript";

import { keyMisspelt } from "./fields";

const toolUnknown: Rule = {
  name: "tool-unknown",
  severity: "error",
  check: "structure",
  source: specification("2026-07-28", "server/tools#error-handling"),
  title: say("The tool is not offered here", "这里没有提供这个工具"),
  why: say(
    "A Server runs only the tools that it lists. Writing a name in a request does not create the tool.",
    "Server 只会运行自己列出的工具。在请求里写上一个名字，并不会凭空多出这个工具。",
  ),
  doesNotProve: say(
    "The JSON may be fine, and MCP forbids no tool: another Server may well offer it.",
    "这不表示 JSON 写错了，也不表示 MCP 不允许这种工具：别的 Server 完全可能提供它。",
  ),
  next: say(
    "Which of the listed tools, if any, does the user's task need?",
    "用户的任务需要清单里的哪一个工具？还是一个都不合适？",
  ),
  examples: () => ({
    wrong: { request: lookup(3, "D2", "send_mail"), tools: [lookupTool()] },
    right: { request: lookup(3), tools: [lookupTool()] },
  }),
};

const toolArgumentsInvalid: Rule = {
  name: "tool-arguments-invalid",
  severity: "error",
  check: "structure",
  source: specification("2026-07-28", "server/tools#tool"),
  title: say("The arguments do not fit the tool", "参数不符合工具的要求"),
  why: say(
    "A tool's inputSchema says which arguments it needs, and which values they may have. A Server has to check them, so a call that does not fit is likely to fail. Extra arguments are allowed unless the schema forbids them.",
    "工具的 inputSchema 规定了它需要哪些参数、参数可以取什么值。Server 必须检查参数，不符合要求的调用多半会失败。多写的参数是允许的，除非 inputSchema 明确禁止。",
  ),
  doesNotProve: say(
    "Valid arguments, permission and success are three different things. Fixing this only makes the arguments valid.",
    "参数合格、得到允许、执行成功是三件事。改好这里，只解决了第一件。",
  ),
  next: say(
    "Read the tool's inputSchema: which names, types and values does it allow?",
    "读一读这个工具的 inputSchema：它允许哪些参数名、类型和取值？",
  ),
  examples: () => ({
    wrong: { request: lookup(3, "D9"), tools: [lookupTool()] },
    right: { request: lookup(3), tools: [lookupTool()] },
  }),
};

export const toolCallsFamily: RuleFamily = {
  name: "tool-calls",
  title: say("Tool calls", "工具调用"),
  layer: "exchange",
  rules: [toolUnknown, toolArgumentsInvalid],
  checkFile({ exchanges, transcript }, context) {
    const hasMasks = transcript.text.includes(MASK);
    // The tool that was called may be the one whose name cannot be read, which is reported where it stands.
    const withNameless = new Set(
      fixturesIn(transcript).filter(({ tools }) => tools?.some((tool) => asString(asObject(tool)?.name) === undefined)),
    );
    for (const exchange of exchanges) {
      const { request, offer } = exchange;
      if (!offer || request.method !== "tools/call" || request.condition !== "whole") continue;
      if (offer.listed) reportArguments(exchange, offer.listed, transcript, context);
      else if (offer.listing.isGiven && withNameless.has(fixtureFor(exchange.session, transcript)))
        context.leaveUnchecked(request, NAMELESS);
      else if (offer.isComplete) reportUnknown(request, offer.listing, context);
      if (hasMasks && JSON.stringify(request.params?.arguments ?? null).includes(MASK))
        context.leaveUnchecked(request, MASKED);
    }
  },
};

const MOST_COMPARED = 200;
const NAMELESS = say(
  "A tool in the list has no name, so it may be this one.",
  "清单里有一个工具没有名称，无法确定是不是它。",
);
const NO_SCHEMA = say(
  "The tool has no inputSchema to check the arguments against.",
  "这个工具没有 inputSchema，无法检查参数。",
);

function reportUnknown(about: Message, { entries, source }: Listing, context: RuleContext): void {
  const name = asString(about.params?.name);
  if (name === undefined) return;
  // The list may be huge, and this runs for every call.
  const names: string[] = [];
  for (const listed of entries.keys()) if (names.push(listed) === MOST_COMPARED) break;
  const meant = nearMiss(name, names);
  const offered = listOf(
    names.map((listed) => shorten(listed)),
    "and",
  );
  const hint =
    meant === undefined
      ? names.length > 0 && say(`The list has ${offered.en}.`, `清单里有 ${offered.zh}。`)
      : sentences(say(`The list has ${quote(meant)}.`, `清单里有 ${quote(meant)}。`), differenceBetween(name, meant));
  context.report({
    rule: toolUnknown,
    about,
    at: atValue(about.source, ["params", "name"]),
    message: sentences(
      say(`The tool ${quote(name)} is not offered here.`, `这里没有提供名为 ${quote(name)} 的工具。`),
      hint,
    ),
    related: [{ at: atKey(source), message: say("The tools on offer.", "可用的工具清单。") }],
  });
}

function reportArguments(exchange: Exchange, tool: Definition, transcript: Transcript, context: RuleContext): void {
  const about = exchange.request;
  const given = about.params?.arguments;
  if (!isObject(tool.definition.inputSchema)) {
    context.leaveUnchecked(about, NO_SCHEMA);
    return;
  }
  const params = { arguments: given ?? {} };
  const { violations = [], unchecked } = exchange.argumentsFit ?? {};
  if (unchecked) context.leaveUnchecked(about, unchecked);
  for (const violation of violations) {
    const details = sightingOf(
      { ...violation, path: ["arguments", ...violation.path] },
      params,
      about.source.child("params"),
      transcript,
    );
    const related = [
      {
        at: atKey(tool.source, ["inputSchema"]),
        message: say("The tool's inputSchema.", "这个工具的 inputSchema。"),
      },
    ];
    context.report({
      rule: toolArgumentsInvalid,
      ...details,
      about,
      // A mere suspicion has a lower severity, and a Server need not refuse it.
      related: details.severity ? related : [...related, ...acceptance(exchange)],
      // Arguments that seem to be absent may stand under a misspelt key.
      suppressedBy: given === undefined ? [keyMisspelt] : [],
    });
  }
}

/** A Server must refuse bad input. That it did not is part of the same mistake, not a second one. */
function acceptance({ response, link, isDenied }: Exchange): RelatedPlace[] {
  const result = link === "matched" && !isDenied ? response?.result : undefined;
  if (!response || !result?.content || result.isError === true) return [];
  const message = say(
    "The response reports no error, although a Server must refuse such input.",
    "响应没有报错，而 Server 本应拒绝这样的输入。",
  );
  return [{ at: atKey(response.source, ["result"]), message }];
}
