import { build } from "esbuild";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import generateValidators from "./generate.mjs";

const NODE = { platform: "node", format: "cjs", target: "node20" };

/** Keeps the code that starts processes and opens sockets out of a bundle, to be loaded when it is first used. */
const liveOnDemand = {
  name: "live-on-demand",
  setup(bundler) {
    bundler.onResolve({ filter: /\/live(\/index)?$/ }, ({ kind }) =>
      kind === "dynamic-import" ? { path: "./live.js", external: true } : undefined,
    );
  },
};

// The extension host loads CommonJS only, so `import()` becomes `require()`.
const SHELL = { ...NODE, plugins: [liveOnDemand], supported: { "dynamic-import": false } };

const BUNDLES = [
  { entry: "src/cli/main.ts", outfile: "dist/cli.js", ...SHELL, banner: { js: "#!/usr/bin/env node" } },
  { entry: "src/extension/main.ts", outfile: "dist/extension.js", ...SHELL, external: ["vscode"] },
  {
    entry: "src/webview/panel/main.tsx",
    outfile: "dist/panel.js",
    platform: "browser",
    format: "iife",
    target: "es2022",
  },
  { entry: "src/live/index.ts", outfile: "dist/live.js", ...NODE },
  { entry: "src/live/serve.ts", outfile: "dist/serve.js", ...NODE },
].filter(({ entry }) => existsSync(entry));

await generateValidators();
const results = await Promise.all(
  BUNDLES.map(({ entry, ...options }) =>
    build({
      entryPoints: [entry],
      bundle: true,
      minify: true,
      mainFields: ["module", "main"],
      legalComments: "none",
      metafile: true,
      logLevel: "warning",
      ...options,
    }),
  ),
);
mkdirSync("dist", { recursive: true });
writeFileSync(
  "dist/THIRD-PARTY-LICENSES.txt",
  licencesOf(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);

function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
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
