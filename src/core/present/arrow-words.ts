import { say, type Language, type Text } from "../base/text";
import { SEVERITY_WORDS } from "../model/rule";
import type { Arrow, Course } from "./rows";
import type { Trouble } from "./timeline";

export const ID_WORD = say("id", "请求编号");
export const DOCUMENT_WORD = say("document", "文档");

export const KIND_WORDS: Readonly<Record<Arrow["kind"], Text>> = {
  request: say("request", "请求"),
  response: say("response", "响应"),
  notification: say("notification", "通知"),
};

export const COURSE_WORDS: Readonly<Record<Course, Text | undefined>> = {
  delivered: undefined,
  stopped: say("stopped at the Host", "停在 Host"),
  undelivered: say("not sent, so no response", "没有发出，也就没有响应"),
  unlinked: say("ids differ: does not connect", "编号不同，接不上"),
  unjudged: undefined,
};

/** Shown with every failed or unanswered call, so that none depends on colour. */
export const TROUBLE_MARKS: Readonly<Record<Trouble, string>> = { failed: "✗", unanswered: "?" };

/** `tools/call lookup_rule`, or for a response what it holds, as in `12 tools`. */
export function headlineOf({ kind, method, subject, preview, isError }: Arrow, language: Language): string {
  if (kind !== "response") return [method ?? "?", subject].filter(Boolean).join(" ");
  return (preview ?? (isError ? say("error response", "错误响应") : KIND_WORDS.response))[language];
}

/** The headline and, for a response, the request that it answers and how long it took. */
export function titleOf(arrow: Arrow, language: Language): string {
  const { kind, method, subject, preview } = arrow;
  const rest =
    kind === "response" ? [[method, subject].filter(Boolean).join(" "), latencyOf(arrow)] : [preview?.[language]];
  return [headlineOf(arrow, language), ...rest].filter(Boolean).join(" · ");
}

export function latencyOf({ latency }: Arrow): string | undefined {
  if (latency === undefined) return undefined;
  return latency < 1000 ? `${Math.round(latency)} ms` : `${(latency / 1000).toFixed(1)} s`;
}

/** All that an arrow shows, in words: for Mermaid, for a screen reader and for the search. */
export function wordsOf(arrow: Arrow, language: Language): string {
  const { id, document, course, severity, isOtherDocument, trouble, ending } = arrow;
  const words = [
    titleOf(arrow, language),
    id && `${ID_WORD[language]} ${id}`,
    document && `${DOCUMENT_WORD[language]} ${document}`,
    isOtherDocument && say("not the requested document", "不是请求的文档")[language],
    COURSE_WORDS[course]?.[language],
    ending?.[language],
    severity && `[${SEVERITY_WORDS[severity][language]}]`,
  ];
  return (trouble ? `${TROUBLE_MARKS[trouble]} ` : "") + words.filter(Boolean).join(" · ");
}
