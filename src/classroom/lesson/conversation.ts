import { findNodeAtLocation, getNodeValue } from "jsonc-parser";
import { maskSecrets, type Arrow, type Evidence, type Row } from "../../core";
import { say, shorten } from "../../core/base/text";
import type { Places } from "./places";

/** One item of an exercise's messages: an arrow or an event, or else the text of something that is neither. */
export interface ConversationItem {
  readonly path: string;
  readonly row?: Row;
  readonly text?: string;
}

export interface ConversationView {
  readonly servers: readonly string[];
  readonly evidence: Evidence;
  readonly items: readonly ConversationItem[];
}

/** `isPlain` leaves out the coloured ids and the findings, which would show a student what to mark. */
export function viewOfConversation(places: Places, isPlain: boolean): ConversationView {
  const { file } = places;
  const { rows, summary } = file.diagram();
  const arrows = new Map(rows.flatMap((row) => (row.kind === "event" ? [] : [[row.index, row] as const])));
  const events = rows.filter(({ kind }) => kind === "event");
  const items = places.messages.map(({ path, node }): ConversationItem => {
    const arrow = arrows.get(places.messageAt(path)?.index ?? -1);
    const row = (arrow && isPlain ? plainOf(arrow) : arrow) ?? (findNodeAtLocation(node, ["event"]) && events.shift());
    return row ? { path, row } : { path, text: shorten(maskSecrets(JSON.stringify(getNodeValue(node))), 300) };
  });
  return { servers: summary.servers, evidence: file.facts().evidence ?? "fixed", items };
}

/** The id is still written, as it is in the file, but with no colour or word of its own. */
function plainOf(arrow: Arrow): Arrow {
  const [en, zh] = arrow.kind === "response" ? ["response, ", "响应，"] : ["", ""];
  const preview = arrow.id === undefined ? undefined : say(`${en}id: ${arrow.id}`, `${zh}id: ${arrow.id}`);
  return { ...arrow, id: undefined, document: undefined, severity: undefined, preview };
}
