import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import typescript from "typescript";
import generateValidators from "./generate.mjs";

const NODE = { platform: "node", format: "cjs", target: "node20" };
const PAGE = { platform: "browser", format: "iife", target: "es2022" };

/** Keeps all that starts a process out of the shells, to be loaded when first used. */
const liveOnDemand = {
  name: "live-on-demand",
  setup(bundler) {
    bundler.onResolve({ filter: /\/live\/index$/ }, ({ kind }) =>
      kind === "dynamic-import" ? { path: "./live.js", external: true } : undefined,
    );
  },
};

/** The same for the pattern engine. The extension keeps its own, since a web worker cannot load a second file. */
const patternsOnDemand = {
  name: "patterns-on-demand",
  setup(bundler) {
    bundler.onResolve({ filter: /^re2js$/ }, () => ({ path: "./patterns.js", external: true }));
  },
};

/** As a plain external, `vscode` would be copied member by member for each file that imports it, at every activation. */
const oneEditorApi = {
  name: "one-editor-api",
  setup(bundler) {
    bundler.onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === "editor" ? { path, external: true } : { path, namespace: "editor" },
    );
    bundler.onLoad({ filter: /^/, namespace: "editor" }, () => ({ contents: 'export * from "vscode";' }));
  },
};

/** On Node the SDK checks JSON Schemas with ajv's compiler. This gives it the interpreter that it uses elsewhere. */
const sdkWithoutAjv = {
  name: "sdk-without-ajv",
  setup(bundler) {
    bundler.onResolve({ filter: /^@modelcontextprotocol\/server\/_shims$/ }, ({ path }) => ({
      path,
      namespace: "sdk",
    }));
    bundler.onLoad({ filter: /^/, namespace: "sdk" }, () => ({
      contents: `export { default as process } from "node:process";
        export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from "@modelcontextprotocol/server/validators/cf-worker";`,
      resolveDir: import.meta.dirname,
    }));
  },
};

/** zod compiles its parsers with `Function` where it finds that it can. Here it finds that it cannot. */
const zodWithoutCompiler = {
  name: "zod-without-compiler",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]zod[\\/]v4[\\/]core[\\/]\w+\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll("const F = Function;", "const F = undefined;"),
    }));
  },
};

/** `import text from "./file?text"` gives a file as it is written. */
const textImports = {
  name: "text-imports",
  setup(bundler) {
    bundler.onLoad({ filter: /\.json$/ }, ({ path, suffix }) =>
      suffix === "?text" ? { contents: readFileSync(path), loader: "text" } : undefined,
    );
  },
};

// The extension host loads CommonJS only, so `import()` becomes `require()`.
const SHELL = { ...NODE, plugins: [liveOnDemand, patternsOnDemand], supported: { "dynamic-import": false } };

// One bundle serves Node and the web worker, so libraries are taken in their builds for browsers.
const EXTENSION = { ...SHELL, platform: "browser", external: ["node:os"], plugins: [liveOnDemand, oneEditorApi] };

// src/cli/launch.ts calls the commands as a function.
const AS_FUNCTION = { banner: { js: "(function (require, __dirname) {" }, footer: { js: "})" } };

const BUNDLES = [
  { entry: "src/cli/launch.ts", outfile: "dist/cli.js", ...NODE, bundle: false, banner: { js: "#!/usr/bin/env node" } },
  { entry: "src/cli/main.ts", outfile: "dist/commands.js", ...SHELL, ...AS_FUNCTION },
  { entry: "src/library/index.ts", outfile: "dist/library.js", ...SHELL },
  { entry: "src/extension/main.ts", outfile: "dist/extension.js", ...EXTENSION },
  { entry: "src/webview/panel/main.tsx", outfile: "dist/panel.js", ...PAGE },
  { entry: "src/webview/lesson/main.tsx", outfile: "dist/lesson.js", ...PAGE },
  { entry: "src/live/index.ts", outfile: "dist/live.js", ...NODE },
  { entry: "src/live/serve/main.ts", outfile: "dist/serve.js", ...NODE, plugins: [sdkWithoutAjv, zodWithoutCompiler] },
  { entry: "re2js", outfile: "dist/patterns.js", ...NODE },
  // The page takes the two panels' style sheets as they are built for the editor.
  {
    entry: "src/page/main.tsx",
    outfile: ".cache/page.js",
    ...PAGE,
    charset: "utf8",
    loader: { ".css": "empty" },
    plugins: [textImports],
  },
  { entry: "src/page/unpack.ts", outfile: ".cache/unpack.js", ...PAGE },
  { entry: "src/page/page.css", outfile: ".cache/page.css" },
];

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
["dist/commands.js", "dist/extension.js", "dist/library.js"].forEach(escapeToAscii);
writeTypes("src/library/index.ts", "dist/library.d.ts");
writeTypes("src/core/present/report-types.ts", "dist/report-types.d.ts");
saveCompiledCommands();
await savePracticeMaterial();
savePage(Object.keys(results.find(({ metafile }) => ".cache/page.js" in metafile.outputs).metafile.inputs));
saveFixtureNames();
writeFileSync(
  "dist/THIRD-PARTY-LICENSES.txt",
  licencesOf(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);

/** esbuild escapes everything but regular expressions, and one Chinese character makes V8 hold a whole file twice as wide. */
function escapeToAscii(file) {
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/[\x80-\uffff]/g, escape));
}

