import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

/** The licence of each package that one of these bundled files belongs to. */
export function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap(packageOf));
  return [...folders]
    .sort()
    .map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
      const file = readdirSync(folder).find((candidate) => /^licen[cs]e/i.test(candidate));
      if (!file) throw new Error(`${name} is bundled but has no licence file.`);
      return `${name} ${version} (${license})\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
    })
    .join(`\n${"-".repeat(80)}\n\n`);
}

function packageOf(input) {
  const path = relative(".", input).replaceAll("\\", "/");
  return path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [];
}
