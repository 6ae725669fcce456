import type { Span } from "../base/span";
import { shorten, type Language } from "../base/text";
import { coverageOf } from "./coverage";
import { shownEvidence } from "./evidence";
import { viewOfFinding, type FindingView } from "./finding-view";
import { obtainedBy } from "./obtained";
import type { Report, ReportedExchange, ReportedFinding } from "./report-types";
import type { ShownExchange } from "./shown/shown-exchange";
import type { ShownFile } from "./shown/shown-file";
import type { Summary } from "./summary";

/** A report without its lists, which can be too long to hold all at once. */
export type ReportHead = Omit<Report, keyof ReportLists>;
export type ReportLists = Pick<Report, "findings" | "exchanges" | "senders">;

export function headOfReport(file: ShownFile, summary: Summary, language: Language): ReportHead {
  return {
    evidence: shownEvidence(file.layout) ?? null,
    summary: summary.text[language],
    messages: file.messages.length,
    failed: summary.failedCount,
    unanswered: summary.unansweredCount,
    nothingChecked: coverageOf(file) !== "checked",
  };
}

/** The items of one of the report's lists, from `start` up to `end`. */
export function listOfReport<Name extends keyof ReportLists>(
  file: ShownFile,
  name: Name,
  language: Language,
  { start, end }: Span = { start: 0, end: Infinity },
): ReportLists[Name] {
  const lists: { [Each in keyof ReportLists]: () => ReportLists[Each] } = {
    findings: () =>
      file.findings.slice(start, end).map((finding) => reportedFinding(viewOfFinding(finding, file), language)),
    exchanges: () => file.exchanges.slice(start, end).map((exchange) => reportedExchange(exchange, file, language)),
    senders: () => file.messages.slice(start, end).map(({ sender }) => sender),
  };
  return lists[name]();
}

function reportedFinding(finding: FindingView, language: Language): ReportedFinding {
  const { rule, severity, message, line, column, endLine, endColumn } = finding;
  const related = finding.related.map((other) => ({
    message: other.message[language],
    line: other.line,
    column: other.column,
  }));
  return { rule, severity, message: message[language], line, column, endLine, endColumn, related };
}

function reportedExchange(exchange: ShownExchange, file: ShownFile, language: Language): ReportedExchange {
  const {
    request,
    checks: { structure, permission, id, label },
  } = exchange;
  return {
    method: request.method ?? null,
    line: file.layout.lines.positionAt(request.source.extent.start).line,
    from: request.sender,
    server: request.server && shorten(request.server, 200),
    revision: request.revision ?? null,
    body: obtainedBy(exchange, file).body ?? null,
    outcome: exchange.outcome,
    trouble: exchange.trouble,
    checks: { structure: structure.state, permission: permission.state, id: id.state, label: label.state },
    reasons: {
      structure: structure.reason[language],
      permission: permission.reason[language],
      id: id.reason[language],
      label: label.reason[language],
    },
  };
}
