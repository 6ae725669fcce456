// Measures what recording adds to a round trip. Run `npm run build`, then `node test/bench/recorder.mjs`.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const WARM_UP = 500;
const CALLS = 3000;
const BUDGET_MS = 1;
const SERVER = ["node_modules/@modelcontextprotocol/server-everything/dist/index.js"];

const folder = mkdtempSync(join(tmpdir(), "roundtrip-bench-"));
const recorder = ["dist/cli.js", "record", "--out", join(folder, "bench.mcp.jsonl"), "--", process.execPath];
const routes = [await connect(SERVER), await connect([...recorder, ...SERVER])];

// The two routes take turns, so that other work on the machine slows both alike.
for (let call = -WARM_UP; call < CALLS; call++) {
  for (const { client, times } of routes) {
    const started = performance.now();
    await client.callTool({ name: "echo", arguments: { message: "最多能同时借几件器材？" } });
    if (call >= 0) times.push(performance.now() - started);
  }
}
await Promise.all(routes.map(({ client }) => client.close()));
rmSync(folder, { recursive: true });

const [direct, recorded] = routes.map(({ times }) => times.sort((a, b) => a - b)[CALLS / 2]);
const added = recorded - direct;
console.log(`Median of ${CALLS} round trips: ${direct.toFixed(2)} ms direct, ${recorded.toFixed(2)} ms recorded.`);
console.log(`Recording adds ${added.toFixed(2)} ms (budget ${BUDGET_MS} ms).`);
if (added > BUDGET_MS) process.exitCode = 1;

async function connect(args) {
  const client = new Client({ name: "bench", version: "1.0.0" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
  return { client, times: [] };
}
