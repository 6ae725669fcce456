import {
  SEVERITIES,
  type CheckedFile,
  type Explanation,
  type Facts,
  type Filter,
  type FindingView,
  type MessageView,
  type RowList,
  type Summary,
} from "../core";
import { touches } from "../core/base/span";
import type { Action, FindingList, PageMessage, PanelView, SavedState, SequenceView, Tab } from "./messages";
import { CataloguePresenter } from "./catalogue-presenter";

const MOST_FINDINGS = 12;
const MOST_NOTES = 30;
/** So many findings about the file come with their line and their next step. */
const MOST_ADVICE = 3;

type Details = Pick<PanelView, "exchange" | "fixedResponse" | "contents" | "findings" | "fileFindings" | "notes">;

/** Where the user is in one file's diagram. It outlives each edit, and the page being hidden. */
export class Presenter {
  selected: number | undefined;
  /** Undefined until the user chooses. */
  tab: Tab | undefined;
  readonly catalogue = new CataloguePresenter();
  window = { first: 0, count: 30 };
  filter: Filter = {};
  private filterResets = 0;
  /** The finding that is being explained. */
  private explained: { rule: string; offset: number } | undefined;
  /** The fixture from which this recording was made. */
  private fixture: CheckedFile | undefined;
  /** What the user has folded or unfolded, by message. */
  private readonly folds = new Map<number, Map<number, boolean>>();
  private listed: { file: CheckedFile; filter: Filter; rows: RowList } | undefined;
  /** Kept, so that scrolling does not lay a large message out again and again. */
  private detailed: { file: CheckedFile; first: number | undefined; details: Details } | undefined;

  restore({ selected, tab }: SavedState): void {
    this.selected = selected;
    this.tab = tab;
  }

  /** Takes a message that changes only what the panel shows. The shell deals with the others. */
  take(file: CheckedFile, message: PageMessage): void {
    switch (message.type) {
      case "tab":
        this.tab = message.tab;
        this.closeExplanation();
        break;
      case "search-catalogue":
        this.catalogue.find(message.search);
        break;
      case "more-items":
        this.catalogue.showMore();
        break;
      case "scroll":
        this.window = message;
        break;
      case "filter":
        this.setFilter(file, message.filter);
        break;
      case "fold":
        this.fold(message.message, message.id, message.isOpen);
        break;
      case "explain":
        this.explain(file, message.rule, message.offset);
        break;
      case "close-explanation":
        this.closeExplanation();
        break;
      default:
    }
  }

  /** Clearing the filter later leaves the user at the row that it found. */
  setFilter(file: CheckedFile, filter: Filter): void {
    const before = this.current(file);
    this.filter = filter;
    const after = this.current(file);
    this.selected = after?.index ?? this.selected;
    if (!isSameExchange(before, after)) this.closeExplanation();
  }

  select(file: CheckedFile, message: MessageView): void {
    if (!isSameExchange(this.current(file), message)) this.closeExplanation();
    this.selected = message.index;
  }

  /** Selects the message at the cursor, if it has a row. Says whether that changed anything. */
  followCursor(file: CheckedFile, offset: number): boolean {
    const message = file.messageAt(offset);
    if (!message || message.index === this.selected || !this.isListed(file, message.index)) return false;
    // An explanation's own links may lead into another exchange.
    if (this.explainedIn(file)?.related.some(({ span }) => touches(span, offset))) return false;
    this.select(file, message);
    return true;
  }

  /** Opens a finding's explanation under its own row, and clears a filter that hides that row. */
  explain(file: CheckedFile, rule: string, offset: number): void {
    this.explained = { rule, offset };
    const about = this.explainedIn(file)?.about;
    if (about === undefined || file.summary().isOneExchange) return;
    this.selected = about;
    if (this.isListed(file, about)) return;
    this.filter = {};
    this.filterResets++;
  }

  closeExplanation(): void {
    this.explained = undefined;
  }

  fold(message: number, id: number, isOpen: boolean): void {
    this.folds.set(message, new Map(this.folds.get(message)).set(id, isOpen));
    this.detailed = undefined;
  }

  /** Selects the last of the fixture's own calls, rather than the handshake before them. */
  compareWith(fixture: CheckedFile, recording: CheckedFile): void {
    this.fixture = fixture.summary().isHeldBack ? undefined : fixture;
    this.detailed = undefined;
    const last = recording.exchanges().findLast(({ index }) => this.fixture?.counterpartOf(recording, index));
    this.selected ??= last && recording.exchange(last.index).request.index;
  }

  /** The message so many rows from the selected one, stopping at either end. */
  neighbour(file: CheckedFile, distance: number): MessageView | undefined {
    const messages = this.rowsOf(file).messages.filter((index) => index >= 0);
    const from = messages.indexOf(this.current(file)?.index ?? -1);
    return file.message(messages[Math.max(0, Math.min(messages.length - 1, from + distance))] ?? -1);
  }

