import { say, type Text } from "../base/text";
import { inlineJsonAt, jsonLinesOf, type Folds, type JsonLine } from "./json-lines";
import { obtainedFrom, type Obtained } from "./obtained";
import { arrowOf, type Arrow } from "./rows";
import type { ShownFile } from "./shown/shown-file";
import type { ShownMessage } from "./shown/shown-message";

/** One message, for reading. */
export interface MessageContent {
  readonly arrow: Arrow;
  /** Where it begins in the file. */
  readonly offset: number;
  readonly line: number;
  /** Its HTTP status. */
  readonly status?: number;
  readonly json: readonly JsonLine[];
  /** What it holds, if it is a response with no request. */
  readonly obtained?: Obtained;
  /** The start of `error.data`. */
  readonly errorData?: string;
  /** Why the JSON is absent, or is not all that was sent. */
  readonly caveat?: Text;
}

const LONGEST_ERROR_DATA = 300;

export function contentOfMessage(message: ShownMessage, file: ShownFile, folds: Folds): MessageContent {
  const json = message.condition === "unreadable" ? undefined : message.json("plain");
  const offset = message.source.valueSpan().start;
  const hasData = json !== undefined && message.error?.data !== undefined;
  const isOrphan = message.kind === "response" && !message.exchange && json !== undefined && !file.isHeldBack;
  return {
    arrow: arrowOf(message, file),
    offset,
    line: file.layout.lines.positionAt(offset).line,
    status: message.transport.status,
    json: json === undefined ? [] : jsonLinesOf(json, folds),
    obtained: isOrphan ? obtainedFrom(message, file.layout.evidence) : undefined,
    errorData: hasData ? inlineJsonAt(json, ["error", "data"], LONGEST_ERROR_DATA) : undefined,
    caveat: caveatOf(message),
  };
}

function caveatOf({ isWithheld, isOutsized, condition, transport }: ShownMessage): Text | undefined {
  if (isWithheld) return say("Not shown, because permission was denied.", "权限不足，所以不显示内容。");
  if (condition === "unreadable") return say("The JSON cannot be read.", "这段 JSON 读不通。");
  if (isOutsized) return say("Its largest or deepest parts are shown as empty.", "太大或太深的部分在这里显示为空。");
  if (condition === "partial") return say("The file holds only part of this message.", "文件里只有这条报文的一部分。");
  if (transport.elided)
    return say(
      "The text leaves parts of this message out. They are missing here too.",
      "原文省略了这条报文的一些内容，这里也不显示。",
    );
  return undefined;
}
