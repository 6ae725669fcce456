import { counted, listOf, say, sentences, type Text } from "../base/text";
import { SEVERITIES, SEVERITY_WORDS } from "../model/rule";
import { CHECK_NAMES, PREDICT_FIRST, type CheckName, type Checks, type VerdictState } from "../model/verdict";
import { coverageOf } from "./coverage";
import type { ConfigurationFacts } from "./shown/configuration";
import type { ShownFile, ShownFinding } from "./shown/shown-file";
import { troublesIn } from "./troubles";

/** Counts, and no overall verdict: there is no such thing as a file that "succeeded". */
export interface Summary {
  readonly text: Text;
  readonly isHeldBack: boolean;
  readonly exchangeCount: number;
  /** Messages and events. */
  readonly rowCount: number;
  readonly findingCount: number;
  readonly errorCount: number;
  /** Requests that got an error, or that HTTP refused. */
  readonly failedCount: number;
  readonly unansweredCount: number;
  /** How many exchanges got each verdict, check by check. */
  readonly totals: Checks<Record<VerdictState, number>>;
  /** The file is one request, with or without its response, and is drawn as a figure. Any other is a sequence. */
  readonly isOneExchange: boolean;
  readonly servers: readonly string[];
  /** Those of its requests and notifications, in the order of first use. */
  readonly methods: readonly string[];
}

const MOST_METHODS = 100;

export function summaryOf(file: ShownFile): Summary {
  const { messages, exchanges, events, findings, servers, isHeldBack } = file;
  const methods = new Set<string>();
  for (const { kind, method } of messages)
    if (method && kind !== "response" && methods.size < MOST_METHODS) methods.add(method);

  const troubles = troublesIn(file);
  const failedCount = troubles.filter(({ kind }) => kind === "failed").length;
  const unansweredCount = troubles.length - failedCount;
  const totals = totalsOf(file);
  return {
    text: summaryText(file, failedCount, unansweredCount, totals),
    failedCount,
    unansweredCount,
    isHeldBack,
    exchangeCount: exchanges.length,
    rowCount: messages.length + events.length,
    findingCount: findings.length,
    errorCount: findings.filter(({ severity }) => severity === "error").length,
    totals,
    isOneExchange: exchanges.length === 1 && events.length === 0 && messages.every(({ exchange }) => exchange),
    servers,
    methods: [...methods],
  };
}

function summaryText(file: ShownFile, failed: number, unanswered: number, totals: Summary["totals"]): Text {
  const { messages, exchanges, findings } = file;
  if (file.configuration) return configurationText(file.configuration, findings);
  if (file.layout.kind === "lesson" && coverageOf(file) === "checked")
    return sentences(
      say("This is a lesson.", "这是一份课程文件。"),
      countsOf(findings) ??
        say("Each step was tried in both languages. No findings.", "每一步都用两种语言试做过，没有发现问题。"),
    );
  if (messages.length === 0)
    return sentences(say("No messages were checked.", "没有检查任何报文。"), countsOf(findings));
  const incomplete = messages.filter(({ condition }) => condition !== "whole");
  const partial = incomplete.filter(({ condition, isOutsized }) => condition === "partial" && !isOutsized).length;
  const outsized = incomplete.filter(({ isOutsized }) => isOutsized).length;

  return sentences(
    say(
      `${counted(messages.length, "message")}, ${counted(exchanges.length, "exchange")}.`,
      `${messages.length} 条报文，${exchanges.length} 次往返。`,
    ),
    failed > 0 && say(`${counted(failed, "request")} failed.`, `${failed} 个请求失败。`),
    unanswered > 0 && say(`${counted(unanswered, "request")} got no response.`, `${unanswered} 个请求没有得到响应。`),
    partial > 0 &&
      say(
        `The content of ${counted(partial, "message")} is cut short, and was not checked.`,
        `${partial} 条报文不完整，没有检查它们的内容。`,
      ),
    outsized > 0 &&
      say(
        `The content of ${counted(outsized, "message")} is too large or too deep, and was not checked.`,
        `${outsized} 条报文太大或嵌套太深，没有检查它们的内容。`,
      ),
    countsOf(findings) ?? withoutFindings(file, totals, failed + unanswered > 0, partial + outsized > 0),
  );
}

/** What may be claimed of a file that has no findings. */
function withoutFindings(file: ShownFile, totals: Summary["totals"], hasTrouble: boolean, hasUnchecked: boolean): Text {
  if (file.isHeldBack) return PREDICT_FIRST;
  if (CHECK_NAMES.some((check) => totals[check].fail > 0)) {
    return say(
      "A check fails, but its finding is expected or switched off.",
      "有检查未通过，但相应的问题是预期之中的，或已在设置里关闭。",
    );
  }
  if (hasTrouble) return say("The messages themselves break no rule.", "报文本身没有违反规则。");
  return hasUnchecked
    ? say("The rest breaks no rule.", "其余部分没有违反规则。")
    : say("No findings.", "没有发现问题。");
}

function configurationText(
  { hosts, serverCount, isDamaged }: ConfigurationFacts,
  findings: readonly ShownFinding[],
): Text {
  const names = listOf(hosts, "and");
  const checked = say(
    `The settings of ${counted(serverCount, "Server")} were checked.`,
    `检查了 ${serverCount} 个 Server 的设置。`,
  );
  return sentences(
    hosts.length > 0
      ? say(`This is a configuration for ${names.en}.`, `这是 ${names.zh} 的配置。`)
      : say(
          "This is a configuration. Its name does not tell for which Host.",
          "这是一份配置，从文件名看不出是给哪个 Host 用的。",
        ),
    isDamaged
      ? say("Its JSON cannot be read, so no Server was checked.", "它的 JSON 读不通，所以没有检查任何 Server。")
      : serverCount > 0
        ? checked
        : say("No Server was found in it.", "里面没有找到 Server。"),
    countsOf(findings) ?? (serverCount > 0 && say("No findings.", "没有发现问题。")),
    say(
      "A configuration is not a call: nothing was started or contacted.",
      "配置不是调用：没有启动或连接任何 Server。",
    ),
  );
}

function countsOf(findings: readonly ShownFinding[]): Text | undefined {
  const counts = SEVERITIES.map((severity) => ({
    severity,
    count: findings.filter((finding) => finding.severity === severity).length,
  })).filter(({ count }) => count > 0);
  const en = counts.map(({ severity, count }) => (severity === "info" ? `${count} info` : counted(count, severity)));
  const zh = counts.map(({ severity, count }) => `${count} 个${SEVERITY_WORDS[severity].zh}`);
  return counts.length > 0 ? say(`${en.join(", ")}.`, `${zh.join("，")}。`) : undefined;
}

function totalsOf({ exchanges }: ShownFile): Summary["totals"] {
  const totalFor = (name: CheckName): Record<VerdictState, number> => {
    const total = { pass: 0, fail: 0, unchecked: 0 };
    exchanges.forEach((exchange) => total[exchange.stateOf(name)]++);
    return total;
  };
  return {
    structure: totalFor("structure"),
    permission: totalFor("permission"),
    id: totalFor("id"),
    label: totalFor("label"),
  };
}
