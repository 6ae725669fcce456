// The worst files that we know of. Each has to end, under a small heap, in a report or a clear refusal.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { exampleText, lookup, request, response, textResponse } from "../../src/core/lint/examples";
import { LONG_FILES } from "./long-files";
import { ms, table } from "./timing";

const many = (make) => exampleText(Array.from({ length: 50_000 }, (_, n) => make(n)));
const withSchema = (inputSchema, doc_id = "D2") =>
  exampleText({
    request: lookup(1, doc_id),
    tools: [{ name: "lookup_rule", inputSchema: { type: "object", ...inputSchema } }],
  });
const doubling = Object.fromEntries(
  Array.from({ length: 40 }, (_, n) => [n, { allOf: [1, 2].map(() => ({ $ref: `#/$defs/${n + 1}` })) }]),
);

export const HARD_FILES: Record<string, () => string> = {
  "200,000 levels, closed": () => "[".repeat(200_000) + "]".repeat(200_000),
  "200,000 levels, open": () => '{"jsonrpc":"2.0","params":' + '{"a":'.repeat(200_000),
  "A 20 MB image": () =>
    exampleText([
      lookup(1),
      response(2, { content: [{ type: "image", mimeType: "image/png", data: "iVBO".repeat(5e6) }] }),
    ]),
  "An exponential pattern": () =>
    withSchema({ properties: { doc_id: { pattern: "^(a+)+$" } } }, `${"a".repeat(5000)}!`),
  "Doubling `$ref`s": () => withSchema({ $ref: "#/$defs/0", $defs: { ...doubling, 40: { required: ["other"] } } }),
  "A circular `$ref`": () => withSchema({ $ref: "#" }),
  "An outside `$ref`": () => withSchema({ $ref: "https://schemas.example/tool.json" }),
  "50,000 requests with no response": () => many((n) => lookup(n)),
  "50,000 responses with no request": () => many((n) => textResponse(n)),
  "50,000 messages with one id": () => many((n) => (n < 25_000 ? lookup(1) : textResponse(1))),
  "`__proto__` as a key and an id": () =>
    exampleText([request("__proto__", "ping", JSON.parse('{"__proto__": {"a": 1}}')), response("constructor", {})]),
  "A binary file": () => "\x89PNG\r\n\x1a\n\0\0\0\r".repeat(1e5),
  "An empty file": () => "",
};

export function limits() {
  hardFiles();
  longFiles();
}

function hardFiles() {
  const row = table("Limits, as a whole process with a 512 MB heap", "Input", "Time", "Outcome");
  for (const [name, make] of Object.entries(HARD_FILES)) {
    const args = ["--max-old-space-size=512", "dist/cli.js", "check", "-", "--format", "json"];
    const [input, started] = [make(), performance.now()];
    const { stdout, stderr } = spawnSync(process.execPath, args, { input, encoding: "utf8", maxBuffer: 2 ** 29 });
    const time = performance.now() - started;
    if (stderr && !stderr.startsWith("mcp-roundtrip: -: ")) throw new Error(`${name}: ${stderr}`);
    const [{ findings, exchanges }] = JSON.parse(stdout).files;
    const rules = [...new Set(findings.map(({ rule }) => `\`${rule}\``))].join(", ");
    row(
      name,
      ms(time),
      rules || (exchanges[0]?.checks.structure === "unchecked" ? "Structure unchecked" : "No finding"),
    );
  }
}

/** Writes the process's peak memory and processor time to descriptor 3. */
const USAGE_HOOK = `if (require("node:worker_threads").isMainThread)
  process.on("exit", () => require("node:fs").writeSync(3, JSON.stringify(process.resourceUsage())));`;

function longFiles() {
  const folder = mkdtempSync(path.join(tmpdir(), "bench-"));
  const [hook, file] = [path.join(folder, "usage.js"), path.join(folder, "input")];
  writeFileSync(hook, USAGE_HOOK);
  const columns = ["Input", "Size", "Heap", "Command", "Time", "Processor time", "Peak memory", "Outcome"];
  const row = table("Long files, as a whole process", ...columns);
  try {
    for (const [name, lines, runs] of LONG_FILES) {
      const size = `${Math.round(writeLines(file, lines()) / 1e6)} MB`;
      for (const [heap, command] of runs) {
        const args = [`--max-old-space-size=${heap}`, "-r", hook, "dist/cli.js", ...command.split(" "), file];
        const started = performance.now();
        const { status, output } = spawnSync(process.execPath, args, { stdio: ["ignore", "ignore", "pipe", "pipe"] });
        const time = (performance.now() - started) / 1000;
        const outcome =
          status === 2 ? String(output[2]).replace(/^.*?input: |\. .*/gs, "") : ["No error", "Errors found"][status];
        if (!outcome) throw new Error(`${name}, ${command}: ${String(output[2])}`);
        const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(String(output[3]));
        const times = [time, (userCPUTime + systemCPUTime) / 1e6].map((seconds) => `${seconds.toFixed(1)} s`);
        row(name, size, `${heap} MB`, `\`${command}\``, ...times, `${Math.round(maxRSS / 1024)} MB`, outcome);
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Returns the file's size. */
export function writeLines(file: string, lines: Iterable<string>): number {
  writeFileSync(file, "");
  let chunk = "";
  for (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < 1e6) continue;
    appendFileSync(file, chunk);
    chunk = "";
  }
  appendFileSync(file, chunk);
  return statSync(file).size;
}
