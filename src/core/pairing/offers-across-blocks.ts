import { asArray, asString } from "../base/json";
import { append } from "../base/lists";
import type { Definition, Exchange, Listing, Message, Offer } from "../model/conversation";
import { addDefinitions } from "./list-tracker";
import type { MessageDraft } from "./drafts";
import { checkArguments } from "./offers";
import { serverNameIn } from "./session-facts";

/** A call is tried against no more definitions than this, which keeps the time linear. */
const MOST_DEFINITIONS = 8;

/**
 * A page lists a tool in one example and calls it in another. It may call tools that it never lists, so no list counts
 * as complete.
 */
export function offerAcrossBlocks(messages: readonly MessageDraft[]): void {
  const listings = messages.map(listingIn);
  const onPage = new Map<string, Offer[]>();
  for (const listing of listings.filter((each) => each !== undefined))
    for (const [name, listed] of listing.entries) append(onPage, name, { listing, listed, isComplete: false });

  const latest = new Map<string, Offer>();
  let server: string | undefined;
  for (const message of messages) {
    const { kind, method, params, exchange, index } = message;
    const named = serverNameIn(message) ?? server;
    if (server !== undefined && named !== server) latest.clear();
    server = named;
    const listing = listings[index];
    if (listing) for (const [name, listed] of listing.entries) latest.set(name, { listing, listed, isComplete: false });
    if (!exchange?.session.isExample || kind !== "request" || method !== "tools/call") continue;
    const name = asString(params?.name) ?? "";
    const offer = latest.get(name);
    if (offer) exchange.offer = offerMeant(exchange, offer, onPage.get(name) ?? []);
  }
}

function listingIn({ method, condition, result, source }: Message): Listing | undefined {
  const tools = method === "tools/list" && condition === "whole" ? asArray(result?.tools) : undefined;
  if (!tools) return undefined;
  const listing = { entries: new Map<string, Definition>(), source: source.child("result", "tools"), isGiven: false };
  addDefinitions(listing.entries, tools, listing.source);
  return listing;
}

/** Two Servers may each have a tool of one name. The arguments are wrong only if they fit neither. */
function offerMeant(exchange: Exchange, latest: Offer, onPage: readonly Offer[]): Offer | undefined {
  const fits = (offer: Offer): boolean => !checkArguments({ ...exchange, offer })?.violations.length;
  if (onPage.length === 1 || fits(latest)) return latest;
  return onPage.length > MOST_DEFINITIONS ? undefined : (onPage.find(fits) ?? latest);
}
