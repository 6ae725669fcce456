import { build } from "esbuild";

export const NODE = { platform: "node", format: "cjs", target: "node20" };
export const BROWSER = { platform: "browser", format: "iife", target: "es2022" };

/** Makes one file, and its style sheet if it has one. Gives the paths of what went into it. */
export async function bundle(entry, outfile, options) {
  const { metafile } = await build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    minify: true,
    mainFields: ["module", "main"],
    legalComments: "none",
    metafile: true,
    logLevel: "warning",
    ...options,
  });
  return Object.keys(metafile.inputs);
}
