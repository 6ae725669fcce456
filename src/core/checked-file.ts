import type { Edit, Span } from "./base/span";
import type { Language, Text } from "./base/text";
import { read } from "./formats/read";
import { compareWithExpected, expectationOf, type Comparison } from "./ide/authoring/expectation";
import { fixtureFrom } from "./ide/authoring/extract";
import { editsToKeepResponses } from "./ide/authoring/keep-responses";
import { fixtureForTool } from "./ide/authoring/tool-fixture";
import { variantsOf, type Variant } from "./ide/authoring/variants";
import { completionAt, type Completion } from "./ide/completion";
import { formatEdits, type FormatOptions } from "./ide/formatting";
import { hoverAt, type Hover } from "./ide/hover";
import { idsIn, type IdHighlight } from "./ide/id-highlights";
import { hintsIn, type InlayHint } from "./ide/inlay-hints";
import { jumpFrom } from "./ide/jump";
import { messagesIn } from "./ide/messages-in-view";
import { noteEdit } from "./ide/notes";
import { outlineOfFile, type OutlineRow } from "./ide/outline";
import { statusAt, type Status } from "./ide/status";
import type { Typing } from "./ide/unfinished-text";
import type { Transcript } from "./model/transcript";
import { analyse, type Analysis, type CheckOptions } from "./present/analysis";
import { catalogueOf, hasCatalogue } from "./present/catalogue/catalogue";
import type { Catalogue, ItemPlace } from "./present/catalogue/types";
import {
  configuredServersOf,
  serverSettingsOf,
  type ConfiguredServer,
  type ServerSettings,
} from "./present/configured-servers";
import { coverageOf, type Coverage } from "./present/coverage";
import { viewOfDiagram, type DiagramView } from "./present/diagram-view";
import { itemOfExchange, viewOfExchange, type ExchangeItem, type ExchangeView } from "./present/exchange-view";
import { explainFinding, type Explanation } from "./present/explanation";
import { factsOf, type Facts } from "./present/facts";
import { filterRows, type Filter, type RowList } from "./present/filter";
import {
  gravest,
  selectFindings,
  viewOfFinding,
  type FileRange,
  type FindingQuery,
  type FindingView,
} from "./present/finding-view";
import type { Folds } from "./present/json-lines";
import { materialOf, type Material } from "./present/material";
import { contentOfMessage, type MessageContent } from "./present/message-content";
import { firstOfInterest, messageAt, viewOfMessage, type MessageView, type NoteView } from "./present/message-view";
import { outgoingOf, type Outgoing } from "./present/outgoing";
import { compareWithReal, type RealComparison, type RealRun } from "./present/regression/compare";
import { headOfReport, listOfReport, type ReportHead, type ReportLists } from "./present/report";
import type { Report } from "./present/report-types";
import { rowOf, type Row } from "./present/rows";
import { sameRequestIn } from "./present/same-request";
import { writeSavedCopy, type SavedCopy } from "./present/saved-copy";
import { haveSameValues } from "./present/shown/hold-back";
import type { Quotation } from "./present/shown/redactor";
import { ShownFile, type ShownFinding } from "./present/shown/shown-file";
import { shownFixtureOf } from "./present/shown/shown-fixture";
import { summaryOf, type Summary } from "./present/summary";
import { notesByMessage, timelineOf } from "./present/timeline";
import { troublesOf, type TroubleView } from "./present/troubles";

/**
 * One text, checked. Every method gives plain data that is already held back, withheld and masked. Each stage runs when
 * it is first needed. Messages, exchanges and findings are named by their indexes.
 */
export class CheckedFile {
  readonly #transcript: Transcript;
  readonly #options: CheckOptions;
  #summary: Summary | undefined;
  #results: { readonly analysis: Analysis; readonly shown: ShownFile } | undefined;

  constructor(text: string, options: CheckOptions = {}) {
    this.#transcript = read(text, options);
    this.#options = options;
  }

  // The file as a whole

