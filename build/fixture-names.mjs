import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** For src/extension/shipped-files.ts. */
export function saveFixtureNames() {
  const folders = readdirSync("fixtures", { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const namesIn = (folder) => readdirSync(join("fixtures", folder)).filter((name) => /^[^.].*\.jsonl?$/.test(name));
  const names = folders.map(({ name }) => [name, namesIn(name).sort()]);
  writeFileSync("dist/fixture-names.json", JSON.stringify(Object.fromEntries(names)));
}
