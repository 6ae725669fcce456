import { asArray, asObject, objectsIn, valueAt, type JsonObject } from "../../base/json";
import { append } from "../../base/lists";
import { memoize } from "../../base/memoize";
import { lastAtOrBefore } from "../../base/span";
import { say } from "../../base/text";
import { serverInfoIn } from "../../pairing/session-facts";
import { LIST_MEMBERS } from "../../protocol/issued-values";
import { isModernRevision, isOpeningMethod } from "../../protocol/revisions";
import { viewOfFinding } from "../finding-view";
import type { ShownFile, ShownFinding } from "../shown/shown-file";
import type { ShownMessage } from "../shown/shown-message";
import { fieldsOf, fieldsOfPrompt } from "./fields";
import { lineOf, proseOf } from "./file-text";
import { isUsable, latestListing, type ListPages } from "./listings";
import type { Catalogue, CatalogueItem, CatalogueList, CatalogueServer, ListKind } from "./types";
import { BYTES_PER_TOKEN, claimsOf } from "./words";

const NOT_LISTED = say(
  "The Server declares these, but the file holds no list.",
  "Server 声明了这项功能，但文件里没有清单。",
);
const MOST_REVISIONS = 20;

/** One connection that has something to put in a catalogue. */
interface Connection {
  readonly index: number;
  readonly messages: readonly ShownMessage[];
  /** The result of `initialize` or `server/discover`. */
  readonly introduction: JsonObject | undefined;
  readonly listings: readonly (readonly [ListKind, ListPages])[];
}

export function hasCatalogue(file: ShownFile): boolean {
  return connectionsOf(file).length > 0;
}

/** Undefined for a file in which no Server listed anything, nor said that it has nothing to list. */
export function catalogueOf(file: ShownFile): Catalogue | undefined {
  const findings = new Map<ShownMessage | undefined, ShownFinding[]>();
  for (const finding of file.findings) append(findings, finding.about, finding);
  const servers = connectionsOf(file).map((connection): CatalogueServer => {
    const lists = connection.listings.map(([kind, { pages, gap }]): CatalogueList => {
      const items = pages.flatMap((page) => itemsOf(page, kind, findings.get(page) ?? [], file));
      const bytes = items.reduce((sum, item) => sum + item.bytes, 0);
      return { kind, items, gap, bytes, tokens: Number(Math.ceil(bytes / BYTES_PER_TOKEN).toPrecision(2)) };
    });
    return { ...identityOf(connection, file), lists };
  });
  return servers.length > 0 ? { servers } : undefined;
}

const connectionsOf = memoize((file: ShownFile): Connection[] => {
  // A list would give away whether an exercise's tool is offered.
  if (file.isHeldBack) return [];
  const byConnection = new Map<number, ShownMessage[]>();
  for (const message of file.messages) append(byConnection, message.connection, message);
  return [...byConnection].flatMap(([index, messages]) => {
    const introduction = messages.findLast((message) => isIntroduction(message) && isResult(message))?.result;
    const capabilities = asObject(introduction?.capabilities);
    const listings = [...LIST_MEMBERS].flatMap(([method, kind]): [ListKind, ListPages][] => {
      const listing = latestListing(messages, method) ?? (capabilities?.[kind] && { pages: [], gap: NOT_LISTED });
      return listing ? [[kind as ListKind, listing]] : [];
    });
    const offersNothing = capabilities && listings.length === 0 && messages.every(isOfOpening);
    const hasList = listings.some(([, { pages }]) => pages.length > 0);
    return hasList || offersNothing ? { index, messages, introduction, listings } : [];
  });
});

function isIntroduction({ method }: ShownMessage): boolean {
  return isOpeningMethod(method);
}

function isOfOpening(message: ShownMessage): boolean {
  return isIntroduction(message) || message.kind === "notification";
}

function isResult(message: ShownMessage): boolean {
  return message.kind === "response" && isUsable(message) && message.result !== undefined;
}

function identityOf(
  { index, messages, introduction, listings }: Connection,
  file: ShownFile,
): Omit<CatalogueServer, "lists"> {
  const pages = listings.flatMap(([, listing]) => listing.pages);
  const info = [introduction, ...pages.map(({ result }) => result)].map(serverInfoIn).find(Boolean);
  // A probe learns the other revisions on connections that it does not record.
  const probed = (asArray(file.fixture.recording?.revisions) ?? []).flatMap((revision) => lineOf(revision) ?? []);
  const revisions = [
    ...[...messages.filter(isIntroduction), ...pages].filter(isUsable).flatMap(revisionsShownBy),
    ...probed,
  ];
  return {
    name: lineOf(info?.name) ?? file.servers[index] ?? "",
    title: lineOf(info?.title),
    version: lineOf(info?.version),
    description: proseOf(info?.description),
    instructions: proseOf(introduction?.instructions),
    revisions: [...new Set(revisions)].sort().reverse().slice(0, MOST_REVISIONS),
  };
}

function revisionsShownBy({ result, error, revision }: ShownMessage): string[] {
  const named = asArray(result?.supportedVersions ?? valueAt(error, ["data", "supported"])) ?? [];
  const used = result && isModernRevision(revision) ? revision : result?.protocolVersion;
  return [used, ...named].flatMap((version) => lineOf(version) ?? []);
}

function itemsOf(
  page: ShownMessage,
  kind: ListKind,
  findings: readonly ShownFinding[],
  file: ShownFile,
): CatalogueItem[] {
  const definitions = objectsIn(page.result?.[kind]);
  // Finding a definition's place takes a syntax tree, so it is done only where there is a finding to place.
  const spans = findings.length > 0 ? definitions.map(([, at]) => page.source.valueSpan(["result", kind, at])) : [];
  const byDefinition = new Map<number, ShownFinding[]>();
  for (const finding of findings) {
    const index = lastAtOrBefore(spans, finding.span.start, ({ start }) => start);
    if (finding.span.start < (spans[index]?.end ?? 0)) append(byDefinition, index, finding);
  }
  const encoder = new TextEncoder();
  return definitions.map(([definition, position], index) => ({
    place: { message: page.index, position },
    name: lineOf(definition.name) ?? "",
    title: lineOf(definition.title ?? valueAt(definition, ["annotations", "title"])),
    description: proseOf(definition.description),
    address: lineOf(definition.uri ?? definition.uriTemplate),
    mimeType: lineOf(definition.mimeType),
    arguments: kind === "tools" ? fieldsOf(definition.inputSchema) : fieldsOfPrompt(definition.arguments),
    results: fieldsOf(definition.outputSchema),
    claims: claimsOf(definition),
    findings: (byDefinition.get(index) ?? []).map((finding) => viewOfFinding(finding, file)),
    bytes: encoder.encode(JSON.stringify(definition)).length,
  }));
}
