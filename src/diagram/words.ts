import {
  CHECK_NAMES,
  KIND_WORDS,
  wordsOf,
  type Arrow,
  type CheckName,
  type Evidence,
  type ExchangeView,
} from "../core";
import { say, type Language, type Text } from "../core/base/text";

export const USER = say("User", "用户");

/** The word under the Server in the picture, for each evidence state. */
export const SERVER_ROLES: Readonly<Record<Evidence, Text>> = {
  design: say("sketch", "草稿"),
  fixed: say("replay", "回放"),
  recorded: say("recorded", "录制"),
};

function routeOf({ sender, kind }: Arrow, server: string): Text {
  const ends = ["Client", `Server ${server}`.trim()];
  const [from = "", to = ""] = sender === "client" ? ends : ends.reverse();
  const { en, zh } = KIND_WORDS[kind];
  return say(`${en} from ${from} to ${to}`, `${from} 发给 ${to} 的${zh}`);
}

export function describeArrow(arrow: Arrow, server: string, language: Language): string {
  return [routeOf(arrow, server)[language], wordsOf(arrow, language), ...arrow.notes].join(" · ");
}

/** The checks that are shown with their own verdicts, and one short line for those that do not apply to this file. */
export function splitChecks({ isForClass, checks, request }: ExchangeView): { names: CheckName[]; quietLine?: Text } {
  if (isForClass) return { names: [...CHECK_NAMES] };
  const hasLabel = request.document !== undefined || checks.label.state !== "unchecked";
  if (hasLabel)
    return {
      names: ["structure", "id", "label"],
      quietLine: say("Unchecked: permission (the file states none).", "未检查：权限（文件没有写明）。"),
    };
  return {
    names: ["structure", "id"],
    quietLine: say(
      "Unchecked: permission (the file states none) and document label (the request names no document).",
      "未检查：权限（文件没有写明）、文档标签（请求没有指定文档）。",
    ),
  };
}
