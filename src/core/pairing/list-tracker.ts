import { asArray, asString, isObject, isWrittenAlike, type Json } from "../base/json";
import type { Definition, Listing, Message, Offer } from "../model/conversation";
import type { JsonSource } from "../syntax/source-map";
import type { ExchangeDraft } from "./drafts";
import { isModern } from "./session-facts";

type GrowingListing = Listing & { entries: Map<string, Definition> };

/**
 * A Server's latest list of tools or of prompts, collected from its pages and valid until it changes. A list can also
 * change without a notification, or differ between callers. A call is not checked against a list that may not apply to
 * it.
 */
export class ListTracker {
  private listing: GrowingListing | undefined;
  private earlier: Listing | undefined;
  private authorization: string | undefined;
  private hasAllSoFar = false;
  private nextCursor: Json | undefined;
  /** The calls that were judged by the latest whole list. */
  private calls: ExchangeDraft[] = [];
  /** The names that differed between two lists, with no notification of a change between them. */
  private readonly disputed = new Set<string>();

  constructor(
    private readonly key: "tools" | "prompts",
    private readonly isRecorded: boolean,
  ) {}

  follow(message: Message): void {
    if (message.kind === "request" || message.error) return;
    const page = message.condition === "whole" ? asArray(message.result?.[this.key]) : undefined;
    if (!page) {
      this.forget();
      return;
    }
    const source = message.source.child("result", this.key);
    const request = message.exchange?.request;
    const cursor = request?.params?.cursor;
    if (cursor === undefined || !this.listing) {
      this.listing = { entries: new Map(), source, isGiven: false };
      this.hasAllSoFar = request?.condition === "whole" && cursor === undefined;
      this.authorization = request && authorizationOf(request);
    } else {
      this.hasAllSoFar &&= cursor === this.nextCursor;
    }
    this.nextCursor = message.result?.nextCursor ?? undefined;
    // A definition with no name may be the very one that is called later.
    if (!addDefinitions(this.listing.entries, page, source)) this.hasAllSoFar = false;
    if (this.isComplete) this.compareWithEarlier(this.listing);
  }

  forget(): void {
    this.listing = this.earlier = undefined;
    this.calls = [];
    this.disputed.clear();
  }

  offerTo(exchange: ExchangeDraft): void {
    const { request, response } = exchange;
    const authorization = authorizationOf(request);
    if (!this.listing || (authorization !== undefined && this.disputed.has(nameIn(request)))) return;
    // Since 2026-07-28 only a subscriber is told of a change. So if a real Server ran the call, it does have the tool.
    const mayDifferUnseen = this.isRecorded && (isModern(request) || authorization !== undefined);
    const wasCarriedOut = response?.result !== undefined && response.result.isError !== true;
    const isOwn = authorization === this.authorization && !(mayDifferUnseen && wasCarriedOut);
    exchange.offer = offerOf(this.listing, this.isComplete && isOwn, request);
    this.calls.push(exchange);
  }

  private get isComplete(): boolean {
    return this.hasAllSoFar && this.nextCursor === undefined;
  }

  /** The file does not show whether a call came before or after an unannounced change. */
  private compareWithEarlier(latest: Listing): void {
    const { earlier } = this;
    const names = earlier ? [...earlier.entries.keys(), ...latest.entries.keys()] : [];
    const hasChanged = (name: string): boolean =>
      !isWrittenAlike(earlier?.entries.get(name)?.definition, latest.entries.get(name)?.definition);
    const changed = new Set([...new Set(names)].filter(hasChanged));
    for (const name of changed) this.disputed.add(name);
    for (const call of this.calls.splice(0)) if (changed.has(nameIn(call.request))) call.offer = undefined;
    this.earlier = latest;
  }
}

function authorizationOf({ transport }: Message): string | undefined {
  return transport.headers?.get("authorization")?.value;
}

function nameIn({ params }: Message): string {
  return asString(params?.name) ?? "";
}

export function offerOf(listing: Listing, isComplete: boolean, request: Message): Offer {
  return { listing, isComplete, listed: listing.entries.get(nameIn(request)) };
}

/** Returns whether every definition had a name. */
export function addDefinitions(
  entries: Map<string, Definition>,
  definitions: readonly Json[],
  source: JsonSource,
): boolean {
  let allNamed = true;
  definitions.forEach((definition, index) => {
    if (!isObject(definition) || typeof definition.name !== "string") allNamed = false;
    else entries.set(definition.name, { definition, source: source.child(index) });
  });
  return allNamed;
}
