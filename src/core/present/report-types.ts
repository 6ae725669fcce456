// The library publishes this file's types, so it imports nothing.

/** What `check` says about one text. */
export interface Report {
  /**
   * Where the messages come from: a sketch, given text, or, by the file's own word, a real connection. It is null for a
   * refused file whose start does not tell.
   */
  readonly evidence: "design" | "fixed" | "recorded" | null;
  readonly summary: string;
  /** How many messages were read. */
  readonly messages: number;
  /** How many requests got an error, or were refused by HTTP. These are no findings: the messages may all be right. */
  readonly failed: number;
  /** How many requests got no response, although one was due. */
  readonly unanswered: number;
  /** The text held nothing that could be checked, so a lack of errors says nothing. */
  readonly nothingChecked: boolean;
  /** In the order of the text. */
  readonly findings: readonly ReportedFinding[];
  /** One for each request, in wire order. */
  readonly exchanges: readonly ReportedExchange[];
  /** Who sent each message, in wire order. */
  readonly senders: readonly ("client" | "server")[];
}

/** Lines and columns count from 1, in UTF-16 units. */
export interface ReportedFinding {
  readonly rule: string;
  readonly severity: "error" | "warning" | "info";
  readonly message: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly related: readonly { readonly message: string; readonly line: number; readonly column: number }[];
}

export interface ReportedExchange {
  readonly method: string | null;
  readonly line: number;
  readonly from: "client" | "server";
  /** The connection's name. */
  readonly server?: string;
  readonly revision: string | null;
  /** The response's own words, masked, where they count as this request's result. */
  readonly body: string | null;
  /** What became of the request. `refused`: by HTTP. `denied`: by the permission. */
  readonly outcome: "result" | "error" | "refused" | "denied" | "cancelled" | "unknown";
  /** Present for the requests that `failed` and `unanswered` count. */
  readonly trouble?: "failed" | "unanswered";
  readonly checks: FourChecks<"pass" | "fail" | "unchecked">;
  readonly reasons: FourChecks<string>;
}

export type FourChecks<Value> = Readonly<Record<"structure" | "permission" | "id" | "label", Value>>;
