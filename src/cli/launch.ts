// Compiling the commands takes several times as long as checking a small file. So the build saves V8's compiled code
// beside them, and this starts from that. Another version of Node ignores the saved code and compiles as usual.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";

const file = require.resolve("./commands.js");

/** Exported for the build, which runs a check and then saves what was compiled. */
export const script = new Script(readFileSync(file, "ascii"), {
  filename: file,
  cachedData: readFileSync(`${file}.cache`),
});

(script.runInThisContext() as (load: NodeJS.Require, folder: string) => void)(require, __dirname);
