import type { Json } from "../base/json";
import type { Excess, Limits, Refusal } from "../base/limits";
import type { Span } from "../base/span";
import type { Side } from "../protocol/revisions";
import { partOf, spanInFile } from "./mapped-text";
import type { MappedText } from "./source-map";

export type SyntaxProblem =
  | "missing-comma"
  | "missing-colon"
  | "missing-quote"
  | "missing-value"
  | "missing-opener"
  | "missing-closer"
  | "extra-closer"
  | "wrong-mark"
  | "inner-quote"
  | "unquoted-key"
  | "bare-word"
  | "bad-escape"
  | "unexpected";

/** Something in the text that could not be read as written. The rules turn it into a finding. */
export type Flaw = { readonly span: Span } & (
  | {
      readonly kind: "syntax";
      readonly problem: SyntaxProblem;
      /** The key whose value is at fault. */
      readonly key?: string;
      /** The punctuation that is wanted. */
      readonly mark?: string;
      readonly opener?: Span;
    }
  | { readonly kind: "punctuation"; readonly meant: string }
  | { readonly kind: "trailing-comma" }
  | { readonly kind: "repeated-key"; readonly key: string; readonly first: Span }
  /** `onWire`: a capture says that a peer really sent it. `isUnterminated`: a message with no line break after it. */
  | {
      readonly kind: "stray-text";
      readonly text: string;
      readonly onWire: boolean;
      readonly from?: Side;
      readonly isUnterminated?: boolean;
    }
  | { readonly kind: "not-a-message"; readonly value: Json }
  /** A message in other text. `notation`: printed by Python or JavaScript. `damaged`: cut, wrapped or mixed with more. */
  | { readonly kind: "unread"; readonly reason: "notation" | "damaged" }
  | { readonly kind: "empty-batch" }
  | { readonly kind: "unknown-sender" }
  | { readonly kind: "encoding" }
  /** The opening bracket of a part of a message that was not read. */
  | { readonly kind: "outsized"; readonly excess: Excess }
  | { readonly kind: "refused"; readonly reason: Refusal; readonly limits: Limits }
);

export type FlawOf<Kind extends Flaw["kind"]> = Extract<Flaw, { kind: Kind }>;

/** Shared by all the messages that have none. */
export const NO_FLAWS: readonly Flaw[] = [];

/** Whether the flaw keeps a JSON parser from reading the text at all. */
export function breaksJson(flaw: Flaw): boolean {
  return flaw.kind === "syntax" || flaw.kind === "punctuation";
}

export function isOutsized(flaw: Flaw): flaw is FlawOf<"outsized"> {
  return flaw.kind === "outsized";
}

/** Moves a flaw from its offsets in a mapped text to its place in the file. */
export function flawInFile(flaw: Flaw, mapped: MappedText): Flaw {
  const inFile = ({ start, end }: Span): Span => spanInFile(partOf(mapped, start, end));
  const span = inFile(flaw.span);
  if (flaw.kind === "repeated-key") return { ...flaw, span, first: inFile(flaw.first) };
  return flaw.kind === "syntax" ? { ...flaw, span, opener: flaw.opener && inFile(flaw.opener) } : { ...flaw, span };
}
