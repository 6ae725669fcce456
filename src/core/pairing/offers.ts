import { asObject, isObject, type Json } from "../base/json";
import type { Definition, Exchange, Listing } from "../model/conversation";
import type { Fixture } from "../model/fixture";
import { checkAgainstSchema, type SchemaVerdict } from "../schema/untrusted";
import { addDefinitions, ListTracker, offerOf } from "./list-tracker";
import type { SessionDraft } from "./drafts";

/** Notes, for each call of a tool or a prompt, what had been offered when it was sent. */
export function assignOffers(sessions: readonly SessionDraft[], fixture: Fixture, isRecorded: boolean): void {
  const givenTools = new Map<string | undefined, Listing | undefined>();
  for (const session of sessions) {
    followLists(session, isRecorded);
    if (!givenTools.has(session.server)) givenTools.set(session.server, toolsGiven(fixture, session.server));
    const given = givenTools.get(session.server);
    if (!given) continue;
    for (const exchange of session.exchanges) {
      const stated = exchange.request.method === "tools/call" ? offerOf(given, true, exchange.request) : undefined;
      if (stated && (stated.listed || !exchange.offer?.listed)) exchange.offer = stated;
    }
  }
}

function followLists({ messages, events }: SessionDraft, isRecorded: boolean): void {
  const [tools, prompts] = [new ListTracker("tools", isRecorded), new ListTracker("prompts", isRecorded)];
  const gaps = events.filter((event) => event.kind === "gap").reverse();
  for (const message of messages) {
    const { exchange, method, kind } = message;
    // The notice that a list has changed may be among the messages that were dropped.
    while ((gaps.at(-1)?.before ?? Infinity) <= message.index) {
      gaps.pop();
      tools.forget();
      prompts.forget();
    }
    if (exchange && kind === "request" && method === "tools/call") tools.offerTo(exchange);
    else if (exchange && kind === "request" && method === "prompts/get") prompts.offerTo(exchange);
    else if (method === "tools/list" || method === "notifications/tools/list_changed") tools.follow(message);
    else if (method === "prompts/list" || method === "notifications/prompts/list_changed") prompts.follow(message);
  }
}

/** A fixture's tools for one connection. A tool with no `server` is offered on all of them. */
export function toolsGiven(fixture: Fixture, server: string | undefined): Listing | undefined {
  const { tools } = fixture;
  const source = fixture.settings.get("tools")?.source;
  if (!tools || !source) return undefined;
  const isHere = (tool: Json): boolean =>
    isObject(tool) && (server === undefined || (tool.server ?? server) === server);
  const entries = new Map<string, Definition>();
  const here = tools.map((tool) => (isHere(tool) ? tool : null));
  addDefinitions(entries, here, source);
  return { entries, source, isGiven: true };
}

export function checkArguments({ request, offer }: Exchange): SchemaVerdict | undefined {
  const schema = asObject(offer?.listed?.definition.inputSchema);
  const given = request.params?.arguments;
  if (!schema || request.condition !== "whole" || (given !== undefined && !isObject(given))) return undefined;
  return checkAgainstSchema(schema, given ?? {}, request.revision);
}