  facts(): Facts {
    return factsOf(this.#transcript);
  }

  summary(): Summary {
    return (this.#summary ??= summaryOf(this.#shown));
  }

  coverage(): Coverage {
    return coverageOf(this.#shown);
  }

  report(language: Language): Report {
    return {
      ...this.reportHead(language),
      findings: this.reportList("findings", language),
      exchanges: this.reportList("exchanges", language),
      senders: this.reportList("senders", language),
    };
  }

  reportHead(language: Language): ReportHead {
    return headOfReport(this.#shown, this.summary(), language);
  }

  /** One of the report's lists, or a range of it. A long report is written out piece by piece. */
  reportList<Name extends keyof ReportLists>(name: Name, language: Language, range?: Span): ReportLists[Name] {
    return listOfReport(this.#shown, name, language, range);
  }

  diagram(filter?: Filter): DiagramView {
    return viewOfDiagram(this.#shown, filter);
  }

  /** What its Servers say that they offer. Undefined where none listed anything. */
  catalogue(): Catalogue | undefined {
    return catalogueOf(this.#shown);
  }

  /** Costs far less than making the catalogue. */
  hasCatalogue(): boolean {
    return hasCatalogue(this.#shown);
  }

  savedCopy(): SavedCopy {
    const lines: string[] = [];
    const warning = this.writeSavedCopy((line) => lines.push(line));
    return { text: lines.join(""), warning };
  }

  /** Gives the saved copy line by line, and then returns its warning. */
  writeSavedCopy(write: (line: string) => void): Text | undefined {
    return writeSavedCopy(this.#shown, write);
  }

  outgoing(): Outgoing {
    return outgoingOf(this.#checked.analysis, this.#shown);
  }

  material(): Material[] {
    return materialOf(this.#shown);
  }

  notes(): NoteView[] {
    return this.#shown.notes.map(({ message, ...note }) => ({ ...note, about: message?.kind }));
  }

  hasSameValuesAs(other: CheckedFile): boolean {
    return haveSameValues(this.#transcript, other.#transcript);
  }

  // A configuration

  servers(): ConfiguredServer[] {
    return configuredServersOf(this.#transcript);
  }

  /** Not masked. It is for starting or contacting the Server, and never for showing. */
  settingsOfServer(index: number): ServerSettings {
    return serverSettingsOf(this.#transcript, index);
  }

  // Findings

  /** In the order of the text. If there are more than `limit`, the most severe are given, errors first. */
  findings(query: FindingQuery = {}, limit = Infinity): FindingView[] {
    return gravest(selectFindings(this.#shown, query), limit).map((finding) => viewOfFinding(finding, this.#shown));
  }

  finding(index: number): FindingView {
    return viewOfFinding(itemAt(this.#shown.findings, index), this.#shown);
  }

  countFindings(query: FindingQuery): number {
    return selectFindings(this.#shown, query).length;
  }

  /** The finding under a rule that stands nearest to an offset. Edits move findings, so the offset may be stale. */
  findingNear(rule: string, offset: number): FindingView | undefined {
    const distance = ({ span }: ShownFinding): number => Math.abs(span.start - offset);
    const [nearest] = selectFindings(this.#shown, { rule }).sort((a, b) => distance(a) - distance(b));
    return nearest && viewOfFinding(nearest, this.#shown);
  }

  explain(finding: number): Explanation {
    return explainFinding(itemAt(this.#shown.findings, finding), this.#shown);
  }

  quotation(span: Span): Quotation | undefined {
    return this.#shown.quotation(span);
  }

  /** Whether any of it may belong to the body of a denied call. */
  isWithheld(span: Span): boolean {
    return this.#shown.isWithheld(span);
  }

  // Messages and exchanges

  message(index: number): MessageView | undefined {
    const message = this.#shown.messages[index];
    return message && viewOfMessage(message);
  }

  messageAt(offset: number): MessageView | undefined {
    return this.message(messageAt(this.#shown, offset)?.index ?? -1);
  }

  /** Where a reader would begin: at the first problem, or else at the first request. */
  firstOfInterest(): MessageView | undefined {
    return this.message(firstOfInterest(this.#shown)?.index ?? -1);
  }

  contentOf(message: number, folds: Folds = new Map()): MessageContent {
    return contentOfMessage(itemAt(this.#shown.messages, message), this.#shown, folds);
  }

  exchanges(): ExchangeItem[] {
    return this.#shown.exchanges.map((exchange) => itemOfExchange(exchange, this.#shown));
  }

  exchange(index: number): ExchangeView {
    return viewOfExchange(itemAt(this.#shown.exchanges, index), this.#shown);
  }

  /** The requests that failed or got no response. */
  troubles(limit = Infinity): TroubleView[] {
    return troublesOf(this.#shown, limit);
  }

  /** The exchange in this file whose request is identical to that of an exchange in another file. */
  counterpartOf(other: CheckedFile, exchange: number): ExchangeView | undefined {
    const ours = sameRequestIn(this.#shown, itemAt(other.#shown.exchanges, exchange));
    return ours && viewOfExchange(ours, this.#shown);
  }

  listRows(filter: Filter): RowList {
    return filterRows(this.#shown, filter);
  }

  row(position: number): Row {
    return rowOf(itemAt(timelineOf(this.#shown), position), this.#shown);
  }

  /** The notes on a message. If no message is given, the notes on the file as a whole. */
  notesOn(message?: number): readonly string[] {
    return notesByMessage(this.#shown).get(this.#shown.messages[message ?? -1]) ?? [];
  }

  // Help in an editor

  hoverAt(offset: number): Hover | undefined {
    return hoverAt(this.#shown, offset);
  }

  completionAt(typing: Typing, isJsonLines = false): Completion | undefined {
    return completionAt(typing, this.#shown, isJsonLines);
  }

  jumpFrom(offset: number): Span | undefined {
    return jumpFrom(this.#shown, offset);
  }

  statusAt(offset: number): Status | undefined {
    return statusAt(this.#shown, offset);
  }

  outline(): OutlineRow[] {
    return outlineOfFile(this.#shown);
  }

  inlayHintsIn(span: Span): InlayHint[] {
    return hintsIn(this.#shown, span);
  }

  idHighlightsIn(spans: readonly Span[]): IdHighlight[] {
    return messagesIn(this.#shown, spans).flatMap((message) => idsIn(message, this.#shown));
  }

  formatEdits(options: FormatOptions): Edit[] {
    return formatEdits(this.#transcript, options);
  }

  noteEdit(offset: number, text: string): Edit {
    return noteEdit(this.#transcript, offset, text);
  }

  // Fixtures as tests

  /** Where `expect` stands, in a file that is a test. */
  expectation(): FileRange | undefined {
    return expectationOf(shownFixtureOf(this.#transcript), this.#transcript);
  }

  compareWithExpected(): Comparison | undefined {
    return compareWithExpected(this.#shown);
  }

  /** How a real Server's responses to this file's requests differ from the file's own. */
  compareWithReal(run: RealRun): RealComparison {
    const { severities, limits } = this.#options;
    const real = new CheckedFile(run.recording, { name: "real.mcp.jsonl", severities, limits });
    return compareWithReal(this.#shown, real.#shown, run);
  }

  fixtureFrom(exchange: number): string {
    return fixtureFrom(itemAt(this.#shown.exchanges, exchange), this.#shown);
  }

  /** A fixture that calls one of the catalogue's tools. */
  fixtureForTool(place: ItemPlace): string {
    return fixtureForTool(place, this.#shown);
  }

  /** The edits that make the responses in a recording of this file its own. */
  editsToKeepResponses(recording: CheckedFile): Edit[] {
    return editsToKeepResponses(this.#shown, recording.#shown);
  }

  variantsOf(exchange: number, language: Language): Variant[] {
    return variantsOf(itemAt(this.#shown.exchanges, exchange), this.#shown, language);
  }

  get #checked(): { readonly analysis: Analysis; readonly shown: ShownFile } {
    if (!this.#results) {
      const analysis = analyse(this.#transcript, this.#options);
      this.#results = { analysis, shown: new ShownFile(analysis) };
    }
    return this.#results;
  }

  get #shown(): ShownFile {
    return this.#checked.shown;
  }
}

function itemAt<Item>(items: readonly Item[], index: number): Item {
  const item = items[index];
  if (item === undefined) throw new RangeError(`There is no item ${index} among ${items.length}.`);
  return item;
}
