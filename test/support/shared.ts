// The specification's schemas and the recorded traffic are other people's text, so they live beside the project.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "vitest";

export function sharedPath(...parts: string[]): string {
  return join(import.meta.dirname, "../../../shared", ...parts);
}

/** A suite that reads a folder of ../shared. Where that is absent, one skipped test says so. */
export function describeWithShared(folder: string, name: string, suite: () => void): void {
  describe(name, () => {
    if (existsSync(sharedPath(folder))) suite();
    else it.skip(`needs ../shared/${folder}, which is absent`);
  });
}
