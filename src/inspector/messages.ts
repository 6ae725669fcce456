import type {
  CatalogueItem,
  CatalogueList,
  CatalogueServer,
  Evidence,
  ExchangeView,
  Explanation,
  Filter,
  FindingView,
  MessageContent,
  ItemPlace,
  Obtained,
  Quotation,
  Row,
} from "../core";
import type { Language, Text } from "../core/base/text";

/** All that the page shows. Its size does not grow with the file's: a sequence holds only the rows in view. */
export interface PanelView {
  readonly uri: string;
  readonly language: Language;
  readonly title: string;
  /** Absent for a configuration. */
  readonly evidence?: Evidence;
  readonly summary: Text;
  /** Absent where the file has no catalogue, and so nothing to choose. */
  readonly tab?: Tab;
  readonly catalogue?: CatalogueView;
  readonly sequence?: SequenceView;
  /** The index of the selected message. */
  readonly selected?: number;
  readonly exchange?: ExchangeView;
  /** What the fixture that was sent had as its response, to stand beside the real one. */
  readonly fixedResponse?: Obtained;
  /** The selected message and the other half of its exchange. Empty in the lesson's view, which has no JSON. */
  readonly contents: readonly MessageContent[];
  readonly findings: FindingList;
  /** Those about no message, such as a log's evidence that the Server never started. */
  readonly fileFindings: FindingList;
  readonly notes: readonly string[];
  readonly explanation?: Explanation;
  readonly actions: readonly Action[];
}

export type Tab = "catalogue" | "messages";

export interface CatalogueView {
  readonly search: string;
  readonly servers: readonly (Omit<CatalogueServer, "lists"> & { readonly lists: readonly ListView[] })[];
}

export interface ListView extends Pick<CatalogueList, "kind" | "gap"> {
  readonly heading: Text;
  readonly size?: Text;
  /** The first of those that the search finds, and how many others it finds. */
  readonly items: readonly CatalogueItem[];
  readonly moreCount: number;
}

export interface FindingList {
  /** The most severe. */
  readonly items: readonly ListedFinding[];
  readonly total: number;
}

export interface ListedFinding extends Pick<FindingView, "rule" | "severity" | "message" | "line"> {
  readonly offset: number;
  readonly quotation?: Quotation;
  readonly next?: Text;
}

export interface SequenceView {
  readonly servers: readonly string[];
  readonly methods: readonly string[];
  readonly filter: Filter;
  /** Goes up when the extension, and not the user, has cleared the filter. */
  readonly filterResets: number;
  readonly unfilteredTotal: number;
  readonly hasMessages: boolean;
  /** How many rows pass the filter, and where among them `rows` and the selection are. */
  readonly total: number;
  readonly first: number;
  readonly rows: readonly Row[];
  readonly selectedRow?: number;
}

/** The commands that a button in the panel may run. */
export const ACTIONS = [
  "startLesson",
  "openExample",
  "sendForReal",
  "sendToServer",
  "keepResponses",
  "saveMessages",
  "exportSvg",
  "exportMermaid",
] as const;
export type Action = (typeof ACTIONS)[number];

/** What the page keeps for the editor to hand back after a reload. */
export interface SavedState {
  readonly uri?: string;
  readonly selected?: number;
  readonly tab?: Tab;
  readonly isLarge?: boolean;
}

export type PageMessage =
  | { readonly type: "ready" }
  | { readonly type: "select"; readonly index: number }
  | { readonly type: "tab"; readonly tab: Tab }
  | { readonly type: "search-catalogue"; readonly search: string }
  | { readonly type: "more-items" }
  | { readonly type: "new-fixture"; readonly place: ItemPlace; readonly name: string }
  | { readonly type: "move"; readonly rows: number }
  | { readonly type: "scroll"; readonly first: number; readonly count: number }
  | { readonly type: "filter"; readonly filter: Filter }
  | { readonly type: "fold"; readonly message: number; readonly id: number; readonly isOpen: boolean }
  | { readonly type: "reveal"; readonly offset: number }
  | { readonly type: "explain"; readonly rule: string; readonly offset: number }
  | { readonly type: "close-explanation" }
  | { readonly type: "language"; readonly language: Language }
  | { readonly type: "action"; readonly action: Action };
