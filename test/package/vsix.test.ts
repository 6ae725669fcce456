import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json";
import { run } from "../editor/launch/machine.mjs";
import { copyOfProject } from "./support";

const FOR_NPM = /^dist.(cli|library|live|part|report-types)[.-]/;

const ALLOWED = [
  /^(package\.json|package\.nls(\.zh-cn)?\.json|LICENSE)$/,
  /^\.cache\/marketplace\/(README|CHANGELOG)\.md$/,
  /^dist\/([\w-]+\.(js|css|json|html)|THIRD-PARTY-LICENSES\.txt)$/,
  /^(fixtures|syntaxes|media)\//,
];

test("the VSIX holds what the extension needs and nothing else, in under 2 MB", { timeout: 300_000 }, async () => {
  const cwd = await copyOfProject();
  run("npx", ["vsce", "package"], { cwd });
  const packed: string[] = run("npx", ["vsce", "ls", "--no-dependencies", "--readme-path", manifest.vsce.readmePath], {
    cwd,
  })
    .trim()
    .split("\n");

  const namedByManifest = JSON.stringify(manifest.contributes).match(/(?<=")(?:\.\/)?[\w/.-]+\/[\w.-]+\.\w+(?=")/g)!;
  const filesIn = (folder: string) =>
    readdirSync(path.join(cwd, folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => path.relative(cwd, path.join(entry.parentPath, entry.name)));
  const needed = [
    manifest.main,
    manifest.browser,
    ...namedByManifest,
    manifest.icon,
    ...filesIn("dist").filter((file) => !FOR_NPM.test(file) && file !== path.normalize("dist/page/index.html")),
    ...filesIn("fixtures"),
    "package.nls.json",
    "package.nls.zh-cn.json",
    "LICENSE",
  ];

  expect(needed.filter((file) => !packed.includes(path.normalize(file)))).toEqual([]);
  expect(packed.filter((file) => !ALLOWED.some((pattern) => pattern.test(file)))).toEqual([]);
  expect(packed.filter((file) => FOR_NPM.test(file))).toEqual([]);
  expect(statSync(path.join(cwd, `${manifest.name}-${manifest.version}.vsix`)).size).toBeLessThan(2_000_000);

  // vsce itself refuses a relative link. Each picture has to be a file of this very VSIX, and each anchor a heading.
  const page = readFileSync(path.join(cwd, manifest.vsce.readmePath), "utf8");
  const targets = Array.from(page.matchAll(/\]\(([^)]+)\)/g), ([, target]) => target);
  const alive = [
    ...packed.map((file) => `/${manifest.name}/${manifest.version}/extension/${file}`),
    ...Array.from(page.matchAll(/^# (.+)/gm), ([, title]) => `#${title.toLowerCase().replaceAll(" ", "-")}`),
  ];
  expect(targets.filter((target) => target.endsWith(".png"))).toHaveLength(4);
  expect(targets.filter((target) => !alive.some((ending) => target.endsWith(ending)))).toEqual([]);
});
