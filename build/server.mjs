// The practice Server. It holds the SDK but not the checker, so it is handed its responses as plain data.
import { build } from "esbuild";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, NODE } from "./bundle.mjs";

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

export function bundleServer() {
  return bundle("src/live/serve/main.ts", "dist/serve.js", { ...NODE, plugins: [sdkWithoutAjv, zodWithoutCompiler] });
}

/** Reading the fixtures now keeps another copy of the checker out of the VSIX. */
export async function savePracticeMaterial() {
  const contents = `export { CheckedFile } from "./src/core"; export { servedFrom } from "./src/live/serve/served-files";`;
  const outfile = ".cache/practice.cjs";
  await build({ stdin: { contents, resolveDir: "." }, bundle: true, mainFields: ["module", "main"], outfile, ...NODE });
  const { CheckedFile, servedFrom } = await import(`../${outfile}`);
  for (const [language, folder] of Object.entries({ en: "fixtures/practice/en", zh: "fixtures/practice/zh-cn" })) {
    const files = readdirSync(folder)
      .sort()
      .map((name) => ({ name, file: new CheckedFile(readFileSync(join(folder, name), "utf8"), { name }) }));
    writeFileSync(`dist/practice-${language}.json`, JSON.stringify(servedFrom(files, language)));
  }
}
