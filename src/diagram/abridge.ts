import type { DiagramView, Row } from "../core";
import { counted, say, type Text } from "../core/base/text";

export interface Abridged extends DiagramView {
  /** Says what was left out, if anything was. */
  readonly leftOut?: Text;
}

/** Keeps at most so many rows: those with a problem, and then the earliest. A row of its own stands for each gap. */
export function abridge(view: DiagramView, limit: number): Abridged {
  const { rows } = view;
  if (rows.length <= limit) return view;
  const kept = new Set<number>();
  let gapCount = 1;
  for (const wantsProblem of [true, false]) {
    for (const [position, { hasProblem }] of rows.entries()) {
      if (hasProblem !== wantsProblem) continue;
      const isLeft = (other: number): boolean => other >= 0 && other < rows.length && !kept.has(other);
      // Keeping a row closes the gap that it stood in, and leaves one on each side that still has rows left out.
      const gaps = gapCount - 1 + Number(isLeft(position - 1)) + Number(isLeft(position + 1));
      if (kept.size + 1 + gaps > limit) break;
      kept.add(position);
      gapCount = gaps;
    }
  }

  const shown: Row[] = [];
  let skipped = 0;
  for (const [position, row] of rows.entries()) {
    if (kept.has(position)) shown.push(row);
    skipped = kept.has(position) ? 0 : skipped + 1;
    if (skipped > 0 && (kept.has(position + 1) || position === rows.length - 1)) shown.push(gapOf(skipped));
  }
  const problemCount = rows.filter(({ hasProblem }, position) => hasProblem && !kept.has(position)).length;
  return { ...view, rows: shown, leftOut: leftOutOf(rows.length - kept.size, rows.length, problemCount) };
}

function gapOf(count: number): Row {
  const text = say(`${counted(count, "row")} left out`, `此处省略 ${count} 行`);
  return { kind: "event", connection: -1, text, hasProblem: false };
}

function leftOutOf(count: number, total: number, problemCount: number): Text {
  const problems =
    problemCount > 0
      ? say(`${problemCount} of them with a problem`, `其中 ${problemCount} 行有问题`)
      : say("none of them with a problem", "省略的行都没有问题");
  return say(
    `Too long to draw in full: ${count} of ${total} rows are left out, ${problems.en}. To export another part, filter the diagram in the editor.`,
    `内容太长，无法全部画出：共 ${total} 行，省略了 ${count} 行，${problems.zh}。要导出其他部分，请先在编辑器的往返图里筛选。`,
  );
}