  present(file: CheckedFile): Omit<PanelView, "uri" | "language" | "title"> {
    const [facts, summary] = [file.facts(), file.summary()];
    const message = this.current(file);
    const selected = summary.isOneExchange ? this.selected : message?.index;
    const first = message?.halves[0];
    if (this.detailed?.file !== file || this.detailed.first !== first)
      this.detailed = { file, first, details: this.detailsOf(file, message) };
    const tab = file.hasCatalogue() ? (this.tab ?? (facts.isFinishedProbe ? "catalogue" : "messages")) : undefined;
    const catalogue = tab === "catalogue" ? this.catalogue.present(file) : undefined;
    const { exchange, fixedResponse } = this.detailed.details;
    // In class, the fixed response is what the real one is compared with, and has to stay.
    const mayKeep = fixedResponse && !(exchange?.isForClass && fixedResponse.body !== undefined) && exchange?.response;
    return {
      evidence: facts.kind === "configuration" ? undefined : facts.evidence,
      summary: summary.text,
      tab,
      catalogue,
      sequence: summary.isOneExchange || catalogue ? undefined : this.sequenceOf(file, selected),
      selected,
      ...this.detailed.details,
      explanation: this.explanationIn(file),
      actions: [...(mayKeep ? (["keepResponses"] as const) : []), ...actionsFor(facts, summary)],
    };
  }

  /** The message whose details are shown. It always has a row in the list. */
  private current(file: CheckedFile): MessageView | undefined {
    const wanted = file.message(this.selected ?? -1) ?? file.firstOfInterest();
    if (!wanted || this.isListed(file, wanted.index)) return wanted;
    return file.message(this.rowsOf(file).messages.find((index) => index >= 0) ?? -1);
  }

  private isListed(file: CheckedFile, message: number): boolean {
    return file.summary().isOneExchange || this.rowsOf(file).messages.includes(message);
  }

  private detailsOf(file: CheckedFile, message: MessageView | undefined): Details {
    const { exchange: index, halves = [] } = message ?? {};
    const exchange = index === undefined ? undefined : file.exchange(index);
    // In an exercise, to say that a response has no request would be a verdict.
    const isForClass = exchange?.isForClass ?? file.summary().isHeldBack;
    return {
      exchange,
      // The fixture may have been edited since it was sent, and then it has no such request.
      fixedResponse: index === undefined ? undefined : this.fixture?.counterpartOf(file, index)?.obtained,
      contents: isForClass ? [] : halves.map((half) => file.contentOf(half, this.folds.get(half))),
      findings: findingsAbout(file, halves, 0),
      fileFindings: findingsAbout(file, [undefined], isForClass ? 0 : MOST_ADVICE),
      notes: [...halves, undefined].flatMap((half) => file.notesOn(half)).slice(0, MOST_NOTES),
    };
  }

  private rowsOf(file: CheckedFile): RowList {
    const { filter } = this;
    if (this.listed?.file !== file || this.listed.filter !== filter)
      this.listed = { file, filter, rows: file.listRows(filter) };
    return this.listed.rows;
  }

  private sequenceOf(file: CheckedFile, selected: number | undefined): SequenceView | undefined {
    const { servers, methods, rowCount } = file.summary();
    if (rowCount === 0) return undefined;
    const { positions, messages } = this.rowsOf(file);
    const { count } = this.window;
    const first = Math.max(0, Math.min(this.window.first, positions.length - count));
    const selectedRow = selected === undefined ? -1 : messages.indexOf(selected);
    return {
      servers,
      methods: methods.toSorted(),
      filter: this.filter,
      filterResets: this.filterResets,
      unfilteredTotal: rowCount,
      hasMessages: file.message(0) !== undefined,
      total: positions.length,
      first,
      rows: positions.slice(first, first + count).map((position) => file.row(position)),
      selectedRow: selectedRow < 0 ? undefined : selectedRow,
    };
  }

  /** The explanation follows its finding through edits, and closes once there is none under that rule. */
  private explanationIn(file: CheckedFile): Explanation | undefined {
    const finding = this.explainedIn(file);
    this.explained = finding && { rule: finding.rule, offset: finding.span.start };
    return finding && file.explain(finding.index);
  }

  private explainedIn(file: CheckedFile): FindingView | undefined {
    return this.explained && file.findingNear(this.explained.rule, this.explained.offset);
  }
}

function isSameExchange(a: MessageView | undefined, b: MessageView | undefined): boolean {
  return a?.halves[0] === b?.halves[0];
}

function findingsAbout(file: CheckedFile, about: readonly (number | undefined)[], adviceCount: number): FindingList {
  const gravestFirst = file
    .findings({ about }, MOST_FINDINGS)
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const items = gravestFirst.map(({ index, rule, severity, message, line, span }, place) => {
    const isFirstOfRule = gravestFirst.findIndex((other) => other.rule === rule) === place;
    const explanation = isFirstOfRule && place < adviceCount ? file.explain(index) : undefined;
    // A finding about the text as a whole marks just its first character.
    const quotation = span.end > 1 ? explanation?.seen[0]?.quotation : undefined;
    const next = explanation && !message.en.includes(explanation.next.en) ? explanation.next : undefined;
    return { rule, severity, message, line, offset: span.start, quotation, next };
  });
  return { items, total: file.countFindings({ about }) };
}

function actionsFor({ kind, evidence, messageCount }: Facts, summary: Summary): Action[] {
  const { isHeldBack, exchangeCount, findingCount } = summary;
  const exports: Action[] = ["exportSvg", "exportMermaid"];
  if (messageCount === 0)
    return findingCount > 0 && kind !== "configuration" ? [...exports, "openExample"] : ["openExample"];
  if (isHeldBack) return ["startLesson", ...exports];
  if (kind !== "messages") return ["saveMessages", ...exports];
  return evidence !== "recorded" && exchangeCount > 0 ? ["sendForReal", "sendToServer", ...exports] : exports;
}
