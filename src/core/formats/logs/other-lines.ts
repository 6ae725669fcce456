// A log's reader knows only that program's own lines, and people paste more around them.
import { asObject, type JsonObject } from "../../base/json";
import { gapsBetween } from "../../base/span";
import { findMessages } from "../text/find-messages";
import type { FoundMessage } from "../text/printed-message";
import { addAllFound, withoutOtherProtocols } from "../text/read-text";
import type { TranscriptBuilder } from "../transcript-builder";
import { UNKNOWN_CONNECTION } from "./connection-name";

/** A few lines in a known format do not make it that log, if most of the messages stand on other lines. */
export function hasMostMessages(log: TranscriptBuilder): boolean {
  const { messages, events } = log;
  const printed = countPrinted(log);
  const read = messages.length + events.filter(({ kind }) => kind === "gap").length;
  // A Host's log that holds no traffic may still quote a message in an error.
  return 2 * read >= printed || (read === 0 && events.length > printed);
}

/** Adds the messages on other lines as a connection of their own, of which any part may be missing. */
export function addOtherMessages(log: TranscriptBuilder): TranscriptBuilder {
  const others = log.messages.length > 0 ? withoutCopies(withoutOtherProtocols(otherMessagesIn(log)), log) : [];
  if (!others[0]) return log;
  log.addEvent({ kind: "gap", server: UNKNOWN_CONNECTION, span: others[0].source.extent });
  addAllFound(log, others, UNKNOWN_CONNECTION);
  return log;
}

function otherMessagesIn({ text, messages, exported }: TranscriptBuilder): FoundMessage[] {
  let mention = -1;
  return gapsBetween(exported ? [exported] : messages.map(({ source }) => source.extent), text.length).flatMap(
    (gap) => {
      if (mention < gap.start) mention = nextMention(text, gap.start);
      const found = mention < gap.end ? findMessages({ text, ...gap }, "program").messages : [];
      return found.filter(({ form, value }) => form === "whole" && (value.id ?? value.method ?? null) !== null);
    },
  );
}

/** A Server's stderr may repeat a message that the log has already. */
function withoutCopies(others: readonly FoundMessage[], { messages }: TranscriptBuilder): FoundMessage[] {
  if (others.length === 0) return [];
  const read = new Set(messages.map(({ value, condition }) => identityOf(value, condition === "whole")));
  const newIds = new Set<unknown>();
  return others.filter(({ value }) => {
    const isNew = !read.has(identityOf(value, true)) && !read.has(identityOf(value, false));
    if (isNew && "method" in value) newIds.add(value.id);
    return isNew || (!("method" in value) && newIds.delete(value.id));
  });
}

/** A copy may differ in the members that an SDK adds. Of a message that is not whole, only the id and method are known. */
function identityOf({ id, method, params, error }: JsonObject, isWhole: boolean): string {
  const { name, uri, arguments: given } = asObject(params) ?? {};
  return JSON.stringify(isWhole ? [id, method, name, uri, given, error !== undefined] : [id, method]);
}

function countPrinted({ text, exported }: TranscriptBuilder): number {
  let printed = 0;
  for (const { start, end } of gapsBetween(exported ? [exported] : [], text.length))
    for (let at = nextMention(text, start); at < end; at = nextMention(text, at + 1)) printed++;
  return printed;
}

function nextMention(text: string, from: number): number {
  // A search stops at every copy of its first character, so it must not begin with the quote.
  for (let at = text.indexOf('jsonrpc"', from + 1); at >= 0; at = text.indexOf('jsonrpc"', at + 1))
    if (text[at - 1] === '"') return at - 1;
  return Infinity;
}
