const LEAST_RUNS = 3;
const MOST_RUNS = 41;

/**
 * The median milliseconds of each job, after a warm-up. The jobs take turns, so that whatever else the machine is doing
 * slows them alike, until each has run three times and the budget is spent.
 */
export async function medians(jobs: (() => unknown)[], budget = 2000): Promise<number[]> {
  const times = jobs.map(() => []);
  for (const job of jobs) {
    const warmUntil = performance.now() + 300;
    do await job();
    while (performance.now() < warmUntil);
  }
  const deadline = performance.now() + budget;
  for (let run = 0; run < LEAST_RUNS || (run < MOST_RUNS && performance.now() < deadline); run++) {
    for (const [index, job] of jobs.entries()) {
      const started = performance.now();
      await job();
      times[index].push(performance.now() - started);
    }
  }
  return times.map(median);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export const ms = (time: number): string =>
  `${time < 10 ? time.toFixed(time < 1 ? 2 : 1) : Math.round(time).toLocaleString("en")} ms`;

/** Starts a Markdown table, and returns a function that prints a row of it. */
export function table(title: string, ...columns: string[]): (...cells: unknown[]) => void {
  const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map(() => "---"));
  return row;
}
