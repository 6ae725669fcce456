import { quote, say, shorten, verbatim, type Text } from "../base/text";
import type { Evidence } from "../model/fixture";
import { shownEvidence } from "./evidence";
import { viewOfExchange, type ExchangeView } from "./exchange-view";
import { filterRows, type Filter } from "./filter";
import { gravest, viewOfFinding, type FindingView } from "./finding-view";
import { rowOf, type Row } from "./rows";
import { maskSecrets } from "./secrets";
import type { ShownFile } from "./shown/shown-file";
import { summaryOf, type Summary } from "./summary";
import { hasProblem, notesByMessage, timelineOf } from "./timeline";

/** All that an exported picture shows. */
export interface DiagramView {
  readonly title?: string;
  /** Absent for a configuration, and where it is not known. */
  readonly evidence?: Evidence;
  readonly summary: Summary;
  /** Present where the file is this one exchange. */
  readonly exchange?: ExchangeView;
  /** Those that pass the filter. Past as many as any picture can hold, they only say whether they have a problem. */
  readonly rows: readonly Row[];
  /** Says how the rows were chosen, unless they are all there. */
  readonly filtered?: Text;
  /** The most severe findings about these rows and about the file as a whole, and how many there are in all. */
  readonly findings: readonly FindingView[];
  readonly findingCount: number;
  /** The notes that belong to no one message. */
  readonly notes: readonly string[];
}

const MOST_FINDINGS = 20;
/** A picture takes the first rows that have a problem, and then the first that have none. */
const MOST_OF_EACH = 1000;
const UNDRAWN = { kind: "event", connection: -1, text: say("…", "……") } as const;
const UNDRAWN_ROWS = { sound: { ...UNDRAWN, hasProblem: false }, faulty: { ...UNDRAWN, hasProblem: true } };

export function viewOfDiagram(file: ShownFile, filter: Filter = {}): DiagramView {
  const {
    fixture,
    layout,
    exchanges: [first],
  } = file;
  const [title, summary] = [fixture.title ?? fixture.task, summaryOf(file)];
  const { positions, messages } = filterRows(file, summary.isOneExchange ? {} : filter);
  const rows = rowsAt(positions, file);
  const isListed = new Uint8Array(file.messages.length);
  for (const index of messages) if (index >= 0) isListed[index] = 1;
  const findings = file.findings.filter(({ about }) => !about || isListed[about.index]);
  const exchange = summary.isOneExchange && first ? viewOfExchange(first, file) : undefined;
  return {
    title: title && shorten(title, 200),
    evidence: layout.kind === "configuration" ? undefined : shownEvidence(layout),
    summary,
    exchange,
    rows: exchange ? [exchange.request, exchange.response ?? []].flat() : rows,
    filtered: rows.length < summary.rowCount ? describeFilter(filter, rows.length, file) : undefined,
    findings: gravest(findings, MOST_FINDINGS).map((finding) => viewOfFinding(finding, file)),
    findingCount: findings.length,
    notes: notesByMessage(file).get(undefined) ?? [],
  };
}

function rowsAt(positions: readonly number[], file: ShownFile): Row[] {
  const timeline = timelineOf(file);
  const counts = { sound: 0, faulty: 0 };
  return positions.flatMap((position) => {
    const item = timeline[position];
    if (!item) return [];
    const kind = hasProblem(item, file) ? "faulty" : "sound";
    return ++counts[kind] > MOST_OF_EACH ? UNDRAWN_ROWS[kind] : rowOf(item, file);
  });
}

function describeFilter({ search, connection, method, problemsOnly }: Filter, count: number, file: ShownFile): Text {
  const words = search?.trim() && quote(maskSecrets(search.trim()));
  const server = connection !== undefined && `Server ${file.servers[connection] || connection + 1}`;
  const conditions = [
    problemsOnly && say("problems only", "只看问题"),
    server && verbatim(server),
    method && verbatim(shorten(method)),
    words && say(`search for ${words}`, `搜索 ${words}`),
  ].filter((condition) => typeof condition === "object");
  const total = timelineOf(file).length;
  return say(
    `Filtered to ${count} of ${total} rows: ${conditions.map(({ en }) => en).join(", ")}.`,
    `已筛选，显示 ${total} 行中的 ${count} 行：${conditions.map(({ zh }) => zh).join("，")}。`,
  );
}
