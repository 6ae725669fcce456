import { say, type Text } from "../base/text";
import { isOutsized } from "../syntax/flaw";
import type { Exchange } from "./conversation";

export const CHECK_NAMES = ["structure", "permission", "id", "label"] as const;
export type CheckName = (typeof CHECK_NAMES)[number];

export const VERDICT_STATES = ["pass", "fail", "unchecked"] as const;
export type VerdictState = (typeof VERDICT_STATES)[number];

export interface Verdict {
  readonly state: VerdictState;
  readonly reason: Text;
}

/** Four separate verdicts, with no overall one: passing one check says nothing about another. */
export type Checks<Each = Verdict> = Readonly<Record<CheckName, Each>>;

export const CHECK_TITLES: Readonly<Record<CheckName, Text>> = {
  structure: say("Structure", "结构"),
  permission: say("Permission", "权限"),
  id: say("Request id", "请求编号"),
  label: say("Document label", "文档标签"),
};

export const VERDICT_WORDS: Readonly<Record<VerdictState, Text>> = {
  pass: say("pass", "通过"),
  fail: say("fail", "未通过"),
  unchecked: say("unchecked", "未检查"),
};

/** Shown with every verdict, so that none depends on colour. */
export const VERDICT_MARKS: Readonly<Record<VerdictState, string>> = { pass: "✓", fail: "✗", unchecked: "–" };

export function pass(reason: Text): Verdict {
  return { state: "pass", reason };
}

export function fail(reason: Text): Verdict {
  return { state: "fail", reason };
}

export function unchecked(reason: Text): Verdict {
  return { state: "unchecked", reason };
}

export const UNREADABLE = unchecked(say("The JSON has to be readable first.", "JSON 还读不通，这一项无法检查。"));

const PARTIAL = unchecked(say("The log holds only part of the message.", "日志里只留下了报文的一部分，无法检查。"));

const OUTSIZED = unchecked(say("A message is too large or too deep to check.", "报文太大或嵌套太深，无法检查。"));

/** Undefined unless only a part of the request or the response was read. */
export function verdictIfPartial({ request, response }: Exchange): Verdict | undefined {
  const partial = request.condition === "partial" ? request : response?.condition === "partial" ? response : undefined;
  return partial && (partial.flaws.some(isOutsized) ? OUTSIZED : PARTIAL);
}

export const UNFINISHED = unchecked(say("This check could not be finished.", "这一项检查没能完成。"));

export const STOPPED = unchecked(
  say("The call stopped at the Host, so there is no response to look at.", "调用停在了 Host，没有响应可供检查。"),
);

export const UNANSWERED = unchecked(say("The file holds no response to this request.", "文件里没有这个请求的响应。"));

export function allChecks(verdict: Verdict): Checks {
  return { structure: verdict, permission: verdict, id: verdict, label: verdict };
}

export const PREDICT_FIRST = say("Predict first, then press the check button.", "请先预测，再点击检查按钮。");
