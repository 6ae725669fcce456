import Mocha from "mocha";
import { format } from "node:util";
import { closeAll } from "./support";

/** Filled in by run.mjs when it bundles the suite. */
declare const SELECTION: { files: string[]; grep?: string };

/** The editor calls this inside its extension host. */
export async function run(): Promise<void> {
  // The editor forwards console output without expanding the reporter's placeholders.
  Mocha.reporters.Base.consoleLog = (...parts: unknown[]) => console.log(format(...parts));
  const mocha = new Mocha({
    grep: SELECTION.grep,
    failZero: true,
    timeout: 90_000,
    slow: 10_000,
    rootHooks: { afterEach: closeAll },
  });
  for (const file of SELECTION.files) mocha.addFile(file);
  const failures = await new Promise<number>((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error("A test failed, or none was selected.");
}
