// The shells that have to start quickly. They are split into parts by rolldown, since esbuild cannot split CommonJS.
import { isBuiltin } from "node:module";
import { build } from "rolldown";
import { onDemand } from "./on-demand.mjs";
import { packExtension } from "./pack.mjs";

/** The command line and the library share their parts. Tests load `live` too, so it keeps the names of its exports. */
export async function bundleCommandLine() {
  const input = { cli: "src/cli/start.ts", library: "src/library/index.ts", live: "src/live/index.ts" };
  const groups = [{ name: "checker", test: /verbs.check\.ts$|checked-file\.ts$/ }];
  return inputsOf(await split({ input, platform: "node" }, groups));
}

export async function bundleExtension() {
  const groups = [
    { name: "start", test: /src.extension.main\.ts$/ },
    { name: "checker", test: /src.extension.[\w-]+\.ts\?original$/ },
  ];
  // The same parts serve Node and the web worker, so libraries are taken in their builds for browsers.
  const chunks = await split({ input: "src/extension/main.ts", platform: "browser", write: false }, groups);
  packExtension(chunks, "main.js");
  return inputsOf(chunks);
}

/** Each group, with all that it imports, becomes one part. Loading it as many small ones would take longer. */
async function split(options, groups) {
  const fileNameOf = (name) => `part-${name}.js`;
  const { output } = await build({
    ...options,
    external: (name) => name === "vscode" || isBuiltin(name),
    resolve: { mainFields: ["module", "main"] },
    plugins: [onDemand(fileNameOf)],
    // A missing package is only a warning to rolldown, and the user would meet it at run time.
    onLog: (level, log, print) => print(level === "warn" ? "error" : level, log),
    preserveEntrySignatures: "allow-extension",
    output: {
      dir: "dist",
      format: "cjs",
      chunkFileNames: fileNameOf("[name]"),
      codeSplitting: { groups },
      dynamicImportInCjs: false,
      strict: true,
      minify: true,
      comments: false,
    },
  });
  return output;
}

function inputsOf(chunks) {
  return chunks.flatMap(({ moduleIds }) => moduleIds);
}
