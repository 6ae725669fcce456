import type { Span } from "../base/span";
import { say, shorten, type Text } from "../base/text";
import type { MessageKind } from "../model/message";
import { subjectOf } from "../present/rows";
import type { ShownFile } from "../present/shown/shown-file";
import type { ShownMessage } from "../present/shown/shown-message";
import { idText, sentenceFor } from "./inlay-hints";

export interface OutlineRow {
  readonly kind: MessageKind | "rest";
  readonly name: Text;
  readonly detail?: Text;
  readonly span: Span;
}

/** The same limit as in VS Code's own outline of JSON. The last row says how many more there are. */
export const MOST_ROWS = 5000;

export function outlineOfFile(file: ShownFile): OutlineRow[] {
  const { messages } = file;
  const shown = messages.length > MOST_ROWS ? messages.slice(0, MOST_ROWS - 1) : messages;
  const rows: OutlineRow[] = shown.map((message) => ({
    kind: message.kind,
    name: nameOf(message),
    detail: sentenceFor(message, file),
    span: message.transport.batch ? message.source.valueSpan() : message.source.extent,
  }));
  const next = messages[shown.length];
  if (!next) return rows;
  const rest = messages.length - shown.length;
  return [
    ...rows,
    { kind: "rest", name: say(`${rest} more messages`, `还有 ${rest} 条报文`), span: next.source.extent },
  ];
}

function nameOf(message: ShownMessage): Text {
  const { kind, id, method } = message;
  const server = message.server === undefined ? "" : `${shorten(message.server, 20)} · `;
  const [number, name] = [idText(id), [shorten(method ?? "?"), subjectOf(message) ?? []].flat().join(" ")];
  if (kind === "response") return say(`${server}Response ${number}`, `${server}响应 ${number}`);
  if (kind === "request") return say(`${server}Request ${number} · ${name}`, `${server}请求 ${number} · ${name}`);
  const topic = name.replace(/^notifications\//, "");
  return say(`${server}Notification · ${topic}`, `${server}通知 · ${topic}`);
}