/** The library's types come from its source. Of the core's types it names only the report's, which stand in one file. */
function writeTypes(source, outfile) {
  const { outputText, diagnostics } = typescript.transpileDeclaration(readFileSync(source, "utf8"), {
    fileName: source,
    reportDiagnostics: true,
  });
  if (diagnostics.length > 0)
    throw new Error(`${source}: ${typescript.flattenDiagnosticMessageText(diagnostics[0].messageText, "\n")}`);
  writeFileSync(outfile, outputText.replaceAll('"../core"', '"./report-types.js"'));
}

/** V8 compiles a function when it first runs, so the code is saved after a check that has something to report. */
function saveCompiledCommands() {
  const cache = "dist/commands.js.cache";
  const program = `
    const { script } = require("./dist/cli.js");
    process.on("exit", () => {
      require("node:fs").writeFileSync("${cache}", script.createCachedData());
      process.exitCode = 0;
    });`;
  writeFileSync(cache, "");
  execFileSync(process.execPath, [
    "--eval",
    program,
    "mcp-roundtrip",
    "check",
    "fixtures/lesson/round-4-document.mcp.json",
  ]);
}

/** Reading the fixtures now keeps a third copy of the checker out of the VSIX. */
async function savePracticeMaterial() {
  const contents = `export { CheckedFile } from "./src/core"; export { servedFrom } from "./src/live/serve/served-files";`;
  const outfile = ".cache/practice.cjs";
  await build({ stdin: { contents, resolveDir: "." }, bundle: true, mainFields: ["module", "main"], outfile, ...NODE });
  const { CheckedFile, servedFrom } = await import(`./${outfile}`);
  for (const [language, folder] of Object.entries({ en: "fixtures/practice/en", zh: "fixtures/practice/zh-cn" })) {
    const files = readdirSync(folder)
      .sort()
      .map((name) => ({ name, file: new CheckedFile(readFileSync(join(folder, name), "utf8"), { name }) }));
    writeFileSync(`dist/practice-${language}.json`, JSON.stringify(servedFrom(files, language)));
  }
}

/** One file, with the whole course. `mcp-roundtrip page` copies it with other lessons. */
function savePage(inputs) {
  const path = "dist/page/index.html";
  const read = (file) => readFileSync(file, "utf8");
  const [program, unpack] = [read(".cache/page.js"), read(".cache/unpack.js")];
  const hashOf = (script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  const parts = {
    hashes: [unpack, program].map(hashOf).join(" "),
    "lesson.css": read("dist/lesson.css"),
    "panel.css": read("dist/panel.css"),
    "page.css": read(".cache/page.css"),
    "unpack.js": unpack,
    program: gzipSync(program, { level: 9 }).toString("base64"),
    licences: `${read("LICENSE")}\n${licencesOf(inputs)}`.replace(/-{2,}>?/g, "-"),
  };
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    read("src/page/index.html").replace(/\{\{([\w.]+)\}\}/g, (_, name) => parts[name]),
  );
  execFileSync(process.execPath, ["dist/cli.js", "page", "--out", path]);
}

/** For src/extension/shipped-files.ts. */
function saveFixtureNames() {
  const folders = readdirSync("fixtures", { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const namesIn = (folder) => readdirSync(join("fixtures", folder)).filter((name) => /^[^.].*\.jsonl?$/.test(name));
  const names = folders.map(({ name }) => [name, namesIn(name).sort()]);
  writeFileSync("dist/fixture-names.json", JSON.stringify(Object.fromEntries(names)));
}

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
