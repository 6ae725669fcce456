import { shorten, type Text } from "../../base/text";
import type { Severity } from "../../model/rule";

/** Each is the name of the rule that reports it. */
export type CauseKind =
  | "command-not-found"
  | "server-crashed"
  | "server-unreachable"
  | "http-refused"
  | "session-missing"
  | "handshake-failed"
  | "response-timed-out"
  | "message-rejected"
  | "connection-failed"
  | "request-failed"
  | "feature-not-offered"
  | "tool-refused"
  | "stray-text";

/** How much a sign shows. */
export type Role =
  /** A fault that is still there when the connection goes on working. */
  | "fault"
  /** That the connection failed, and why. */
  | "cause"
  /** A likely cause. A working Server may print the same about its own affairs, so it counts only where none works. */
  | "clue"
  /** Any error text. It counts only beside a symptom. */
  | "hint"
  /** No trouble in itself. It counts only where the handshake of a Server that was started gets no response in time. */
  | "circumstance"
  /** That the connection failed, but not why. */
  | "symptom"
  /** That the connection ended, which is a failure only in the middle of the handshake. */
  | "ending"
  /** That something about MCP went wrong, in words that no other sign knows. It counts only where nothing else does. */
  | "mention";

/** Something to look for in a line of text. */
export interface Pattern {
  /** Every line that matches holds one of these, letter for letter. Only such lines are tried. */
  readonly cues: readonly string[];
  readonly pattern: RegExp;
  /** Has to match as well, in the text from the match on. For an error that is printed over several lines. */
  readonly followedBy?: RegExp;
}

/** A telltale sign: one row of the table. */
export interface Sign extends Pattern {
  readonly kind: CauseKind;
  readonly role: Role;
  /** Clients provoke it on purpose, so it is not worth a word once the connection works. */
  readonly isProbe?: boolean;
  /** Only MCP's own machinery says this, so it counts even in the error response to a tool call. */
  readonly isOfProtocol?: boolean;
  /** It fits any error text, whatever that says. */
  readonly isGeneral?: boolean;
  /** Its words are common ones, so it does not count where the program says that it can do without. */
  readonly isLoose?: boolean;
  explain(values: Values, situation: Situation): CauseWording;
}

/** The named groups of the sign's patterns. */
export type Values = Readonly<Partial<Record<string, string>>>;

/** What is known about the connection at the sign. */
export interface Situation {
  readonly command: string | undefined;
  /** The Server had responded in this run. */
  readonly hasWorked: boolean;
  /** The Client's latest request that never got a response. */
  readonly openMethod: string | undefined;
  /** The text shows that the connection ended or failed, apart from this sign. */
  readonly hasSymptom: boolean;
}

/** What a finding says about a sign: what happened, and what to do next. */
export interface CauseWording {
  readonly what: Text;
  readonly next: Text;
  readonly severity?: Severity;
}

export function isSymptom({ role }: Sign): boolean {
  return role === "symptom" || role === "ending";
}

/** The sign tells of one request, and so does not explain why a connection ended. */
export function sparesConnection({ kind }: Sign): boolean {
  return kind === "request-failed" || kind === "feature-not-offered";
}

const LONGEST_QUOTATION = 200;

/** Error text in quotation marks. It may be longer than a quoted value, and loses what a logger added at its end. */
export function cite(text = ""): string {
  const [own = ""] = text.split(
    /\\n| \{\s*(?:"context"|"stack"|metadata|$)| {2,}at | [│┃║]| MCP error -32000: Connection closed/,
    1,
  );
  return `"${shorten(own.trim(), LONGEST_QUOTATION)}"`;
}
