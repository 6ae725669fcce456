import type { Text } from "../../base/text";
import type { FindingView } from "../finding-view";

/** What the Servers of a file say that they offer. All text from the file is masked, and has no control characters. */
export interface Catalogue {
  /** One for each connection that listed something. */
  readonly servers: readonly CatalogueServer[];
}

export interface CatalogueServer {
  /** Its own name, or else the connection's. Empty where the file gives neither. */
  readonly name: string;
  readonly title?: string;
  readonly version?: string;
  readonly description?: string;
  readonly instructions?: string;
  /** Those that it agreed to or named as supported, newest first. It may speak others. */
  readonly revisions: readonly string[];
  /** Empty for a Server that declares no tools, resources or prompts. */
  readonly lists: readonly CatalogueList[];
}

export type ListKind = "tools" | "resources" | "resourceTemplates" | "prompts";

/** The latest list of one kind, with its pages merged. */
export interface CatalogueList {
  readonly kind: ListKind;
  readonly items: readonly CatalogueItem[];
  /** Why the items may not be all that there is. */
  readonly gap?: Text;
  /** Of the definitions as compact JSON in UTF-8. */
  readonly bytes: number;
  /** A rough estimate from `bytes`. */
  readonly tokens: number;
}

/** A definition's place: the response that lists it, and its index there. */
export interface ItemPlace {
  readonly message: number;
  readonly position: number;
}

export interface CatalogueItem {
  readonly place: ItemPlace;
  readonly name: string;
  readonly title?: string;
  readonly description?: string;
  /** A resource's URI, or a template for one. */
  readonly address?: string;
  readonly mimeType?: string;
  readonly arguments: readonly FieldRow[];
  /** The members of a tool's structured result. */
  readonly results: readonly FieldRow[];
  /** What a tool's hints claim, in plain words. Nothing enforces them. */
  readonly claims: readonly Text[];
  readonly findings: readonly FindingView[];
  readonly bytes: number;
}

/** A row of a schema's outline. Those that belong inside it follow, with a greater depth. */
export type FieldRow = Field | FieldRemark;

export interface Field {
  readonly depth: number;
  readonly name: string;
  /** As in `string`, `integer | null` or `object[]`. Empty where any value will do. */
  readonly type: string;
  readonly isRequired: boolean;
  readonly description?: string;
  /** The values that it allows, its default and its limits. */
  readonly details: readonly Text[];
}

export interface FieldRemark {
  readonly depth: number;
  readonly remark: Text;
}
