// The offline page. The packages hold it with no lessons, which `page` and Save Web Page fill in.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { BROWSER, bundle } from "./bundle.mjs";
import { licencesOf } from "./licences.mjs";

/** `import text from "./file?text"` gives a file as it is written. */
const textImports = {
  name: "text-imports",
  setup(bundler) {
    bundler.onLoad({ filter: /\.json$/ }, ({ path, suffix }) =>
      suffix === "?text" ? { contents: readFileSync(path), loader: "text" } : undefined,
    );
  },
};

export async function bundlePage() {
  // The page takes the two panels' style sheets as they are built for the editor.
  const options = { ...BROWSER, charset: "utf8", loader: { ".css": "empty" }, plugins: [textImports] };
  const inputs = await Promise.all([
    bundle("src/page/main.tsx", ".cache/page.js", options),
    bundle("src/page/unpack.ts", ".cache/unpack.js", BROWSER),
    bundle("src/page/page.css", ".cache/page.css"),
  ]);
  return inputs.flat();
}

/** Needs the panels and the command line to be built. */
export function savePage(inputs) {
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
  writeFileSync(
    "dist/blank-page.html",
    read("src/page/index.html").replace(/\{\{([\w.]+)\}\}/g, (_, name) => parts[name]),
  );
  mkdirSync("dist/page");
  execFileSync(process.execPath, ["dist/cli.js", "page", "--out", "dist/page/index.html"]);
}
